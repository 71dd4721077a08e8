//! The recipe for the English context model, a small recurrent network that predicts the next word.
//!
//! It runs on one thread from one seed. Matrix products round differently without fused multiply-add, so
//! the same bytes need an x86-64 processor with AVX2 and FMA.

mod adam;
mod cell;
mod embeddings;
mod text;
mod words;

use anyhow::Result;
use cryptkicker_model::Alphabet;
use cryptkicker_model::tables::{APOSTROPHE, Mark, Network};
use ndarray::{Array2, s};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sources::Cache;
use super::{Files, prose, timed};
use adam::Adam;
use cell::{Cell, LANES, Trace};
use text::{Text, Token, is_start};
use words::Words;

const VOCABULARY: usize = 32_000;
/// The share of the n-gram model's words, by frequency, that the vocabulary lacks.
const OUTSIDE: f64 = 0.04;
const WIDTH: usize = 128;
const UNITS: usize = 256;
/// The spread of the numbers in the first word vectors.
const SPREAD: f32 = 0.2;

const EPOCHS: usize = 3;
/// How far back a gradient reaches, in tokens.
const STEPS: usize = 16;
/// The learning rates rise for this many batches, and then fall evenly to nothing.
const WARM_UP: f32 = 200.0;
const CELL_RATE: f32 = 0.006;
const WORD_RATE: f32 = 0.1;

pub fn build(cache: &Cache) -> Result<Files> {
    let alphabet: Alphabet = "abcdefghijklmnopqrstuvwxyz".parse()?;
    let prose = timed("read the prose", || prose::passages(cache))?;
    let text = timed("number its words", || Text::new(&prose, &alphabet, VOCABULARY));
    let borrowed = timed("borrow word vectors", || embeddings::borrowed(cache, &text.words, WIDTH))?;

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let tokens: Vec<Token> = (0..EPOCHS).flat_map(|_| text.shuffled(&mut rng)).collect();
    let frequencies = frequencies(&tokens, Mark::COUNT + text.words.len());
    let mut vectors =
        Array2::from_shape_simple_fn((frequencies.len(), WIDTH), || 2.0 * rng.random::<f32>() - 1.0);
    vectors.slice_mut(s![Mark::COUNT.., ..]).assign(&borrowed);
    let mut words = Words::new(vectors * SPREAD, &frequencies);
    let mut cell = Cell::random(WIDTH, UNITS, &mut rng);
    timed("train", || train(&mut cell, &mut words, &tokens, &mut rng));

    let spelling = |word: &String| word.chars().map(|c| alphabet.index(c).unwrap_or(APOSTROPHE)).collect();
    let network = network(text.words.iter().map(spelling).collect(), &cell, &words);
    Ok(vec![("en-context".into(), network.into_file())])
}

fn frequencies(tokens: &[Token], kinds: usize) -> Vec<f64> {
    let mut counts = vec![1.0; kinds];
    tokens.iter().filter(|&&token| !is_start(token)).for_each(|&token| counts[token] += 1.0);
    let total: f64 = counts.iter().sum();
    counts.into_iter().map(|count| count / total).collect()
}

/// Reads `tokens` once, cut into as many lanes as a batch has.
fn train(cell: &mut Cell, words: &mut Words, tokens: &[Token], rng: &mut impl Rng) {
    let lane = (tokens.len() - 1) / LANES;
    let batches = lane / STEPS;
    let (mut trace, mut adam) = (Trace::new(cell, STEPS * LANES), Adam::new(cell));
    // By the last batch the rates have run out.
    for batch in 0..batches - 1 {
        let places = (0..STEPS * LANES).map(|row| row % LANES * lane + batch * STEPS + row / LANES);
        let (read, targets): (Vec<Token>, Vec<Token>) = places.map(|at| (tokens[at], tokens[at + 1])).unzip();
        let starts: Vec<bool> = read.iter().map(|&token| is_start(token)).collect();

        let inputs = words.select(&read);
        let outputs = cell.forward(&inputs, &starts, &mut trace);
        let at_outputs = words.contrast(outputs, &targets, rng);
        let (at_cell, at_inputs) = cell.backward(&inputs, &starts, &mut trace, at_outputs);
        read.iter().zip(at_inputs.rows()).for_each(|(&word, gradient)| words.note(word, 1.0, gradient));

        let pace = ((batch + 1) as f32 / WARM_UP).min(1.0 - batch as f32 / batches as f32);
        adam.update(cell, at_cell, CELL_RATE * pace);
        words.update(WORD_RATE * pace);
    }
}

fn network(spellings: Vec<Vec<u8>>, cell: &Cell, words: &Words) -> Network {
    let rows = |matrix: &Array2<f32>, bias: &dyn Fn(usize) -> f32| {
        matrix.outer_iter().enumerate().map(|(number, row)| (row.to_vec(), bias(number))).collect()
    };
    Network {
        spellings,
        outside: OUTSIDE,
        tokens: rows(&words.vectors, &|token| words.biases[token]),
        input: rows(&cell.input, &|gate| cell.bias[(0, gate)]),
        recurrent: rows(&cell.recurrent, &|_| 0.0),
        projection: rows(&cell.projection, &|_| 0.0),
    }
}
