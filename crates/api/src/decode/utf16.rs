//! UTF-16, which Windows PowerShell writes.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{NotText, decode_strictly};

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

fn units(order: &'static Encoding, bytes: &[u8]) -> impl Iterator<Item = u16> {
    let unit = if order == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    bytes.as_chunks().0.iter().copied().map(unit)
}

/// The byte order of `line`, if it has a byte-order mark or reads as UTF-16 in an alphabet.
pub fn detect(line: &[u8]) -> Option<&'static Encoding> {
    let marked = Encoding::for_bom(line).map(|(encoding, _)| encoding);
    [UTF_16LE, UTF_16BE]
        .into_iter()
        .find(|&order| marked.map_or_else(|| reads_well(order, line), |marked| marked == order))
}

/// Whether there is some ASCII, no stray control, and mostly the alphabets from Latin to Arabic.
fn reads_well(order: &'static Encoding, line: &[u8]) -> bool {
    let count = |wanted: fn(&u16) -> bool| units(order, line).filter(wanted).count();
    count(|&unit| unit < 0x80) > 0
        && count(|unit| matches!(unit, 0..=0x08 | 0x0e..=0x19)) == 0
        && count(|&unit| unit < 0x700) > 2 * count(|&unit| unit >= 0x700)
}

/// Appends `bytes` to `text`, up to the mark of any other encoding.
///
/// Returns the number of bytes used, and whether such a mark comes next.
pub fn decode(
    decoder: &mut encoding_rs::Decoder,
    bytes: &[u8],
    last: bool,
    text: &mut String,
) -> Result<(usize, bool), NotText> {
    let order = decoder.encoding();
    let is_other = |at: &usize| Encoding::for_bom(&bytes[*at..]).is_some_and(|(marked, _)| marked != order);
    let mark = (0..bytes.len()).step_by(2).find(is_other);
    let used = mark.unwrap_or(match bytes {
        // Tools that know nothing of UTF-16 append a one-byte line end or Ctrl-Z.
        [.., b'\n' | 0x1a] => bytes.len() / 2 * 2,
        _ if last => bytes.len(),
        // A mark may be split between two reads.
        _ if bytes.len().is_multiple_of(2) && bytes.ends_with(&UTF_8_MARK[..2]) => bytes.len() - 2,
        _ => bytes.len() / 2 * 2,
    });
    let has_mark = mark.is_some();
    decode_strictly(decoder, &bytes[..used], last || has_mark, text).map_err(|_| NotText::Binary)?;
    Ok((used, has_mark))
}
