//! Chooses the cut that a known key fits.

use std::cmp::Reverse;

use unicode_segmentation::UnicodeSegmentation;

use super::census::Census;
use super::{Symbols, codes, cut, propose, sample};
use crate::text::cut::{Case, Cut};
use crate::text::shape::without_colours;
use crate::text::symbols::is_letter;
use crate::text::{Ciphertext, Note, TooManySymbols, without_last_newline};

/// What a table says about the symbols of its cipher.
pub(crate) struct KnownSymbols<'k> {
    pub names: Vec<&'k str>,
    /// Whether a capital and its lower-case letter are different symbols.
    pub is_cased: bool,
    /// The plain letter for each of a text's symbols.
    pub letters_for: &'k dyn Fn(&[String]) -> Vec<Option<char>>,
}

impl<'t> Ciphertext<'t> {
    /// The interpretation of which `key` covers most. It may have no symbols.
    pub fn read_for_key(
        text: &'t str,
        key: &KnownSymbols,
        symbols: Symbols,
        width: Option<usize>,
    ) -> Result<Self, TooManySymbols> {
        let text = without_colours(without_last_newline(text));
        let width = width.filter(|&width| width > 0);
        let of_letters =
            key.names.iter().all(|symbol| is_one_character(symbol) && symbol.starts_with(is_letter));
        // A key of letters says that digits and marks are not enciphered.
        let symbols = if of_letters && symbols == Symbols::Auto { Symbols::Letters } else { symbols };
        let mut cuts: Vec<_> = propose(&text, symbols, width).into_iter().map(|(cut, _)| cut).collect();
        if width.is_none() {
            cuts.extend(suggested_by(key, &text, symbols, &cuts));
        }
        let rank = |reading: &Self| {
            let (covered, missing) = reading.coverage(key);
            let ignores_case = key.is_cased && !reading.notes.contains(&Note::CaseMatters);
            (reading.symbols.is_empty(), Reverse(covered), ignores_case, missing)
        };
        let readings = cuts.into_iter().map(|proposed| cut(proposed, &text));
        let best = readings.min_by_key(|reading| reading.as_ref().map(rank).map_err(|error| error.found));
        let best = best.unwrap_or_else(|| cut(Cut::Letters, &text))?;

        let space = (0..).zip((key.letters_for)(&best.names)).find(|&(_, letter)| letter == Some(' '));
        Ok(space.and_then(|(space, _)| best.with_space(space)).unwrap_or(best))
    }

    /// How many characters of the text the key has, and how many it lacks.
    fn coverage(&self, key: &KnownSymbols) -> (usize, usize) {
        let sizes: Vec<_> = self.names.iter().map(|name| name.graphemes(true).count()).collect();
        let letters = (key.letters_for)(&self.names);
        self.symbols.iter().map(|&symbol| usize::from(symbol)).fold((0, 0), |(covered, missing), symbol| {
            match letters[symbol] {
                Some(_) => (covered + sizes[symbol], missing),
                None => (covered, missing + sizes[symbol]),
            }
        })
    }
}

/// The cuts that the key's symbols call for, which a short text may not show by itself.
fn suggested_by(key: &KnownSymbols, text: &str, symbols: Symbols, proposed: &[Cut]) -> Vec<Cut> {
    let names = &key.names;
    let allowed = |kind| symbols == Symbols::Auto || symbols == kind;
    let single = names.iter().all(|name| is_one_character(name));
    let mut cuts = Vec::new();
    if single && allowed(Symbols::Letters) {
        cuts.push(if key.is_cased { Cut::CasedLetters } else { Cut::Letters });
        cuts.extend(names.contains(&" ").then_some(Cut::LettersAndBlank));
    }
    if allowed(Symbols::Numbers) && names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_digit())) {
        cuts.push(Cut::Numbers);
    }
    if single && allowed(Symbols::Characters) {
        let case = if key.is_cased { Case::Matters } else { Case::Kept };
        let marks = names.iter().filter_map(|name| name.bytes().next().filter(u8::is_ascii));
        let marks = marks.filter(|mark| !mark.is_ascii_alphabetic()).fold(0, |marks, mark| marks | 1 << mark);
        cuts.extend((marks != 0 && !key.is_cased).then_some(Cut::LettersAndMarks(marks)));
        cuts.extend([true, false].map(|keep_punctuation| Cut::Characters { case, keep_punctuation }));
    }
    if !single && symbols == Symbols::Auto {
        cuts.push(Cut::Tokens);
        let width = names[0].chars().count();
        if names.iter().all(|name| name.chars().count() == width) && !proposed.contains(&Cut::Numbers) {
            let sample = sample(text);
            cuts.push(codes::of_width(&sample, &Census::of(&sample), symbols, width));
        }
    }
    cuts.retain(|cut| !proposed.contains(cut));
    cuts
}

fn is_one_character(symbol: &str) -> bool {
    symbol.graphemes(true).count() == 1
}
