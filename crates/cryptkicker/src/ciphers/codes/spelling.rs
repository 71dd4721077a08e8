//! Words written as their letters' codes, as in `.. / .- --`.

use crate::ciphers::job::{Fault, Job};
use crate::ciphers::merges::Merges;

/// What parts the codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gaps<'a> {
    pub letters: &'a str,
    pub words: &'a str,
}

pub(super) const SLASHED: Gaps = Gaps { letters: " ", words: " / " };

/// What a code keeps of each line.
pub(super) fn lines(text: &str, merges: &Merges) -> String {
    text.lines().map(|line| merges.merged(line) + "\n").collect()
}

impl Gaps<'_> {
    /// Writes some [`lines`].
    pub fn write(
        self,
        job: &Job,
        text: &str,
        code: impl Fn(char) -> Option<String>,
    ) -> Result<String, Fault> {
        let mut written = String::new();
        for (number, line) in text.lines().enumerate() {
            written.push_str(if number > 0 { "\n" } else { "" });
            let mut gap = "";
            for character in line.chars() {
                if character == ' ' {
                    gap = self.words;
                } else if let Some(code) = code(character) {
                    job.fits(written.len() + gap.len() + code.len())?;
                    written.extend([std::mem::replace(&mut gap, self.letters), &code]);
                }
            }
        }
        Ok(written)
    }

    /// Reads a text that has just these gaps. Any other is for [`Tokens`](crate::text::Tokens), which takes the
    /// commonest gap to part letters, and so is wrong where most words are short.
    pub fn read(self, text: &str, letter: impl Fn(&str) -> Option<String>) -> Option<String> {
        let (mut plain, mut has_long_word) = (String::new(), false);
        for (number, line) in text.split('\n').enumerate() {
            plain.push_str(if number > 0 { "\n" } else { "" });
            for (place, word) in line.split(self.words).enumerate().filter(|_| !line.is_empty()) {
                plain.push_str(if place > 0 { " " } else { "" });
                has_long_word |= word.contains(self.letters);
                for code in word.split(self.letters) {
                    plain.push_str(&letter(code)?);
                }
            }
        }
        has_long_word.then_some(plain)
    }
}
