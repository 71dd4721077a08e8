//! How often an answer is right, for each range of confidence.

use std::collections::BTreeMap;

use super::attempt::Run;
use super::published::Choice;
use super::rows::{Row, Source};
use crate::puzzle::Puzzle;

/// The buckets lie between these. They narrow towards 1, where most answers are.
const EDGES: [f64; 7] = [0.0, 0.25, 0.5, 0.75, 0.9, 0.99, 1.0];

#[derive(Clone, Copy, Default)]
struct Bucket {
    answers: usize,
    right: usize,
    total_confidence: f64,
}

#[derive(Default)]
pub struct Calibration(BTreeMap<&'static str, [Bucket; EDGES.len() - 1]>);

impl Calibration {
    /// Leaves out gibberish, and the rows that repeat a puzzle or those of other rows.
    pub fn add_row(&mut self, row: &Row, puzzles: &[Puzzle], run: &Run) {
        if let Source::Text { .. }
        | Source::Homophonic { .. }
        | Source::Published { choice: Choice::Kind(..), .. } = row.source
        {
            for (puzzle, attempt) in puzzles.iter().zip(&run.attempts) {
                // Only English has a model of word order, so it is kept apart.
                let group = if puzzle.language == "en" { "English" } else { "Others" };
                self.add(group, attempt.confidence, attempt.is_right());
            }
        }
    }

    pub fn add(&mut self, group: &'static str, confidence: f64, is_right: bool) {
        let place = EDGES[1..EDGES.len() - 1].partition_point(|&edge| edge <= confidence);
        let bucket = &mut self.0.entry(group).or_default()[place];
        bucket.answers += 1;
        bucket.right += usize::from(is_right);
        bucket.total_confidence += confidence;
    }

    pub fn print(&self, heading: &str) {
        let rows = self.rows();
        if !rows.is_empty() {
            println!("\n| {heading} | Confidence (%) | Puzzles | Mean confidence (%) | Solved (%) |");
            println!("|---|---|--:|--:|--:|\n{}", rows.join("\n"));
        }
    }

    fn rows(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for (group, buckets) in &self.0 {
            for (edges, bucket) in EDGES.windows(2).zip(buckets).filter(|(_, bucket)| bucket.answers > 0) {
                let (from, to, answers) = (100.0 * edges[0], 100.0 * edges[1], bucket.answers);
                let [confidence, right] =
                    [bucket.total_confidence, bucket.right as f64].map(|sum| 100.0 * sum / answers as f64);
                rows.push(format!(
                    "| {group} | {from:.0}–{to:.0} | {answers} | {confidence:.1} | {right:.1} |"
                ));
            }
        }
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_belongs_to_the_bucket_above_it() {
        let mut calibration = Calibration::default();
        for (language, confidence, is_right) in
            [("English", 0.0, false), ("English", 0.9, true), ("English", 0.96, false), ("Others", 1.0, true)]
        {
            calibration.add(language, confidence, is_right);
        }
        let expected = [
            "| English | 0–25 | 1 | 0.0 | 0.0 |",
            "| English | 90–99 | 2 | 93.0 | 50.0 |",
            "| Others | 99–100 | 1 | 100.0 | 100.0 |",
        ];
        assert_eq!(calibration.rows(), expected);
    }
}
