//! The form in which a key's symbols are written, and the reading of a text that is in just that form.

use unicode_segmentation::UnicodeSegmentation;

use super::Key;
use crate::text::{cased_name_of, name_of, push_in_case_of};

/// Goes before each mark and space, where they would otherwise be taken for gaps between symbols.
pub(super) const ESCAPE: &str = "\\";
/// No unknown symbol is likely to be one of these.
const PUNCTUATION: &str = ".,;:!?'\"()-–—…‘’“”„«»¿¡";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Single characters, run together.
    Characters,
    /// As in `7-15 15-14`.
    Numbers,
    /// As in `--. --- / --- -.`.
    Tokens,
}

pub(super) struct Form<'k> {
    pub key: &'k Key,
    pub kind: Kind,
    is_cased: bool,
    /// Whether the key lacks no symbol, as far as it shows, so that anything else is a mark.
    is_complete: bool,
    pub is_lettered: bool,
}

/// The start of a text.
enum Piece<'t> {
    Symbol(&'t str, char),
    Mark(&'t str),
}

impl<'k> Form<'k> {
    pub fn of(key: &'k Key) -> Self {
        /// The Latin alphabet's.
        const FEWEST_LETTERS: usize = 26;
        let all = |test: fn(&str) -> bool| key.iter().all(|(symbol, _)| test(symbol));
        let kind = match all(|symbol| symbol.graphemes(true).count() == 1) {
            true => Kind::Characters,
            false if all(|symbol| symbol.bytes().all(|byte| byte.is_ascii_digit())) => Kind::Numbers,
            false => Kind::Tokens,
        };
        let letters: std::collections::BTreeSet<char> = key.iter().map(|(_, letter)| letter).collect();
        let is_complete = letters.len() >= FEWEST_LETTERS && letters.len() == key.iter().count();
        let is_lettered = kind == Kind::Characters && all(|symbol| symbol.starts_with(char::is_alphabetic));
        Self { key, kind, is_cased: key.is_cased(), is_complete, is_lettered }
    }

    /// What parts the symbols of a word.
    pub fn separator(&self) -> &'static str {
        match self.kind {
            Kind::Characters => "",
            Kind::Numbers => "-",
            Kind::Tokens => " ",
        }
    }

    /// Whether a symbol takes the case of its letter.
    pub fn keeps_case(&self) -> bool {
        self.kind == Kind::Characters && !self.is_cased
    }

    /// The plaintext, if `text` is plainly in this form. Others part their symbols in many ways, such as `7 15/15 14`.
    pub fn read(&self, text: &str) -> Option<String> {
        let has_escapes = self.kind != Kind::Characters && text.contains(ESCAPE);
        has_escapes.then(|| self.read_with(text, ESCAPE)).flatten().or_else(|| self.read_with(text, ""))
    }

    fn read_with(&self, mut text: &str, escape: &str) -> Option<String> {
        let (mut plain, mut after_symbol) = (String::new(), false);
        let (mut joins, mut breaks, mut marks, mut after_break) = (0, 0, 0, false);
        while !text.is_empty() {
            let piece;
            (piece, text) = self.piece(text, after_symbol, escape)?;
            match piece {
                Piece::Symbol(written, letter) => {
                    push_in_case_of(if self.keeps_case() { written } else { "" }, letter, &mut plain);
                    joins += usize::from(after_symbol);
                    breaks += usize::from(after_break || letter == ' ');
                }
                Piece::Mark(mark) => {
                    plain.push_str(mark);
                    marks += usize::from(!mark.contains('\n'));
                }
            }
            after_break = after_symbol && matches!(piece, Piece::Mark(" "));
            after_symbol = matches!(piece, Piece::Symbol(..));
        }
        let is_plain_to_see = match self.kind {
            Kind::Characters => true,
            _ => !escape.is_empty() || joins > 0 && joins >= breaks && (breaks > 0 || marks == 0),
        };
        is_plain_to_see.then_some(plain)
    }

    /// The first piece of a text, and the rest.
    fn piece<'t>(&self, text: &'t str, after_symbol: bool, escape: &str) -> Option<(Piece<'t>, &'t str)> {
        let joined = if after_symbol { text.strip_prefix(self.separator()) } else { Some(text) };
        if let Some(symbol) = joined.and_then(|text| self.symbol(text)) {
            return Some(symbol);
        }
        let (first, rest) = first_character(text)?;
        if first != " " && first.trim().is_empty() {
            return Some((Piece::Mark(first), rest));
        }
        let (mark, rest) = match self.kind {
            Kind::Characters => (first, rest),
            // A hyphen after a number is doubled.
            Kind::Numbers if after_symbol && first == "-" && escape.is_empty() => {
                ("-", rest.strip_prefix('-')?)
            }
            Kind::Numbers => first_character(text.strip_prefix(escape)?)?,
            Kind::Tokens => {
                let (mark, rest) = first_character(text.strip_prefix(' ')?.strip_prefix(escape)?)?;
                let rest = rest.strip_prefix(' ').filter(|_| mark != " " || !escape.is_empty())?;
                (if mark == "/" && escape.is_empty() { " " } else { mark }, rest)
            }
        };
        let may_be_symbol = match self.kind {
            _ if mark.starts_with(char::is_alphabetic) => true,
            Kind::Numbers => mark.starts_with(|first: char| first.is_ascii_digit()),
            _ if self.is_lettered || self.is_complete || !escape.is_empty() => false,
            _ => mark != " " && !PUNCTUATION.contains(mark),
        };
        (!may_be_symbol).then_some((Piece::Mark(mark), rest))
    }

    fn symbol<'t>(&self, text: &'t str) -> Option<(Piece<'t>, &'t str)> {
        let until = |is_end: fn(char) -> bool| text.split_at(text.find(is_end).unwrap_or(text.len()));
        let (written, rest) = match self.kind {
            Kind::Characters => first_character(text)?,
            Kind::Numbers => until(|mark| !mark.is_ascii_digit()),
            Kind::Tokens => until(char::is_whitespace),
        };
        let named = || self.key.get(&if self.is_cased { cased_name_of(written) } else { name_of(written) });
        let letter = self.key.get(written).or_else(named).filter(|_| !written.is_empty())?;
        Some((Piece::Symbol(written, letter), rest))
    }
}

fn first_character(text: &str) -> Option<(&str, &str)> {
    Some(text.split_at(text.graphemes(true).next()?.len()))
}
