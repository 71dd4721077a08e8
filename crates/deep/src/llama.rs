//! Llama's forward pass, over a tree of tokens in which each sees only its ancestors.

use rayon::prelude::*;

use crate::DeepError;
use crate::config::Config;
use crate::linear::Linear;
use crate::places::Places;
use crate::trie::Trie;
use crate::weights::Weights;

const EMBEDDINGS: &str = "embed_tokens";
const FINAL_NORM: &str = "norm";
/// Numbers in one job, enough to be worth handing to another thread.
const JOB_SIZE: usize = 8192;

pub struct Llama {
    pub config: Config,
    /// Also the head, which turns a state into the next token's logits.
    pub embeddings: Linear,
    layers: Vec<Layer>,
    norm: Vec<f32>,
}

impl Llama {
    /// Checks that the weights have the shapes that the configuration asks for.
    pub fn check(config: &Config, weights: &Weights) -> Result<(), DeepError> {
        weights.locate(EMBEDDINGS, &[config.vocab_size, config.hidden_size])?;
        weights.locate(FINAL_NORM, &[config.hidden_size])?;
        for index in 0..config.num_hidden_layers {
            for name in Layer::norms(index) {
                weights.locate(&name, &[config.hidden_size])?;
            }
            for (name, shape) in Layer::matrices(config, index) {
                weights.locate(&name, &shape)?;
            }
        }
        Ok(())
    }

    pub fn read(config: Config, weights: &Weights) -> Result<Self, DeepError> {
        let read_layer = |index| Layer::read(&config, weights, index);
        let (embeddings, layers) = rayon::join(
            || weights.matrix(EMBEDDINGS, [config.vocab_size, config.hidden_size]),
            || (0..config.num_hidden_layers).into_par_iter().map(read_layer).collect::<Vec<_>>(),
        );
        Ok(Self {
            embeddings: embeddings?,
            layers: layers.into_iter().collect::<Result<_, _>>()?,
            norm: weights.vector(FINAL_NORM, config.hidden_size)?,
            config,
        })
    }

    /// The last state of each node, one after another, or `None` if `stop` says so.
    pub fn forward(&self, trie: &Trie, stop: &dyn Fn() -> bool) -> Option<Vec<f32>> {
        let config = &self.config;
        let places = Places::new(config, trie);
        let mut state: Vec<f32> =
            trie.nodes.iter().flat_map(|node| self.embeddings.row(node.token as usize)).collect();
        for layer in &self.layers {
            if stop() {
                return None;
            }
            let attended = layer.attend(config, &places, &normalize(config, &state, &layer.norms[0]));
            add_scaled(&mut state, &attended, 1.0);
            let fed = layer.feed_forward(&normalize(config, &state, &layer.norms[1]));
            add_scaled(&mut state, &fed, 1.0);
        }
        Some(normalize(config, &state, &self.norm))
    }
}

struct Layer {
    norms: [Vec<f32>; 2],
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    gate: Linear,
    up: Linear,
    down: Linear,
}

impl Layer {
    fn norms(index: usize) -> [String; 2] {
        ["input_layernorm", "post_attention_layernorm"].map(|name| format!("layers.{index}.{name}"))
    }

    fn matrices(config: &Config, index: usize) -> [(String, [usize; 2]); 7] {
        let (hidden, wide) = (config.hidden_size, config.intermediate_size);
        let shared = config.num_key_value_heads * config.head_size();
        [
            ("self_attn.q", [hidden, hidden]),
            ("self_attn.k", [shared, hidden]),
            ("self_attn.v", [shared, hidden]),
            ("self_attn.o", [hidden, hidden]),
            ("mlp.gate", [wide, hidden]),
            ("mlp.up", [wide, hidden]),
            ("mlp.down", [hidden, wide]),
        ]
        .map(|(name, shape)| (format!("layers.{index}.{name}_proj"), shape))
    }

    fn read(config: &Config, weights: &Weights, index: usize) -> Result<Self, DeepError> {
        let [first, second] = Self::norms(index).map(|name| weights.vector(&name, config.hidden_size));
        let [query, key, value, output, gate, up, down] =
            Self::matrices(config, index).map(|(name, shape)| weights.matrix(&name, shape));
        Ok(Self {
            norms: [first?, second?],
            query: query?,
            key: key?,
            value: value?,
            output: output?,
            gate: gate?,
            up: up?,
            down: down?,
        })
    }

    fn attend(&self, config: &Config, places: &Places, state: &[f32]) -> Vec<f32> {
        let size = config.head_size();
        let rotated = |matrix: &Linear, heads: usize| {
            let mut numbers = matrix.multiply(state);
            numbers.chunks_mut(size).enumerate().for_each(|(head, own)| places.rotate(head / heads, own));
            numbers
        };
        let (heads, shared) = (config.num_attention_heads, config.num_key_value_heads);
        let (queries, (keys, values)) = rayon::join(
            || rotated(&self.query, heads),
            || (rotated(&self.key, shared), self.value.multiply(state)),
        );
        let scale = (size as f32).sqrt().recip();
        let mut mixed = vec![0.0; queries.len()];
        let work = mixed.par_chunks_mut(size).zip(queries.par_chunks(size)).enumerate();
        work.with_min_len(heads).for_each(|(head, (mixed, query))| {
            // Neighbouring heads share their keys and values.
            let start = |&node: &usize| (node * shared + head % heads / (heads / shared)) * size;
            let seen = places.seen(head / heads).iter().map(start);
            let scores = seen.clone().map(|start| scale * dot(query, &keys[start..start + size]));
            for (start, share) in seen.zip(softmax(scores.collect())) {
                add_scaled(mixed, &values[start..start + size], share);
            }
        });
        self.output.multiply(&mixed)
    }

    fn feed_forward(&self, state: &[f32]) -> Vec<f32> {
        let (gates, mut ups) = rayon::join(|| self.gate.multiply(state), || self.up.multiply(state));
        let pairs = ups.par_iter_mut().zip(&gates).with_min_len(JOB_SIZE);
        pairs.for_each(|(up, gate)| *up *= gate / (1.0 + (-gate).exp()));
        self.down.multiply(&ups)
    }
}

fn normalize(config: &Config, state: &[f32], weights: &[f32]) -> Vec<f32> {
    let mut state = state.to_vec();
    for row in state.chunks_mut(weights.len()) {
        let scale = (dot(row, row) / row.len() as f32 + config.rms_norm_eps).sqrt().recip();
        row.iter_mut().zip(weights).for_each(|(number, weight)| *number *= scale * weight);
    }
    state
}

fn softmax(mut scores: Vec<f32>) -> impl Iterator<Item = f32> {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f32 = scores.iter().sum();
    scores.into_iter().map(move |share| share / total)
}

fn add_scaled(sums: &mut [f32], numbers: &[f32], scale: f32) {
    sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += scale * number);
}

/// Keeps a sum for each lane, since the compiler may not reorder a single one into vectors.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    const LANES: usize = 16;
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        (0..LANES).for_each(|lane| sums[lane] += left[lane] * right[lane]);
    }
    left_rest.iter().zip(right_rest).map(|(left, right)| left * right).chain(sums).sum()
}
