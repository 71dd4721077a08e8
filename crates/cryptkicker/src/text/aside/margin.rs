//! Finds line numbers.

use std::ops::Range;

/// So many numbered lines are no chance, in a cipher of letters and in one of numbers.
const FEWEST_LINES: [usize; 2] = [2, 4];

/// The numbers that start some lines and rise evenly.
pub(super) fn find(text: &str, lines: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let (mut found, mut run) = (Vec::new(), Vec::<(u32, Range<usize>)>::new());
    let mut is_numeric = false;
    for line in lines.filter(|line| !line.is_empty()).map(Some).chain([None]) {
        let numbered = line.as_ref().and_then(|line| number(&text[line.clone()]));
        let goes_on = numbered.is_some_and(|(number, _)| match &run[..] {
            [] => true,
            [first] => number > first.0,
            [.., before, last] => number.checked_sub(last.0) == Some(last.0 - before.0),
        });
        if !goes_on {
            // Any two numbers rise evenly, so they must count the lines.
            let counts = run.len() > 2 || run.len() == 2 && run[1].0 == run[0].0 + 1;
            if counts && run.len() >= FEWEST_LINES[usize::from(is_numeric)] {
                found.extend(run.iter().map(|(_, range)| range.clone()));
            }
            (run, is_numeric) = (Vec::new(), false);
        }
        if let Some((line, (number, length))) = line.zip(numbered) {
            is_numeric |= text[line.start + length..line.end].trim_start().starts_with(char::is_numeric);
            run.push((number, line.start..line.start + length));
        }
    }
    found
}

/// The number that starts a line of more than that, and its length with any mark after it.
fn number(line: &str) -> Option<(u32, usize)> {
    let first = line.split_once([' ', '\t'])?.0;
    let digits = first.strip_suffix(['.', ':', ')', '|']).unwrap_or(first);
    digits.parse().ok().filter(|_| is_margin(first)).map(|number| (number, first.len()))
}

/// Whether something that was set aside is a line number, which parts no sentence.
pub(in crate::text) fn is_margin(aside: &str) -> bool {
    aside.starts_with(|first: char| first.is_ascii_digit())
        && !aside.contains(|mark: char| mark.is_alphabetic() || mark == ' ')
}
