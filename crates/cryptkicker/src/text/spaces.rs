//! Tells word breaks from spaces that only lay the text out.

use super::Gap;
use super::gap::line_breaks;

/// Longer groups than this are all counted as one length.
const LONGEST_GROUP: usize = 15;
/// No language's words are this long on average.
const IMPOSSIBLE_MEAN_WORD: usize = 12;
/// Words longer than this are too rare to make up half of a text.
const LONGEST_USUAL_WORD: usize = 22;

/// Watches the symbols go by, and measures the groups that white space divides them into.
#[derive(Default)]
pub(super) struct Groups {
    /// How many groups have each length. Digits count, since they take a place in a group.
    by_length: [usize; LONGEST_GROUP + 2],
    current: usize,
    count: usize,
    punctuated: bool,
    /// The position at which each line starts, for as long as a blank line has followed every one.
    double_spaced: Vec<usize>,
    single_spaced: bool,
}

impl Groups {
    pub fn see(&mut self, position: usize, between: &str) {
        if position > 0 && !between.is_empty() {
            for character in between.chars() {
                if character.is_whitespace() {
                    self.end_group();
                } else if character.is_alphanumeric() {
                    self.current += 1;
                } else {
                    self.punctuated = true;
                }
            }
            if !self.single_spaced && between.contains(['\n', '\r']) {
                self.single_spaced = line_breaks(between) == 1 || !between.trim().is_empty();
                self.double_spaced.push(position);
            }
        }
        self.current += 1;
    }

    fn end_group(&mut self) {
        if self.current > 0 {
            self.by_length[self.current.min(LONGEST_GROUP + 1)] += 1;
            self.count += 1;
            self.current = 0;
        }
    }

    /// Says whether the gaps are word breaks, and weakens those that only look like punctuation.
    pub fn settle(self, gaps: &mut [Gap]) -> bool {
        let [_, inner @ .., _] = gaps else { return false };
        if self.are_regular() || !are_word_sized(inner) {
            for &start in self.double_spaced_lines() {
                inner[start - 1] = Gap::Word;
            }
            return false;
        }
        // In `one.two.three.four` the mark stands in for a space.
        if self.count == 0 && !inner.contains(&Gap::Word) {
            inner.iter_mut().for_each(|gap| *gap = Gap::Word.min(*gap));
        }
        true
    }

    /// Whether more groups have the same length than words plausibly would.
    fn are_regular(&self) -> bool {
        (1..=LONGEST_GROUP).any(|length| {
            let full = self.by_length[length] + usize::from(self.current == length);
            let odd = self.count - self.by_length[length] + usize::from(self.current > length);
            let enough = match length {
                _ if self.punctuated => 7,
                IMPOSSIBLE_MEAN_WORD.. => 2,
                1 | 2 => 4,
                3 | 4 => 6,
                _ => 3,
            };
            // Long texts have a few odd groups: slips, and the ends of paragraphs.
            full >= enough && (odd == 0 || full >= 8 && odd * 5 <= full)
        })
    }

    /// The starts of lines of one width with blank lines between them, which are not paragraphs.
    fn double_spaced_lines(&self) -> &[usize] {
        let starts = &self.double_spaced;
        let even = || starts.windows(2).all(|pair| pair[1] - pair[0] == starts[0]);
        if !self.single_spaced && starts.len() > 1 && even() { starts } else { &[] }
    }
}

/// Whether the gaps between the symbols divide them into runs that could be words.
fn are_word_sized(inner: &[Gap]) -> bool {
    let (mut runs, mut in_long_runs) = (0, 0);
    for run in inner.split(|&gap| gap >= Gap::Digit) {
        runs += 1;
        in_long_runs += if run.len() >= LONGEST_USUAL_WORD { run.len() + 1 } else { 0 };
    }
    let symbols = inner.len() + 1;
    runs > 1 && symbols < runs * IMPOSSIBLE_MEAN_WORD && in_long_runs * 2 < symbols
}
