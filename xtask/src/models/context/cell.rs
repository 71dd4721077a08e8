//! The recurrent layer and its gradients: an LSTM with coupled gates and a projection.

use cryptkicker_model::tables::{gate, squash};
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis, s};
use rand::Rng;

/// How many texts are read side by side. Row `step * LANES + lane` of a batch is one token.
pub const LANES: usize = 64;

/// The layer's weights, or something that each weight has. A matrix has a row for each of its outputs.
#[derive(Clone)]
pub struct Cell {
    pub input: Array2<f32>,
    pub recurrent: Array2<f32>,
    /// One row.
    pub bias: Array2<f32>,
    pub projection: Array2<f32>,
}

/// What the layer computed for a batch. It also carries each lane's state into the next batch.
pub struct Trace {
    /// For each unit: how much it keeps, how much it shows, and what it takes in.
    gates: Array2<f32>,
    shown: Array2<f32>,
    /// The state before each token, and after the last.
    memory: Array2<f32>,
    outputs: Array2<f32>,
    /// The outputs as the next step saw them: zero where a passage starts.
    fed_back: Array2<f32>,
}

impl Trace {
    pub fn new(cell: &Cell, tokens: usize) -> Self {
        let (width, units) = cell.projection.dim();
        Self {
            gates: Array2::zeros((tokens, 3 * units)),
            shown: Array2::zeros((tokens, units)),
            memory: Array2::zeros((tokens + LANES, units)),
            outputs: Array2::zeros((tokens, width)),
            fed_back: Array2::zeros((tokens, width)),
        }
    }
}

impl Cell {
    pub fn random(width: usize, units: usize, rng: &mut impl Rng) -> Self {
        let mut matrix = |rows, columns: usize, gain: f32| {
            let reach = gain * (3.0 / columns as f32).sqrt();
            Array2::from_shape_simple_fn((rows, columns), || reach * (2.0 * rng.random::<f32>() - 1.0))
        };
        Self {
            input: matrix(3 * units, width, 2.0),
            recurrent: matrix(3 * units, width, 0.5),
            bias: matrix(1, 3 * units, 0.0),
            projection: matrix(width, units, 1.0),
        }
    }

    pub fn parts(&mut self) -> [&mut Array2<f32>; 4] {
        [&mut self.input, &mut self.recurrent, &mut self.bias, &mut self.projection]
    }

    /// Reads a batch, and gives the output after each token. The state is cleared where `starts` says.
    pub fn forward<'t>(
        &self,
        inputs: &Array2<f32>,
        starts: &[bool],
        trace: &'t mut Trace,
    ) -> ArrayView2<'t, f32> {
        let (tokens, units) = trace.shown.dim();
        let Trace { gates, shown, memory, outputs, fed_back } = trace;
        flat_mut(memory).copy_within(tokens * units.., 0);
        gates.assign(&self.bias);
        general_mat_mul(1.0, inputs, &self.input.t(), 1.0, gates);
        let (recurrent, projection) = (transposed(&self.recurrent), transposed(&self.projection));
        for first in (0..tokens).step_by(LANES) {
            let (step, before) = (s![first..first + LANES, ..], (first + tokens - LANES) % tokens);
            fed_back.slice_mut(step).assign(&outputs.slice(s![before..before + LANES, ..]));
            for row in (first..first + LANES).filter(|&row| starts[row]) {
                fed_back.row_mut(row).fill(0.0);
                memory.row_mut(row).fill(0.0);
            }
            general_mat_mul(1.0, &fed_back.slice(step), &recurrent, 1.0, &mut gates.slice_mut(step));
            for row in first..first + LANES {
                let [keep, show, take] = thirds(row_mut(gates, row));
                let (old, new) = flat_mut(memory)[row * units..].split_at_mut(LANES * units);
                let (old, new, shown) = (&old[..units], &mut new[..units], &mut row_mut(shown, row)[..units]);
                let (keep, show, take) = (&mut keep[..units], &mut show[..units], &mut take[..units]);
                for unit in 0..units {
                    (keep[unit], show[unit], take[unit]) =
                        (gate(keep[unit]), gate(show[unit]), squash(take[unit]));
                    new[unit] = take[unit] + keep[unit] * (old[unit] - take[unit]);
                    shown[unit] = show[unit] * new[unit];
                }
            }
            general_mat_mul(1.0, &shown.slice(step), &projection, 0.0, &mut outputs.slice_mut(step));
        }
        outputs.view()
    }

    /// From the loss's gradient at the outputs, those of the weights and of the inputs.
    pub fn backward(
        &self,
        inputs: &Array2<f32>,
        starts: &[bool],
        trace: &mut Trace,
        mut at_outputs: Array2<f32>,
    ) -> (Self, Array2<f32>) {
        let (tokens, units) = trace.shown.dim();
        let Trace { gates, shown, memory, fed_back, .. } = trace;
        let mut at_memory = Array2::zeros((LANES, units));
        let mut at_fed_back = Array2::zeros((LANES, at_outputs.ncols()));
        for first in (0..tokens).step_by(LANES).rev() {
            let step = s![first..first + LANES, ..];
            at_outputs.slice_mut(step).scaled_add(1.0, &at_fed_back);
            let at_shown = at_outputs.slice(step).dot(&self.projection);
            for (lane, row) in (first..first + LANES).enumerate() {
                // Each gate is replaced by the gradient at its input.
                let [keep, show, take] = thirds(row_mut(gates, row));
                let (keep, show, take) = (&mut keep[..units], &mut show[..units], &mut take[..units]);
                let old = &row_of(memory, row)[..units];
                let (at_shown, at_memory) =
                    (&row_of(&at_shown, lane)[..units], &mut row_mut(&mut at_memory, lane)[..units]);
                for unit in 0..units {
                    let (kept, showing, taken) = (keep[unit], show[unit], take[unit]);
                    let at_new = at_memory[unit] + at_shown[unit] * showing;
                    // The memory after a passage's last token has been cleared, so it is worked out again.
                    let new = taken + kept * (old[unit] - taken);
                    keep[unit] = at_new * (old[unit] - taken) * kept * (1.0 - kept);
                    show[unit] = at_shown[unit] * new * showing * (1.0 - showing);
                    take[unit] = at_new * (1.0 - kept) * (1.0 - taken * taken);
                    at_memory[unit] = at_new * kept;
                }
            }
            general_mat_mul(1.0, &gates.slice(step), &self.recurrent, 0.0, &mut at_fed_back);
            for lane in (0..LANES).filter(|lane| starts[first + lane]) {
                at_fed_back.row_mut(lane).fill(0.0);
                at_memory.row_mut(lane).fill(0.0);
            }
        }
        let at_weights = Self {
            input: gates.t().dot(inputs),
            recurrent: gates.t().dot(fed_back),
            bias: gates.sum_axis(Axis(0)).insert_axis(Axis(0)),
            projection: at_outputs.t().dot(shown),
        };
        (at_weights, gates.dot(&self.input))
    }
}

/// A copy laid out so that multiplying by it many times is quick.
fn transposed(matrix: &Array2<f32>) -> Array2<f32> {
    matrix.t().as_standard_layout().into_owned()
}

fn flat_mut(matrix: &mut Array2<f32>) -> &mut [f32] {
    matrix.as_slice_mut().expect("matrices are stored by rows")
}

fn row_of(matrix: &Array2<f32>, row: usize) -> &[f32] {
    matrix.row(row).to_slice().expect("matrices are stored by rows")
}

fn row_mut(matrix: &mut Array2<f32>, row: usize) -> &mut [f32] {
    matrix.row_mut(row).into_slice().expect("matrices are stored by rows")
}

fn thirds(row: &mut [f32]) -> [&mut [f32]; 3] {
    let (first, rest) = row.split_at_mut(row.len() / 3);
    let (second, third) = rest.split_at_mut(first.len());
    [first, second, third]
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn the_gradients_agree_with_small_changes() {
        let (tokens, mut rng) = (3 * LANES, Xoshiro256PlusPlus::seed_from_u64(1));
        let cell = Cell::random(2, 3, &mut rng);
        let inputs = Array2::from_shape_simple_fn((tokens, 2), || rng.random::<f32>() * 0.3);
        let starts: Vec<bool> = (0..tokens).map(|row| row % 5 == 0).collect();
        let loss = |cell: &Cell| cell.forward(&inputs, &starts, &mut Trace::new(cell, tokens)).sum();

        let mut trace = Trace::new(&cell, tokens);
        cell.forward(&inputs, &starts, &mut trace);
        let (mut gradients, _) = cell.backward(&inputs, &starts, &mut trace, Array2::ones((tokens, 2)));
        for (part, gradients) in gradients.parts().into_iter().enumerate() {
            for (place, &gradient) in gradients.indexed_iter() {
                let [below, above] = [-0.01, 0.01].map(|change| {
                    let mut changed = cell.clone();
                    changed.parts()[part][place] += change;
                    loss(&changed)
                });
                let slope = (above - below) / 0.02;
                // The gradients are those of tanh, which `squash` only comes close to.
                assert!(
                    (slope - gradient).abs() < 0.05 * slope.abs() + 0.01,
                    "{part} {place:?}: {slope} {gradient}"
                );
            }
        }
    }
}
