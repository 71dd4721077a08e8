//! The word vectors, which serve both to read a word and to predict it.
//!
//! They are trained by noise-contrastive estimation, to tell the next word from sampled ones. That makes
//! a score a log probability as it stands, with no sum over the vocabulary.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, Axis};
use rand::Rng;

use super::text::{Token, is_start};

/// How many sampled words a batch shares.
const SAMPLES: usize = 512;
/// Words are sampled by their frequency to this power.
const FLATTENING: f64 = 0.7;
/// Adagrad's sum starts here, so that a rare word's few uses do not undo its first vector.
const CAUTION: f32 = 4.0;

pub struct Words {
    pub vectors: Array2<f32>,
    pub biases: Array1<f32>,
    /// The chance that a sample is this word or an earlier one.
    cumulative: Vec<f64>,
    /// The logarithm of how often a batch samples each word.
    sampled: Vec<f32>,
    /// The gradients that are yet to be applied, and the words that have one.
    at_vectors: Array2<f32>,
    at_biases: Array1<f32>,
    touched: Vec<Token>,
    squares: Vec<f32>,
}

impl Words {
    pub fn new(vectors: Array2<f32>, frequencies: &[f64]) -> Self {
        let weights: Vec<f64> = frequencies.iter().map(|&share| libm::pow(share, FLATTENING)).collect();
        let total: f64 = weights.iter().sum();
        let running = |sum: &mut f64, weight: &f64| {
            *sum += weight / total;
            Some(*sum)
        };
        Self {
            biases: frequencies.iter().map(|&share| libm::log(share) as f32).collect(),
            cumulative: weights.iter().scan(0.0, running).collect(),
            sampled: weights.iter().map(|weight| libm::log(SAMPLES as f64 * weight / total) as f32).collect(),
            at_vectors: Array2::zeros(vectors.dim()),
            at_biases: Array1::zeros(vectors.nrows()),
            touched: Vec::new(),
            squares: vec![CAUTION; vectors.nrows()],
            vectors,
        }
    }

    pub fn select(&self, tokens: &[Token]) -> Array2<f32> {
        Array2::from_shape_vec(
            (tokens.len(), self.vectors.ncols()),
            tokens.iter().flat_map(|&token| self.vectors.row(token)).copied().collect(),
        )
        .expect("there is a row for each token")
    }

    /// Notes the gradients from predicting `targets`, and gives the one at `outputs`.
    pub fn contrast(
        &mut self,
        outputs: ArrayView2<f32>,
        targets: &[Token],
        rng: &mut impl Rng,
    ) -> Array2<f32> {
        // One sample from each equal slice of the distribution, which is less noisy than free draws.
        let samples: Vec<Token> = (0..SAMPLES)
            .map(|slice| (slice as f64 + rng.random::<f64>()) / SAMPLES as f64)
            .map(|roll| self.cumulative.partition_point(|&sum| sum < roll).min(self.cumulative.len() - 1))
            .collect();
        let vectors = self.select(&samples);
        let offsets: Array1<f32> =
            samples.iter().map(|&word| self.biases[word] - self.sampled[word]).collect();
        let mut errors = outputs.dot(&vectors.t());
        for (mut row, &target) in errors.rows_mut().into_iter().zip(targets) {
            // Nothing predicts the start of the next passage.
            let weight = f32::from(!is_start(target));
            row.zip_mut_with(&offsets, |score, offset| *score = weight * logistic(*score + offset));
        }
        let mut at_outputs = errors.dot(&vectors);
        let (at_vectors, at_biases) = (errors.t().dot(&outputs), errors.sum_axis(Axis(0)));
        for (number, &word) in samples.iter().enumerate() {
            self.note(word, 1.0, at_vectors.row(number));
            self.at_biases[word] += at_biases[number];
        }
        for (row, &word) in targets.iter().enumerate().filter(|&(_, &word)| !is_start(word)) {
            let score = outputs.row(row).dot(&self.vectors.row(word)) + self.biases[word];
            let error = logistic(score - self.sampled[word]) - 1.0;
            at_outputs.row_mut(row).scaled_add(error, &self.vectors.row(word));
            self.note(word, error, outputs.row(row));
            self.at_biases[word] += error;
        }
        at_outputs
    }

    /// Adds to the gradient of a word's vector.
    pub fn note(&mut self, word: Token, weight: f32, gradient: ArrayView1<f32>) {
        self.at_vectors.row_mut(word).scaled_add(weight, &gradient);
        self.touched.push(word);
    }

    /// Takes a step of Adagrad, with one sum of squares for each word.
    pub fn update(&mut self, rate: f32) {
        self.touched.sort_unstable();
        self.touched.dedup();
        for word in self.touched.drain(..) {
            let mut gradient = self.at_vectors.row_mut(word);
            self.squares[word] += gradient.dot(&gradient) / gradient.len() as f32;
            let step = -rate / self.squares[word].sqrt();
            self.vectors.row_mut(word).scaled_add(step, &gradient);
            self.biases[word] += step * std::mem::take(&mut self.at_biases[word]);
            gradient.fill(0.0);
        }
    }
}

/// 1 / (1 + e^-x), in plain arithmetic: it vectorises, and is the same on every machine.
fn logistic(x: f32) -> f32 {
    let small = x.clamp(-20.0, 20.0) / -64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small * (1.0 / 6.0)));
    1.0 / (1.0 + (0..6).fold(root, |power, _| power * power))
}
