//! Multiplies by a matrix that stays in bfloat16, and so takes half the memory.
//!
//! Nearly all of the time goes here. Each output is summed in the order of its inputs, so neither the
//! threads nor the other tokens of the batch change it.

use std::array;

use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

/// A bfloat16 is the upper half of an `f32`.
const UPPER_HALF: u32 = 0xffff_0000;
const WIDTH: usize = Panel::WIDTH;
/// Tokens multiplied at once: with one more, their sums no longer fit in the registers.
const TILE: usize = 5;

/// The two bfloat16 numbers in `pair`.
pub fn unpair(pair: u32) -> [f32; 2] {
    [f32::from_bits(pair << 16), f32::from_bits(pair & UPPER_HALF)]
}

/// Each output's weights for two neighbouring inputs, aligned so that no load spans two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pairs([u32; WIDTH]);

/// Some rows of a matrix, turned so that one vector holds many outputs.
pub struct Panel(Vec<Pairs>);

impl Panel {
    /// Four of the widest vectors.
    pub const WIDTH: usize = 64;

    /// Takes up to [`Self::WIDTH`] rows of `inputs` weights, in pairs.
    pub fn new(rows: &[u32], inputs: usize) -> Self {
        let pairs = inputs / 2;
        let column = |pair| Pairs(array::from_fn(|row| rows.get(row * pairs + pair).copied().unwrap_or(0)));
        Self((0..pairs).map(column).collect())
    }
}

pub struct Linear {
    panels: Vec<Panel>,
    outputs: usize,
}

impl Linear {
    pub fn new(panels: Vec<Panel>, outputs: usize) -> Self {
        Self { panels, outputs }
    }

    /// The weights of one output, which in the embedding matrix are a token's vector.
    pub fn row(&self, output: usize) -> impl Iterator<Item = f32> {
        self.panels[output / WIDTH].0.iter().flat_map(move |pairs| unpair(pairs.0[output % WIDTH]))
    }

    /// From a row of inputs for each token to a row of outputs for each.
    pub fn multiply(&self, input: &[f32]) -> Vec<f32> {
        let inputs = 2 * self.panels[0].0.len();
        let (tokens, tiles) = (input.len() / inputs, tile(input, inputs));
        let mut output = vec![0.0; tokens * self.outputs];
        let mut shares: Vec<_> = self.panels.iter().map(|_| Vec::with_capacity(tokens)).collect();
        for row in output.chunks_mut(self.outputs) {
            shares.iter_mut().zip(row.chunks_mut(WIDTH)).for_each(|(share, part)| share.push(part));
        }
        let arch = Arch::new();
        (self.panels.par_iter().zip(shares))
            .for_each(|(panel, output)| arch.dispatch(Product { panel, tiles: &tiles, output }));
        output
    }
}

/// Two neighbouring inputs of each token of a tile.
type Inputs = [[f32; 2]; TILE];

/// Lays the tokens out in the order in which they are read, with zeros to fill the last tile.
fn tile(input: &[f32], inputs: usize) -> Vec<Inputs> {
    let mut tiles = vec![[[0.0; 2]; TILE]; (input.len() / inputs).div_ceil(TILE) * inputs / 2];
    for (token, row) in input.chunks(inputs).enumerate() {
        for (slot, pair) in tiles[token / TILE * inputs / 2..].iter_mut().zip(row.as_chunks().0) {
            slot[token % TILE] = *pair;
        }
    }
    tiles
}

/// One panel times every token.
struct Product<'a> {
    panel: &'a Panel,
    tiles: &'a [Inputs],
    output: Vec<&'a mut [f32]>,
}

impl WithSimd for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        if S::REGISTER_COUNT >= 32 { self.run::<S, 4>(simd) } else { self.run::<S, 2>(simd) }
    }
}

impl Product<'_> {
    // Plain loops: a closure that is not inlined would lose the instruction set that was detected.
    #[inline(always)]
    fn run<S: Simd, const VECTORS: usize>(mut self, simd: S) {
        let panel = &self.panel.0;
        let span = VECTORS * S::F32_LANES;
        let (shift, upper) = (simd.splat_u32s(16), simd.splat_u32s(UPPER_HALF));
        for (tile, rows) in self.tiles.chunks(panel.len()).zip(self.output.chunks_mut(TILE)) {
            for first in (0..rows[0].len()).step_by(span) {
                let mut sums = [[simd.splat_f32s(0.0); VECTORS]; TILE];
                for (pairs, inputs) in panel.iter().zip(tile) {
                    let pairs = S::as_simd_u32s(&pairs.0[first..first + span]).0;
                    for half in 0..2 {
                        let mut weights = [simd.splat_f32s(0.0); VECTORS];
                        for (weight, &pair) in weights.iter_mut().zip(pairs) {
                            *weight = simd.transmute_f32s_u32s(match half {
                                0 => simd.wrapping_dyn_shl_u32s(pair, shift),
                                _ => simd.and_u32s(pair, upper),
                            });
                        }
                        for (sums, input) in sums.iter_mut().zip(inputs) {
                            let input = simd.splat_f32s(input[half]);
                            for (sum, &weight) in sums.iter_mut().zip(&weights) {
                                *sum = simd.mul_add_e_f32s(weight, input, *sum);
                            }
                        }
                    }
                }
                for (row, sums) in rows.iter_mut().zip(sums) {
                    let count = span.min(row.len() - first);
                    row[first..first + count].copy_from_slice(&bytemuck::cast_slice(&sums)[..count]);
                }
            }
        }
    }
}
