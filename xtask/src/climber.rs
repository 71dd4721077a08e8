//! The baseline for the statistical solver: hill climbing on letter 4-grams, with random restarts.
//! Like most such tools, it makes no use of spaces, punctuation or clues.

use anyhow::{Context, Result};
use cryptkicker::{Alphabet, languages};
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const RESTARTS: usize = 200;

pub struct Climber {
    alphabet: &'static Alphabet,
    /// The cost of the last of four letters after the other three, indexed by the four as digits.
    costs: Vec<u8>,
}

impl Climber {
    /// Takes its statistics from the solver's own model, so that only the methods differ.
    pub fn for_language(code: &str) -> Result<Self> {
        let model = languages::by_code(code).with_context(|| format!("there is no model for {code}"))?;
        let (ngrams, base) = (model.tables().ngrams, model.alphabet().letters().len());
        let [nearest, second, third, farthest] = ngrams.place_values();
        let costs = (0..base.pow(3)).flat_map(|three| {
            let known = three % base * nearest + three / base % base * second + three / base / base * third;
            ngrams.row(known + usize::from(ngrams.gap()) * farthest)
        });
        Ok(Self { alphabet: model.alphabet(), costs: costs.copied().collect() })
    }

    /// The letters of the best reading found.
    pub fn solve(&self, cipher: &str, seed: u64) -> String {
        let text: Vec<_> = cipher.chars().filter_map(|c| self.alphabet.index(c)).map(usize::from).collect();
        let random = &mut Random::seed_from_u64(seed);
        let (_, key) = (0..RESTARTS).map(|_| self.climb(&text, random)).min().unwrap_or_default();
        text.iter().map(|&symbol| self.alphabet.letters()[key[symbol]]).collect()
    }

    /// From a random key, keeps every swap of two letters that helps, until none does.
    fn climb(&self, text: &[usize], random: &mut Random) -> (u64, Vec<usize>) {
        let mut key: Vec<_> = (0..self.alphabet.letters().len()).collect();
        key.shuffle(random);
        let mut best = self.cost(text, &key);
        loop {
            let before = best;
            for first in 0..key.len() {
                for second in 0..first {
                    key.swap(first, second);
                    match self.cost(text, &key) {
                        cost if cost < best => best = cost,
                        _ => key.swap(first, second),
                    }
                }
            }
            if best == before {
                return (best, key);
            }
        }
    }

    /// The cost of some letters as they stand, given by their places in the alphabet.
    pub fn plain_cost(&self, text: &[u8]) -> u64 {
        let base = self.alphabet.letters().len();
        let index = |four: &[u8]| four.iter().fold(0, |index, &letter| index * base + usize::from(letter));
        text.windows(4).map(|four| u64::from(self.costs[index(four)])).sum()
    }

    fn cost(&self, text: &[usize], key: &[usize]) -> u64 {
        let index = |four: &[usize]| four.iter().fold(0, |index, &symbol| index * key.len() + key[symbol]);
        text.windows(4).map(|four| u64::from(self.costs[index(four)])).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{self, Puzzle};

    #[test]
    fn reads_a_long_text() {
        let plain = "when the rain had stopped we walked down to the river and found that the water was \
            already over the lower part of the road, so there was nothing for it but to turn back and \
            spend another night with the people at the farm, who were very good about it";
        let random = &mut Random::seed_from_u64(1);
        let puzzle = Puzzle::encipher(plain.into(), &puzzle::alphabet(plain), random);
        let answer = Climber::for_language("en").unwrap().solve(&puzzle.cipher, 1);
        assert!(puzzle.letter_error(&answer) < 0.05, "{answer}");
    }
}
