//! Writes a plaintext in the shape of the input.

use std::ops::Range;

use super::respace::Respacer;
use super::{Ciphertext, push_in_case_of};

impl Ciphertext<'_> {
    /// The text with each symbol replaced by `plain[symbol]`, or by `?` where that is `None`.
    ///
    /// With `word_starts`, one for each position, the input's spaces are dropped and the text is split
    /// there. Also returns the byte ranges of the letters whose symbols `mark` selects.
    pub fn render(
        &self,
        plain: &[Option<char>],
        word_starts: Option<&[bool]>,
        mark: &[bool],
    ) -> (String, Vec<Range<usize>>) {
        let text = &*self.shape.text;
        let mut rendered = String::with_capacity(text.len());
        let mut marked = Vec::new();
        let mut respacer = Respacer::new(&self.shape);
        let mut end = 0;
        for (position, (span, &symbol)) in self.shape.spans().zip(&self.symbols).enumerate() {
            match word_starts {
                Some(starts) => {
                    respacer.push(end..span.start, starts.get(position) == Some(&true), &mut rendered);
                }
                None if end == span.start => {}
                None => rendered.push_str(&text[end..span.start]),
            }
            end = span.end;
            let (start, symbol) = (rendered.len(), usize::from(symbol));
            push_in_case_of(&text[span], plain.get(symbol).copied().flatten().unwrap_or('?'), &mut rendered);
            if mark.get(symbol) == Some(&true) {
                marked.push(start..rendered.len());
            }
        }
        match word_starts {
            Some(_) => respacer.finish(end, &mut rendered),
            None => rendered.push_str(&text[end..]),
        }
        (rendered, marked)
    }

    /// The ciphertext itself, and the byte range of each symbol in it.
    pub fn written(&self) -> (String, Vec<Range<usize>>) {
        let text = &*self.shape.text;
        let (mut written, mut places, mut end) = (String::with_capacity(text.len()), Vec::new(), 0);
        for (span, &symbol) in self.shape.spans().zip(&self.symbols) {
            written.push_str(&text[end..span.start]);
            end = span.end;
            let start = written.len();
            // A transcript has only placeholders.
            let is_transcript = self.shape.slots.is_some();
            written.push_str(if is_transcript { &self.names[usize::from(symbol)] } else { &text[span] });
            places.push(start..written.len());
        }
        written.push_str(&text[end..]);
        (written, places)
    }
}
