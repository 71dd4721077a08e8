//! XOR with a key that repeats.

mod search;

use data_encoding::HEXLOWER_PERMISSIVE;

use super::{BYTE_CODE, convert};
use crate::ciphers::attack::Method;
use crate::ciphers::job::Fault;
use crate::ciphers::keys::{Kind, Part};
use crate::ciphers::{Cipher, Effect};

pub(in crate::ciphers) static XOR: Cipher = Cipher {
    name: "xor",
    title: "XOR",
    summary: "Each byte is combined with the key's next, by exclusive or. The result is seldom text, so hex or \
              base64 usually follows.",
    key: &[Part::new("key", Kind::Marks)],
    key_form: "any text, or 0x and bytes in hexadecimal",
    example: "0x2a",
    gives_bytes: true,
    effect: Effect::Rewrites,
    frequency: 135,
    apply: |job| {
        let key = read_key(job.key.whole())?;
        convert(job, |bytes| Ok(xor(bytes, &key)), |bytes| Ok(xor(bytes, &key)))
    },
    method: Method::Peel(search::peels),
    ..BYTE_CODE
};

fn xor(bytes: &[u8], key: &[u8]) -> Vec<u8> {
    bytes.iter().zip(key.iter().cycle()).map(|(byte, key)| byte ^ key).collect()
}

fn read_key(written: &str) -> Result<Vec<u8>, Fault> {
    let key = match written.strip_prefix("0x").or_else(|| written.strip_prefix("0X")) {
        None => written.into(),
        Some(digits) => {
            let digits = digits.replace(' ', "");
            let bytes =
                HEXLOWER_PERMISSIVE.decode(format!("{}{digits}", "0".repeat(digits.len() % 2)).as_bytes());
            bytes.map_err(|_| Fault::Key(format!("\"{digits}\" is not hexadecimal")))?
        }
    };
    if key.is_empty() { Err(Fault::Key("the key is missing".into())) } else { Ok(key) }
}

fn write_key(key: &[u8]) -> String {
    let is_word = key.len() > 1
        && key[0].is_ascii_alphabetic()
        && key.iter().all(|it| it.is_ascii_alphanumeric() || *it == b'_');
    if is_word {
        String::from_utf8_lossy(key).into()
    } else {
        format!("0x{}", HEXLOWER_PERMISSIVE.encode(key))
    }
}
