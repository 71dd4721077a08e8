//! How unlike each two glyphs are.

use ndarray::Array2;

use super::cuts::Cell;
use crate::page::{Sums, quantile};

/// Faint ink may lie so many pixels outside a glyph's cell.
const FRINGE: f32 = 1.5;
/// Glyphs that differ in height above their lines by more than this share of their size are unlike for that alone.
const LEVEL: f32 = 0.22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// All at one scale and in detail, as stamped glyphs need.
    Fine,
    /// Each at its own scale and blurred, as those need that were drawn, or seen at an angle.
    Loose,
}

impl Look {
    /// The samples across a glyph, and how many times their step each is wide.
    fn grid(self) -> (usize, f32) {
        match self {
            Self::Fine => (20, 1.6),
            Self::Loose => (11, 2.6),
        }
    }

    /// Against a rival's promise.
    pub fn penalty(self) -> f32 {
        if self == Self::Fine { 0.0 } else { 1.0 }
    }
}

pub(super) struct Shapes {
    /// A row of samples for each glyph.
    samples: Array2<f32>,
    /// How far each stands above its line, as a share of the usual size, and the log of its own.
    rises: Vec<f32>,
    sizes: Vec<f32>,
    look: Look,
}

/// A glyph's middle by weight, and how far its ink lies from that along each axis.
fn moments(sums: &Sums<3>, bounds: [[f32; 2]; 2]) -> ([f32; 2], [f32; 2]) {
    let along = |axis: usize| {
        let ([from, to], mut moments) = (bounds[axis], [1e-6f32, 0.0, 0.0]);
        let slices = (to - from).ceil().min(32.0);
        let width = (to - from) / slices;
        for slice in 0..slices as usize {
            let (mut own, place) = (bounds, (slice as f32 + 0.5) * width);
            own[axis] = [from + place - width / 2.0, from + place + width / 2.0];
            let ink: f32 = sums.sum(own[0], own[1]).iter().sum();
            moments = [moments[0] + ink, moments[1] + ink * place, moments[2] + ink * place * place];
        }
        let middle = moments[1] / moments[0];
        (from + middle, (moments[2] / moments[0] - middle * middle).max(0.25).sqrt())
    };
    let (across, down) = (along(0), along(1));
    ([across.0, down.0], [across.1, down.1])
}

impl Shapes {
    pub fn new(cut: &[Cell], sums: &Sums<3>, look: Look) -> Self {
        let bounds = |cell: &Cell| {
            [&cell.columns, &cell.rows].map(|it| [it.start as f32 - FRINGE, it.end as f32 + FRINGE])
        };
        let moments: Vec<_> = cut.iter().map(|cell| moments(sums, bounds(cell))).collect();
        let reach = |axis: usize| {
            let own = |(cell, (middle, _)): (&Cell, &([f32; 2], _))| {
                bounds(cell)[axis].map(|it| (it - middle[axis]).abs())
            };
            quantile(cut.iter().zip(&moments).flat_map(own), 0.97)
        };
        let (reach, (side, blur)) = ([reach(0), reach(1)], look.grid());
        let mut samples = Array2::zeros((cut.len(), side * side * 3));
        for ((cell, (middle, spread)), mut row) in cut.iter().zip(&moments).zip(samples.rows_mut()) {
            let (bounds, radius) = (bounds(cell), spread[0].hypot(spread[1]));
            let spans = [0, 1].map(|axis| {
                let reach =
                    if look == Look::Fine { reach[axis] } else { 1.15 * spread[axis] + 0.75 * radius };
                let step = 2.0 * reach / side as f32;
                let width = (blur * step).max(2.5);
                let span = |at: usize| {
                    [-0.5, 0.5].map(|edge| middle[axis] - reach + (at as f32 + 0.5) * step + edge * width)
                };
                (
                    Vec::from_iter(
                        (0..side).map(|at| span(at).map(|it| it.clamp(bounds[axis][0], bounds[axis][1]))),
                    ),
                    width,
                )
            });
            let area = spans[0].1 * spans[1].1;
            let inks = spans[1]
                .0
                .iter()
                .flat_map(|&rows| spans[0].0.iter().flat_map(move |&columns| sums.sum(columns, rows)));
            row.iter_mut().zip(inks).for_each(|(sample, ink)| *sample = ink / area);
            if look == Look::Loose {
                // A pen is not always pressed alike.
                row /= row.dot(&row).sqrt().max(1e-6);
            }
        }
        let size = 2.0 * reach[0].max(reach[1]);
        let rises = cut.iter().map(|cell| cell.rise() / size).collect();
        Self {
            samples,
            rises,
            sizes: moments.iter().map(|(_, spread)| spread[0].hypot(spread[1]).ln()).collect(),
            look,
        }
    }

    /// From each to each, row by row: 0 for the same, and about 1 for glyphs that share no ink.
    pub fn distances(&self) -> Vec<f32> {
        /// Under a loose look, sizes may differ by this much in their logs.
        const SIZES: f32 = 0.35;
        let (products, count) = (self.samples.dot(&self.samples.t()), self.rises.len());
        let squares = products.diag().to_vec();
        let distance = |a: usize, b: usize| {
            let shape = (1.0 - 2.0 * products[(a, b)] / (squares[a] + squares[b] + 1e-9)).max(0.0).sqrt();
            let size =
                if self.look == Look::Loose { (self.sizes[a] - self.sizes[b]).abs() - SIZES } else { 0.0 };
            shape + ((self.rises[a] - self.rises[b]).abs() - LEVEL).max(0.0) + size.max(0.0)
        };
        (0..count).flat_map(|a| (0..count).map(move |b| distance(a.min(b), a.max(b)))).collect()
    }
}
