//! The reader: a small convolutional network that scores each character at every second column of a line.
//!
//! `train/train.py` makes its weights, from open fonts.

use std::sync::LazyLock;

use ndarray::{Array1, Array2, Array3, Axis, s};

/// What it may read, after the class for what lies between two characters.
pub(super) const CHARACTERS: &str =
    " abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,'\"-/:;!?()=+#*{}_¤";
/// What it calls a glyph that is none of those.
pub(super) const NO_LETTER: char = '¤';
/// The rows of a line, and how far its ink lies from their middle.
pub(super) const HEIGHT: usize = 24;
pub(super) const SPREAD: f32 = 3.9;
/// The columns for each score.
pub(super) const STRIDE: usize = 2;

/// Each layer's channels, the rows and the columns that it looks at, and those that are then pooled.
const SHAPES: [(usize, [usize; 2], [usize; 2]); 6] = [
    (16, [3, 3], [2, STRIDE]),
    (48, [3, 3], [2, 1]),
    (160, [HEIGHT / 4, 3], [1, 1]),
    (160, [1, 5], [1, 1]),
    (160, [1, 5], [1, 1]),
    // The last character has two bytes.
    (CHARACTERS.len(), [1, 1], [1, 1]),
];

struct Layer {
    /// A row for each channel.
    weights: Array2<f32>,
    biases: Array1<f32>,
    window: [usize; 2],
    pooled: [usize; 2],
}

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let (mut bytes, mut inputs) = (&include_bytes!("reader.bin")[..], 1);
    let layer = |(channels, window, pooled): (usize, [usize; 2], [usize; 2])| {
        let length = std::mem::replace(&mut inputs, channels) * window[0] * window[1];
        let rows: Vec<&[u8]> = (0..channels).filter_map(|_| bytes.split_off(..8 + length)).collect();
        let number = |row: usize, at: usize| f32::from_le_bytes(rows[row].as_chunks().0[at]);
        let weights = Array2::from_shape_fn((channels, length), |(row, at)| {
            number(row, 0) * f32::from(rows[row][8 + at] as i8)
        });
        Layer { weights, biases: Array1::from_shape_fn(channels, |row| number(row, 1)), window, pooled }
    };
    SHAPES.map(layer).into()
});

impl Layer {
    /// Both are by row, column and channel.
    fn apply(&self, input: &Array3<f32>) -> Array3<f32> {
        let ((height, width, inputs), [rows, columns]) = (input.dim(), self.window);
        // A window as high as the line takes it whole.
        let margins = [rows % 2 * (rows / 2), columns / 2];
        let mut padded = Array3::zeros((height + 2 * margins[0], width + 2 * margins[1], inputs));
        padded
            .slice_mut(s![margins[0]..margins[0] + height, margins[1]..margins[1] + width, ..])
            .assign(input);
        let (height, stride, padded) =
            (padded.dim().0 + 1 - rows, padded.dim().1 * inputs, padded.as_slice().unwrap_or_default());
        let mut windows = Vec::with_capacity(height * width * self.weights.ncols());
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            (y..y + rows).for_each(|row| {
                windows.extend_from_slice(&padded[row * stride + x * inputs..][..columns * inputs])
            });
        }
        let windows =
            Array2::from_shape_vec((height * width, self.weights.ncols()), windows).unwrap_or_default();
        let sums = windows.dot(&self.weights.t()) + &self.biases;
        let mut pooled =
            Array3::from_elem((height / self.pooled[0], width / self.pooled[1], self.biases.len()), f32::MIN);
        for (at, sums) in sums.rows().into_iter().enumerate() {
            let mut best = pooled.slice_mut(s![at / width / self.pooled[0], at % width / self.pooled[1], ..]);
            best.zip_mut_with(&sums, |best, &sum| *best = best.max(sum));
        }
        pooled
    }
}

/// For every second column of a line, the log odds of each class. The line's width is even.
pub(super) fn scores(line: Array2<f32>) -> Array2<f32> {
    let mut values = line.insert_axis(Axis(2));
    for layer in LAYERS.iter() {
        values.mapv_inplace(|value| value.max(0.0));
        values = layer.apply(&values);
    }
    values.remove_axis(Axis(0))
}
