//! Answers that are bytes: files, known by how they start, and hashes, known by their length.

use data_encoding::BASE64;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// How each kind of file starts, its name and its extension. A longer start comes before a shorter one like it.
pub(crate) const SIGNATURES: [(&[u8], &str, &str); 17] = [
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a PNG picture", "png"),
    (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a JPEG picture", "jpg"),
    (b"\xff\xd8\xff", "a JPEG picture", "jpg"),
    (b"GIF89a", "a GIF picture", "gif"),
    (b"GIF87a", "a GIF picture", "gif"),
    (b"%PDF-1.", "a PDF document", "pdf"),
    (b"PK\x03\x04", "a ZIP archive", "zip"),
    (b"\x1f\x8b\x08", "a gzip archive", "gz"),
    (b"BZh91AY&SY", "a bzip2 archive", "bz2"),
    (b"\xfd7zXZ\0", "an xz archive", "xz"),
    (b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", "7z"),
    (b"Rar!\x1a\x07", "a RAR archive", "rar"),
    (b"\x7fELF", "a program for Linux", "elf"),
    (b"MZ\x90\0", "a program for Windows", "exe"),
    (b"OggS", "an Ogg sound", "ogg"),
    (b"RIFF", "a WAV, AVI or WebP file", "riff"),
    (b"SQLite format 3\0", "an SQLite database", "sqlite"),
];
/// The commonest hash of each length in bytes.
const HASHES: [(usize, &str); 6] =
    [(16, "MD5"), (20, "SHA-1"), (28, "SHA-224"), (32, "SHA-256"), (48, "SHA-384"), (64, "SHA-512")];

/// An answer that is bytes and no text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct File {
    /// What it is, such as `a PNG picture`, if its start shows that.
    pub format: Option<String>,
    /// The usual end of such a file's name, such as `png`, and otherwise `bin`.
    pub extension: String,
    /// In JSON they are Base64.
    #[serde(rename = "base64", serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub bytes: Vec<u8>,
}

impl File {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        let known = signature(&bytes);
        Self { format: known.map(|it| it.1.into()), extension: known.map_or("bin", |it| it.2).into(), bytes }
    }
}

fn signature(bytes: &[u8]) -> Option<(&'static [u8], &'static str, &'static str)> {
    SIGNATURES.into_iter().find(|(start, ..)| bytes.starts_with(start))
}

/// The nats by which the start of some bytes is likelier as a file's than as chance.
pub(crate) fn evidence_of_file(bytes: &[u8]) -> Option<f64> {
    signature(bytes).map(|(start, ..)| start.len() as f64 * 256f64.ln() - (SIGNATURES.len() as f64).ln())
}

/// Some bytes in words.
pub(crate) fn what_bytes_are(bytes: &[u8]) -> String {
    /// Random bytes have hardly any of one value but this many, and one more for each hundred.
    const MOST_ALIKE: usize = 5;
    let (length, mut counts) = (bytes.len(), [0; 256]);
    bytes.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let is_random = !bytes.is_ascii() && counts.iter().all(|&count| count <= MOST_ALIKE + length / 100);
    match (signature(bytes), HASHES.iter().find(|hash| hash.0 == length)) {
        (Some((_, format, _)), _) => format!("{format} of {length} bytes"),
        (_, Some((_, hash))) if is_random => {
            format!("{length} random bytes, as a hash such as {hash} is, and no hash can be deciphered")
        }
        _ if is_random => format!("{length} random bytes, as a key or a modern cipher gives"),
        _ => format!("{length} bytes that are no text"),
    }
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64.decode(String::deserialize(deserializer)?.as_bytes()).map_err(serde::de::Error::custom)
}
