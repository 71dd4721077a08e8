//! Finds the lines of the largest block of print.

use std::ops::Range;

use ndarray::Array2;

use super::network::{HEIGHT, SPREAD, STRIDE};
use crate::page::{Blot, Frame, Ink, Plane, Sums, blots, quantile, stretches, weighted_quantile};

/// A blot is a letter only up to so many times the height of the taller ones, and the second number times as wide.
const LARGEST: (f32, f32) = (2.2, 25.0);
/// A blank of so many such heights parts two blocks that stand side by side.
const BETWEEN_COLUMNS: f32 = 2.5;
/// The columns of blank paper that the reader gets at either end of a line, and the most that it gets in all.
const MARGIN: f32 = 6.0;
const WIDEST: f32 = 6000.0;

pub(super) struct Line {
    pub middle: f32,
    columns: Range<usize>,
    /// How far its ink lies from its middle.
    spread: f32,
    pub ink: usize,
}

pub(super) struct Block {
    pub frame: Frame,
    pub lines: Vec<Line>,
    pub pitch: f32,
    /// The pixels for each of the reader's.
    pub scale: f32,
    sums: Sums<1>,
}

/// The blots that may be letters, and the height of the taller ones.
fn letter_like(strength: &Plane<1>) -> (Vec<Blot>, f32) {
    let mut blots = blots(strength, strength.thresholds().0);
    blots.retain(|blot| blot.pixels.len() > 1);
    let height = weighted_quantile(
        blots.iter().map(|blot| (blot.size[1], (blot.pixels.len() as f32).sqrt().min(12.0))),
        0.8,
    );
    let wide = quantile(blots.iter().map(|blot| blot.size[0]), 0.8);
    blots.retain(|blot| {
        blot.size[1] <= LARGEST.0 * height.max(4.0) && blot.size[0] <= LARGEST.1 * height.max(wide / 3.0)
    });
    (blots, height)
}

/// How many of some pixels lie in each column or row.
fn profile<'p>(pixels: impl Iterator<Item = &'p [usize; 2]>, axis: usize, length: usize) -> Vec<f32> {
    let mut profile = vec![0.0; length];
    pixels.for_each(|pixel| profile[pixel[axis]] += 1.0);
    profile
}

impl Block {
    pub fn find(colours: &Plane<3>, ink: &Ink) -> Option<Self> {
        let (_, rough) = letter_like(&ink.strength());
        let strength = ink.finer(colours, (2.0 * rough).max(16.0) as usize).strength();
        let (blots, height) = letter_like(&strength);
        let frame = Frame::of(&blots)?;
        let mut pixels = frame.pixels(&blots);
        let mut columns = profile(pixels.iter(), 0, frame.width);
        // Stray marks beside a block must not join it to the next.
        let stray = 0.08 * quantile(columns.iter().copied(), 0.9);
        let all = stretches(&columns, height.max(8.0) as usize);
        columns.iter_mut().for_each(|count| *count -= stray);
        let amount = |block: &Range<usize>| columns[block.clone()].iter().sum::<f32>();
        let core = stretches(&columns, (BETWEEN_COLUMNS * height.max(8.0)) as usize)
            .into_iter()
            .max_by(|a, b| amount(a).total_cmp(&amount(b)))?;
        // The longest lines reach past the rest.
        let reach = (8.0 * height) as usize;
        let left = all.iter().find(|it| it.end > core.start)?.start.max(core.start.saturating_sub(reach / 4));
        let right = all.iter().rfind(|it| it.start < core.end)?.end.min(core.end + reach);
        pixels.retain(|pixel| (left..right).contains(&pixel[0]));
        let rows = profile(pixels.iter(), 1, frame.height);
        let pitch = pitch(&rows, height);
        let lines = lines(&pixels, &rows, pitch);
        let spread = weighted_quantile(lines.iter().map(|line| (line.spread, line.ink as f32)), 0.5);
        // Dots and dashes lie all on one level, and are read at the size of the type that they belong to.
        let filled = quantile(blots.iter().map(|it| it.pixels.len() as f32 / it.size[0] / it.size[1]), 0.3);
        let spread =
            if filled > 0.7 { spread.max(height * 0.9).min(spread.max(pitch / 8.0)) } else { spread };
        Some(Self {
            frame,
            lines,
            pitch,
            scale: spread.max(1.0) / SPREAD,
            sums: Sums::of(&frame.view(&strength)),
        })
    }

    /// Where a column of the reader's scores lies along a line.
    pub fn along(&self, line: &Line, column: f32) -> f32 {
        line.columns.start as f32 + (column * STRIDE as f32 - MARGIN) * self.scale
    }

    /// A line as the reader takes it: at its size, with the paper at 0 and the ink at about 1.
    pub fn strip(&self, line: &Line) -> Array2<f32> {
        let width = ((line.columns.len() as f32 / self.scale + 2.0 * MARGIN).min(WIDEST) as usize)
            .next_multiple_of(STRIDE);
        let (left, top, reach) = (
            self.along(line, 0.0),
            line.middle - HEIGHT as f32 / 2.0 * self.scale,
            self.scale.max(1.0) / 2.0,
        );
        let span =
            |first: f32, at: usize| [-reach, reach].map(|edge| first + (at as f32 + 0.5) * self.scale + edge);
        let strip =
            Array2::from_shape_fn((HEIGHT, width), |(y, x)| self.sums.sum(span(left, x), span(top, y))[0]);
        let [paper, ink] = [0.3, 0.98].map(|share| quantile(strip.iter().copied(), share));
        let ink = ink.max(strip.fold(1e-3, |most: f32, &own| most.max(own)) / 1.6);
        strip.mapv(|value| ((value - paper) / (ink - paper).max(1e-3)).clamp(0.0, 1.2))
    }
}

/// The rows from one line to the next: the first lag at which the profile is nearly as like itself as at any.
fn pitch(rows: &[f32], height: f32) -> f32 {
    let likeness =
        |lag: usize| rows.iter().zip(&rows[lag.min(rows.len())..]).map(|(a, b)| a * b).sum::<f32>();
    let all: Vec<f32> = (0..(rows.len()).min((10.0 * height.max(6.0)) as usize)).map(likeness).collect();
    // How far each lag stands above the trough before it.
    let rise = |lag: usize| all[lag] - all[lag / 3..lag].iter().copied().fold(f32::MAX, f32::min);
    let peaks = || {
        (4..all.len().saturating_sub(1))
            .filter(|&lag| all[lag] >= all[lag - 1] && all[lag] > all[lag + 1] && lag as f32 > 0.75 * height)
    };
    let best = peaks().map(rise).fold(0.0, f32::max);
    peaks()
        .find(|&lag| rise(lag) > 0.6 * best && best > 0.02 * all[0])
        .map_or(3.0 * height.max(4.0), |lag| lag as f32)
}

fn lines(pixels: &[[usize; 2]], rows: &[f32], pitch: f32) -> Vec<Line> {
    let reach = (0.45 * pitch) as usize + 1;
    let near = |row: usize| row.saturating_sub(reach)..rows.len().min(row + reach + 1);
    let smooth =
        |row: usize| near(row).map(|other| rows[other] * (reach + 1 - row.abs_diff(other)) as f32).sum();
    let smooth: Vec<f32> = (0..rows.len()).map(smooth).collect();
    let is_peak = |&row: &usize| {
        smooth[row] > 0.0
            && near(row).all(|it| smooth[it] < smooth[row] || smooth[it] == smooth[row] && it >= row)
    };
    let peaks: Vec<usize> = (0..rows.len()).filter(is_peak).collect();
    let owner = |row: usize| {
        (0..peaks.len())
            .min_by_key(|&it| peaks[it].abs_diff(row))
            .filter(|&it| peaks[it].abs_diff(row) as f32 <= 0.6 * pitch)
    };
    let (owners, mut own) = (Vec::from_iter((0..rows.len()).map(owner)), vec![Vec::new(); peaks.len()]);
    pixels
        .iter()
        .filter_map(|pixel| Some((owners[pixel[1]]?, *pixel)))
        .for_each(|(line, pixel)| own[line].push(pixel));
    let line = |pixels: Vec<[usize; 2]>| {
        let mean = |value: &dyn Fn(f32) -> f32| {
            pixels.iter().map(|it| value(it[1] as f32 + 0.5)).sum::<f32>() / pixels.len() as f32
        };
        let (middle, along) = (mean(&|row| row), pixels.iter().map(|pixel| pixel[0]));
        let columns = along.clone().min()?..along.max()? + 1;
        Some(Line { middle, columns, spread: mean(&|row| (row - middle).powi(2)).sqrt(), ink: pixels.len() })
    };
    own.into_iter().filter_map(line).collect()
}
