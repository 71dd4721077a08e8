//! Finds out which cipher a text is in by breaking it: every cipher, layer and language in one race.
//!
//! Statistics only decide what is tried first and how hard. What is named is what reads best, on one scale:
//! its odds against chance, after paying for its key.

mod clues;
mod layer;
mod policy;
mod present;
mod race;
mod reading;
mod settle;
mod suspects;
mod symbols;
mod task;
mod verdict;

use self::layer::{Layer, Tongue};
use self::policy::POLICY;
use self::race::{Race, Store};
pub use self::suspects::Suspect;
pub(crate) use self::suspects::{suspects, unwrapped};
pub(crate) use self::symbols::symbols;
use crate::Budget;
use crate::ciphers::substitution::Scope;
use crate::ciphers::substitution::rules::MOST_CRIBS;
use crate::ciphers::{self, Cipher};
use crate::solve::{Options, Progress, Solution, SolveError};
use crate::text::{Frame, without_colours, without_last_newline};

pub(crate) fn solve(
    text: &str,
    options: &Options,
    budget: &Budget,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<Solution, SolveError> {
    if options.languages.is_empty() {
        return Err(SolveError::NoLanguage);
    }
    if options.cribs.len() > MOST_CRIBS {
        return Err(SolveError::TooManyCribs);
    }
    let tongues = Tongue::all(options, text.len());
    let field = Field { options, ciphers: wanted(options)?, tongues: &tongues };
    let clean = without_colours(without_last_newline(text));
    let frame = Frame::of(&clean);
    let store = Store::default();
    let mut paste = Layer::new(&frame.body, Vec::new(), 0.0, tongues.len());
    paste.whole = text;
    let mut race = Race::new(paste, &field, &store);
    race.run(budget, report);
    verdict::answer(&mut race, &frame, budget)
}

/// The ciphers that the options leave. What is said about symbols is said of a substitution.
fn wanted(options: &Options) -> Result<Vec<&'static Cipher>, SolveError> {
    let speaks_of_symbols = !options.clues.is_empty()
        || options.no_self
        || options.homophonic
        || options.symbols != crate::Symbols::Auto
        || options.symbol_width.is_some();
    let mut wanted = if options.ciphers.is_empty() {
        ciphers::all().collect()
    } else {
        ciphers::select(&options.ciphers)?
    };
    if !options.clues.is_empty() || speaks_of_symbols && options.ciphers.is_empty() {
        wanted.retain(|cipher| cipher.is_by_symbols());
    }
    if wanted.is_empty() { Err(SolveError::ClueWithoutSubstitution) } else { Ok(wanted) }
}

/// What may be tried.
struct Field<'a> {
    options: &'a Options,
    ciphers: Vec<&'static Cipher>,
    tongues: &'a [Tongue<'a>],
}

impl Field<'_> {
    fn allows(&self, cipher: &Cipher) -> bool {
        self.ciphers.iter().any(|own| own.name == cipher.name)
    }

    fn substitutions(&self) -> impl Iterator<Item = &&'static Cipher> {
        self.ciphers.iter().filter(|cipher| cipher.is_by_symbols())
    }

    fn scope(&self) -> Scope {
        let [caesar, atbash, affine, free, homophonic] =
            ["caesar", "atbash", "affine", "substitution", "homophonic"]
                .map(|name| self.ciphers.iter().any(|cipher| cipher.name == name));
        Scope { caesar, atbash, affine, free, homophonic, ..Scope::ALL }
    }

    /// The place among the options' languages of a tongue's.
    fn rank_of(&self, tongue: usize) -> usize {
        self.options
            .languages
            .iter()
            .position(|model| std::ptr::eq(model, self.tongues[tongue].model))
            .unwrap_or(0)
    }

    fn language_doubt(&self, tongue: usize) -> f64 {
        if self.rank_of(tongue) > 0 { POLICY.later_language } else { 0.0 }
    }
}
