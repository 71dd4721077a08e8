//! The model's shape, from `config.json`.

use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::{CONFIG_FILE, DeepError};

/// Far above any real model's, and low enough that a product of two sizes cannot overflow.
const MAX_SIZE: usize = 1 << 20;

#[derive(Deserialize)]
pub struct Config {
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub num_key_value_heads: usize,
    pub vocab_size: usize,
    pub rms_norm_eps: f32,
    pub rope_theta: f64,
    pub eos_token_id: u32,
}

impl Config {
    pub fn read(folder: &Path) -> Result<Self, DeepError> {
        let path = folder.join(CONFIG_FILE);
        let bytes = fs::read(&path).map_err(|cause| DeepError::unreadable(&path, cause))?;
        let mut json: Value =
            serde_json::from_slice(&bytes).map_err(|cause| DeepError::damaged(&path, cause))?;
        // Since version 5, transformers nests the settings of the positions.
        let rope = json["rope_parameters"].clone();
        let is_plain_rope = rope["rope_type"].is_null() || rope["rope_type"] == "default";
        if let Some(theta) = rope.get("rope_theta") {
            json["rope_theta"] = theta.clone();
        }
        let demands = [
            (json["model_type"] == "llama", "it is not a Llama"),
            (json["hidden_act"] == "silu", "its activation is not SiLU"),
            (json["tie_word_embeddings"] == true, "its embeddings are not tied"),
            (json["rope_scaling"].is_null() && is_plain_rope, "it scales its positions"),
            (json["attention_bias"] != true && json["mlp_bias"] != true, "it has biases"),
        ];
        if let Some((_, cause)) = demands.iter().find(|(met, _)| !met) {
            return Err(DeepError::unsupported(&path, cause));
        }
        let config = Self::deserialize(json).map_err(|cause| DeepError::unsupported(&path, cause))?;
        if !config.is_consistent() {
            return Err(DeepError::damaged(&path, "its sizes do not fit together"));
        }
        Ok(config)
    }

    pub fn head_size(&self) -> usize {
        self.hidden_size / self.num_attention_heads
    }

    fn is_consistent(&self) -> bool {
        let sizes = [
            self.hidden_size,
            self.intermediate_size,
            self.num_hidden_layers,
            self.num_attention_heads,
            self.num_key_value_heads,
            self.vocab_size,
        ];
        sizes.iter().all(|size| (1..=MAX_SIZE).contains(size))
            && self.hidden_size.is_multiple_of(2 * self.num_attention_heads)
            && self.intermediate_size.is_multiple_of(2)
            && self.num_attention_heads.is_multiple_of(self.num_key_value_heads)
            && (self.eos_token_id as usize) < self.vocab_size
    }
}
