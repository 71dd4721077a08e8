//! Compression by gzip and zlib.

use std::io::{self, Read};

use flate2::Compression;
use flate2::read::{GzEncoder, MultiGzDecoder, ZlibDecoder, ZlibEncoder};

use super::{BYTE_CODE, convert};
use crate::bytes;
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::Fault;

/// A small file may be made to expand without end.
const MOST_MEGABYTES: usize = 16;
/// What the header of either says, with data that starts to expand.
const HEADER: f64 = 25.0;

pub(in crate::ciphers) static GZIP: Cipher = Cipher {
    name: "gzip",
    title: "gzip",
    summary: "The bytes are compressed. They may expand to 16 MB.",
    frequency: 30,
    gives_bytes: true,
    apply: |job| {
        convert(
            job,
            |it| read(GzEncoder::new(it, Compression::default())),
            |it| read(MultiGzDecoder::new(it)),
        )
    },
    method: Method::Peel(|it| {
        let is_it = *bytes::start_of(it.text, 3) == *b"\x1f\x8b\x08";
        Vec::from_iter(is_it.then(|| Peel::new("", HEADER, "it starts as gzip does")))
    }),
    ..BYTE_CODE
};

pub(in crate::ciphers) static ZLIB: Cipher = Cipher {
    name: "zlib",
    title: "zlib",
    summary: "The same as gzip, with a shorter header.",
    gives_bytes: true,
    apply: |job| {
        convert(job, |it| read(ZlibEncoder::new(it, Compression::default())), |it| read(ZlibDecoder::new(it)))
    },
    method: Method::Peel(|it| {
        let evidence = evidence_of_zlib(&bytes::start_of(it.text, super::super::SAMPLE));
        Vec::from_iter(evidence.map(|weight| Peel::new("", weight, "it starts as zlib does")))
    }),
    ..BYTE_CODE
};

pub(super) fn evidence_of_zlib(bytes: &[u8]) -> Option<f64> {
    let has_header = matches!(bytes, [0x78, 0x01 | 0x5e | 0x9c | 0xda, ..]) && !bytes.is_ascii();
    (has_header && ZlibDecoder::new(bytes).read(&mut [0; 64]).is_ok()).then_some(HEADER)
}

fn read(source: impl Read) -> Result<Vec<u8>, Fault> {
    let (mut bytes, most) = (Vec::new(), MOST_MEGABYTES << 20);
    let damaged = |error: io::Error| Fault::Text(format!("it is damaged or cut short ({error})"));
    source.take(most as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() > most {
        Err(Fault::Limit(format!("it comes to over {MOST_MEGABYTES} MB; if you trust it, use an archiver")))
    } else {
        Ok(bytes)
    }
}
