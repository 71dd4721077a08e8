//! Prints a solution for a person to read.

use std::io::{self, Write};

use cryptkicker::ciphers::{self, Step};
use cryptkicker::solve::{Kind, Solution};
use cryptkicker::{Keyword, Model};

use crate::key_table;
use crate::output::style::{self, percent};
use crate::output::{self, Output};

const LABEL_WIDTH: usize = 12;
/// Characters of another reading, such that its row fits 80 columns.
const EXCERPT: usize = 60;
/// Characters on each side of a doubtful letter.
const CONTEXT: usize = 12;
const MOST_DOUBTS: usize = 6;

/// The plaintext and a last line end. On a terminal the doubtful letters are marked.
pub fn plaintext(output: &mut Output, solution: &Solution) -> io::Result<()> {
    let text = &solution.plaintext;
    let mut done = 0;
    for range in &solution.doubtful {
        write!(output, "{}", &text[done..range.start])?;
        output.styled(style::MARKED, &text[range.clone()])?;
        done = range.end;
    }
    write!(output, "{}{}", &text[done..], if text.ends_with('\n') { "" } else { "\n" })
}

/// The confidence, the ciphers, the key, the doubtful letters and the next best readings.
pub fn details(output: &mut Output, solution: &Solution, model: &Model) -> io::Result<()> {
    writeln!(output)?;
    if let Some(readable) = &solution.readable {
        label(output, "Reads")?;
        writeln!(output, "{readable}")?;
    }
    label(output, "Confidence")?;
    let sure = solution.convincing && solution.confidence >= Solution::DOUBTFUL;
    output.styled(if sure { style::GOOD } else { style::DOUBTFUL }, percent(solution.confidence))?;
    match solution.kind {
        Kind::Prose => writeln!(output, " that every letter is right ({})", model.info().name)?,
        kind => writeln!(output, " that every character is right ({})", kind.name())?,
    }
    steps(output, solution, model)?;
    for figure in solution.steps.iter().flat_map(|step| step.figures(model)) {
        output::figure(output, &figure, 0, LABEL_WIDTH)?;
    }
    if let Some(found) = &solution.keyword {
        keyword(output, found)?;
    }
    match &solution.keyword {
        _ if solution.steps.is_empty() || solution.key.iter().next().is_none() => {}
        Some(found) => keyed_rows(output, found, model)?,
        None => key(output, solution, model)?,
    }
    doubts(output, solution)?;
    alternatives(output, solution)
}

fn label(output: &mut Output, label: &str) -> io::Result<()> {
    output.styled(style::HEADING, format_args!("{label:LABEL_WIDTH$}"))
}

/// A row for each step, in the order of enciphering.
fn steps(output: &mut Output, solution: &Solution, model: &Model) -> io::Result<()> {
    if solution.steps.is_empty() {
        label(output, "Cipher")?;
        return writeln!(output, "{}", if solution.convincing { "none" } else { "not found" });
    }
    let (_, row) = solution.key.rows(model.alphabet());
    for (number, step) in solution.steps.iter().enumerate() {
        label(output, if number == 0 { "Cipher" } else { "" })?;
        // The table below shows such a key better.
        let shown = if step.key == row { &Step::new(&step.name, "") } else { step };
        write!(output, "{}{shown}", if number == 0 { "" } else { "then " })?;
        if let Some(letters) = &step.alphabet {
            output.styled(style::FAINT, format_args!(", on the alphabet {letters}"))?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn key(output: &mut Output, solution: &Solution, model: &Model) -> io::Result<()> {
    for (number, block) in key_table::blocks(&solution.key, model.alphabet()).iter().enumerate() {
        label(output, if number == 0 { "Key" } else { "" })?;
        output.styled(style::FAINT, "plain   ")?;
        writeln!(output, "{}", block.plain)?;
        for (level, symbols) in block.cipher.iter().enumerate() {
            label(output, "")?;
            output.styled(style::FAINT, if level == 0 { "cipher  " } else { "        " })?;
            output.styled(style::CIPHER, symbols)?;
            writeln!(output)?;
        }
    }
    Ok(())
}

fn keyword(output: &mut Output, keyword: &Keyword) -> io::Result<()> {
    label(output, "Keyword")?;
    let second = keyword.second_word.as_ref().map(|word| format!(" and {word}")).unwrap_or_default();
    let tail = match (keyword.continues, keyword.from_highest) {
        (false, _) => "",
        (true, false) => ", continuing from its last new letter",
        (true, true) => ", continuing from its highest letter",
    };
    writeln!(output, "{}{second} ({}, offset {}{tail})", keyword.word, keyword.scheme, keyword.offset)?;
    if !keyword.other_words.is_empty() {
        label(output, "")?;
        writeln!(output, "or {}", keyword.other_words.join(", "))?;
    }
    Ok(())
}

/// The keyword's two whole rows, which include the letters that the text lacks.
fn keyed_rows(output: &mut Output, keyword: &Keyword, model: &Model) -> io::Result<()> {
    let (plain, cipher) = keyword.rows(model.alphabet());
    label(output, "Key")?;
    output.styled(style::FAINT, "plain   ")?;
    writeln!(output, "{plain}")?;
    label(output, "")?;
    output.styled(style::FAINT, "cipher  ")?;
    output.styled(style::CIPHER, cipher)?;
    writeln!(output)
}

/// The least certain symbols, each in the first word that has it.
fn doubts(output: &mut Output, solution: &Solution) -> io::Result<()> {
    let chance = |symbol| solution.letters.get(symbol).copied().filter(|&chance| chance < Solution::DOUBTFUL);
    let mut doubts: Vec<_> =
        solution.key.iter().filter_map(|(symbol, letter)| Some((chance(symbol)?, symbol, letter))).collect();
    doubts.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (row, &(chance, symbol, letter)) in doubts.iter().take(MOST_DOUBTS).enumerate() {
        label(output, if row == 0 { "Doubtful" } else { "" })?;
        write!(output, "{:>4}  ", percent(chance))?;
        output.styled(style::CIPHER, symbol)?;
        write!(output, "={letter}")?;
        if let Some((before, found, after)) = first_use(solution, letter) {
            write!(output, "  {before}")?;
            output.styled(style::DOUBTFUL, format_args!("[{found}]"))?;
            write!(output, "{after}")?;
        }
        writeln!(output)?;
    }
    if doubts.len() > MOST_DOUBTS {
        label(output, "")?;
        let rest: Vec<_> = doubts[MOST_DOUBTS..].iter().map(|&(_, symbol, _)| symbol).collect();
        writeln!(output, "also  {}", rest.join(" "))?;
    }
    Ok(())
}

/// The first doubtful `letter` of the plaintext, between the parts of its word.
fn first_use(solution: &Solution, letter: char) -> Option<(&str, &str, &str)> {
    let text = &solution.plaintext;
    let mut doubtful = solution.doubtful.iter().flat_map(|range| {
        text[range.clone()].char_indices().map(|(offset, found)| (range.start + offset, found))
    });
    let (start, found) = doubtful.find(|(_, found)| found.to_lowercase().eq([letter]))?;
    let end = start + found.len_utf8();
    let word_part = |characters: &mut dyn Iterator<Item = char>| -> usize {
        characters
            .take(CONTEXT)
            .take_while(|&c| c.is_alphanumeric() || "'’".contains(c))
            .map(char::len_utf8)
            .sum()
    };
    let (before, after) = (word_part(&mut text[..start].chars().rev()), word_part(&mut text[end..].chars()));
    Some((&text[start - before..start], &text[start..end], &text[end..end + after]))
}

fn alternatives(output: &mut Output, solution: &Solution) -> io::Result<()> {
    for (row, alternative) in solution.alternatives.iter().enumerate() {
        label(output, if row == 0 { "Next best" } else { "" })?;
        write!(output, "{:>4}  ", percent(alternative.confidence))?;
        for run in excerpt(&alternative.plaintext, &solution.plaintext).chunk_by(|a, b| a.1 == b.1) {
            let text: String = run.iter().map(|&(character, _)| character).collect();
            output.styled(if run[0].1 { style::MARKED } else { anstyle::Style::new() }, text)?;
        }
        writeln!(output)?;
        if !names(&alternative.steps).eq(names(&solution.steps)) {
            let cipher = match &alternative.steps[..] {
                [] => "no cipher".into(),
                steps => ciphers::describe(steps),
            };
            label(output, "")?;
            output.styled(style::FAINT, format_args!("      by {cipher}\n"))?;
        }
    }
    Ok(())
}

fn names(steps: &[Step]) -> impl Iterator<Item = &str> {
    steps.iter().map(|step| &*step.name)
}

/// One line of `reading` from near its first difference from `best`, and whether each character differs.
fn excerpt(reading: &str, best: &str) -> Vec<(char, bool)> {
    // Two readings may be split into words differently, so spaces are not compared.
    let compared = || {
        let mut best = best.chars().filter(|c| !c.is_whitespace());
        let differs =
            move |c: char| if c.is_whitespace() { (' ', false) } else { (c, best.next() != Some(c)) };
        reading.trim().chars().map(differs)
    };
    let length = reading.trim().chars().count();
    let first = compared().position(|(_, differs)| differs).unwrap_or(0);
    let start = first.saturating_sub(EXCERPT / 2).min(length.saturating_sub(EXCERPT));
    let mut excerpt: Vec<_> = compared().skip(start).take(EXCERPT).collect();
    if start > 0 {
        excerpt[0] = ('…', false);
    }
    if start + EXCERPT < length {
        excerpt[EXCERPT - 1] = ('…', false);
    }
    excerpt
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(reading: &str, best: &str) -> String {
        let mark = |(c, differs): (char, bool)| if differs { c.to_ascii_uppercase() } else { c };
        excerpt(reading, best).into_iter().map(mark).collect()
    }

    #[test]
    fn only_letters_count_as_differences() {
        assert_eq!(shown("no where\nto go\n", "now here to do\n"), "no where to Go");
    }

    #[test]
    fn a_long_reading_is_cut_around_its_first_difference() {
        let [reading, best] = ["food", "good"].map(|word| format!("{0}{word}{0}", "é".repeat(100)));
        assert_eq!(shown(&reading, &best), format!("…{}Food{}…", "é".repeat(29), "é".repeat(25)));
    }
}
