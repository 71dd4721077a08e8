//! Codes that carry any bytes, so that what they hold need be no text.

pub(in crate::ciphers) mod base;
pub(in crate::ciphers) mod base85;
pub(in crate::ciphers) mod brainfuck;
pub(in crate::ciphers) mod compressed;
pub(in crate::ciphers) mod escapes;
pub(in crate::ciphers) mod integer;
pub(in crate::ciphers) mod numerals;
pub(in crate::ciphers) mod url;
pub(in crate::ciphers) mod utf16;
pub(in crate::ciphers) mod uuencode;
pub(in crate::ciphers) mod xor;

use super::{CODE, is_sampled, sample};
use crate::answer::{cost_as_typed, evidence_of_file};
use crate::bytes;
use crate::ciphers::attack::Peel;
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::{Cipher, Data};

const BYTE_CODE: Cipher = Cipher { takes: Data::Bytes, ..CODE };

/// The nats that a byte costs which may be anything. Few are printable, so each that is says at least the second.
const ANY_BYTE: f64 = 5.545;
const PRINTABLE_BYTE: f64 = 0.8;
/// What speaks for a code that gives bytes which are no text: where the text has plainly its form, where many
/// other ciphers have that form too, and where nearly any text does.
const PLAIN_FORM: f64 = 5.0;
const SHARED_FORM: f64 = 0.0;
const NO_FORM: f64 = f64::NEG_INFINITY;

/// A form says twice as much of this many bytes.
const SURE_OF_FORM: f64 = 400.0;

/// Applies a code that is a pair of functions.
fn convert(
    job: &Job,
    encode: impl FnOnce(&[u8]) -> Result<Vec<u8>, Fault>,
    decode: impl FnOnce(&[u8]) -> Result<Vec<u8>, Fault>,
) -> Result<String, Fault> {
    let bytes = bytes::of(job.text);
    let converted = if job.way == Way::Encipher { encode(&bytes) } else { decode(&bytes) };
    drop(bytes);
    converted.map(bytes::as_text)
}

fn stray(byte: u8) -> Fault {
    Fault::Text(format!("\"{}\" is not one of the code's characters", byte.escape_ascii()))
}

/// A sample's characters without white space, in whole groups of `size`, so that its end is no fault.
fn groups(text: &str, size: usize) -> Vec<u8> {
    let mut symbols: Vec<u8> = sample(text).bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    if is_sampled(text) {
        symbols.truncate(symbols.len() / size * size);
    }
    symbols
}

/// What speaks for some bytes being a file, an archive or UTF-16.
fn evidence_of_format(bytes: &[u8]) -> Option<f64> {
    evidence_of_file(bytes).or_else(|| compressed::evidence_of_zlib(bytes)).or_else(|| utf16::evidence(bytes))
}

fn evidence_of_text(bytes: &[u8]) -> f64 {
    let length = bytes.len() as f64;
    (ANY_BYTE * length - cost_as_typed(bytes)).max(PRINTABLE_BYTE * length).min(most_evidence(bytes))
}

/// A text that repeats a few marks gives a few bytes again and again, and each is evidence only once.
fn most_evidence(bytes: &[u8]) -> f64 {
    let mut seen = [false; 256];
    ANY_BYTE
        * bytes.iter().filter(|&&byte| !std::mem::replace(&mut seen[usize::from(byte)], true)).count() as f64
}

/// The peel for a code under which a sample decodes to `bytes`. `form` is its evidence if they are nothing known.
fn peel_of(key: &str, bytes: Option<Vec<u8>>, what: &str, form: f64) -> Vec<Peel> {
    /// Fewer are printable too often by chance, and fewer that are not can be told from no other cipher.
    const FEWEST_BYTES: (usize, usize) = (3, 8);
    let Some(bytes) = bytes.filter(|bytes| bytes.len() >= FEWEST_BYTES.0) else { return Vec::new() };
    let text = match str::from_utf8(&bytes) {
        Err(cut) if cut.error_len().is_none() => str::from_utf8(&bytes[..cut.valid_up_to()]).ok(),
        text => text.ok(),
    };
    let (weight, gives) = match (text.filter(|text| bytes::is_printable(text)), evidence_of_format(&bytes)) {
        (Some(text), _) => (evidence_of_text(text.as_bytes()), "text"),
        (_, Some(weight)) => (weight.max(form), "a file"),
        _ if bytes.len() >= FEWEST_BYTES.1 && form > NO_FORM => {
            (form * (1.0 + bytes.len() as f64 / SURE_OF_FORM), "bytes")
        }
        _ => return Vec::new(),
    };
    vec![Peel::new(key, weight, format!("it is {what}, and decodes to {gives}"))]
}
