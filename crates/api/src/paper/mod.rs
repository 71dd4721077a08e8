//! A contest paper from a spreadsheet, with a question for each row.

mod header;
mod records;
mod table;

use anyhow::{Context, Result, bail};
use cryptkicker::ciphers::CipherError;
use cryptkicker::make::{KeyKind, Options, Puzzle, make};
use cryptkicker::{Budget, Model, ciphers};
use serde::Serialize;

pub use self::table::Table;
use crate::language;

/// What a question without points is worth for each step of its difficulty.
const POINTS_A_STEP: u32 = 100;

/// The cells of one question.
#[derive(Debug, Default, Serialize)]
pub struct Row {
    /// Its number in the spreadsheet.
    pub row: usize,
    /// Its number in the paper.
    pub number: usize,
    /// It is a line of plain text, which makes a puzzle without points.
    #[serde(skip)]
    pub is_line: bool,
    /// Why its cells cannot be told apart. `text` then holds them all.
    fault: Option<&'static str>,
    text: Option<String>,
    author: Option<String>,
    cipher: Option<String>,
    key: Option<String>,
    lang: Option<String>,
    points: Option<String>,
}

impl Row {
    /// What a message calls it.
    pub fn place(&self) -> String {
        format!("{} {}", if self.is_line { "line" } else { "row" }, self.row)
    }

    /// Makes the question. `usual` stands in for empty cells, and `models` are the languages that a cell may name.
    pub fn make(&self, usual: &Options, models: &[Model], budget: &Budget) -> Result<Puzzle> {
        if let Some(fault) = self.fault {
            bail!(fault);
        }
        let text = self.text.as_deref().context("the text is empty; fill it in, or clear the row")?;
        let points = self.points.as_deref().map(points).transpose()?;
        let mut options = usual.clone();
        if let Some(name) = &self.cipher {
            choose_cipher(name, &mut options)?;
        }
        if self.key.is_some() {
            (options.key, options.keywords) = (self.key.clone(), Vec::new());
        }
        if let Some(wanted) = &self.lang {
            let unknown =
                || format!("there is no language {wanted:?}; choose from {}", language::list(models));
            options.language = language::find(models, wanted).with_context(unknown)?.clone();
        }
        options.author.clone_from(&self.author);
        let mut puzzle = make(text, self.number, &options, budget)?;
        puzzle.points = points.or((!self.is_line).then(|| POINTS_A_STEP * u32::from(puzzle.difficulty)));
        Ok(puzzle)
    }
}

/// What the setter should know of a puzzle before printing it.
pub fn doubts(puzzle: &Puzzle) -> impl Iterator<Item = String> {
    let is_told = |letter: char| !letter.is_alphabetic() || puzzle.clues.contains(letter);
    let give_away = (!puzzle.clues.is_empty() && puzzle.cipher.chars().all(is_told))
        .then(|| "the clues give every letter away; use a longer text, or check the language".into());
    let foreign = puzzle.doubtful_language().map(|language| {
        format!(
            "the text does not read as {language}, so the question names no language; choose the right one"
        )
    });
    give_away.into_iter().chain(foreign)
}

/// What it has cost the puzzle, if its check was cut short.
pub fn cost_of_cut_check(puzzle: &Puzzle) -> Option<&'static str> {
    let cost =
        if puzzle.given.is_some() { "the key is given" } else { "the puzzle may have a second reading" };
    (!puzzle.complete).then_some(cost)
}

/// Takes a cipher's name, or what contests call a simple substitution, such as `K2 Patristocrat`.
fn choose_cipher(name: &str, options: &mut Options) -> Result<()> {
    let usual = ciphers::usual_name(options.cipher.as_deref().unwrap_or("substitution"))?;
    let (mut scheme, lower) = (None, name.to_lowercase());
    // A contest's homophonic cipher is the one in four rows.
    let name = if lower.trim() == "homophonic" { "homophonic-rows" } else { name };
    let is_simple = |own: &&str| ciphers::by_name(own).is_ok_and(|cipher| cipher.name == "substitution");
    let other = ciphers::usual_name(name)
        .and_then(|own| if is_simple(&own) { Err(CipherError::Unknown(name.into())) } else { Ok(own) });
    let cipher = other.or_else(|unknown| {
        for word in lower.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty()) {
            match word {
                "aristocrat" => options.spaces = true,
                "patristocrat" => options.spaces = false,
                "xenocrypt" | "simple" | "monoalphabetic" | "substitution" => {}
                _ => scheme = Some(KeyKind::Keyed(word.parse().map_err(|_| unknown.clone())?)),
            }
        }
        Ok::<_, CipherError>("substitution")
    })?;
    // A key or a scheme that was given for all the rows belongs to the cipher that it came with.
    if cipher != usual || scheme.is_some_and(|scheme| scheme != options.scheme) {
        (options.key, options.keywords, options.scheme) = (None, Vec::new(), scheme.unwrap_or_default());
    }
    options.cipher = Some(cipher.into());
    Ok(())
}

/// A spreadsheet may write 200 as `200.0` or `200,00`. With three zeros it could mean thousands.
fn points(cell: &str) -> Result<u32> {
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    whole
        .parse()
        .ok()
        .with_context(|| format!("the points are {cell:?}; give a whole number in plain digits, such as 200"))
}
