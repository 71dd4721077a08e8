//! The groups of a code, such as Morse letters or numbers, and what parts them.

use std::borrow::Cow;
use std::ops::Range;

use super::cut::{Separators, runs};

/// A text as its runs of some characters.
pub(crate) struct Tokens<'t, F> {
    text: Cow<'t, str>,
    includes: F,
}

impl<'t, F: Fn(char) -> bool> Tokens<'t, F> {
    pub fn new(text: &'t str, includes: F) -> Self {
        // Where marks part the groups and no spaces do, a line may have been broken anywhere.
        let is_wrapped = !text.contains(' ')
            && text.lines().next().is_some_and(|line| line.len() > 40 && line.contains('/'));
        Self { text: if is_wrapped { text.replace('\n', "").into() } else { text.into() }, includes }
    }

    fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        runs(&self.text, &self.includes)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.spans().map(|span| &self.text[span])
    }

    /// The text with each group replaced, and all else kept.
    pub fn replace(&self, change: impl FnMut(&str) -> String) -> String {
        self.write(change, |between| between.into())
    }

    /// The same for groups that are letters. What parted the letters goes, and what parted words becomes a space.
    pub fn rewrite(&self, change: impl FnMut(&str) -> String) -> String {
        let separators = Separators::learn([(&*self.text, self.spans())].into_iter());
        self.write(change, |between| separators.rewrite(between)).trim_matches(' ').into()
    }

    fn write<'s>(
        &'s self,
        mut change: impl FnMut(&str) -> String,
        keep: impl Fn(&'s str) -> Cow<'s, str>,
    ) -> String {
        let (mut written, mut end) = (String::new(), 0);
        let keep = |between: &'s str| if between.is_empty() { "".into() } else { keep(between) };
        for span in self.spans() {
            written.push_str(&keep(&self.text[end..span.start]));
            end = span.end;
            written.push_str(&change(&self.text[span]));
        }
        written + &keep(&self.text[end..])
    }
}
