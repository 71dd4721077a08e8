//! How often a language has each pair and triple of letters.

use cryptkicker_model::tables::{Cost, LONGEST_WORD, LetterTable, probability};

use crate::Model;

/// Rarer words, one in a million and less, would add time and change nothing.
const RAREST_WORD: Cost = 138;

/// How often each run of some length starts at a letter of running text.
pub(super) struct Rates {
    letters: usize,
    length: usize,
    /// By the run, read as a number whose digits are letters.
    rates: Vec<f64>,
}

impl Rates {
    /// Runs that lie within one word.
    pub fn within_words(model: &Model, length: usize) -> Self {
        let tables = model.tables();
        let letters = tables.letters;
        let mut rates = vec![0.0; letters.pow(length as u32)];
        let mut total = f64::MIN_POSITIVE;
        let spellings = (1..=LONGEST_WORD).flat_map(|length| tables.patterns.of_length(length));
        for (word, cost) in spellings.filter(|&(_, cost)| cost <= RAREST_WORD) {
            let weight = probability(cost);
            total += weight * word.len() as f64;
            for run in word.windows(length) {
                rates[run.iter().fold(0, |number, &letter| number * letters + usize::from(letter))] += weight;
            }
        }
        rates.iter_mut().for_each(|rate| *rate /= total);
        Self { letters, length, rates }
    }

    /// Runs in text that has lost its spaces.
    pub fn across_words(model: &Model, length: usize) -> Self {
        let tables = model.tables();
        let mut all = Self { letters: tables.letters, length, rates: Vec::new() };
        let rate = |number| probability(ngram_cost(tables.ngrams, &all.run(number)));
        all.rates = (0..tables.letters.pow(length as u32)).map(rate).collect();
        all
    }

    /// Every run that the language has, with its rate.
    pub fn iter(&self) -> impl Iterator<Item = (Vec<u8>, f64)> {
        let rates = self.rates.iter().enumerate().filter(|&(_, &rate)| rate > 0.0);
        rates.map(|(number, &rate)| (self.run(number), rate))
    }

    fn run(&self, number: usize) -> Vec<u8> {
        (0..self.length as u32)
            .rev()
            .map(|place| (number / self.letters.pow(place) % self.letters) as u8)
            .collect()
    }
}

/// The cost of `letters` as a piece of running text.
fn ngram_cost(ngrams: LetterTable, letters: &[u8]) -> Cost {
    let (radix, contexts) = (usize::from(ngrams.gap()) + 1, ngrams.blank() + 1);
    let mut context = ngrams.blank();
    let mut total = 0;
    for &letter in letters {
        total += ngrams.cost(context, letter);
        context = (context * radix + usize::from(letter)) % contexts;
    }
    total
}
