//! Llama's forward pass, over a tree of tokens in which each sees only its ancestors.

use candle_core::{D, Device, Result, Tensor};
use rayon::prelude::*;

use crate::DeepError;
use crate::config::Config;
use crate::linear::Linear;
use crate::trie::Trie;
use crate::weights::Weights;

const EMBEDDINGS: &str = "embed_tokens";
const FINAL_NORM: &str = "norm";

pub struct Llama {
    pub config: Config,
    /// Also the head, which turns a state into the next token's logits.
    pub embeddings: Linear,
    layers: Vec<Layer>,
    norm: Tensor,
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
        let places = Places::new(config, trie)?;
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
    norms: [Tensor; 2],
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
        // The heads that share a key are stacked, so that the keys need no copies.
        let stacked = (config.num_key_value_heads, (), size);
        let queries = (places.rotate(&heads(&self.query)?)?.reshape(stacked)? / (size as f64).sqrt())?;
        let scores = queries.matmul(&places.rotate(&heads(&self.key)?)?.t()?)?;
        let scores = scores.reshape(((), nodes, nodes))?.broadcast_add(&places.mask)?;
        let shares = scores.broadcast_sub(&scores.max_keepdim(D::Minus1)?)?.exp()?;
        let shares = shares.reshape((config.num_key_value_heads, (), nodes))?;
        let mixed = shares.matmul(&heads(&self.value)?)?.broadcast_div(&shares.sum_keepdim(D::Minus1)?)?;
        self.output.forward(&mixed.reshape(((), nodes, size))?.transpose(0, 1)?.reshape((nodes, ()))?)
    }

    fn feed_forward(&self, state: &Tensor) -> Result<Tensor> {
        let (gate, up) = rayon::join(|| self.gate.forward(state)?.silu(), || self.up.forward(state));
        self.down.forward(&(gate? * up?)?)
    }
}

fn normalize(config: &Config, state: &Tensor, weight: &Tensor) -> Result<Tensor> {
    let size = (state.sqr()?.mean_keepdim(D::Minus1)? + config.rms_norm_eps)?.sqrt()?;
    state.broadcast_div(&size)?.broadcast_mul(weight)
}

/// Where each node stands in its text, and which nodes it sees.
struct Places {
    cos: Tensor,
    sin: Tensor,
    mask: Tensor,
}

impl Places {
    fn new(config: &Config, trie: &Trie) -> Result<Self> {
        let (nodes, half) = (trie.nodes.len(), config.head_size() / 2);
        let angles = trie.nodes.iter().flat_map(|node| {
            (0..half)
                .map(|pair| (node.depth as f64 / config.rope_theta.powf(pair as f64 / half as f64)) as f32)
        });
        let angles = Tensor::from_iter(angles, &Device::Cpu)?.reshape((nodes, half))?;
        let (cos, sin) = (angles.cos()?, angles.sin()?);
        let mut mask = vec![f32::NEG_INFINITY; nodes * nodes];
        for (node, row) in mask.chunks_mut(nodes).enumerate() {
            trie.path(node).for_each(|seen| row[seen] = 0.0);
        }
        Ok(Self {
            cos: Tensor::cat(&[&cos, &cos], 1)?,
            sin: Tensor::cat(&[&sin.neg()?, &sin], 1)?,
            mask: Tensor::from_vec(mask, (nodes, nodes), &Device::Cpu)?,
        })
    }

    /// Turns `[heads, nodes, size]` by each node's position.
    fn rotate(&self, heads: &Tensor) -> Result<Tensor> {
        let half = heads.dim(2)? / 2;
        let swapped = Tensor::cat(
            &[heads.narrow(2, half, half)?.contiguous()?, heads.narrow(2, 0, half)?.contiguous()?],
            2,
        )?;
        heads.broadcast_mul(&self.cos)? + swapped.broadcast_mul(&self.sin)?
    }
}
