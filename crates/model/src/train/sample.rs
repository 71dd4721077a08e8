//! Random text from a word model.

use rand::Rng;

use super::words::{WordModel, context, tail};

/// Draws each word given the one before.
pub(super) struct Sampler {
    /// Running totals of the unigrams.
    unigrams: Vec<f64>,
    /// For each word, the words listed after it, with running totals of their surplus probability.
    followers: Vec<Vec<(f32, u32)>>,
    last: usize,
}

impl Sampler {
    pub fn new(model: &WordModel) -> Self {
        let unigrams = running_totals(model.levels[0].iter().map(|word| word.probability.into()));
        let mut followers = vec![Vec::<(f32, u32)>::new(); unigrams.len()];
        for bigram in &model.levels[1] {
            let list = &mut followers[context(bigram.key) as usize];
            let total = list.last().map_or(0.0, |&(total, _)| total) + model.surplus(bigram) as f32;
            list.push((total, tail(bigram.key, 1) as u32));
        }
        Self { unigrams, followers, last: 0 }
    }

    pub fn next(&mut self, rng: &mut impl Rng) -> usize {
        let (followers, roll) = (&self.followers[self.last], rng.random::<f32>());
        self.last = match followers.get(followers.partition_point(|&(total, _)| total <= roll)) {
            Some(&(_, word)) => word as usize,
            None => draw(&self.unigrams, rng),
        };
        self.last
    }
}

fn running_totals(weights: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut total = 0.0;
    weights
        .map(|weight| {
            total += weight;
            total
        })
        .collect()
}

fn draw(totals: &[f64], rng: &mut impl Rng) -> usize {
    let roll = rng.random::<f64>() * totals[totals.len() - 1];
    totals.partition_point(|&total| total <= roll).min(totals.len() - 1)
}
