//! Four bytes as five digits in base 85, under three sets of digits.

use super::{BYTE_CODE, NO_FORM, PLAIN_FORM, convert, groups, peel_of, stray};
use crate::ciphers::Cipher;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Part;

type Digits = [u8; 85];

const ADOBE: &Digits =
    br##"!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_`abcdefghijklmnopqrstu"##;
const GIT: &Digits = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const ZEROMQ: &Digits =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

pub(in crate::ciphers) static BASE85: Cipher = Cipher {
    name: "base85",
    title: "Base85",
    summary: "Ascii85: four bytes become five characters, perhaps between <~ and ~>. With git they are those of \
              Git and of Python's b85encode.",
    key: &[Part::variant(&["git"])],
    key_form: "empty, or git",
    frequency: 30,
    apply: |job| {
        let digits = if job.key.lone_option("git") { GIT } else { ADOBE };
        apply(job, digits)
    },
    method: Method::Peel(|it| [peel(it.text, "", ADOBE), peel(it.text, "git", GIT)].concat()),
    ..BYTE_CODE
};

pub(in crate::ciphers) static Z85: Cipher = Cipher {
    name: "z85",
    title: "Z85",
    summary: "Base85 in characters that need no quoting in a program.",
    apply: |job| apply(job, ZEROMQ),
    method: Method::Peel(|it| peel(it.text, "", ZEROMQ)),
    ..BYTE_CODE
};

fn apply(job: &Job, digits: &Digits) -> Result<String, Fault> {
    let group = |bytes: &[u8]| {
        let number = u32::from_be_bytes(std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0)));
        (0..=bytes.len() as u32).map(move |place| digits[(number / 85u32.pow(4 - place) % 85) as usize])
    };
    convert(job, |bytes| Ok(bytes.chunks(4).flat_map(group).collect()), |text| decode(text, digits))
}

fn decode(text: &[u8], digits: &Digits) -> Result<Vec<u8>, Fault> {
    let (mut values, mut bytes) = ([None; 256], Vec::new());
    (0u64..).zip(digits).for_each(|(value, &digit)| values[usize::from(digit)] = Some(value));
    let mut text = text.trim_ascii();
    if digits == ADOBE {
        text = text.strip_prefix(b"<~").unwrap_or(text);
        text = text.strip_suffix(b"~>").unwrap_or(text);
    }
    let mut symbols = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).peekable();
    while symbols.peek().is_some() {
        if digits == ADOBE && symbols.next_if_eq(&b'z').is_some() {
            bytes.extend([0; 4]);
            continue;
        }
        let (mut number, mut count) = (0, 0);
        for symbol in symbols.by_ref().take(5) {
            (number, count) =
                (85 * number + values[usize::from(symbol)].ok_or_else(|| stray(symbol))?, count + 1);
        }
        // A short last group is filled with the highest digit.
        let number =
            u32::try_from((count..5).fold(number, |number, _| 85 * number + 84)).ok().filter(|_| count > 1);
        let number =
            number.ok_or_else(|| Fault::Text("a group of five is not the code of any bytes".into()))?;
        bytes.extend(&number.to_be_bytes()[..count - 1]);
    }
    Ok(bytes)
}

fn peel(text: &str, key: &str, digits: &Digits) -> Vec<Peel> {
    let inner = text.strip_prefix("<~").filter(|_| digits == ADOBE);
    let mut symbols = groups(inner.unwrap_or(text), 5);
    // A run of noughts is one character, and puts the groups of a sample out of step.
    if super::is_sampled(text) && digits == ADOBE {
        symbols.truncate(
            symbols.len().saturating_sub((5 - symbols.iter().filter(|it| **it == b'z').count() % 5) % 5),
        );
    }
    peel_of(
        key,
        decode(&symbols, digits).ok(),
        "all Base85",
        if inner.is_some() { PLAIN_FORM } else { NO_FORM },
    )
}
