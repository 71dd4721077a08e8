//! From bytes in any encoding to UTF-8.
//!
//! Unless it is named, the encoding is judged line by line, since files that were joined or appended to can mix several.

mod utf16;

use chardetng::EncodingDetector;
use encoding_rs::{DecoderResult, Encoding};
use memchr::{memchr, memchr2, memrchr2};

/// A line longer than this is decoded in pieces, to keep memory constant.
const LONGEST_WAIT: usize = 64 * 1024;

/// The detector takes its hint as a country's domain. These are the built-in languages, and those that users
/// may train whose older encodings are not Western.
const COUNTRIES: &[(&[&str], &str)] = &[
    (&["en", "es", "fr", "de", "it", "pt", "nl"], "fr"),
    (&["ru", "uk", "be", "bg", "mk", "sr"], "ru"),
    (&["cs", "sk", "hr", "ro"], "cz"),
    (&["pl", "hu", "sl"], "pl"),
    (&["lt", "lv"], "lt"),
    (&["el"], "gr"),
    (&["tr"], "tr"),
    (&["he"], "il"),
];

/// Why bytes cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    #[error("this is binary data, not text; save it as plain text in UTF-8")]
    Binary,
    #[error("this is not {0}; name another encoding, or none to have it guessed")]
    NotIn(&'static str),
}

/// The encoding with a name such as `windows-1251` or `latin1`.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no such encoding; give one such as utf-8, utf-16le, windows-1252, windows-1251 or koi8-r")
}

/// The encoding taken for the lines that are not UTF-8.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub encoding: &'static Encoding,
    /// Where the first such line starts in the text of the call that made the guess.
    pub offset: usize,
}

#[derive(Default)]
pub struct Decoder {
    named: Option<encoding_rs::Decoder>,
    pending: Vec<u8>,
    utf16: Option<encoding_rs::Decoder>,
    country: Option<&'static str>,
    guess: Option<Guess>,
}

impl Decoder {
    /// Reads everything as `encoding`, unless it starts with the byte-order mark of another.
    pub fn named(encoding: &'static Encoding) -> Self {
        Self { named: Some(encoding.new_decoder()), ..Self::default() }
    }

    /// Reads Unicode as it is, and other lines as `encoding`.
    pub fn unicode_or(encoding: &'static Encoding) -> Self {
        let guess = encoding.is_ascii_compatible().then_some(Guess { encoding, offset: 0 });
        Self { guess, ..Self::default() }
    }

    /// Reads Unicode as it is, and guesses at other lines, favouring the encodings of the language with that code.
    pub fn guessing(language: Option<&str>) -> Self {
        let country = language.and_then(|code| COUNTRIES.iter().find(|(codes, _)| codes.contains(&code)));
        Self { country: country.map(|&(_, country)| country), ..Self::default() }
    }

    pub fn guess(&self) -> Option<Guess> {
        self.guess
    }

    /// Appends to `text` all that `bytes` complete. On an error, `text` has what came before the fault.
    ///
    /// Nothing may follow an error, or the `last` bytes.
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<(), NotText> {
        if let Some(named) = &mut self.named {
            return decode_strictly(named, bytes, last, text);
        }
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend_from_slice(bytes);
        let mut used = 0;
        loop {
            let was_utf16 = self.utf16.is_some();
            used += match &mut self.utf16 {
                Some(decoder) => {
                    let (length, ended) = utf16::decode(decoder, &pending[used..], last, text)?;
                    self.utf16.take_if(|_| ended);
                    length
                }
                None => self.decode_lines(&pending[used..], last, text)?,
            };
            if self.utf16.is_some() == was_utf16 {
                break;
            }
        }
        pending.drain(..used);
        self.pending = pending;
        Ok(())
    }

    /// Decodes whole lines, up to any that starts UTF-16, and returns the number of bytes used.
    fn decode_lines(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<usize, NotText> {
        let ready = if last { bytes.len() } else { ready_length(bytes) };
        if let (None, Ok(lines)) = (memchr(0, bytes), str::from_utf8(&bytes[..ready])) {
            text.push_str(lines);
            return Ok(ready);
        }
        let mut start = 0;
        while start < ready {
            let rest = &bytes[start..ready];
            let line = memchr2(b'\n', b'\r', rest).map_or(rest, |end| &rest[..=end]);
            // In little-endian UTF-16, the line end has one more byte.
            let order = utf16::detect(&bytes[start..bytes.len().min(start + line.len() + 1)]);
            self.utf16 = order.map(Encoding::new_decoder_without_bom_handling);
            if self.utf16.is_some() {
                break;
            }
            match str::from_utf8(line) {
                Ok(line) if !line.contains('\0') => text.push_str(line),
                _ if line.iter().any(|&byte| is_never_in_text(byte)) => return Err(NotText::Binary),
                _ => {
                    let offset = text.len();
                    let guess = self.guess.get_or_insert_with(|| Guess {
                        encoding: guess_encoding(rest, self.country),
                        offset,
                    });
                    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                    text.push_str(&guess.encoding.decode_without_bom_handling(line).0);
                }
            }
            start += line.len();
        }
        Ok(start)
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

/// How many of `bytes` can be decoded without seeing what follows.
fn ready_length(bytes: &[u8]) -> usize {
    let whole_lines = memrchr2(b'\n', b'\r', bytes).map_or(0, |end| end + 1);
    if bytes.len() - whole_lines < LONGEST_WAIT {
        return whole_lines;
    }
    // A space is a character of its own in every encoding. Failing that, keep UTF-8 whole.
    let cut_before = |found: fn(&u8) -> bool| bytes.iter().rev().take(256).position(found);
    let from_end =
        cut_before(|&byte| byte == b' ').or_else(|| cut_before(|byte| !(0x80..0xc0).contains(byte)));
    bytes.len() - from_end.map_or(0, |from_end| from_end + 1)
}

/// Control bytes, but for those that editors and terminals leave in text.
fn is_never_in_text(byte: u8) -> bool {
    matches!(byte, 0..=0x06 | 0x0e..=0x19 | 0x1c..=0x1f)
}

fn guess_encoding(bytes: &[u8], country: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new();
    // Lines of UTF-8 among the others would mislead it.
    for line in bytes.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r')) {
        if str::from_utf8(line).is_err() {
            detector.feed(line, false);
        }
    }
    detector.feed(b"\n", true);
    detector.guess(country.map(str::as_bytes), false)
}
