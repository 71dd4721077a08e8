//! Llama's forward pass, over a tree of tokens in which each sees only its ancestors.

use candle_core::{Device, Result, Tensor};
use rayon::prelude::*;

use crate::DeepError;
use crate::config::Config;
use crate::linear::Linear;
use crate::places::Places;
use crate::rows::map_rows;
use crate::trie::Trie;
use crate::weights::Weights;

const EMBEDDINGS: &str = "embed_tokens";
const FINAL_NORM: &str = "norm";

pub struct Llama {
    pub config: Config,
    /// Also the head, which turns a state into the next token's logits.
    pub embeddings: Linear,
    layers: Vec<Layer>,
    norm: Vec<f32>,
}

impl Llama {
    /// Checks that the weights have the shapes that the configuration asks for.
    pub fn check(config: &Config, weights: &Weights) -> std::result::Result<(), DeepError> {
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

    pub fn read(config: Config, weights: &Weights) -> std::result::Result<Self, DeepError> {
        let read_layer = |index| Layer::read(&config, weights, index);
        let (embeddings, layers) = rayon::join(
            || weights.matrix(EMBEDDINGS, [config.vocab_size, config.hidden_size]),
            || (0..config.num_hidden_layers).into_par_iter().map(read_layer).collect::<Vec<_>>(),
        );
        Ok(Self {
            embeddings: embeddings?,
            layers: layers.into_iter().collect::<std::result::Result<_, _>>()?,
            norm: weights.vector(FINAL_NORM, config.hidden_size)?,
            config,
        })
    }

    /// The last state of each node, as `[nodes, hidden]`, or `None` if `stop` says so.
    pub fn forward(&self, trie: &Trie, stop: &dyn Fn() -> bool) -> Result<Option<Tensor>> {
        let config = &self.config;
        let places = Places::new(config, trie);
        let embedded = trie.nodes.iter().flat_map(|node| self.embeddings.row(node.token as usize));
        let mut state = Tensor::from_iter(embedded, &Device::Cpu)?.reshape(((), config.hidden_size))?;
        for layer in &self.layers {
            if stop() {
                return Ok(None);
            }
            state = (layer.attend(config, &places, &normalize(config, &state, &layer.norms[0])?)? + state)?;
            state = (layer.feed_forward(&normalize(config, &state, &layer.norms[1])?)? + state)?;
        }
        normalize(config, &state, &self.norm).map(Some)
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

    fn read(config: &Config, weights: &Weights, index: usize) -> std::result::Result<Self, DeepError> {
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

    fn attend(&self, config: &Config, places: &Places, state: &Tensor) -> Result<Tensor> {
        let (nodes, size) = (state.dim(0)?, config.head_size());
        let heads = |matrix: &Linear| {
            matrix.forward(state)?.reshape((nodes, (), size))?.transpose(0, 1)?.contiguous()
        };
        let rotated = |matrix| map_rows(heads(matrix)?, |row, head| places.rotate(row % nodes, head));
        let (queries, (keys, values)) =
            rayon::join(|| rotated(&self.query), || (rotated(&self.key), heads(&self.value)));
        // The heads that share a key are stacked, so that the keys need no copies.
        let scores = queries?.reshape((config.num_key_value_heads, (), size))?.matmul(&keys?.t()?)?;
        let scale = (size as f32).sqrt().recip();
        let shares = map_rows(scores, |row, scores| places.softmax(row % nodes, scale, scores))?;
        let mixed = shares.matmul(&values?)?;
        self.output.forward(&mixed.reshape(((), nodes, size))?.transpose(0, 1)?.reshape((nodes, ()))?)
    }

    fn feed_forward(&self, state: &Tensor) -> Result<Tensor> {
        let (gates, ups) = rayon::join(|| self.gate.multiply(state), || self.up.forward(state));
        let gates = gates?;
        self.down.forward(&map_rows(ups?, |node, ups| {
            let gates = &gates[node * ups.len()..];
            ups.iter_mut().zip(gates).for_each(|(up, gate)| *up *= gate / (1.0 + (-gate).exp()));
        })?)
    }
}

fn normalize(config: &Config, state: &Tensor, weights: &[f32]) -> Result<Tensor> {
    map_rows(state.copy()?, |_, row| {
        let mean_square = row.iter().map(|number| number * number).sum::<f32>() / row.len() as f32;
        let scale = (mean_square + config.rms_norm_eps).sqrt().recip();
        row.iter_mut().zip(weights).for_each(|(number, weight)| *number *= scale * weight);
    })
}
