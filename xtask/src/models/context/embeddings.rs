//! First word vectors, from GPT-2's. They know which words are alike, which so little prose cannot teach.

use std::collections::HashMap;

use anyhow::{Context, Result};
use ndarray::{Array1, Array2, Axis};
use safetensors::SafeTensors;

use crate::models::read;
use crate::models::sources::{Cache, GPT2_TOKENS, GPT2_WEIGHTS};

/// How GPT-2 writes the space before a word.
const SPACE: char = 'Ġ';
const ROUNDS: usize = 30;

/// A row for each word: its `width` principal components, each of variance 1.
pub fn borrowed(cache: &Cache, words: &[String], width: usize) -> Result<Array2<f32>> {
    let tokens: HashMap<String, usize> = serde_json::from_slice(&read(&cache.file(&GPT2_TOKENS)?)?)?;
    let file = read(&cache.file(&GPT2_WEIGHTS)?)?;
    let tensor = SafeTensors::deserialize(&file)?.tensor("wte.weight")?;
    let numbers = tensor.data().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
    let mut theirs = Array2::from_shape_vec((tensor.shape()[0], tensor.shape()[1]), numbers)?;
    theirs -= &theirs.mean_axis(Axis(0)).context("GPT-2 has no tokens")?;

    let mut vectors = Array2::zeros((words.len(), theirs.ncols()));
    for (word, mut vector) in words.iter().zip(vectors.rows_mut()) {
        pieces(word, &tokens).into_iter().for_each(|piece| vector += &theirs.row(piece));
        vector /= vector.dot(&vector).sqrt();
    }
    vectors -= &vectors.mean_axis(Axis(0)).context("there are no words")?;
    let components = vectors.dot(&principal_axes(&vectors, width).t());
    Ok(&components / &components.std_axis(Axis(0), 0.0))
}

/// The one token for a word or name, or else the longest tokens that spell it.
fn pieces(word: &str, tokens: &HashMap<String, usize>) -> Vec<usize> {
    let common = format!("{SPACE}{word}");
    let name = format!("{SPACE}{}{}", word[..1].to_uppercase(), &word[1..]);
    if let Some(&whole) = tokens.get(&common).or_else(|| tokens.get(&name)) {
        return vec![whole];
    }
    let (mut pieces, mut rest) = (Vec::new(), common.as_str());
    while let Some((end, &piece)) =
        (1..=rest.len()).rev().find_map(|end| Some((end, tokens.get(rest.get(..end)?)?)))
    {
        pieces.push(piece);
        rest = &rest[end..];
    }
    pieces
}

/// The directions in which `vectors` vary most, as rows, found by orthogonal iteration.
fn principal_axes(vectors: &Array2<f32>, count: usize) -> Array2<f32> {
    let covariance = vectors.t().dot(vectors);
    let mut axes = Array2::from_shape_fn((count, vectors.ncols()), |(row, column)| f32::from(row == column));
    for _ in 0..ROUNDS {
        axes = axes.dot(&covariance);
        for row in 0..count {
            let mut axis: Array1<f32> = axes.row(row).to_owned();
            for earlier in axes.rows().into_iter().take(row) {
                axis.scaled_add(-axis.dot(&earlier), &earlier);
            }
            axes.row_mut(row).assign(&(&axis / axis.dot(&axis).sqrt()));
        }
    }
    axes
}
