//! The ways to cut level writing into lines, words and glyphs.
//!
//! A glyph may be in several parts, so no one width of gap is right for every alphabet.

use std::ops::Range;

use crate::page::{Blot, Frame, parting, quantile, stretches};

/// The widths of gap that are tried between lines, and between glyphs.
const LINE_GAPS: usize = 2;
const GLYPH_GAPS: usize = 3;
/// Gaps that are meant to be alike differ by up to so many pixels.
const BLUR: f32 = 1.6;
/// The gaps between words are at least this many times as wide as those between glyphs.
const WORD_GAP: f32 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    Letter,
    Word,
    Line,
}

/// The ink of one glyph.
#[derive(Clone, PartialEq)]
pub(super) struct Cell {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    /// The middle of its line.
    pub line: f32,
    /// What comes before it.
    pub gap: Gap,
}

impl Cell {
    pub fn size(&self) -> [f32; 2] {
        [&self.columns, &self.rows].map(|it| it.len() as f32)
    }

    pub fn middle(&self) -> [f32; 2] {
        [&self.columns, &self.rows].map(|it| (it.start + it.end) as f32 / 2.0)
    }

    /// How far it stands above the middle of its line.
    pub fn rise(&self) -> f32 {
        self.line - self.middle()[1]
    }
}

/// Which pixels have ink.
pub(super) struct Sheet {
    width: usize,
    has_ink: Vec<bool>,
}

/// A line, and its stretches of columns that have ink.
type Line = (Range<usize>, Vec<Range<usize>>);

fn gaps(stretches: &[Range<usize>]) -> impl Iterator<Item = f32> + Clone {
    stretches.windows(2).map(|pair| (pair[1].start - pair[0].end) as f32)
}

/// Widths that lie in the largest jumps between some gaps, the largest first.
fn jumps(gaps: impl Iterator<Item = f32>, most: usize) -> Vec<f32> {
    let mut gaps = Vec::from_iter(gaps);
    gaps.sort_unstable_by(f32::total_cmp);
    let mut jumps: Vec<&[f32]> = gaps.windows(2).filter(|pair| pair[1] > pair[0] + 1.0).collect();
    let size = |pair: &[f32]| (pair[1] + BLUR) / (pair[0] + BLUR);
    jumps.sort_by(|a, b| size(b).total_cmp(&size(a)));
    jumps.into_iter().take(most).map(|pair| pair[0].midpoint(pair[1])).collect()
}

impl Sheet {
    pub fn new(frame: &Frame, blots: &[Blot]) -> Self {
        let mut has_ink = vec![false; frame.width * frame.height];
        frame.pixels(blots).into_iter().for_each(|[x, y]| has_ink[y * frame.width + x] = true);
        Self { width: frame.width, has_ink }
    }

    fn rows(&self) -> std::slice::Chunks<'_, bool> {
        self.has_ink.chunks(self.width)
    }

    fn columns(&self, rows: &Range<usize>) -> Vec<Range<usize>> {
        let mut profile = vec![0.0; self.width];
        for row in self.rows().skip(rows.start).take(rows.len()) {
            profile.iter_mut().zip(row).for_each(|(count, &own)| *count += f32::from(own));
        }
        stretches(&profile, 0)
    }

    pub fn cuts(&self) -> Vec<Vec<Cell>> {
        let mut cuts = Vec::new();
        for lines in self.ways_to_line() {
            let lines: Vec<Line> =
                lines.into_iter().map(|rows| (rows.clone(), self.columns(&rows))).collect();
            let all = || lines.iter().flat_map(|line| gaps(&line.1));
            // Most gaps lie within words.
            let widest = quantile(all(), 0.8);
            let mut own = Vec::from_iter(self.at_pitch(&lines));
            // Where each glyph has many parts, most gaps lie within glyphs.
            let wide = jumps(all().filter(|&gap| gap >= widest), 2);
            own.extend(wide.iter().flat_map(|&word| self.in_even_steps(&lines, word)));
            let narrow =
                jumps(all().filter(|&gap| gap <= widest), GLYPH_GAPS).into_iter().chain([0.0]).chain(wide);
            own.extend(narrow.map(|bridged| self.at_gaps(&lines, &|gap| gap > bridged)));
            // Type has one gap between all its glyphs, and wider ones may lie within them.
            let is_like = |usual: f32| move |gap: f32| (gap - usual).abs() <= BLUR;
            let commonest = (2..widest as usize + 2)
                .max_by_key(|&it| all().filter(|&gap| is_like(it as f32)(gap)).count());
            if let Some((usual, word)) =
                commonest.zip(jumps(all().filter(|&gap| gap >= quantile(all(), 0.7)).take(500), 1).pop())
            {
                own.push(self.at_gaps(&lines, &|gap| is_like(usual as f32)(gap) || gap > word));
            }
            for cut in own {
                if !cuts.contains(&cut) {
                    cuts.push(cut);
                }
            }
        }
        cuts
    }

    /// Rows of ink may be lines, or parts of lines. Those that make lines of even height and pitch come first.
    fn ways_to_line(&self) -> Vec<Vec<Range<usize>>> {
        let mut profile: Vec<f32> =
            self.rows().map(|row| row.iter().filter(|&&own| own).count() as f32).collect();
        part_touching_lines(&mut profile);
        let bands = stretches(&profile, 0);
        let widths = jumps(gaps(&bands), 2 * LINE_GAPS).into_iter().chain([0.0]);
        let mut ways: Vec<_> = widths.map(|bridged| stretches(&profile, bridged as usize)).collect();
        let unevenness = |lines: &Vec<Range<usize>>| {
            let spread = |values: Vec<f32>| {
                let usual = quantile(values.iter().copied(), 0.5);
                values.iter().map(|it| (it / usual).ln().abs().min(1.0)).sum::<f32>()
                    / values.len().max(1) as f32
            };
            let pitches = lines
                .windows(2)
                .map(|pair| (pair[1].start + pair[1].end - pair[0].start - pair[0].end) as f32);
            2.0 * spread(pitches.collect())
                + spread(lines.iter().map(|line| line.len() as f32).collect())
                + 0.3 / lines.len() as f32
        };
        ways.sort_by(|a, b| unevenness(a).total_cmp(&unevenness(b)));
        ways.truncate(LINE_GAPS);
        // A single line of glyphs in several rows has no gap between lines to be told from.
        let whole = stretches(&profile, profile.len());
        ways.extend((bands.len() > 1 && 6 * profile.len() < self.width).then_some(whole));
        ways
    }

    fn cell(&self, line: &Range<usize>, columns: Range<usize>, gap: Gap) -> Cell {
        let has_ink = |&row: &usize| self.has_ink[row * self.width..][columns.clone()].contains(&true);
        let rows = line.clone().find(has_ink).unwrap_or(line.start)
            ..line.clone().rfind(has_ink).map_or(line.end, |last| last + 1);
        Cell { columns, rows, line: (line.start + line.end) as f32 / 2.0, gap }
    }

    /// Cuts at the gaps that `parts` picks. The widest of those part words, if they stand out.
    fn at_gaps(&self, lines: &[Line], parts: &dyn Fn(f32) -> bool) -> Vec<Cell> {
        let joined = |line: &Line| -> Vec<Range<usize>> {
            let glyphs = line.1.chunk_by(|a, b| !parts((b.start - a.end) as f32));
            glyphs.map(|parts| parts[0].start..parts[parts.len() - 1].end).collect()
        };
        let glyphs: Vec<Vec<Range<usize>>> = lines.iter().map(joined).collect();
        let all = || glyphs.iter().flat_map(|line| gaps(line));
        // A blank the size of several words must not draw the threshold to itself.
        let widest = quantile(all(), 0.95);
        let word = parting(all().map(|gap| gap.min(widest)));
        let middle = |is_wide: bool| quantile(all().filter(|&gap| (gap > word) == is_wide), 0.5);
        let has_words = middle(true) > WORD_GAP * middle(false) + BLUR
            && 2 * all().filter(|&gap| gap > word).count() < all().count();
        let mut cells = Vec::new();
        for ((rows, _), glyphs) in lines.iter().zip(&glyphs) {
            let gaps = gaps(glyphs).map(|gap| if has_words && gap > word { Gap::Word } else { Gap::Letter });
            cells.extend(
                glyphs
                    .iter()
                    .zip([Gap::Line].into_iter().chain(gaps))
                    .map(|(it, gap)| self.cell(rows, it.clone(), gap)),
            );
        }
        cells
    }

    /// Cuts each word into glyphs of one width, for the shortest steps that fit every word.
    fn in_even_steps(&self, lines: &[Line], word_gap: f32) -> Vec<Vec<Cell>> {
        const STEPS: usize = 2;
        let words = |line: &Line| {
            Vec::from_iter(line.1.chunk_by(|a, b| (b.start - a.end) as f32 <= word_gap).map(<[_]>::to_vec))
        };
        let words: Vec<Vec<Vec<Range<usize>>>> = lines.iter().map(words).collect();
        // A glyph's ink may start a little before its place.
        let number = |word: &[Range<usize>], at: usize, step: f32| {
            ((at - word[0].start) as f32 / step + 0.12) as usize
        };
        let fits = |step: f32| {
            words.iter().flatten().all(|word| {
                let last = word[word.len() - 1].end - 1;
                let filled = (last - word[0].start) as f32 / step - number(word, last, step) as f32;
                filled > 0.3
                    && word.iter().all(|it| number(word, it.start, step) == number(word, it.end - 1, step))
            })
        };
        let steps = std::iter::successors(Some(8.0f32), |step| Some(step * 1.004))
            .take_while(|step| step * 8.0 < self.width as f32);
        let mut steps: Vec<f32> = steps.filter(|&step| fits(step)).collect();
        steps.dedup_by(|later, first| *later < 1.3 * *first);
        let cut = |&step: &f32| {
            let mut cells = Vec::new();
            for ((rows, _), words) in lines.iter().zip(&words) {
                let mut gap = Gap::Line;
                for word in words {
                    for parts in
                        word.chunk_by(|a, b| number(word, a.start, step) == number(word, b.start, step))
                    {
                        let columns = parts[0].start..parts[parts.len() - 1].end;
                        cells.push(self.cell(rows, columns, std::mem::replace(&mut gap, Gap::Letter)));
                    }
                    gap = Gap::Word;
                }
            }
            cells
        };
        steps.iter().take(STEPS).map(cut).collect()
    }

    /// Cuts at even steps, if the glyphs stand in columns.
    fn at_pitch(&self, lines: &[Line]) -> Option<Vec<Cell>> {
        let (pitch, first) = pitch(lines, self.width)?;
        let number = |stretch: &Range<usize>| ((stretch.start as f32 - first) / pitch).floor();
        let mut cells = Vec::new();
        for (rows, stretches) in lines {
            let mut last = None;
            for parts in stretches.chunk_by(|a, b| number(a) == number(b)) {
                let gap = match last.replace(number(&parts[0])) {
                    None => Gap::Line,
                    Some(last) if number(&parts[0]) > last + 1.0 => Gap::Word,
                    Some(_) => Gap::Letter,
                };
                cells.push(self.cell(rows, parts[0].start..parts[parts.len() - 1].end, gap));
            }
        }
        Some(cells)
    }
}

/// Clears the rows where only a tail or two reach from one line into the next.
fn part_touching_lines(profile: &mut [f32]) {
    /// Such a row has under this share of the ink of the lines on both sides.
    const THIN: f32 = 0.04;
    let usual = quantile(profile.iter().copied().filter(|&count| count > 0.0), 0.6);
    for band in stretches(profile, 0) {
        let thick: Vec<f32> = profile[band.clone()].iter().map(|&count| count - THIN * usual).collect();
        for pair in stretches(&thick, 0).windows(2) {
            let between = band.start + pair[0].end..band.start + pair[1].start;
            if let Some(thinnest) = between.min_by(|&a, &b| profile[a].total_cmp(&profile[b])) {
                profile[thinnest] = 0.0;
            }
        }
    }
}

/// The shortest step at which cuts keep nearly as clear of all ink as any do, and the first cut.
fn pitch(lines: &[Line], width: usize) -> Option<(f32, f32)> {
    const NARROWEST: f32 = 8.0;
    const FEWEST_COLUMNS: f32 = 8.0;
    const NEARLY: f32 = 0.6;
    /// A wider clearance is no better, since only a long step can keep to the few such gaps.
    const AMPLE: f32 = 0.12;
    let mut clearance = vec![f32::MAX; width];
    lines.iter().flat_map(|line| line.1.iter().cloned().flatten()).for_each(|column| clearance[column] = 0.0);
    (1..width).for_each(|at| clearance[at] = clearance[at].min(clearance[at - 1] + 1.0));
    (1..width).rev().for_each(|at| clearance[at - 1] = clearance[at - 1].min(clearance[at] + 1.0));
    // Over the whole width, one step's cuts are within a pixel of the last one's.
    let steps = std::iter::successors(Some(NARROWEST), |step| Some(step * (1.0 + 1.0 / width as f32)));
    let weigh = |step: f32| {
        let least = |first: usize| {
            let cuts = (0..).map_while(|number| clearance.get(first + (number as f32 * step) as usize));
            cuts.copied().try_fold(f32::MAX, |least, own| (own > 0.0).then(|| least.min(own))).unwrap_or(0.0)
        };
        let best =
            (0..step as usize + 1).map(|first| (least(first), first)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(least, first)| (least, step, first as f32 - step))
    };
    let found: Vec<_> =
        steps.take_while(|step| step * FEWEST_COLUMNS < width as f32).filter_map(weigh).collect();
    let best = found.iter().map(|it| it.0).fold(0.0, f32::max);
    let shortest = found.iter().find(|it| it.0 > 0.0 && it.0 >= (NEARLY * best).min(AMPLE * it.1))?.1;
    let near = found.iter().filter(|it| (shortest..1.05 * shortest).contains(&it.1));
    near.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| (it.1, it.2))
}
