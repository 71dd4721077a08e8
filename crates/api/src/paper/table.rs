//! A spreadsheet's CSV as rows of named cells.

use std::cmp::Reverse;

use anyhow::{Result, anyhow, bail};

use super::Row;
use super::records::{self, Record};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const USUAL_HEADER: &str = "text,author,cipher,key,lang,points";
/// How much of a row a message repeats.
const EXCERPT: usize = 80;

/// The questions of a paper.
#[derive(Debug)]
pub struct Table {
    /// The rows under the header that are not empty.
    pub rows: Vec<Row>,
    /// What was passed over.
    pub warnings: Vec<String>,
}

impl Table {
    /// A row for each line that is not blank.
    pub fn of_lines(text: &str) -> Self {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let row = |(number, (row, line)): (usize, (usize, &str))| Row {
            row,
            number,
            is_line: true,
            text: Some(line.into()),
            ..Row::default()
        };
        Self { rows: (1..).zip(lines).map(row).collect(), warnings: Vec::new() }
    }

    /// The rows of a spreadsheet, or the lines of any other text.
    pub fn of_any(text: &str) -> Result<Self> {
        if Self::is_one(text) { Self::parse(text) } else { Ok(Self::of_lines(text)) }
    }

    /// Whether the text has a header or columns, and is not just sentences with commas in them.
    pub fn is_one(text: &str) -> bool {
        SEPARATORS.into_iter().any(|separator| {
            let records = records::read(text, separator);
            has_header(&records) || has_columns(&records, separator)
        })
    }

    /// Reads a whole file. A title or notes may come before the header.
    pub fn parse(text: &str) -> Result<Self> {
        let readings = SEPARATORS.map(|separator| records::read(text, separator));
        // With one column, the separator is the one that leaves the sentences whole.
        let misfit = |records: &&[Record]| {
            let overfull = records.iter().filter(|record| record.cells.len() > records[0].cells.len());
            (Reverse(records[0].known_columns()), overfull.count())
        };
        let Some([header, records @ ..]) =
            readings.iter().filter_map(|it| from_header(it)).min_by_key(misfit)
        else {
            return Err(no_text_column(&readings));
        };
        let (places, mut warnings) = header.places()?;
        let row = |(number, record): (usize, &Record)| {
            let cell = |place: Option<usize>| record.cells.get(place?).filter(|it| !it.is_empty());
            let [text, author, cipher, key, lang, points] = places.map(|place| cell(place).cloned());
            let fault = if record.has_open_quote {
                Some("a quotation mark is not closed; close it, or remove it")
            } else if (header.cells.len()..record.cells.len()).any(|place| cell(Some(place)).is_some()) {
                Some(
                    "there are more cells than the header has; put quotation marks around a cell with a comma in it",
                )
            } else {
                None
            };
            let (row, is_line) = (record.row, false);
            if fault.is_some() {
                let text = Some(record.written.clone());
                return Row { row, number, fault, text, ..Row::default() };
            }
            Row { row, number, is_line, fault, text, author, cipher, key, lang, points }
        };
        let mut rows: Vec<Row> =
            (1..).zip(records.iter().filter(|it| it.cells != header.cells)).map(row).collect();
        if let Some(total) = rows.pop_if(|last| is_total(last)) {
            warnings.push(format!(
                "row {} is passed over as a total; name its cipher if it is a question",
                total.row
            ));
        }
        if rows.is_empty() {
            bail!("there is nothing under the header; add a row for each question");
        }
        Ok(Self { rows, warnings })
    }
}

fn is_total(row: &Row) -> bool {
    let label = row.text.as_deref().unwrap_or_default().trim_end_matches(':').to_lowercase();
    ["total", "sum"].contains(&&*label) && row.points.is_some() && row.cipher.is_none()
}

/// The header and the rows after it, if a row names a text column.
fn from_header(records: &[Record]) -> Option<&[Record]> {
    let mut naming = (0..records.len()).filter(|&place| records[place].names_text());
    // A title may be `Quotations`.
    let header =
        naming.clone().find(|&place| records[place].known_columns() > 1).or_else(|| naming.next())?;
    Some(&records[header..])
}

/// Whether a row names columns beyond doubt. Taking a quotation for a header would drop the lines above it.
fn has_header(records: &[Record]) -> bool {
    let is_sure =
        |record: &Record| record.known_columns() > 1 && (record.names_text() || record.is_all_names());
    records.iter().any(is_sure)
        || from_header(records).is_some_and(|table| {
            let is_on_top = table.len() == records.len();
            table.len() > 1 && table[0].is_all_names() && (is_on_top || table[0].cells.len() > 1)
        })
}

/// Whether every row is cut into cells, whatever they are called. No sentence has a tab in it.
fn has_columns(records: &[Record], separator: char) -> bool {
    let [first, _, ..] = records else { return false };
    let is_cut = |record: &Record| record.cells.len() > 1;
    first.filled().count() > 1
        && records.iter().all(is_cut)
        && (separator == '\t'
            || first.is_all_names() && first.filled().all(|it| it.starts_with(char::is_alphabetic)))
}

fn no_text_column(readings: &[Vec<Record>]) -> anyhow::Error {
    let tops =
        readings.iter().filter_map(|records| records.iter().min_by_key(|it| Reverse(it.known_columns())));
    match tops.max_by_key(|top| (top.known_columns(), top.is_all_names() && top.cells.len() > 1)) {
        Some(top) if top.filled().count() > 1 => {
            let cells: String = top.filled().collect::<Vec<_>>().join(" | ").chars().take(EXCERPT).collect();
            anyhow!(
                "which column is the text? Row {} has {cells:?}; head that column \"text\", as in {USUAL_HEADER}",
                top.row
            )
        }
        _ => anyhow!("no row names a text column; start with a header such as {USUAL_HEADER}"),
    }
}
