//! A spreadsheet's text as rows of cells.
//!
//! A CSV library would take the quotation marks off `"Come in," she said`, which is how a spreadsheet pastes that
//! cell and how a person types it. Here they go only where they wrap a whole cell.

/// A row with its number, as a spreadsheet counts them.
pub(super) struct Record {
    pub row: usize,
    /// Without the spaces around them.
    pub cells: Vec<String>,
    pub written: String,
    pub has_open_quote: bool,
    /// A space follows a separator, as it does in a sentence.
    pub is_spaced: bool,
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// The rows that are not empty, nor the fence around a table that was copied from Markdown.
pub(super) fn read(text: &str, separator: char) -> Vec<Record> {
    let rows = split(text, separator);
    // Between tabs a cell seldom needs wrapping, so its marks are its own unless the writer had cause to add them.
    let cells = || rows.iter().flatten().map(|cell| cell.trim());
    let wraps_all = cells().find(|cell| !cell.is_empty()).and_then(wrapped).is_some();
    let wraps_commas = !cells().any(|cell| wrapped(cell).is_none() && cell.contains([',', '"']));
    let is_wrapping = |inside: &&str| {
        separator != '\t'
            || wraps_all
            || inside.contains(['"', '\t', '\n'])
            || (wraps_commas && inside.contains(','))
    };
    let content = |cell: &&str| match wrapped(cell.trim()).filter(is_wrapping) {
        Some(inside) => inside.trim().replace("\"\"", "\""),
        None => cell.trim().to_owned(),
    };
    let is_open = |cell: &&str| cell.trim_start().starts_with('"') && cell.matches('"').count() == 1;
    let record = |(row, cells): (usize, &Vec<&str>)| Record {
        row,
        cells: cells.iter().map(content).collect(),
        written: cells.join(&separator.to_string()),
        has_open_quote: separator != '\t' && cells.iter().any(is_open),
        is_spaced: cells[1..].iter().any(|cell| cell.starts_with(' ')),
    };
    (1..)
        .zip(&rows)
        .map(record)
        .filter(|record| record.filled().next().is_some_and(|first| !first.starts_with("```")))
        .collect()
}

/// Each row's cells as they are written.
fn split(mut text: &str, separator: char) -> Vec<Vec<&str>> {
    let mut rows = vec![Vec::new()];
    loop {
        let kept_whole = quoted_start(text, separator);
        let end = text[kept_whole..].find([separator, '\n']).map_or(text.len(), |end| kept_whole + end);
        let last = rows.len() - 1;
        rows[last].push(&text[..end]);
        let Some(rest) = text.get(end + 1..) else { return rows };
        if text[end..].starts_with('\n') {
            rows.push(Vec::new());
        }
        text = rest;
    }
}

/// How much of `text` is a quotation that opens a cell, and in which separators do not count.
fn quoted_start(text: &str, separator: char) -> usize {
    let opening = text.trim_start_matches(' ');
    let Some((inside, after)) = quotation(opening) else { return 0 };
    let ends_cell =
        after.trim_start_matches(' ').chars().next().is_none_or(|next| [separator, '\n'].contains(&next));
    if ends_cell || !inside.contains(['\t', '\n']) { text.len() - after.len() } else { 0 }
}

/// What is inside the quotation marks that open `text`, where a doubled one is no end, and what follows them.
fn quotation(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('"')?;
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    Some((&text[..end], &text[end + 1..]))
}

fn wrapped(cell: &str) -> Option<&str> {
    quotation(cell).and_then(|(inside, after)| after.is_empty().then_some(inside))
}
