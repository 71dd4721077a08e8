//! Finds the lines of the largest block of print.

use std::ops::Range;

use ndarray::Array2;

use super::letters::Letters;
use super::network::{HEIGHT, SPREAD, STRIDE};
use crate::page::{Frame, Ink, Plane, Sums, quantile, stretches, weighted_quantile};

/// A blank of so many such heights parts two blocks that stand side by side.
const BETWEEN_COLUMNS: f32 = 2.5;
/// The columns of blank paper that the reader gets at either end of a line, and the most that it gets in all.
const MARGIN: f32 = 6.0;
const WIDEST: f32 = 6000.0;
/// A line whose ink is spread so many times as far as the usual one's is in larger type.
const HEADING: f32 = 1.45;

pub(super) struct Line {
    pub middle: f32,
    columns: Range<usize>,
    /// How far its ink lies from its middle.
    spread: f32,
    pub ink: usize,
}

impl Line {
    /// Reaches out to any punctuation or lone letter at its ends.
    fn take_in(&mut self, marks: &[[usize; 2]], height: f32) {
        let own = marks.iter().filter(|[_, y]| (*y as f32 - self.middle).abs() < 0.6 * height);
        let (mut columns, reach) = (Vec::from_iter(own.map(|mark| mark[0])), (1.5 * height) as usize);
        columns.sort_unstable();
        let Range { start, end } = &mut self.columns;
        columns.iter().for_each(|&x| *end = if x < *end + reach { (x + 1).max(*end) } else { *end });
        columns.iter().rev().for_each(|&x| *start = if x + reach > *start { x.min(*start) } else { *start });
    }
}

pub(super) struct Block {
    pub frame: Frame,
    pub lines: Vec<Line>,
    pub pitch: f32,
    /// The pixels for each of the reader's.
    pub scale: f32,
    sums: Sums<1>,
}

/// How many of some pixels lie in each column or row.
fn profile<'p>(pixels: impl Iterator<Item = &'p [usize; 2]>, axis: usize, length: usize) -> Vec<f32> {
    let mut profile = vec![0.0; length];
    pixels.for_each(|pixel| profile[pixel[axis]] += 1.0);
    profile
}

impl Block {
    pub fn find(colours: &Plane<3>, ink: &Ink) -> Option<Self> {
        let rough = Letters::of(&ink.strength()).height;
        let strength = ink.finer(colours, (2.0 * rough).max(16.0) as usize).strength();
        let Letters { sure: blots, others, height } = Letters::of(&strength);
        let frame = Frame::of(&blots)?.widened(2.0 * height);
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
        let mut lines = lines(&pixels, &rows, pitch);
        let marks = frame.pixels(&others);
        lines.iter_mut().for_each(|line| line.take_in(&marks, height.max(6.0)));
        let spread = weighted_quantile(lines.iter().map(|line| (line.spread, line.ink as f32)), 0.5);
        lines.retain(|line| line.spread < HEADING * spread + 1.0);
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
    let mut peaks: Vec<usize> = (0..rows.len()).filter(is_peak).collect();
    // A short line beside a long one makes no peak.
    for beside in
        peaks.clone().into_iter().flat_map(|it| [it.wrapping_sub(pitch as usize), it + pitch as usize])
    {
        if rows.get(beside).is_some_and(|&ink| ink > 0.0)
            && peaks.iter().all(|it| it.abs_diff(beside) as f32 > 0.8 * pitch)
        {
            peaks.push(beside);
        }
    }
    peaks.sort_unstable();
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
