//! A paste, with what may be tried on it and how likely each cipher and language is beforehand.

use std::sync::OnceLock;

use super::policy::POLICY;
use super::{Options, SolveError, tips, told};
use crate::answer::Parts;
use crate::ciphers::given::{ClueUse, Given, MOST_CRIBS};
use crate::ciphers::{self, Cipher, Step};
use crate::score::Cribs;
use crate::score::fit::LATER_LANGUAGE;
use crate::text::Frame;
use crate::{Alphabet, Model, Symbols, languages};

/// A language, and the alphabet in which it was enciphered.
pub(super) struct Language<'a> {
    /// Its place among the options' languages.
    pub rank: usize,
    pub model: &'a Model,
    pub alphabet: &'a Alphabet,
    pub penalty: f64,
    pub cribs: OnceLock<Cribs>,
}

impl<'a> Language<'a> {
    /// Each in its own alphabet. One that only adds to the Latin letters is often enciphered without.
    fn all(models: &'a [Model]) -> Vec<Self> {
        let (latin, mut all) = (languages::english().alphabet(), Vec::new());
        for (rank, model) in models.iter().enumerate() {
            let (own, penalty) = (model.alphabet(), language_penalty(rank));
            let language =
                |alphabet, penalty| Self { rank, model, alphabet, penalty, cribs: OnceLock::new() };
            all.push(language(own, penalty));
            if own.letters() != latin.letters() && latin.letters().iter().all(|&it| own.index(it).is_some()) {
                all.push(language(latin, penalty + POLICY.borrowed_alphabet));
            }
        }
        all
    }

    pub fn step(&self, cipher: &Cipher, key: &str) -> Step {
        Step { alphabet: Some(self.alphabet.to_string()), ..Step::new(cipher.name, key) }
    }
}

pub(super) fn language_penalty(rank: usize) -> f64 {
    if rank > 0 { LATER_LANGUAGE } else { 0.0 }
}

pub(super) struct Puzzle<'a> {
    /// The whole paste, and its ciphertext.
    pub text: &'a str,
    pub frame: &'a Frame<'a>,
    pub options: &'a Options,
    pub given: Given<'a>,
    pub languages: Vec<Language<'a>>,
    /// What the braces of the ciphertext's flags say, which no reading has earned.
    pub shape: f64,
    /// Each tip in the paste as it reads, and as it is printed if that differs.
    pub tips: Vec<(String, Option<String>)>,
    /// The ciphers that the paste names.
    named: Vec<&'static Cipher>,
    /// The frequencies of all that may be tried.
    total: f64,
}

impl<'a> Puzzle<'a> {
    pub fn new(text: &'a str, frame: &'a Frame<'a>, options: &'a Options) -> Result<Self, SolveError> {
        let first = options.languages.first().ok_or(SolveError::NoLanguage)?;
        if options.cribs.len() > MOST_CRIBS {
            return Err(SolveError::TooManyCribs);
        }
        let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if let Some(format) = options.flag_format.as_ref().filter(|format| !is_name(told::flag_name(format)))
        {
            return Err(SolveError::FlagFormat(format.clone()));
        }
        let (patterns, known_letters) = told::known_keys(options)?;
        let (likely_keys, evidence_of_likely_keys) = told::likely_keys(frame, &options.keywords, first);
        let given = Given {
            ciphers: wanted(options)?,
            languages: languages::ordinary(&options.languages),
            all_languages: &options.languages,
            cribs: &options.cribs,
            clues: options.clues.iter().cloned().chain(known_letters).collect(),
            use_of_clues: ClueUse::Obeyed,
            patterns,
            likely_keys,
            evidence_of_likely_keys,
            verbatim: told::verbatim(frame, options),
            no_self: options.no_self,
            homophonic: options.homophonic,
            spaces: options.spaces,
            readings: options.top,
            seed: options.seed,
            is_thorough: options.thorough,
            part: options.part,
            resume: options.resume.as_ref(),
        };
        let (languages, named) = (Language::all(given.languages), told::named_ciphers(frame));
        let shape = Parts::of(&frame.body, first, &[]).shape;
        let mut puzzle = Self {
            text,
            frame,
            options,
            given,
            languages,
            shape,
            tips: tips::of(frame, first),
            named,
            total: 0.0,
        };
        puzzle.total = puzzle.given.ciphers.iter().map(|cipher| puzzle.frequency(cipher)).sum();
        Ok(puzzle)
    }

    fn frequency(&self, cipher: &Cipher) -> f64 {
        f64::from(cipher.frequency) + if self.named.contains(&cipher) { POLICY.named_frequency } else { 0.0 }
    }

    /// The probability that a text is in a cipher. With that of its being in none of them, they add up to one.
    pub fn prior(&self, cipher: &Cipher) -> f64 {
        (1.0 - POLICY.no_cipher) * self.frequency(cipher) / self.total
    }

    /// The nats against a text being in a cipher, beside its being in none.
    pub fn penalty(&self, cipher: &Cipher) -> f64 {
        (POLICY.no_cipher / self.prior(cipher)).ln()
    }

    /// The commonest of the ciphers that the search for a table may find, which then stands for them all.
    pub fn table_cipher(&self) -> Option<&'static Cipher> {
        let allowed = self.given.ciphers.iter().filter(|cipher| self.given.allows_table_of(cipher));
        allowed.copied().max_by_key(|cipher| cipher.frequency)
    }

    pub fn has_only_tables(&self) -> bool {
        self.given.ciphers.iter().all(|cipher| self.given.allows_table_of(cipher))
    }
}

/// The ciphers that the options leave. What is said about symbols is said of a substitution.
fn wanted(options: &Options) -> Result<Vec<&'static Cipher>, SolveError> {
    let speaks_of_symbols = options.no_self
        || options.homophonic
        || options.symbols != Symbols::Auto
        || options.symbol_width.is_some();
    let keyed = options.known_keys.iter().map(|step| &step.name);
    let names: Vec<String> = options.ciphers.iter().chain(keyed).cloned().collect();
    let mut wanted = if names.is_empty() { ciphers::all().collect() } else { ciphers::select(&names)? };
    if !options.clues.is_empty() || speaks_of_symbols && names.is_empty() {
        wanted.retain(|cipher| cipher.has_table());
    }
    if wanted.is_empty() { Err(SolveError::ClueWithoutSubstitution) } else { Ok(wanted) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_priors_add_up_to_one() {
        let text = "A Playfair for Sunday\n\nBMODZ BXDNA BEKUD MUIXM MOUVI F";
        for ciphers in [vec![], vec!["periodic".into(), "playfair".into()]] {
            let (frame, options) = (Frame::of(text), Options { ciphers, ..Options::default() });
            let puzzle = Puzzle::new(text, &frame, &options).unwrap();
            let total: f64 = puzzle.given.ciphers.iter().map(|cipher| puzzle.prior(cipher)).sum();
            assert!((total + POLICY.no_cipher - 1.0).abs() < 1e-12);
            let prior = |name| puzzle.prior(ciphers::by_name(name).unwrap());
            assert!(prior("playfair") > prior("vigenere"));
        }
    }
}
