//! Finds the stretches of a plaintext that are no prose, and weighs them.

use std::ops::Range;

use cryptkicker_model::tables::NAT;

use super::Kind;
use super::glued::{Glued, LETTER};
use crate::Model;
use crate::rank::Rank;
use crate::text::{coordinates, flags, usual_prefix};

/// In a longer text the prose says all that is needed.
const LONGEST_TEXT: usize = 4000;
/// What a flag's braces say, what each character between them does that is a word's, and any other.
const BRACES: (f64, f64, f64) = (6.0, 0.3, -3.0);
/// What a flag gains by having the name that the user gave, and loses by having one that is not usual.
const TOLD_NAME: f64 = 8.0;
const ODD_NAME: f64 = 3.0;
/// What the form of coordinates says, what each of their numbers adds, and each letter of their hemispheres.
const PLACE: (f64, f64, f64) = (8.0, 3.0, 2.0);
/// Besides its coordinates, a text may have this many more digits than letters.
const STRAY_DIGITS: usize = 6;
const SCHEMES: [&str; 4] = ["https://", "http://", "ftp://", "www."];
/// What a text gains by being just a few digits, which are at most this many.
const CODE_NUMBER: (f64, usize) = (3.0, 12);

struct Part {
    range: Range<usize>,
    kind: Kind,
    content: Glued,
}

/// The flags, coordinates and links of a text, in order.
#[derive(Default)]
pub(crate) struct Parts {
    parts: Vec<Part>,
    /// What the braces of its flags say. A ciphertext that has them in place gains this too.
    pub shape: f64,
}

pub(crate) fn may_have_parts(text: &str) -> bool {
    let is_sign = |byte: u8| byte.is_ascii_digit() || b"{_/".contains(&byte);
    text.len() <= LONGEST_TEXT && (text.bytes().any(is_sign) || text.contains("www."))
}

impl Parts {
    /// The user may have given `names` for a flag.
    pub fn of(text: &str, model: &Model, names: &[String]) -> Self {
        if may_have_parts(text) { Self::find(text, model, names) } else { Self::default() }
    }

    /// The kind of a text of any length, if it has parts near its start.
    pub fn kind_of(text: &str, model: &Model) -> Option<Kind> {
        const SAMPLE: usize = 100_000;
        let end = text.char_indices().nth(SAMPLE).map_or(text.len(), |(end, _)| end);
        Self::find(&text[..end], model, &[]).parts.first().map(|part| part.kind)
    }

    fn find(text: &str, model: &Model, names: &[String]) -> Self {
        let mut found = Self::default();
        let sure = |gain: f64| Glued { gain, noise: 0 };
        for range in flags(text) {
            let (name, body) = text[range.start..range.end - 1].split_once('{').unwrap_or_default();
            let is_usual = |mark: char| mark.is_ascii_alphanumeric() || "_-!?@$".contains(mark);
            let marks: f64 = body.chars().map(|mark| if is_usual(mark) { BRACES.1 } else { BRACES.2 }).sum();
            let body = Glued::of(body, model);
            found.shape += (BRACES.0 + marks).max(0.0);
            let gain = body.gain + gain_of_name(name, model, names) + (BRACES.0 + marks).min(0.0);
            found.add(range, Kind::Flag, Glued { gain, ..body });
        }
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let places = coordinates(text);
        // Among rows of other digits, some are in range by luck.
        let inside: usize =
            places.iter().map(|place| text[place.range.clone()].matches(char::is_numeric).count()).sum();
        let are_alone = || digits <= inside + STRAY_DIGITS + text.matches(char::is_alphabetic).count();
        for place in places.into_iter().filter(|_| are_alone()) {
            let letters: usize = place.hemispheres.iter().map(Range::len).sum();
            let gain = PLACE.0 + PLACE.1 * place.numbers as f64 + PLACE.2 * letters as f64;
            found.add(place.range, Kind::Coordinates, sure(gain));
        }
        for word in text.split(|mark: char| mark.is_whitespace() || "<>\"()".contains(mark)) {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let part = link(word, model).map(|it| (Kind::Link, it));
            if let Some((kind, content)) = part.or_else(|| Some((Kind::Flag, bare_flag(word, model)?))) {
                found.add(start..start + word.len(), kind, content);
            }
        }
        if (1..=CODE_NUMBER.1).contains(&digits) && text.bytes().all(|it| b"0123456789 -\n".contains(&it)) {
            found.add(0..text.len(), Kind::Number, sure(CODE_NUMBER.0));
        }
        found.parts.lowest_first(|part| part.range.start as f64);
        found
    }

    fn add(&mut self, range: Range<usize>, kind: Kind, content: Glued) {
        if self.parts.iter().all(|part| part.range.end <= range.start || range.end <= part.range.start) {
            self.parts.push(Part { range, kind, content });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// What their letters and digits gain over chance.
    pub fn gain(&self) -> f64 {
        self.parts.iter().map(|part| part.content.gain).sum()
    }

    /// All that speaks for them.
    pub fn odds(&self) -> f64 {
        self.gain() + self.shape
    }

    /// The share of their characters that is more than noise.
    pub fn explained(&self) -> f64 {
        let total = |count: fn(&Part) -> usize| self.parts.iter().map(count).sum::<usize>() as f64;
        1.0 - total(|part| part.content.noise) / total(|part| part.range.len()).max(1.0)
    }

    /// Each as it is written in `text`.
    pub fn written<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        self.parts.iter().map(|part| &text[part.range.clone()])
    }

    /// What is left of `text` without them.
    pub fn rest(&self, text: &str) -> String {
        let (mut rest, mut end) = (String::new(), 0);
        for part in &self.parts {
            rest.extend([&text[end..part.range.start], " "]);
            end = part.range.end;
        }
        rest + &text[end..]
    }
}

/// A flag's name may be missing, where it was plain and has been set aside.
fn gain_of_name(name: &str, model: &Model, names: &[String]) -> f64 {
    let chance = LETTER * name.len() as f64;
    match usual_prefix(name) {
        _ if name.is_empty() => 0.0,
        _ if names.iter().any(|told| told.eq_ignore_ascii_case(name)) => chance + TOLD_NAME,
        Some(cost) => chance - f64::from(cost) / NAT,
        None => Glued::of(name, model).gain - ODD_NAME,
    }
}

fn link(word: &str, model: &Model) -> Option<Glued> {
    let has_scheme =
        |scheme: &&str| word.get(..scheme.len()).is_some_and(|it| it.eq_ignore_ascii_case(scheme));
    let scheme = SCHEMES.into_iter().find(has_scheme)?;
    let address = &word[scheme.len()..];
    let is_sound = |mark: char| mark.is_ascii_alphanumeric() || "-._~:/?#@!&+,;=%".contains(mark);
    (address.contains('.') && address.chars().all(is_sound)).then(|| {
        let own = Glued::of(address, model);
        // Any address is a link, however little of it is words.
        Glued { gain: LETTER * scheme.len() as f64 + own.gain.max(-BRACES.0), noise: 0 }
    })
}

/// What would be between a flag's braces, such as `CL1MB_7H3_W4LL`.
fn bare_flag(word: &str, model: &Model) -> Option<Glued> {
    let is_glued =
        word.matches('_').count() >= 2 && word.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    (is_glued && word.contains(|it: char| it.is_ascii_digit()))
        .then(|| Glued::of(word, model))
        .filter(|glued| glued.gain > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::english;

    #[test]
    fn each_kind_is_found_and_gains() {
        for (text, kind) in [
            ("The flag is picoCTF{h1dd3n_9fa03bc1}.", Some(Kind::Flag)),
            ("CL1MB_0V3R_7H3_W4LL", Some(Kind::Flag)),
            ("Go to N 51 12.345 W 000 45.678 now", Some(Kind::Coordinates)),
            ("see https://example.org/x?id=17", Some(Kind::Link)),
            ("4729", Some(Kind::Number)),
            ("Room 237, 4/5 full", None),
        ] {
            assert_eq!(Parts::kind_of(text, english()), kind, "{text}");
            assert_eq!(Parts::of(text, english(), &[]).gain() > 0.0, kind.is_some(), "{text}");
        }
    }
}
