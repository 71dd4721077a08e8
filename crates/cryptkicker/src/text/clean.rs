//! Evens out the differences between texts that look the same in an editor.

use memchr::memchr2_iter;
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::without_colours;

const CTRL_Z: u8 = 0x1a;

/// Room for a code that sets two colours by their red, green and blue.
const LONGEST_COLOUR_CODE: usize = 48;

/// `ff`, `fi`, `st` and the like, as a PDF has them.
const LIGATURES: std::ops::RangeInclusive<char> = '\u{fb00}'..='\u{fb06}';

/// The most combining marks in a row that Unicode's stream-safe format allows.
const MOST_MARKS: usize = 30;

/// Gives LF line ends, ordinary spaces, composed accents and letters for ligatures, and drops invisible marks
/// and a terminal's colour codes.
#[derive(Default)]
pub struct Cleaner {
    after_cr: bool,
}

impl Cleaner {
    /// Appends `text`, cleaned, to `clean`.
    pub fn clean(&mut self, text: &str, clean: &mut String) {
        let (text, mut start) = (&*without_colours(text), 0);
        for end in memchr2_iter(b'\r', CTRL_Z, text.as_bytes()) {
            self.push_run(&text[start..end], clean);
            self.after_cr = text.as_bytes()[end] == b'\r';
            if self.after_cr {
                clean.push('\n');
            }
            start = end + 1;
        }
        self.push_run(&text[start..], clean);
    }

    /// How much of `text` no later accent, or the rest of a colour code, could change.
    pub fn settled_length(text: &str) -> usize {
        if text.ends_with(|c: char| c.is_ascii_whitespace()) {
            return text.len();
        }
        let is_base = |c| {
            plain(c).is_some()
                && canonical_combining_class(c) == 0
                && is_nfc_quick([c].into_iter()) == IsNormalized::Yes
        };
        let mut tail = text.char_indices().rev().take(MOST_MARKS + 1);
        let length = tail.find(|&(start, c)| start == 0 || is_base(c)).map_or(text.len(), |(start, _)| start);
        let open_code = text[..length].trim_end_matches(|c: char| c.is_ascii_digit() || ";:[".contains(c));
        let before_code = open_code.strip_suffix('\x1b').map(str::len);
        before_code.filter(|start| length - start <= LONGEST_COLOUR_CODE).unwrap_or(length)
    }

    fn push_run(&mut self, mut run: &str, clean: &mut String) {
        if !run.is_empty() && std::mem::take(&mut self.after_cr) {
            run = run.strip_prefix('\n').unwrap_or(run);
        }
        if run.is_ascii() {
            clean.push_str(run);
        } else {
            let unjoined = |c: char| {
                let is_ligature = LIGATURES.contains(&c);
                (!is_ligature).then_some(c).into_iter().chain(is_ligature.then_some(c).into_iter().nfkd())
            };
            clean.extend(run.chars().filter_map(plain).flat_map(unjoined).nfc());
        }
    }
}

fn plain(c: char) -> Option<char> {
    match c {
        // The byte-order mark, the zero-width space, the word joiner and the soft hyphen.
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
