//! From bytes to text: Unicode by its byte-order mark, or else UTF-8, or else one encoding that is told.
//!
//! Nothing is guessed from the letters, since those of a ciphertext have no language's statistics.

use cryptkicker::Model;
use encoding_rs::{
    DecoderResult, Encoding, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253, WINDOWS_1254,
    WINDOWS_1255, WINDOWS_1256, WINDOWS_1257,
};

/// Windows' code pages, the more widely used first.
const CODE_PAGES: [&Encoding; 8] = [
    WINDOWS_1252,
    WINDOWS_1251,
    WINDOWS_1250,
    WINDOWS_1253,
    WINDOWS_1254,
    WINDOWS_1255,
    WINDOWS_1256,
    WINDOWS_1257,
];

/// A few bytes may be UTF-8 by chance, so the choice waits for a line end or for this many.
const ENOUGH_BYTES: usize = 1024;

/// Why bytes cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    #[error("this is binary data, or UTF-16 with no byte-order mark; save it as plain text in UTF-8")]
    Binary,
    #[error("this is not {0}; save all of the text as UTF-8")]
    NotIn(&'static str),
}

/// The encoding with a name such as `windows-1251` or `latin1`.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no such encoding; give one such as utf-8, utf-16le, windows-1252, windows-1251 or koi8-r")
}

/// The code page in which Windows saves a language: the first that has all of its letters.
pub fn code_page(language: &Model) -> &'static Encoding {
    let bytes: Vec<u8> = (0..=u8::MAX).collect();
    let has_every_letter = |page: &&'static Encoding| {
        let characters = page.decode_without_bom_handling(&bytes).0;
        language.alphabet().letters().iter().all(|&letter| characters.contains(letter))
    };
    CODE_PAGES.into_iter().find(has_every_letter).unwrap_or(WINDOWS_1252)
}

/// Whether a whole file is bytes to be deciphered as they are, and no text in `encoding` or in Unicode.
pub fn is_binary(bytes: &[u8], encoding: &'static Encoding) -> bool {
    /// Text has fewer control characters than one in this many bytes.
    const BYTES_A_CONTROL: usize = 20;
    /// Terminals, printers and old editors leave these in text.
    const HARMLESS: &[u8] = b"\t\n\r\x0c\x1a\x1b";
    if Encoding::for_bom(bytes).is_some() || !encoding.is_ascii_compatible() {
        return false;
    }
    let controls = bytes.iter().filter(|byte| byte.is_ascii_control() && !HARMLESS.contains(byte)).count();
    // A Western text has some ASCII in it.
    let is_odd = controls > 0 || encoding == WINDOWS_1252 && !bytes.iter().any(u8::is_ascii);
    BYTES_A_CONTROL * controls > bytes.len() || is_odd && str::from_utf8(bytes).is_err()
}

/// Decodes one input as it arrives.
pub struct Decoder {
    otherwise: &'static Encoding,
    /// There is none while all has been ASCII.
    chosen: Option<encoding_rs::Decoder>,
    /// The bytes that wait for the choice.
    held: Vec<u8>,
}

impl Decoder {
    /// What has no byte-order mark and is not UTF-8 is in `otherwise`.
    pub fn new(otherwise: &'static Encoding) -> Self {
        // UTF-16 can pass for ASCII.
        let chosen = (!otherwise.is_ascii_compatible()).then(|| otherwise.new_decoder());
        Self { otherwise, chosen, held: Vec::new() }
    }

    /// The encoding of what is not Unicode.
    pub fn otherwise(&self) -> &'static Encoding {
        self.otherwise
    }

    /// The name of the encoding in use, unless it is one of Unicode's.
    pub fn older_encoding(&self) -> Option<&'static str> {
        let encoding = self.chosen.as_ref()?.encoding();
        (encoding.output_encoding() != UTF_8).then(|| encoding.name())
    }

    /// Appends to `text` all that `bytes` complete. On an error, `text` has what came before the fault.
    ///
    /// Nothing may follow an error, or the `last` bytes.
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<(), NotText> {
        if let Some(chosen) = &mut self.chosen {
            return decode_strictly(chosen, bytes, last, text);
        }
        self.held.extend_from_slice(bytes);
        let (ascii, rest) = self.held.split_at(Encoding::ascii_valid_up_to(&self.held));
        if !last && rest.len() < ENOUGH_BYTES && !rest.contains(&b'\n') && !rest.contains(&b'\r') {
            decode_strictly(&mut UTF_8.new_decoder(), ascii, true, text)?;
            self.held = rest.to_vec();
            return Ok(());
        }
        let is_utf8 = str::from_utf8(rest).err().is_none_or(|fault| !last && fault.error_len().is_none());
        let chosen = self.chosen.insert(if is_utf8 { UTF_8 } else { self.otherwise }.new_decoder());
        decode_strictly(chosen, &std::mem::take(&mut self.held), last, text)
    }
}

/// Appends `bytes` to `text`, as far as they are sound and have no NUL.
fn decode_strictly(
    decoder: &mut encoding_rs::Decoder,
    bytes: &[u8],
    last: bool,
    text: &mut String,
) -> Result<(), NotText> {
    let start = text.len();
    text.reserve(decoder.max_utf8_buffer_length_without_replacement(bytes.len()).ok_or(NotText::Binary)?);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, text, last);
    if let Some(nul) = text[start..].find('\0') {
        text.truncate(start + nul);
        return Err(NotText::Binary);
    }
    match result {
        DecoderResult::InputEmpty => Ok(()),
        _ => Err(NotText::NotIn(decoder.encoding().name())),
    }
}
