//! Bytes written as numbers, in base 16, 2, 8 or 10.

use super::super::spelling::{self, SLASHED};
use super::{BYTE_CODE, NO_FORM, PLAIN_FORM, SHARED_FORM, is_sampled, most_evidence, peel_of, sample};
use crate::Alphabet;
use crate::bytes::{self, as_text};
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Number;
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Carried, Merges, Spaces};

pub(in crate::ciphers) static HEX: Cipher = Cipher {
    name: "hex",
    title: "hexadecimal",
    summary: "Each byte of UTF-8 becomes two hexadecimal digits. Separators, 0x and \\x are passed over.",
    frequency: 135,
    apply: |job| match job.way {
        Way::Encipher => {
            let bytes = bytes::of(job.text);
            job.fits(2 * bytes.len()).map(|()| data_encoding::HEXLOWER.encode(&bytes))
        }
        Way::Decipher => read(job.text, 16, 2).map(as_text),
    },
    method: Method::Peel(|it| {
        let has = |kind: fn(&u8) -> bool| sample(it.text).as_bytes().iter().any(kind);
        let form =
            if has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) { PLAIN_FORM } else { SHARED_FORM };
        let form = if has(|digit| !b"01 \n".contains(digit)) { form } else { NO_FORM };
        peel_of("", glance(it.text, 16, 2), "pairs of hexadecimal digits", form)
    }),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BINARY: Cipher = Cipher {
    name: "binary",
    title: "binary",
    summary: "Each byte of UTF-8 becomes eight bits. With 7, it is ASCII in seven. With 5, each letter is its place \
              in the alphabet, from 0, or with 5,1 from 1.",
    key: &[
        Part::new("number of bits", Number(5, 8)).optional(),
        Part::new("first letter's number", Number(0, 1)).optional(),
    ],
    key_form: "empty, 7, 5 or 5,1",
    frequency: 135,
    apply: apply_binary,
    method: Method::Peel(|it| peel_binary(it.text, it.alphabet)),
    ..BYTE_CODE
};

pub(in crate::ciphers) static OCTAL: Cipher = Cipher {
    name: "octal",
    title: "octal",
    summary: "Each byte of UTF-8 becomes three digits in base 8.",
    frequency: 50,
    apply: |job| match job.way {
        Way::Encipher => job.join(bytes::of(job.text).iter().map(|byte| format!("{byte:03o}")), " "),
        Way::Decipher => read(job.text, 8, 3).map(as_text),
    },
    method: Method::Peel(|it| peel_of("", glance(it.text, 8, 3), "numbers with no 8 or 9", NO_FORM)),
    ..BYTE_CODE
};

pub(in crate::ciphers) static DECIMAL: Cipher = Cipher {
    name: "decimal",
    title: "decimal character codes",
    summary: "Each byte of UTF-8 becomes its number. Unicode's numbers are read too, and ASCII's run together. \
              With bytes, the numbers are bytes even if those are no text.",
    key: &[Part::variant(&["bytes"])],
    key_form: "empty, or bytes",
    frequency: 135,
    apply: |job| match (job.key.lone_option("bytes"), job.way) {
        (false, Way::Encipher)
            if bytes::is_binary(job.text) && str::from_utf8(&bytes::of(job.text)).is_err() =>
        {
            Err(Fault::Limit("these are bytes and no text; give it the key bytes".into()))
        }
        (_, Way::Encipher) => job.join(bytes::of(job.text).iter().map(|byte| byte.to_string()), " "),
        (true, _) => read(job.text, 10, 3).map(as_text),
        (false, _) => read_decimal(job.text).map(as_text),
    },
    method: Method::Peel(|it| peel_decimal(it.text)),
    ..BYTE_CODE
};

/// The runs of digits, without the marks and prefixes that programs write between them.
fn runs(text: &str, radix: u32) -> impl Iterator<Item = Result<&str, Fault>> {
    let prefixes: &[&str] = if radix == 16 {
        &["0x", "0X", "x"]
    } else if radix == 2 {
        &["0b"]
    } else {
        &[]
    };
    let runs = text
        .split(|mark: char| mark.is_whitespace() || ",;:-/|\\&#[]".contains(mark))
        .filter(|run| !run.is_empty());
    runs.map(move |run| {
        let run = prefixes.iter().find_map(|prefix| run.strip_prefix(prefix)).unwrap_or(run);
        match run.chars().find(|digit| !digit.is_digit(radix)) {
            Some(stray) => Err(Fault::Text(format!("{stray:?} is not a digit in base {radix}"))),
            None => Ok(run),
        }
    })
}

/// Codes of `width` digits, however they are grouped. Failing that, each run is one, less its leading zeros.
fn read(text: &str, radix: u32, width: usize) -> Result<Vec<u8>, Fault> {
    let runs: Vec<&str> = runs(text, radix).collect::<Result<_, _>>()?;
    let number = |digits: &[u8]| {
        let value = |sum: u32, &digit: &u8| sum * radix + char::from(digit).to_digit(radix).unwrap_or(0);
        let too_large = |_| Fault::Text(format!("{} is too large for a byte", digits.escape_ascii()));
        u8::try_from(digits.iter().fold(0, value)).map_err(too_large)
    };
    let inner = &runs[..runs.len().saturating_sub(1)];
    let are_groups =
        inner.iter().all(|run| run.len() == runs[0].len() && run.len() + 1 != width && radix != 10);
    if runs.iter().all(|run| run.len() <= width) && !are_groups {
        return runs.iter().map(|run| number(run.as_bytes())).collect();
    }
    let digits = runs.concat();
    if !digits.len().is_multiple_of(width) {
        return Err(Fault::Text(format!("its {} digits do not make codes of {width}", digits.len())));
    }
    digits.as_bytes().chunks(width).map(number).collect()
}

/// The first codes of a text. A sample may end within one, which is no fault.
fn glance(text: &str, radix: u32, width: usize) -> Option<Vec<u8>> {
    let sample = sample(text);
    let mut ends =
        (0..if is_sampled(text) { 2 * width } else { 1 }).map(|cut| sample.get(..sample.len() - cut));
    let mut codes = ends.find_map(|sample| read(sample?, radix, width).ok())?;
    codes.truncate(codes.len().saturating_sub(is_sampled(text).into()));
    Some(codes)
}

fn peel_decimal(text: &str) -> Vec<Peel> {
    /// A lock's code or a year is some character's number too.
    const FEWEST_CHARACTERS: usize = 3;
    let (is_whole, reason) = (!is_sampled(text), "numbers in the range of character codes");
    let text =
        if is_whole { text } else { sample(text).trim_end_matches(|digit: char| digit.is_ascii_digit()) };
    let Some(bytes) = read_decimal(text).ok().filter(|_| !text.contains("&#")) else { return Vec::new() };
    let characters = String::from_utf8_lossy(&bytes);
    if characters.chars().count() < FEWEST_CHARACTERS {
        return Vec::new();
    }
    let as_text = |peel: Peel| {
        Peel::new("", evidence_of_decimal(&characters).min(most_evidence(&bytes)), peel.evidence.reason)
    };
    let are_parted = text.trim().contains(|mark: char| !mark.is_ascii_digit());
    let as_bytes = read(text, 10, 3)
        .ok()
        .filter(|bytes| are_parted && !str::from_utf8(bytes).is_ok_and(bytes::is_printable));
    let peels = peel_of("", Some(bytes.clone()), reason, NO_FORM).into_iter().map(as_text);
    peels.chain(peel_of("bytes", as_bytes, reason, SHARED_FORM)).collect()
}

/// Nearly every number is some character's, so only letters, spaces and the neighbours in one script are evidence.
fn evidence_of_decimal(text: &str) -> f64 {
    const SCRIPT: u32 = 256;
    let mut last = None;
    let weigh = |character: char| {
        let is_usual = match character.is_ascii() {
            true => character.is_ascii_alphanumeric() || character == ' ',
            false => {
                last.replace(character as u32).is_none_or(|last| last.abs_diff(character as u32) < SCRIPT)
            }
        };
        if is_usual { 0.9 * character.len_utf8() as f64 } else { -1.5 }
    };
    text.chars().map(weigh).sum()
}

fn read_decimal(text: &str) -> Result<Vec<u8>, Fault> {
    /// The digits of an emoji's number.
    const LONGEST_CODE: usize = 6;
    let mut numbers: Vec<u32> = Vec::new();
    for run in runs(text, 10) {
        let mut run = run?;
        let is_one_code = run.len() <= LONGEST_CODE;
        while !run.is_empty() {
            // Run together, the printable codes of three digits are those that start with 0 or 1.
            let length = if is_one_code {
                run.len()
            } else if run.starts_with(['0', '1']) {
                3
            } else {
                2
            };
            let (number, rest) = run.split_at(length.min(run.len()));
            numbers.extend(number.parse::<u32>());
            run = rest;
        }
    }
    let bytes: Option<Vec<u8>> = numbers.iter().map(|&number| u8::try_from(number).ok()).collect();
    let is_utf8 =
        |bytes: &Vec<u8>| str::from_utf8(bytes).map_or_else(|error| error.error_len().is_none(), |_| true);
    let characters = || {
        numbers
            .iter()
            .map(|&number| char::from_u32(number))
            .collect::<Option<String>>()
            .map(String::into_bytes)
    };
    bytes
        .filter(is_utf8)
        .or_else(characters)
        .ok_or_else(|| Fault::Text("a number is the code of no character".into()))
}

fn apply_binary(job: &mut Job) -> Result<String, Fault> {
    let width = if job.key.len() > 0 { job.key.number()? } else { 8 };
    let first = if width < 7 && job.key.len() > 0 { job.key.number()? } else { 0 };
    let letters = job.alphabet.letters();
    if width < 7 && first + letters.len() > 1 << width {
        return Err(Fault::Key(format!("{width} bits are too few for this alphabet")));
    }
    match (job.way, width) {
        (Way::Encipher, 7..) => {
            if width == 7 {
                (job.merges.carried, job.merges.remedy) = (Carried::Ascii, Some("leave the key empty"));
            }
            let bytes = bytes::of(job.text);
            job.fits(bytes.len().saturating_mul(width + 1).saturating_sub(1))?;
            job.join(bytes.iter().map(|byte| format!("{byte:0width$b}")), " ")
        }
        (Way::Encipher, _) => {
            job.merges = Merges::only(letters.iter().copied(), &[], Spaces::Words);
            (job.merges.accents, job.merges.remedy) =
                (Some(job.alphabet.clone()), Some("leave the key empty"));
            let code = |letter| {
                job.alphabet.index(letter).map(|place| format!("{:0width$b}", usize::from(place) + first))
            };
            let text = spelling::lines(&job.alphabet.fold(job.text), &job.merges);
            // Bits are wrapped anywhere, so a line break alone would part no words.
            Ok(SLASHED.write(job, &text, code)?.replace('\n', " /\n"))
        }
        (Way::Decipher, 7..) => read(job.text, 2, width).map(as_text),
        (Way::Decipher, _) => {
            let letter = |code: u8| {
                usize::from(code)
                    .checked_sub(first)
                    .map_or(' ', |place| letters.get(place).copied().unwrap_or('?'))
            };
            let mut plain = String::new();
            for (place, word) in job.text.split('/').enumerate() {
                plain.extend((place > 0).then_some(if word.starts_with('\n') { '\n' } else { ' ' }));
                plain.extend(read(word, 2, width)?.into_iter().map(letter));
            }
            Ok(plain)
        }
    }
}

fn peel_binary(text: &str, alphabet: &Alphabet) -> Vec<Peel> {
    let widths = [("", 8, SHARED_FORM), ("7", 7, NO_FORM)];
    let mut peels = widths
        .map(|(key, width, form)| peel_of(key, glance(text, 2, width), "noughts and ones", form))
        .concat();
    let codes = glance(text, 2, 5).unwrap_or_default();
    let size = alphabet.letters().len();
    for (key, first) in [("5", 0), ("5,1", 1)] {
        if codes.len() >= 4
            && first + size <= 32
            && codes.iter().all(|&code| usize::from(code) < size + first)
        {
            let weight = 2.0 + codes.len() as f64 * (32.0 / size as f64).ln() - first as f64;
            peels.push(Peel::new(
                key,
                weight.min(8.0 - first as f64),
                "it is noughts and ones, and each five are a letter's number",
            ));
        }
    }
    peels
}
