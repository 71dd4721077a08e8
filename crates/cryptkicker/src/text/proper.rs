//! Finds the words that a puzzle marks as names.

use super::Gap;

/// Watches the symbols go by for a `*` before a word, or a capital in the middle of a sentence.
#[derive(Default)]
pub(super) struct ProperNames {
    starred: Vec<usize>,
    capitalised: Vec<usize>,
    /// The previous symbol was a capital that began a word in the middle of a sentence.
    after_capital: bool,
    after_lower_case: bool,
    words: usize,
    /// Capitals straight after a lower-case letter.
    stray_capitals: usize,
    capitals: usize,
    symbols: usize,
}

impl ProperNames {
    pub fn see(&mut self, position: usize, gap: Gap, between: &str, written: &str) {
        let capital = written.starts_with(char::is_uppercase);
        if gap >= Gap::Word {
            self.words += 1;
            // A star between two letters stands in for a space.
            if between.strip_suffix('*').is_some_and(|rest| position == 0 || !rest.is_empty()) {
                self.starred.push(position);
            }
        } else if gap == Gap::None && self.after_capital && !capital {
            self.capitalised.push(position - 1);
        }
        self.symbols += 1;
        self.capitals += usize::from(capital);
        self.stray_capitals += usize::from(capital && gap == Gap::None && self.after_lower_case);
        // Lines of verse and quoted speech start with a capital too.
        self.after_capital = capital
            && matches!(gap, Gap::Word | Gap::Pause)
            && between.ends_with(' ')
            && !between.contains(['\n', '\r']);
        self.after_lower_case = !capital;
    }

    pub fn into_starts(mut self) -> Vec<usize> {
        let case_is_normal = self.capitals * 2 < self.symbols
            && self.stray_capitals * 8 <= self.words
            && self.capitalised.len() * 2 < self.words;
        if case_is_normal {
            self.starred.append(&mut self.capitalised);
            self.starred.sort_unstable();
        }
        self.starred
    }
}
