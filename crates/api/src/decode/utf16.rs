//! UTF-16, which Windows PowerShell writes.

use super::NotText;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> {
        bytes.as_chunks().0.iter().map(move |&pair| match self {
            Self::Little => u16::from_le_bytes(pair),
            Self::Big => u16::from_be_bytes(pair),
        })
    }
}

/// The byte order of `line`, if it has a byte-order mark or reads as UTF-16 in an alphabet.
pub fn detect(line: &[u8]) -> Option<ByteOrder> {
    match line {
        [0xff, 0xfe, ..] => Some(ByteOrder::Little),
        [0xfe, 0xff, ..] => Some(ByteOrder::Big),
        [0xef, 0xbb, 0xbf, ..] => None,
        _ => [ByteOrder::Little, ByteOrder::Big].into_iter().find(|&order| reads_well(order, line)),
    }
}

/// Whether there is some ASCII, no stray control, and mostly the alphabets from Latin to Arabic.
fn reads_well(order: ByteOrder, line: &[u8]) -> bool {
    let count = |wanted: fn(&u16) -> bool| order.units(line).filter(wanted).count();
    count(|&unit| unit < 0x80) > 0
        && count(|unit| matches!(unit, 0..=0x08 | 0x0e..=0x19)) == 0
        && count(|&unit| unit < 0x700) > 2 * count(|&unit| unit >= 0x700)
}

/// Appends the whole characters of `bytes` to `text`.
///
/// Returns the number of bytes used, and whether the mark of another encoding comes next.
pub fn decode(
    order: ByteOrder,
    bytes: &[u8],
    last: bool,
    text: &mut String,
) -> Result<(usize, bool), NotText> {
    let mut used = 0;
    for decoded in char::decode_utf16(order.units(bytes)) {
        let rest = &bytes[used..];
        // Either a character or a mark may be split between two reads.
        let may_be_split = !last && rest.len() < 4;
        match decoded {
            _ if rest.starts_with("\u{feff}".as_bytes()) => return Ok((used, true)),
            _ if may_be_split && rest == b"\xef\xbb" => break,
            Ok('\u{fffe}') => return Ok((used, true)),
            Ok(c) if c != '\0' => {
                text.push(c);
                used += 2 * c.len_utf16();
            }
            Err(_) if may_be_split => break,
            _ => return Err(NotText),
        }
    }
    match &bytes[used..] {
        // Tools that know nothing of UTF-16 append a one-byte line end or Ctrl-Z.
        [] | [b'\n' | 0x1a] => Ok((used, false)),
        _ if last => Err(NotText),
        _ => Ok((used, false)),
    }
}
