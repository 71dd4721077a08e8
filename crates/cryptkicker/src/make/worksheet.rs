//! Puzzles as one HTML page to print.

use super::{KeyKind, Options, Puzzle};
use crate::Scheme;
use crate::text::name_of;

/// All that a worksheet's one `<style>` element holds, so that a content security policy can allow it by hash.
pub const WORKSHEET_STYLE: &str = include_str!("worksheet.css");

/// A self-contained page with no script: the puzzles, and then their answers on a page of their own.
///
/// `options` are those that the puzzles were made with.
pub fn worksheet(puzzles: &[Puzzle], options: &Options) -> String {
    let title =
        escape(options.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or("Cryptograms"));
    let language = escape(&options.language.info().name);
    let kind = match options.scheme {
        KeyKind::Random => String::new(),
        KeyKind::Caesar => " Each key is a Caesar shift.".into(),
        KeyKind::Keyed(scheme) => format!(" Each key is a {scheme} keyed alphabet."),
    };
    let breaks = if options.spaces { "" } else { " The groups of five are not words." };
    let questions: String = puzzles.iter().map(|puzzle| question(puzzle, options)).collect();
    let answers: String = puzzles.iter().map(|puzzle| answer(puzzle, options)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{WORKSHEET_STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p class="name">Name</p></header>
<p>Each letter stands for another, and never for itself. The answers are in {language}.{kind}{breaks}</p>
{questions}<section class="answers">
<h1>Answers</h1>
{answers}</section>
</body>
</html>
"#
    )
}

fn question(puzzle: &Puzzle, options: &Options) -> String {
    let Puzzle { number, difficulty, .. } = puzzle;
    let clues = match puzzle.clues.split_whitespace().collect::<Vec<_>>() {
        clues if clues.is_empty() => String::new(),
        clues => {
            let label = if clues.len() == 1 { "Clue" } else { "Clues" };
            format!(
                "<p class=\"clues\">{label}: {}</p>\n",
                escape(&clues.join(", ").replace('=', "\u{a0}stands\u{a0}for\u{a0}"))
            )
        }
    };
    let cell = |character: char| {
        let is_letter = options.language.alphabet().index(character).is_some();
        format!(
            "<span class=\"{}\">{}</span>",
            if is_letter { "letter" } else { "mark" },
            escape(&character.to_string())
        )
    };
    let word =
        |word: &str| format!("<span class=\"word\">{}</span>\n", word.chars().map(cell).collect::<String>());
    let words: String = puzzle.cipher.split(' ').map(word).collect();
    let table = frequency_table(puzzle, options);
    format!(
        "<section class=\"puzzle\">\n<h2>Puzzle {number} <small>Difficulty {difficulty} of 5</small></h2>\n\
         {clues}<p class=\"cipher\">\n{words}</p>\n{table}</section>\n"
    )
}

fn frequency_table(puzzle: &Puzzle, options: &Options) -> String {
    let letters = name_of(&options.language.alphabet().to_string());
    let count = |letter: char| match puzzle.cipher.matches(letter).count() {
        0 => String::new(),
        count => count.to_string(),
    };
    let mut rows = [
        row("Cipher", letters.chars().map(String::from)),
        row("Frequency", letters.chars().map(count)),
        row("Replacement", letters.chars().map(|_| String::new())),
    ];
    // In K2 the keyword is in the cipher row, which belongs under the plain one.
    if options.scheme == KeyKind::Keyed(Scheme::K2) {
        rows.rotate_right(1);
    }
    format!("<table>\n{}</table>\n", rows.concat())
}

fn answer(puzzle: &Puzzle, options: &Options) -> String {
    let alphabet = options.language.alphabet();
    let (plain, cipher) =
        puzzle.keyword.as_ref().map_or_else(|| puzzle.key.rows(alphabet), |keyword| keyword.rows(alphabet));
    let origin = match (&puzzle.keyword, puzzle.shift) {
        (Some(keyword), _) => match &keyword.second_word {
            Some(second) => format!("Keywords {} and {second}", keyword.word),
            None => format!("Keyword {}", keyword.word),
        },
        (None, Some(shift)) => format!("Shift {shift}"),
        (None, None) => String::new(),
    };
    format!(
        "<section class=\"answer\">\n<h2>Puzzle {} <small>{}</small></h2>\n<p lang=\"{}\">{}</p>\n<table>\n{}{}</table>\n</section>\n",
        puzzle.number,
        escape(&origin),
        escape(&options.language.info().code),
        escape(&puzzle.plain),
        row("Plain", plain.chars().map(String::from)),
        row("Cipher", cipher.chars().map(String::from)),
    )
}

fn row(label: &str, cells: impl Iterator<Item = String>) -> String {
    let cells: String = cells.map(|cell| format!("<td>{}</td>", escape(&cell))).collect();
    format!("<tr class=\"{}-row\"><th scope=\"row\">{label}</th>{cells}</tr>\n", label.to_lowercase())
}

fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    let text = text.replace(char::is_control, "\u{fffd}");
    entities.into_iter().fold(text, |text, (mark, entity)| text.replace(mark, entity))
}
