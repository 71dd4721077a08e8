//! One cipher of a puzzle, and what can be said of it short of its key.

use super::CipherHint;
use super::pieces::Pieces;
use super::{Level, Size};
use crate::ciphers::subject::Subject;
use crate::ciphers::{self, Cipher, Family, Step};
use crate::score::Ambiguity;
use crate::text::{Frame, without_colours, without_last_newline};
use crate::{Alphabet, Model};

pub(super) struct Layer<'a> {
    /// How many ciphers lie over it.
    pub depth: usize,
    pub cipher: &'static Cipher,
    pub pieces: Pieces<'a>,
    /// Those of the whole puzzle, in the order of enciphering.
    steps: &'a [Step],
    step: &'a Step,
    model: &'a Model,
}

impl<'a> Layer<'a> {
    /// From the outside in.
    pub fn all(steps: &'a [Step], model: &'a Model) -> Vec<Self> {
        let layer = |(depth, step): (usize, &'a Step)| {
            let cipher = ciphers::by_name(&step.name).ok()?;
            Some(Self { depth, cipher, pieces: Pieces::of(&step.key), steps, step, model })
        };
        steps.iter().rev().enumerate().filter_map(layer).collect()
    }

    pub fn is_innermost(&self) -> bool {
        self.depth + 1 == self.steps.len()
    }

    /// What kind of cipher it is, and how one could tell from `puzzle`.
    pub fn kind(&self, puzzle: &str) -> String {
        let title = self.cipher.title;
        let name = match (self.depth, self.is_innermost()) {
            (0, true) => format!("The kind of cipher: {title}."),
            (0, false) => format!("There is more than one layer. The outermost: {title}."),
            _ => format!("The next layer in: {title}."),
        };
        let sign = self.sign(puzzle).map(|sign| format!(" One can tell, since {sign}.")).unwrap_or_default();
        format!("{name} {}{sign}", self.summary().0)
    }

    /// Its period or width, and how to go about it.
    pub fn method(&self) -> String {
        let advice = match self.cipher.family {
            _ if self.pieces.count() == 0 => "There is no key to find, so undo it as it stands.",
            Family::Substitution => {
                "A few letters settle the whole key. Match the commonest symbols with the language's commonest \
                 letters, and see whether the same rule reads the rest."
            }
            Family::Periodic => {
                "Write the text in rows of that length. One letter of the key settles each column, so work on \
                 the columns one by one."
            }
            Family::Transposition => {
                "Draw the empty pattern for this many letters, fill it in as it was read off, and look for \
                 letters that belong side by side."
            }
            Family::Squares => {
                "Cut the text into the cipher's groups, match those that recur with the language's commonest, \
                 and build the key up from them."
            }
            Family::Signals => {
                "Find what each symbol stands for. Most choices soon make a group that is no letter, which \
                 rules them out."
            }
            Family::Machines => {
                "No letter ever stands for itself, so slide a likely word along until none meets its own. The \
                 settings are too many to try by hand, so take the key's parts from the next hints."
            }
            Family::Codes => "Work out the commonest symbols, and see how they are laid out in the table.",
        };
        let size = self.size().map(|size| format!("The {} is {}. ", size.name, size.value));
        size.unwrap_or_default() + advice
    }

    /// The key with its first `shown` pieces, in words.
    pub fn key(&self, shown: usize) -> String {
        let (key, form) = (self.pieces.showing(shown), self.cipher.key_form);
        let variants = if self.pieces.has_variant() { self.summary().1 } else { "" };
        let (form, _) = form.split_once(", then any").or(form.split_once(", then opt")).unwrap_or((form, ""));
        let sentence = match shown < self.pieces.count() {
            _ if key.is_empty() => return String::new(),
            true => format!("The key ({form}) so far reads {key}."),
            false => format!("The whole key is {key}."),
        };
        sentence + variants
    }

    /// What `level` may tell of it, apart from its key.
    pub fn report(&self, level: Level) -> CipherHint {
        let size = self.size().filter(|_| level >= Level::Why);
        CipherHint { name: self.cipher.name, layer: self.depth + 1, size, key: None, next: None }
    }

    fn size(&self) -> Option<Size> {
        Size::of(self.step, self.model)
    }

    /// The first sentence, which says what the cipher does, and the rest, which is mostly about variants.
    fn summary(&self) -> (&'static str, &'static str) {
        let summary = self.cipher.summary;
        summary.split_at(summary.find(". ").map_or(summary.len(), |end| end + 1))
    }

    /// What points to the cipher once those over it are undone, if anything does.
    fn sign(&self, puzzle: &str) -> Option<String> {
        let clean = without_colours(without_last_newline(puzzle));
        let mut over = self.steps.iter().rev().take(self.depth);
        let outermost = (Frame::of(&clean).body.into_owned(), Ambiguity::default());
        let (text, _) = over
            .try_fold(outermost, |(text, ambiguity), step| ciphers::undo(&text, &ambiguity, step, self.model))
            .ok()?;
        let own = self.step.alphabet.as_deref().and_then(|letters| letters.parse::<Alphabet>().ok());
        let alphabet = own.as_ref().unwrap_or(self.model.alphabet());
        let best = self.cipher.evidence(&Subject::new(&text, self.model, alphabet))?;
        (best.weight > 0.0)
            .then(|| if self.size().is_some() { without_size(&best.reason) } else { best.reason })
    }
}

/// A sign may name the period, which is for the next level to tell.
fn without_size(sign: &str) -> String {
    let is_size = |word: &str| word.parse::<u8>().is_ok();
    let words: Vec<&str> = sign.split(' ').map(|word| if is_size(word) { "n" } else { word }).collect();
    words.join(" ") + if sign.split(' ').any(is_size) { ", for the right n" } else { "" }
}
