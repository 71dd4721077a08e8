//! Every cipher that can be broken, and how to apply one whose key is known.
//!
//! ```
//! use cryptkicker::ciphers::{self, Step};
//! use cryptkicker::languages::english;
//!
//! let steps = [Step::new("vigenere", "LEMON"), Step::new("reverse", "")];
//! let cipher = ciphers::encipher("Attack at dawn", &steps, english())?.text;
//! assert_eq!(cipher, "rhnr fe vpofxL");
//! assert_eq!(ciphers::decipher(&cipher, &steps, english())?.text, "Attack at dawn");
//! # Ok::<(), ciphers::CipherError>(())
//! ```

pub(crate) mod attack;
pub(crate) mod braces;
mod codes;
mod decipher;
mod encipher;
mod enigma;
pub(crate) mod given;
mod job;
mod keyed;
pub(crate) mod keys;
pub(crate) mod long;
mod merges;
pub(crate) mod names;
mod nearest;
mod pairs;
mod periodic;
mod polyphones;
pub(crate) mod recipe;
mod route;
mod signals;
mod sketch;
mod square;
mod squares;
mod stems;
mod step;
pub(crate) mod subject;
pub(crate) mod substitution;
mod transposition;
pub(crate) mod trial;
mod walk;

use serde::Serialize;

use self::attack::{Evidence, Machine, Method, Probe};
pub(crate) use self::codes::digits::moving_digits;
pub(crate) use self::codes::wrappers::wrappers;
pub(crate) use self::decipher::undo;
pub use self::decipher::{decipher, decipher_paste};
pub use self::encipher::{Encipherer, encipher};
use self::job::{Fault, Job, Way};
use self::keys::Part;
pub use self::merges::Merges;
use self::names::bare;
pub use self::names::{by_name, usual_name};
use self::recipe::Recipe;
pub use self::sketch::Figure;
pub(crate) use self::sketch::Sketch;
pub use self::step::{CipherError, Step, describe};
use self::subject::Subject;
pub(crate) use self::transposition::reverse::REVERSE;
use crate::{Alphabet, Model};

static ALL: &[&Cipher] = &[
    &substitution::affine::CAESAR,
    &substitution::affine::ATBASH,
    &substitution::affine::AFFINE,
    &substitution::simple::SUBSTITUTION,
    &substitution::simple::HOMOPHONIC,
    &substitution::rows::HOMOPHONIC_ROWS,
    &substitution::key_phrase::KEY_PHRASE,
    &substitution::nomenclator::NOMENCLATOR,
    &periodic::vigenere::VIGENERE,
    &periodic::beaufort::BEAUFORT,
    &periodic::porta::PORTA,
    &periodic::autokey::AUTOKEY,
    &periodic::progressive::PROGRESSIVE,
    &periodic::quagmire::QUAGMIRE,
    &periodic::interrupted::INTERRUPTED_KEY,
    &periodic::running::RUNNING_KEY,
    &periodic::digraphic::SLIDEFAIR,
    &periodic::digraphic::PORTAX,
    &periodic::nicodemus::NICODEMUS,
    &periodic::gromark::GROMARK,
    &periodic::ragbaby::RAGBABY,
    &periodic::condi::CONDI,
    &transposition::reverse::REVERSE,
    &transposition::railfence::RAILFENCE,
    &transposition::columnar::COLUMNAR,
    &transposition::permutation::PERMUTATION,
    &transposition::myszkowski::MYSZKOWSKI,
    &transposition::amsco::AMSCO,
    &transposition::redefence::REDEFENCE,
    &transposition::route::ROUTE,
    &transposition::grille::GRILLE,
    &transposition::cadenus::CADENUS,
    &transposition::swagman::SWAGMAN,
    &transposition::nihilist::NIHILIST_TRANSPOSITION,
    &squares::playfair::PLAYFAIR,
    &squares::seriated::SERIATED_PLAYFAIR,
    &squares::rectangles::FOUR_SQUARE,
    &squares::rectangles::TWO_SQUARE,
    &squares::tri_square::TRI_SQUARE,
    &squares::bifid::BIFID,
    &squares::bifid::CM_BIFID,
    &squares::cubes::TRIFID,
    &squares::cubes::DIGRAFID,
    &squares::phillips::PHILLIPS,
    &squares::bazeries::BAZERIES,
    &squares::hill::HILL,
    &squares::nihilist::NIHILIST,
    &squares::adfgx::ADFGX,
    &squares::adfgx::ADFGVX,
    &squares::checkerboard::CHECKERBOARD,
    &squares::boards::STRADDLING,
    &squares::boards::MONOME_DINOME,
    &squares::tridigital::TRIDIGITAL,
    &signals::fractionated::FRACTIONATED_MORSE,
    &signals::morbit::MORBIT,
    &signals::pollux::POLLUX,
    &signals::baconian::BACONIAN,
    &enigma::ENIGMA,
    &codes::morse::MORSE,
    &codes::polybius::POLYBIUS,
    &codes::a1z26::A1Z26,
    &codes::spelled::ROMAN,
    &codes::spelled::NATO,
    &codes::braille::BRAILLE,
    &codes::baudot::BAUDOT,
    &codes::keypad::MULTI_TAP,
    &codes::keypad::KEYPAD,
    &codes::keypad::T9,
    &codes::bytes::base::BASE64,
    &codes::bytes::base::BASE32,
    &codes::bytes::base::BASE32HEX,
    &codes::bytes::base::BASE45,
    &codes::bytes::integer::BASE58,
    &codes::bytes::integer::BASE62,
    &codes::bytes::base85::BASE85,
    &codes::bytes::base85::Z85,
    &codes::bytes::base::BASE91,
    &codes::bytes::uuencode::UUENCODE,
    &codes::bytes::numerals::HEX,
    &codes::bytes::numerals::BINARY,
    &codes::bytes::numerals::OCTAL,
    &codes::bytes::numerals::DECIMAL,
    &codes::bytes::integer::INTEGER,
    &codes::bytes::url::URL,
    &codes::bytes::escapes::ESCAPES,
    &codes::bytes::escapes::HTML,
    &codes::bytes::escapes::QUOTED_PRINTABLE,
    &codes::bytes::escapes::BYTES_LITERAL,
    &codes::bytes::utf16::UTF16,
    &codes::bytes::compressed::GZIP,
    &codes::bytes::compressed::ZLIB,
    &codes::bytes::xor::XOR,
    &codes::bytes::brainfuck::BRAINFUCK,
    &codes::bytes::brainfuck::OOK,
    &codes::ascii_shift::ASCII_SHIFT,
    &codes::keyboard::KEYBOARD,
    &codes::digits::ROT5,
    &codes::digits::ROT18,
    &codes::digits::SHIFT_KEY,
];

/// A kind of cipher. It serialises as `kicker ciphers --json` prints it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Cipher {
    /// Its name in a [`Step`], such as `vigenere`.
    pub name: &'static str,
    /// Its name in a sentence, such as `Vigenère`.
    pub title: &'static str,
    /// The ciphers that it is most like.
    pub family: Family,
    /// What it does, in a sentence.
    pub summary: &'static str,
    /// How its key is written.
    pub key_form: &'static str,
    /// A key that it takes.
    pub example: &'static str,
    #[serde(skip)]
    pub(crate) key: &'static [Part],
    #[serde(skip)]
    pub(crate) takes: Data,
    /// Its ciphertext is bytes, even where they happen to be a text's.
    #[serde(skip)]
    pub(crate) gives_bytes: bool,
    #[serde(skip)]
    pub(crate) effect: Effect,
    /// About how many puzzles are in it, for each thousand in a simple substitution.
    #[serde(skip)]
    pub(crate) frequency: u32,
    #[serde(skip)]
    pub(crate) recipe: Recipe,
    #[serde(skip)]
    apply: fn(&mut Job) -> Result<String, Fault>,
    #[serde(skip)]
    pub(crate) method: Method,
    /// A quicker way than its method's statistics to know its ciphertext under a transposition.
    #[serde(skip)]
    pub(crate) probe: Option<for<'a> fn(&'a Subject<'a>) -> Probe<'a>>,
}

impl PartialEq for Cipher {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Cipher {
    /// What a cipher has unless it says otherwise.
    const USUAL: Self = Self {
        name: "",
        title: "",
        family: Family::Substitution,
        summary: "",
        key_form: "empty",
        example: "",
        key: &[],
        takes: Data::Letters,
        gives_bytes: false,
        effect: Effect::Replaces,
        frequency: 10,
        recipe: Some(&[]),
        apply: |job| Ok(job.text.into()),
        method: Method::EveryKey,
        probe: None,
    };

    /// Whether it is found as a table of symbols, and so takes clues about them.
    pub(crate) fn has_table(&self) -> bool {
        matches!(self.method, Method::Table(_))
    }

    pub(crate) fn is_code_of_bytes(&self) -> bool {
        self.takes == Data::Bytes && self.effect == Effect::Encodes
    }

    /// The text under a key, if the key is sound and the text fits it.
    pub(crate) fn decipher(
        &self,
        text: &str,
        key: &str,
        alphabet: &Alphabet,
        model: &Model,
    ) -> Option<String> {
        let mut missing = Vec::new();
        let mut job = Job::new(self, Way::Decipher, text, key, alphabet, model, &mut missing);
        (self.apply)(&mut job).ok().filter(|_| job.key.finish().is_ok())
    }

    /// The most that a text's statistics say for it. These are the statistics that order its searches.
    pub(crate) fn evidence(&self, subject: &Subject) -> Option<Evidence> {
        let all: Vec<Evidence> = match self.method {
            Method::EveryKey | Method::Amendment(_) => Vec::new(),
            Method::Table(weigh) | Method::Machine(Machine { weigh, .. }) => {
                weigh(subject).into_iter().collect()
            }
            Method::Peel(peels) => peels(subject).into_iter().map(|peel| peel.evidence).collect(),
            Method::Search(survey) | Method::Hidden(survey) => {
                let net = |plan: attack::Plan| {
                    Evidence::new(plan.evidence.weight - plan.penalty, plan.evidence.reason)
                };
                survey(subject).into_iter().map(net).collect()
            }
        };
        all.into_iter().max_by(|a, b| a.weight.total_cmp(&b.weight))
    }

    /// Whether its key may be any table of symbols, so that one letter tells nothing of the next.
    pub(crate) fn is_free(&self) -> bool {
        [substitution::simple::SUBSTITUTION.name, substitution::simple::HOMOPHONIC.name].contains(&self.name)
    }
}

/// A group of ciphers, which [`Options::ciphers`](crate::solve::Options::ciphers) may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    /// Each symbol stands for one letter.
    Substitution,
    /// The alphabet changes from letter to letter.
    Periodic,
    /// The letters change places.
    Transposition,
    /// A public table or encoding, with little or no key.
    Codes,
    /// Letters are looked up in a square, or multiplied by a matrix.
    Squares,
    /// Letters become a few kinds of mark, as in Morse, and a key disguises the marks.
    Signals,
    /// Rotors turn as each letter is typed.
    Machines,
}

impl Family {
    /// Its name, such as `periodic`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Substitution => "substitution",
            Self::Periodic => "periodic",
            Self::Transposition => "transposition",
            Self::Codes => "codes",
            Self::Squares => "squares",
            Self::Signals => "signals",
            Self::Machines => "machines",
        }
    }
}

/// What a cipher takes as its plaintext.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Data {
    /// An alphabet's letters, into which accents are folded first.
    Letters,
    /// Any characters.
    Text,
    /// Any bytes. Those of a text are its UTF-8.
    Bytes,
}

/// What a cipher does to a text. Which ciphers stack, and how they are then found, follows from this alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    /// It puts letters in place of letters, and so keeps their positions.
    Replaces,
    /// It moves the letters, and so keeps their counts.
    Moves,
    /// It writes other symbols, under a key.
    Rewrites,
    /// It writes other symbols by a public rule, which shows in the look of the text.
    Encodes,
}

/// Every cipher, family by family.
pub fn all() -> impl Iterator<Item = &'static Cipher> + Clone {
    ALL.iter().copied()
}

/// The ciphers that some names of ciphers and of families stand for.
pub(crate) fn select(names: &[String]) -> Result<Vec<&'static Cipher>, CipherError> {
    let mut chosen = Vec::new();
    for name in names {
        let family: Vec<_> = all().filter(|cipher| cipher.family.name() == bare(name)).collect();
        chosen.extend(if family.is_empty() { vec![by_name(name)?] } else { family });
    }
    // A keyed square is found as the substitution that it is.
    let squares_of_labels = [&codes::polybius::POLYBIUS, &squares::checkerboard::CHECKERBOARD];
    if names.iter().any(|name| by_name(name).is_ok_and(|cipher| squares_of_labels.contains(&cipher))) {
        chosen.push(&substitution::simple::SUBSTITUTION);
    }
    // An amendment starts from a table.
    if chosen.iter().any(|cipher| matches!(cipher.method, Method::Amendment(_))) {
        chosen.extend([&substitution::simple::SUBSTITUTION, &substitution::simple::HOMOPHONIC]);
    }
    // Bytes come written in some code.
    if chosen.iter().any(|cipher| cipher.gives_bytes) {
        chosen.extend(all().filter(|cipher| cipher.is_code_of_bytes()));
    }
    Ok(all().filter(|cipher| chosen.iter().any(|wanted| wanted.name == cipher.name)).collect())
}

/// One step that does what `steps` do, if their table of symbols has a shorter description.
pub(crate) fn simpler(steps: &[Step], table: &crate::Key, model: &Model) -> Option<Step> {
    let is_free = steps.iter().any(|step| step.name == substitution::simple::SUBSTITUTION.name);
    is_free.then(|| codes::polybius::step_for(table, model)).flatten()
}
