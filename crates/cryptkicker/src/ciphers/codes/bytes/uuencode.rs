//! Uuencoding: lines of six-bit characters, each led by its number of bytes.

use super::{BYTE_CODE, NO_FORM, PLAIN_FORM, convert, peel_of, sample, stray};
use crate::ciphers::Cipher;
use crate::ciphers::attack::Method;
use crate::ciphers::job::Fault;

const BYTES_A_LINE: usize = 45;

pub(in crate::ciphers) static UUENCODE: Cipher = Cipher {
    name: "uuencode",
    title: "uuencoding",
    summary: "Three bytes become four characters, in lines that start with their length. The lines begin and end \
              may be missing.",
    apply: |job| convert(job, |bytes| Ok(encode(bytes)), decode),
    method: Method::Peel(|it| {
        let (sample, has_head) = (sample(it.text), it.text.starts_with("begin "));
        let lines = sample.rsplit_once('\n').filter(|_| super::is_sampled(it.text)).map_or(sample, |it| it.0);
        peel_of("", decode(lines.as_bytes()).ok(), "uuencoded", if has_head { PLAIN_FORM } else { NO_FORM })
    }),
    ..BYTE_CODE
};

fn encode(bytes: &[u8]) -> Vec<u8> {
    let symbol = |value: u32| if value == 0 { b'`' } else { b' ' + value as u8 };
    let mut text = b"begin 644 -\n".to_vec();
    for line in bytes.chunks(BYTES_A_LINE) {
        text.push(symbol(line.len() as u32));
        for group in line.chunks(3) {
            let number =
                (0..3).fold(0, |number, at| number << 8 | u32::from(group.get(at).copied().unwrap_or(0)));
            text.extend([18, 12, 6, 0].map(|shift| symbol(number >> shift & 63)));
        }
        text.push(b'\n');
    }
    text.extend(b"`\nend");
    text
}

fn decode(text: &[u8]) -> Result<Vec<u8>, Fault> {
    let value =
        |&it: &u8| (b' '..=b'`').contains(&it).then(|| u32::from(it - b' ') & 63).ok_or_else(|| stray(it));
    let (mut bytes, lines) = (Vec::new(), text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end));
    for line in lines.filter(|line| !line.starts_with(b"begin ") && line != b"end") {
        let values = line.iter().map(value).collect::<Result<Vec<u32>, _>>()?;
        let Some((&length, values)) = values.split_first() else { continue };
        let (length, start) = (length as usize, bytes.len());
        // Spaces stand for nought too, and those at the end of a line get lost.
        if !(length..=length.div_ceil(3) * 4).contains(&values.len()) {
            return Err(Fault::Text("a line is not as long as its first character says".into()));
        }
        for group in values.chunks(4) {
            let number = (0..4).fold(0, |number, at| number << 6 | group.get(at).copied().unwrap_or(0));
            bytes.extend(&number.to_be_bytes()[1..]);
        }
        bytes.resize(start + length, 0);
    }
    Ok(bytes)
}
