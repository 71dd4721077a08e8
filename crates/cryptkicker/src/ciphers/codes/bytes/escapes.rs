//! Text in which some characters are written as escapes: those of programs, of web pages and of mail.

use quoted_printable::ParseMode;

use super::{BYTE_CODE, convert, sample};
use crate::bytes;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Way};
use crate::ciphers::keys::Part;
use crate::ciphers::{Cipher, Data};

/// What one escape such as `\u0041` says, one such as `=41`, and the quotes of `b'…'`.
const ESCAPE: f64 = 9.0;
const SHORT_ESCAPE: f64 = 5.0;
const QUOTES: f64 = 25.0;

pub(in crate::ciphers) static ESCAPES: Cipher = Cipher {
    name: "escapes",
    title: "backslash escapes",
    summary: "Each character becomes \\u and four hexadecimal digits, or with x each byte becomes \\x and two. \
              The other escapes of C, Python and JavaScript are read too, and U+0041.",
    key: &[Part::variant(&["x"])],
    key_form: "empty, or x",
    frequency: 30,
    apply: |job| match (job.key.lone_option("x") || bytes::is_binary(job.text), job.way) {
        (_, Way::Decipher) => Ok(bytes::as_text(unescape(job.text.as_bytes()))),
        (true, _) => job.join(bytes::of(job.text).iter().map(|byte| format!("\\x{byte:02x}")), ""),
        (false, _) => job.join(job.text.encode_utf16().map(|unit| format!("\\u{unit:04x}")), ""),
    },
    method: Method::Peel(|it| {
        let text = sample(it.text).as_bytes();
        let count = (0..text.len()).filter(|&at| numbered(&text[at..]).is_some_and(|it| it.1 > 3)).count();
        peel(ESCAPE * count as f64, "escapes such as \\u0041")
    }),
    ..BYTE_CODE
};

pub(in crate::ciphers) static BYTES_LITERAL: Cipher = Cipher {
    name: "bytes-literal",
    title: "Python's b'…'",
    summary: "The bytes are written as Python prints them, between b' and '.",
    apply: |job| {
        let encode =
            |bytes: &[u8]| Ok(b"b'".iter().copied().chain(bytes.escape_ascii()).chain(*b"'").collect());
        let unquoted = || Fault::Text("it is not between b' and '".into());
        convert(job, encode, |text| between_quotes(text).map(unescape).ok_or_else(unquoted))
    },
    method: Method::Peel(|it| peel(between_quotes(it.text.as_bytes()).map_or(0.0, |_| QUOTES), "b' and '")),
    ..BYTE_CODE
};

pub(in crate::ciphers) static HTML: Cipher = Cipher {
    name: "html",
    title: "HTML entities",
    summary: "Each character becomes its number, as in &#65;. Hexadecimal numbers and names such as &amp; are read too.",
    takes: Data::Text,
    frequency: 30,
    apply: |job| match job.way {
        Way::Encipher => {
            let entity = |it: char| if it.is_control() { it.into() } else { format!("&#{};", u32::from(it)) };
            job.join(job.text.chars().map(entity), "")
        }
        Way::Decipher => Ok(html_escape::decode_html_entities(job.text).into()),
    },
    method: Method::Peel(|it| {
        let text = sample(it.text);
        let count = text
            .matches(';')
            .count()
            .saturating_sub(html_escape::decode_html_entities(text).matches(';').count());
        peel(ESCAPE * count as f64, "entities such as &amp;")
    }),
    ..BYTE_CODE
};

pub(in crate::ciphers) static QUOTED_PRINTABLE: Cipher = Cipher {
    name: "quoted-printable",
    title: "quoted-printable",
    summary: "Each byte that is no letter or digit becomes = and two hexadecimal digits, as in mail. \
              A line that ends in = goes on in the next.",
    apply: |job| match job.way {
        Way::Encipher => {
            let code = |&it: &u8| {
                if it.is_ascii_alphanumeric() { char::from(it).into() } else { format!("={it:02X}") }
            };
            job.join(bytes::of(job.text).iter().map(code), "")
        }
        Way::Decipher => {
            let read = quoted_printable::decode(job.text, ParseMode::Robust);
            let text = bytes::as_text(read.map_err(|error| Fault::Text(error.to_string()))?);
            // Mail's line ends come out, whatever went in.
            Ok(if job.text.contains('\n') { text.replace("\r\n", "\n") } else { text })
        }
    },
    method: Method::Peel(|it| {
        let is_digit = |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'F');
        let weigh = |after: &str| match after.as_bytes() {
            [high, low, ..] if is_digit(high) && is_digit(low) => SHORT_ESCAPE,
            [] | [b'\n', ..] | [_] => 0.0,
            _ => -2.0 * SHORT_ESCAPE,
        };
        // One may be a clue or a sum.
        peel(sample(it.text).split('=').skip(1).map(weigh).sum::<f64>() - SHORT_ESCAPE, "escapes such as =20")
    }),
    ..BYTE_CODE
};

fn peel(weight: f64, what: &str) -> Vec<Peel> {
    Vec::from_iter((weight > 0.0).then(|| Peel::new("", weight, format!("it is written with {what}"))))
}

fn between_quotes(text: &[u8]) -> Option<&[u8]> {
    match text.trim_ascii() {
        [b'b', open @ (b'\'' | b'"'), inner @ .., close] if open == close => Some(inner),
        _ => None,
    }
}

/// A byte, or the number of a character.
enum Escaped {
    Byte(u8),
    Unit(u32),
}

/// The escape by number that a text starts with, and its length.
fn numbered(text: &[u8]) -> Option<(Escaped, usize)> {
    let (start, radix, fewest, most) = match text {
        [b'\\', b'u', b'{', ..] => (3, 16, 1, 6),
        [b'\\' | b'%', b'u', ..] => (2, 16, 4, 4),
        [b'\\', b'U', ..] => (2, 16, 8, 8),
        [b'U', b'+', ..] => (2, 16, 4, 6),
        [b'\\', b'x', ..] => (2, 16, 2, 2),
        [b'\\', b'0'..=b'3', ..] => (1, 8, 1, 3),
        _ => return None,
    };
    let digits = || text[start..].iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
    let (number, end) = (digits().fold(0, |number, digit| number * radix + digit), start + digits().count());
    let escaped = if most <= 3 { Escaped::Byte(number as u8) } else { Escaped::Unit(number) };
    let rest = &text[end..];
    let closes = start == 3 && rest.starts_with(b"}") || text[0] == b'U' && rest.starts_with(b" U+");
    (end - start >= fewest).then_some((escaped, end + usize::from(closes)))
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    const NAMED: (&[u8], &[u8]) = (b"nrt\\'\"", b"\n\r\t\\'\"");
    let mut bytes = Vec::new();
    while let [first, rest @ ..] = text {
        let named = rest.first().filter(|_| *first == b'\\').and_then(|&name| memchr::memchr(name, NAMED.0));
        let named = named.map(|place| (Escaped::Byte(NAMED.1[place]), 2));
        let (escaped, length) = numbered(text).or(named).unwrap_or((Escaped::Byte(*first), 1));
        text = &text[length..];
        let number = match (escaped, numbered(text)) {
            (Escaped::Byte(byte), _) => {
                bytes.push(byte);
                continue;
            }
            (Escaped::Unit(high @ 0xd800..0xdc00), Some((Escaped::Unit(low @ 0xdc00..0xe000), length))) => {
                text = &text[length..];
                0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00)
            }
            (Escaped::Unit(number), _) => number,
        };
        bytes.extend(
            char::from_u32(number).unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).bytes(),
        );
    }
    bytes
}
