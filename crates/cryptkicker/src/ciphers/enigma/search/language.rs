//! A language as the search reads it. Costs are against chance, so a plaintext's is below zero.

use cryptkicker_model::tables::{Cost, LetterTable, cost, probability};

use crate::Model;
use crate::ciphers::enigma::machine::{LETTERS, UNHEARD};
use crate::ngrams::Cursor;

/// The share of letters that are taken to be garbled, or to come from a rotor that turned at another time. It keeps
/// one bad stretch from hiding a key.
const GARBLED: f64 = 0.08;
/// The same for single letters, which must show a setting that is only roughly right.
const GARBLED_ALONE: f64 = 0.15;
const LETTER_BITS: usize = 5;
const TRIGRAMS: usize = 1 << (3 * LETTER_BITS);

pub(super) struct Language<'a> {
    /// Its place among the options' languages.
    pub rank: usize,
    ngrams: LetterTable<'a>,
    /// The model's code for each letter, and its gap for an unheard one.
    codes: Vec<u8>,
    /// The cost against chance for each of the model's own.
    against_chance: [i8; 256],
    trigrams: Box<[i8; TRIGRAMS]>,
}

fn among_garbles(own: Cost, garbled: f64) -> f64 {
    (1.0 - garbled) * probability(own) * LETTERS as f64 + garbled
}

impl<'a> Language<'a> {
    /// It must have the letters A to Z.
    pub fn new(rank: usize, model: &'a Model) -> Option<Self> {
        let ngrams = model.tables().ngrams;
        let codes = ('a'..='z').map(|letter| model.alphabet().index(letter)).chain([Some(ngrams.gap())]);
        let codes: Vec<u8> = codes.collect::<Option<_>>()?;
        let against_chance = std::array::from_fn(|own| cost(among_garbles(own as Cost, GARBLED)) as i8);
        let mut trigrams = Box::new([0; TRIGRAMS]);
        for (first, second) in
            (0..=LETTERS).flat_map(|first| (0..=LETTERS).map(move |second| (first, second)))
        {
            let mut cursor = Cursor::new(&ngrams, ngrams.gap());
            [first, second].into_iter().for_each(|letter| cursor.push(codes[letter]));
            let (row, start) = (ngrams.row(cursor.context()), (first << LETTER_BITS | second) << LETTER_BITS);
            for (own, &code) in trigrams[start..].iter_mut().zip(&codes[..LETTERS]) {
                *own = against_chance[usize::from(row[usize::from(code)])];
            }
        }
        Some(Self { rank, ngrams, codes, against_chance, trigrams })
    }

    /// The nats by which each letter is likelier than the average one.
    pub fn weights(&self) -> [f32; LETTERS] {
        let alone = |letter: usize| self.ngrams.cost(self.ngrams.blank(), self.codes[letter]);
        let weights: [f32; LETTERS] =
            std::array::from_fn(|it| among_garbles(alone(it), GARBLED_ALONE).ln() as f32);
        let mean = weights.iter().sum::<f32>() / LETTERS as f32;
        weights.map(|weight| weight - mean)
    }

    #[inline(always)]
    pub fn by_trigrams(&self, plain: impl Iterator<Item = u8>) -> Cost {
        let mut recent = usize::from(UNHEARD) << LETTER_BITS | usize::from(UNHEARD);
        let read = |letter: u8| {
            recent = recent << LETTER_BITS | usize::from(letter);
            Cost::from(self.trigrams[recent % TRIGRAMS])
        };
        plain.map(read).sum()
    }

    /// By all the context that the model has, which is several times as slow.
    pub fn by_ngrams(&self, plain: impl Iterator<Item = u8>) -> Cost {
        let mut cursor = Cursor::new(&self.ngrams, self.ngrams.gap());
        let read = |letter: u8| match self.codes[usize::from(letter)] {
            gap if letter == UNHEARD => {
                cursor.push(gap);
                0
            }
            code => self.against_chance[cursor.read(&self.ngrams, code) as usize].into(),
        };
        plain.map(read).sum()
    }
}
