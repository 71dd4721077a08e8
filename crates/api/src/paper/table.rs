//! A spreadsheet's CSV as rows of named cells.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail};
use csv::{ReaderBuilder, StringRecord};

use super::Row;

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// The names that each column goes by.
const COLUMNS: [&[&str]; 6] = [
    &["text", "plaintext", "quote", "quotation"],
    &["author"],
    &["cipher"],
    &["key", "keyword"],
    &["lang", "language"],
    &["points"],
];

/// A longer cell is more likely part of a sentence than the name of a column.
const MOST_WORDS_IN_NAME: usize = 3;

/// The questions of a paper.
#[derive(Debug)]
pub struct Table {
    /// The rows under the header that are not empty.
    pub rows: Vec<Row>,
    /// What was passed over.
    pub warnings: Vec<String>,
}

/// A row with its number, as a spreadsheet counts them.
struct Record {
    row: usize,
    cells: StringRecord,
    has_open_quote: bool,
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

    /// Whether the text has a header, and is not just sentences of which one has `text` between commas.
    pub fn is_one(text: &str) -> bool {
        let is_name = |cell: &str| {
            cell.split_whitespace().count() <= MOST_WORDS_IN_NAME && !cell.trim().ends_with(['.', '!', '?'])
        };
        let is_header =
            |cells: &StringRecord| cells.iter().filter_map(column).count() > 1 || cells.iter().all(is_name);
        SEPARATORS
            .into_iter()
            .filter_map(|separator| from_header(text, separator))
            .any(|it| is_header(&it[0].cells))
    }

    /// Reads a whole file. A title or notes may come before the header.
    pub fn parse(text: &str) -> Result<Self> {
        let readings = SEPARATORS.into_iter().filter_map(|separator| from_header(text, separator));
        // With one column, the separator is the one that leaves the sentences whole.
        let misfit = |records: &Vec<Record>| {
            let header = &records[0].cells;
            let overfull = records.iter().filter(|record| record.cells.len() > header.len()).count();
            (Reverse(header.iter().filter_map(column).count()), overfull)
        };
        let records = readings.min_by_key(misfit).context(
            "no row names a text column; start with a header such as text,author,cipher,key,lang,points",
        )?;
        let (header, mut places, mut warnings) = (&records[0], [None; COLUMNS.len()], Vec::new());
        for (place, name) in header.cells.iter().enumerate().filter(|(_, name)| !name.trim().is_empty()) {
            match column(name) {
                Some(column) if places[column].replace(place).is_some() => {
                    bail!("row {}: there are two {} columns; rename one", header.row, COLUMNS[column][0])
                }
                Some(_) => {}
                None => warnings.push(format!(
                    "the column {name:?} is passed over; those that count are {}",
                    COLUMNS.map(|names| names[0]).join(", ")
                )),
            }
        }
        let is_question = |record: &&Record| {
            record.cells != header.cells && record.cells.iter().any(|cell| !cell.trim().is_empty())
        };
        let row = |(number, record): (usize, &Record)| {
            let cell =
                |place: Option<usize>| record.cells.get(place?).map(str::trim).filter(|it| !it.is_empty());
            let [text, author, cipher, key, lang, points] = places.map(|place| cell(place).map(String::from));
            let fault = if record.has_open_quote {
                Some(
                    "a quotation mark is not closed, so the cell runs into the next rows; close it, or double it",
                )
            } else if (header.cells.len()..record.cells.len()).any(|place| cell(Some(place)).is_some()) {
                Some(
                    "there are more cells than the header has; put quotation marks around a cell with a comma in it",
                )
            } else {
                None
            };
            let (row, is_line) = (record.row, false);
            if fault.is_some() {
                let text = Some(record.cells.iter().collect::<Vec<_>>().join(","));
                return Row { row, number, fault, text, ..Row::default() };
            }
            Row { row, number, is_line, fault, text, author, cipher, key, lang, points }
        };
        let mut rows: Vec<Row> = (1..).zip(records[1..].iter().filter(is_question)).map(row).collect();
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

fn column(name: &str) -> Option<usize> {
    let name = name.replace(|mark: char| !mark.is_alphanumeric(), "").to_lowercase();
    COLUMNS.iter().position(|names| names.contains(&&*name))
}

/// The header and the rows after it, if there is a header.
fn from_header(text: &str, separator: u8) -> Option<Vec<Record>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut records, mut cells, mut start, mut row) = (Vec::new(), StringRecord::new(), 0, 1);
    while reader.read_record(&mut cells).ok()? {
        let end = reader.position().byte() as usize;
        let written = text.get(start..end)?;
        // The reader skips empty lines, which a spreadsheet counts.
        let own = written.trim_start_matches(['\r', '\n']);
        row += written[..written.len() - own.len()].matches('\n').count();
        let has_open_quote = own.trim_end().contains('\n') && own.matches('"').count() % 2 == 1;
        if !records.is_empty() || cells.iter().any(|name| column(name) == Some(0)) {
            records.push(Record { row, cells: cells.clone(), has_open_quote });
        }
        (start, row) = (end, row + usize::from(own.ends_with('\n')));
    }
    (!records.is_empty()).then_some(records)
}
