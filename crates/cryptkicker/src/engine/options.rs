//! What the user may say about a puzzle.

use std::sync::Arc;

use crate::ciphers::Step;
use crate::ciphers::given::Spaces;
use crate::ciphers::long::{Checkpoint, Part};
use crate::score::Rereader;
use crate::{Clue, Model, Symbols};

/// How to solve. Start from the default, which suits nearly every puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The names of the [ciphers](crate::ciphers) or families to try. With none, all are tried, unless another
    /// option speaks of symbols.
    pub ciphers: Vec<String>,
    /// Ciphers with what is known of their keys, which are then among those to try. A part that is `?` is unknown,
    /// and so is each `?` within a word, as in `LE???` or `GARDEN,?`.
    pub known_keys: Vec<Step>,
    /// Words, or whole keys, to try before any others.
    pub keywords: Vec<String>,
    /// While nothing convinces, go on to dearer attacks until the budget is spent. Some have no end of their own.
    pub thorough: bool,
    /// The part of a long search to make, so that other machines can make the rest. Any other search is made whole.
    pub part: Part,
    /// Where a long search for the same text, key, cribs and part left off.
    pub resume: Option<Checkpoint>,
    /// Letters that are known, which makes the cipher a substitution.
    pub clues: Vec<Clue>,
    /// Pieces of plaintext that occur somewhere.
    pub cribs: Vec<String>,
    /// The answer has a flag with this name before its braces, such as `picoCTF`.
    pub flag_format: Option<String>,
    /// No letter stands for itself.
    pub no_self: bool,
    /// Whether to believe the spaces.
    pub spaces: Spaces,
    /// What counts as a cipher symbol.
    pub symbols: Symbols,
    /// The length of codes that are run together, where that is not to be guessed.
    pub symbol_width: Option<usize>,
    /// Lets several symbols stand for one letter even when there are no more symbols than letters.
    pub homophonic: bool,
    /// How many readings to return in all, the best included.
    pub top: usize,
    /// The languages that the plaintext may be in, likeliest first. By default, all the built-in ones.
    pub languages: Vec<Model>,
    /// Fills in [`Solution::places`](super::Solution::places), which takes memory for every letter.
    pub places: bool,
    /// The seed for random choices.
    pub seed: u64,
    /// A larger model that ranks the readings again when the best is in doubt, such as `cryptkicker-deep`'s.
    pub deep: Option<Arc<dyn Rereader>>,
    /// Whether to see if the text reads better without the clues. Making a puzzle knows that they are right.
    pub(crate) checks_clues: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            ciphers: Vec::new(),
            known_keys: Vec::new(),
            keywords: Vec::new(),
            thorough: false,
            part: Part::WHOLE,
            resume: None,
            clues: Vec::new(),
            cribs: Vec::new(),
            flag_format: None,
            no_self: false,
            spaces: Spaces::Auto,
            symbols: Symbols::Auto,
            symbol_width: None,
            homophonic: false,
            top: 5,
            languages: crate::languages::all().to_vec(),
            places: false,
            seed: 0,
            deep: None,
            checks_clues: true,
        }
    }
}
