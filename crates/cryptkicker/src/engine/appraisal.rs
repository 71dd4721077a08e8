//! What a plaintext gains over chance as the best kind of answer: prose, prose around flags and coordinates, another
//! language, or just what a code holds.

use cryptkicker_model::tables::{Cost, NAT};

use super::layer::Layer;
use super::puzzle::Puzzle;
use crate::Model;
use crate::answer::{Parts, gain_as_unknown_language, may_have_parts};
use crate::ciphers::Data;
use crate::ciphers::given::Spaces;
use crate::score::fit::{FALSE_SPACES, good_fit};
use crate::score::{self, chance};
use crate::text::{Ciphertext, Excerpt};

/// The cost of a text that has no letters of the language to speak of.
const NO_READING: Cost = Cost::MAX / 2;
/// What a code holds need not be language. Such a text costs this much a character, up to the second number. A code
/// of bytes gives a printable text only if it is right, so one that loses the third costs nothing, and no key that
/// merely invents words takes its place.
const NO_LANGUAGE: (f64, f64, f64) = (0.4, 12.0, 3.0);
/// What makes sense as it comes out of such a code is seldom enciphered again.
const NO_FURTHER_CIPHER: f64 = 2.5;
/// An unknown language must gain the first number, and counts for at most the second a letter and the third in all.
const UNKNOWN_LANGUAGE: (f64, f64, f64) = (4.0, 0.2, 12.0);
/// With fewer letters of prose around them, the fit is that of the flags and coordinates.
const FEWEST_OF_PROSE: usize = 12;
/// The fit of those if they have no noise. It falls with the noise, but under a key that costs less than the last
/// number no lower than the second, since so few keys do not give a flag's name by luck.
const FIT_OF_PARTS: (f64, f64, f64) = (2.0, 0.8, 9.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sense {
    #[default]
    Known,
    /// Clean text in a language that is not known here, or a file.
    Foreign,
    /// Just what a code holds, which may be a further cipher.
    None,
}

#[derive(Clone, Default)]
pub(super) struct Appraisal {
    pub gain: f64,
    pub fit: f64,
    pub spaced: bool,
    pub sense: Sense,
    /// Its digits, flags and coordinates. Two plaintexts are the same only if these and their letters are.
    pub figures: String,
}

/// A plaintext, cut into its letters.
pub(super) struct Plain<'t> {
    pub text: &'t str,
    pub cut: Ciphertext<'t>,
    pub excerpt: Excerpt,
}

pub(super) struct Prose {
    /// Those that were judged, and their cost as words.
    pub letters: Vec<u8>,
    pub text_cost: Cost,
    pub appraisal: Appraisal,
}

impl<'t> Plain<'t> {
    pub fn new(text: &'t str) -> Option<Self> {
        let cut = Ciphertext::of_letters(text).ok()?;
        Some(Self { text, excerpt: Excerpt::of(&cut), cut })
    }

    pub fn as_prose(&self, model: &Model, spaces: Spaces) -> Prose {
        let Self { cut, excerpt, .. } = self;
        let codes = score::codes_of(cut, model);
        let is_foreign =
            |name: &String| name.chars().next().is_some_and(|it| model.alphabet().index(it).is_none());
        let foreign: usize =
            cut.names.iter().zip(&excerpt.counts).filter(|it| is_foreign(it.0)).map(|it| it.1).sum();
        let letters: Vec<u8> = excerpt.symbols.iter().map(|&symbol| codes[usize::from(symbol)]).collect();
        let is_language = 2 * foreign < letters.len();
        let weigh = |spaced: bool, penalty: f64| {
            let text_cost =
                if is_language { score::words_cost(model, excerpt, spaced, &letters) } else { NO_READING };
            let gain = f64::from(chance::of_text(excerpt, spaced && is_language) - text_cost) / NAT;
            let fit = gain / letters.len().max(1) as f64;
            (text_cost, Appraisal { gain: gain - penalty, fit, spaced, ..Appraisal::default() })
        };
        let (text_cost, appraisal) = match spaces {
            Spaces::Auto if cut.has_word_breaks => {
                let own = weigh(true, 0.0);
                let without = (own.1.fit <= good_fit(true)).then(|| weigh(false, FALSE_SPACES));
                without.filter(|without| without.1.gain > own.1.gain).unwrap_or(own)
            }
            spaces => weigh(spaces == Spaces::Trust, 0.0),
        };
        Prose { letters, text_cost, appraisal }
    }
}

impl Appraisal {
    /// That of a plaintext which has this one as prose, with its flags and coordinates weighed as what they are.
    pub fn with_parts(self, text: &str, model: &Model, puzzle: &Puzzle, key_cost: f64) -> Self {
        let parts = Parts::of(text, model, &puzzle.given.verbatim.flag_names);
        let digits = if may_have_parts(text) { text } else { "" }.matches(char::is_numeric);
        let (figures, shape) = (digits.chain(parts.written(text)).collect(), parts.shape - puzzle.shape);
        let best = match Self::by_parts(&parts, text, model, puzzle, key_cost) {
            Some(own) if own.gain > self.gain => own,
            Some(own) if own.gain > 0.0 => Self { fit: self.fit.max(own.fit), ..self },
            _ => self,
        };
        Self { gain: best.gain + shape, figures, ..best }
    }

    fn by_parts(parts: &Parts, text: &str, model: &Model, puzzle: &Puzzle, key_cost: f64) -> Option<Self> {
        let rest = (!parts.is_empty()).then(|| parts.rest(text))?;
        let Prose { letters, appraisal: prose, .. } = Plain::new(&rest)?.as_prose(model, puzzle.given.spaces);
        let gain = parts.gain() + if letters.is_empty() { 0.0 } else { prose.gain };
        let least = if key_cost < FIT_OF_PARTS.2 && parts.gain() > 0.0 { FIT_OF_PARTS.1 } else { 0.0 };
        let fit = (FIT_OF_PARTS.0 * parts.explained().powi(3)).max(least);
        let is_prose = letters.len() >= FEWEST_OF_PROSE;
        Some(if is_prose { Self { gain, ..prose } } else { Self { gain, fit, spaced: true, ..prose } })
    }

    /// The same for a layer as it stands, which need not be anything that is known.
    pub fn or_no_language(self, layer: &Layer) -> Self {
        let is_exact = layer.is_decoded() && layer.ciphers().next().is_some_and(|it| it.takes == Data::Bytes);
        let length = layer.text.len() as f64;
        let least = -(NO_LANGUAGE.0 * length).min(if is_exact { NO_LANGUAGE.2 } else { NO_LANGUAGE.1 });
        let most = (UNKNOWN_LANGUAGE.1 * length).min(UNKNOWN_LANGUAGE.2);
        // Under some key of a shift, any few letters have their vowels in turn.
        let is_shifted =
            layer.ciphers().next().is_some_and(|it| it.takes == Data::Text && !it.key.is_empty());
        let is_foreign = || {
            !is_shifted
                && gain_as_unknown_language(layer.text, layer.puzzle.given.languages) > UNKNOWN_LANGUAGE.0
        };
        match self.gain {
            gain if gain < most && layer.is_decoded() && is_foreign() && self.fit < UNKNOWN_LANGUAGE.1 => {
                Self { gain: most, sense: Sense::Foreign, ..self }
            }
            gain if gain < least => {
                Self { gain: if is_exact { 0.0 } else { least }, sense: Sense::None, ..self }
            }
            gain if is_exact && gain > 0.0 => Self { gain: gain + NO_FURTHER_CIPHER, ..self },
            _ => self,
        }
    }
}
