//! What the columns of a paper are called.

use anyhow::{Result, bail};
use cryptkicker::languages;

use super::records::Record;

/// A longer cell is more likely part of a sentence than the name of a column.
const MOST_WORDS_IN_NAME: usize = 3;

/// Each column's names in English, and in the other built-in languages without accents. An `s` may follow any.
const COLUMNS: [[&str; 2]; 6] = [
    [
        "text plaintext quote quotation sentence",
        "texto texte testo tekst klartext текст cita citation zitat zitate citazione citazioni citacao citacoe \
         citaat citaten цитата цитаты frase frasi",
    ],
    ["author", "autor autore autoren autori auteur автор"],
    ["cipher cypher", "cifrado cifra cifrario chiffre chiffrement verschlusselung cijfer versleuteling шифр"],
    ["key keyword", "clave cle clef schlussel chiave chave sleutel ключ"],
    ["lang language", "idioma lengua langue sprache lingua taal язык"],
    ["points point", "punto punkte punti ponto punten баллы очки"],
];

/// The place of each column in a row, in the order of [`COLUMNS`].
pub(super) type Places = [Option<usize>; COLUMNS.len()];

/// The column that a cell names, and whether it does so in English.
fn column(cell: &str) -> Option<(usize, bool)> {
    if cell.split_whitespace().nth(MOST_WORDS_IN_NAME).is_some() {
        return None;
    }
    let name = cell.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "");
    let folded = languages::english().alphabet().fold(&name);
    let is_among = |names: &str| names.split(' ').any(|it| matches!(folded.strip_prefix(it), Some("" | "s")));
    let column = COLUMNS.iter().position(|names| names.iter().copied().any(is_among))?;
    Some((column, is_among(COLUMNS[column][0])))
}

fn usual_name(column: usize) -> &'static str {
    COLUMNS[column][0].split(' ').next().unwrap_or_default()
}

impl Record {
    pub fn names_text(&self) -> bool {
        self.filled().filter_map(column).any(|(column, _)| column == 0)
    }

    pub fn known_columns(&self) -> usize {
        self.filled().filter_map(column).count()
    }

    /// Whether it has only what could be the names of columns, and not a sentence cut at its commas.
    pub fn is_all_names(&self) -> bool {
        let is_name = |cell: &str| {
            cell.split_whitespace().count() <= MOST_WORDS_IN_NAME && !cell.ends_with(['.', '!', '?'])
        };
        !self.is_spaced && self.filled().all(is_name)
    }

    /// The columns under this header, and a warning for each that is passed over.
    pub fn places(&self) -> Result<(Places, Vec<String>)> {
        let named: Vec<_> = self.cells.iter().map(|cell| column(cell)).collect();
        let (mut places, mut warnings) = (Places::default(), Vec::new());
        for (place, name) in self.cells.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            // Beside `Quote`, `Citation` is English for the source.
            match named[place]
                .filter(|&(column, is_english)| is_english || !named.contains(&Some((column, true))))
            {
                Some((column, _)) if places[column].replace(place).is_some() => {
                    bail!("row {}: there are two {} columns; rename one", self.row, usual_name(column))
                }
                Some(_) => {}
                None => warnings.push(format!(
                    "the column {name:?} is passed over; those that count are {}",
                    (0..COLUMNS.len()).map(usual_name).collect::<Vec<_>>().join(", ")
                )),
            }
        }
        Ok((places, warnings))
    }
}
