//! A text with some steps undone, and the languages that may lie under it.

use std::sync::OnceLock;

use super::policy::POLICY;
use crate::ciphers::attack::{Attack, Peel};
use crate::ciphers::subject::Subject;
use crate::ciphers::{self, Cipher, Family, Step};
use crate::score::{Blur, Cribs};
use crate::solve::Options;
use crate::text::{Ciphertext, Excerpt, TooManySymbols};
use crate::{Alphabet, Model, languages};

/// A language, and the alphabet in which it was enciphered.
pub(super) struct Tongue<'a> {
    pub model: &'a Model,
    pub alphabet: &'a Alphabet,
    pub doubt: f64,
    /// What the plaintext is known to hold, and about how many letters it has.
    given: (&'a [String], usize),
    cribs: OnceLock<Cribs>,
}

impl<'a> Tongue<'a> {
    /// A language in its own alphabet, with nothing known of the plaintext.
    pub fn of(model: &'a Model) -> Self {
        Self { model, alphabet: model.alphabet(), doubt: 0.0, given: (&[], 0), cribs: OnceLock::new() }
    }

    /// Each language in its own alphabet. One that only adds to the Latin letters is often enciphered without.
    pub fn all(options: &'a Options, length: usize) -> Vec<Self> {
        let given = (&options.cribs[..], length);
        let latin = languages::english().alphabet();
        let mut tongues = Vec::new();
        for (rank, model) in options.languages.iter().enumerate() {
            let (own, doubt) = (model.alphabet(), if rank == 0 { 0.0 } else { POLICY.later_language });
            tongues.push(Self { doubt, given, ..Self::of(model) });
            if own.letters() != latin.letters()
                && latin.letters().iter().all(|&letter| own.index(letter).is_some())
            {
                let doubt = doubt + POLICY.borrowed_alphabet;
                tongues.push(Self { alphabet: latin, doubt, given, ..Self::of(model) });
            }
        }
        tongues
    }

    pub fn step(&self, cipher: &Cipher, key: &str) -> Step {
        Step { alphabet: Some(self.alphabet.to_string()), ..Step::new(cipher.name, key) }
    }
}

type Cuts<'a> = Result<Vec<(Ciphertext<'a>, Excerpt)>, TooManySymbols>;

pub(super) struct Layer<'a> {
    pub text: &'a str,
    /// What made the paste from this text, in the order of enciphering.
    pub steps: Vec<Step>,
    /// The log odds that those steps were taken.
    pub weight: f64,
    /// What a substitution is sought in. For the paste itself, that includes its headers and clues.
    pub whole: &'a str,
    /// What those steps lost.
    pub blur: Blur,
    cuts: OnceLock<Cuts<'a>>,
    /// For each tongue, forwards and backwards.
    subjects: Vec<[OnceLock<Subject<'a>>; 2]>,
}

impl<'a> Layer<'a> {
    pub fn new(text: &'a str, steps: Vec<Step>, weight: f64, tongues: usize) -> Self {
        let subjects = (0..tongues).map(|_| Default::default()).collect();
        Self { text, steps, weight, whole: text, blur: Blur::default(), cuts: OnceLock::new(), subjects }
    }

    pub fn is_paste(&self) -> bool {
        self.steps.is_empty()
    }

    /// The ways to cut it into symbols.
    pub fn cuts(&self, options: &Options) -> &Cuts<'a> {
        self.cuts.get_or_init(|| {
            let (symbols, width) =
                if self.is_paste() { (options.symbols, options.symbol_width) } else { Default::default() };
            let with_excerpt = |text: Ciphertext<'a>| {
                let excerpt = Excerpt::of(&text);
                (text, excerpt)
            };
            Ok(Ciphertext::interpretations(self.whole, symbols, width)?
                .into_iter()
                .map(with_excerpt)
                .collect())
        })
    }

    pub fn subject(&self, tongues: &'a [Tongue<'a>], tongue: usize, backwards: bool) -> &Subject<'a> {
        let Tongue { model, alphabet, given: (given, length), cribs, .. } = &tongues[tongue];
        self.subjects[tongue][usize::from(backwards)].get_or_init(|| {
            let cribs = cribs.get_or_init(|| Cribs::new(given, model, *length));
            Subject::new(self.text, model, alphabet, backwards).expecting(cribs)
        })
    }

    pub fn is_reversed(&self) -> bool {
        self.steps.iter().any(|step| step.name == ciphers::REVERSE.name)
    }

    /// Whether `cipher` could add anything to the steps so far. Two keyed ciphers of one kind make one.
    pub fn may_hold(&self, cipher: &Cipher) -> bool {
        let mut keyed = self.steps.iter().filter(|step| step.name != ciphers::REVERSE.name);
        let Some((last, its)) =
            keyed.next().and_then(|step| Some((step, ciphers::by_name(&step.name).ok()?)))
        else {
            return true;
        };
        match cipher.family {
            _ if cipher.name == ciphers::REVERSE.name => true,
            // That key was fitted to a language's letter counts, which only a transposition keeps.
            family if its.family == Family::Periodic => family == Family::Transposition,
            Family::Codes => its.name != cipher.name || last.key.is_empty(),
            family => its.family != family,
        }
    }

    /// The keys that may uncover another layer, each with its cipher and its weight.
    pub fn peels(&self, among: &[&'static Cipher], tongue: &Tongue) -> Vec<(&'static Cipher, Peel, f64)> {
        let mut found = Vec::new();
        for &cipher in among {
            if let Attack::Peel(peel) = cipher.attack
                && self.may_hold(cipher)
            {
                for peel in peel(self.text, tongue.alphabet, tongue.model) {
                    let weight = POLICY.code_weight(peel.evidence.weight) - cipher.doubt - tongue.doubt;
                    found.push((cipher, peel, weight));
                }
            }
        }
        found
    }
}
