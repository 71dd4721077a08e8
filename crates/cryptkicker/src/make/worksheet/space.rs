//! A ciphertext with the working space that its cipher needs.

use unicode_segmentation::UnicodeSegmentation;

use super::html::{self, escape, row, table};
use crate::Scheme;
use crate::ciphers::{self, Family, Figure, Sketch, Step};
use crate::make::{Given, Puzzle};
use crate::text::name_of;

/// The columns of squared paper, and of a table of numbers.
const COLUMNS: usize = 28;
/// Squared paper holds the text in rows of five, so its size does not give the width away.
const NARROWEST: usize = 5;
const GRID_ROWS: (usize, usize) = (8, 24);

pub(super) fn lay_out(puzzle: &Puzzle) -> String {
    let Some((step, cipher)) =
        puzzle.steps.first().and_then(|it| Some((it, ciphers::by_name(&it.name).ok()?)))
    else {
        return String::new();
    };
    let (family, sketch) = (cipher.family, step.sketch(&puzzle.model.0));
    let size = sketch.size.map(|(name, _)| name);
    let has_columns = family == Family::Transposition || size == Some("width");
    let blanks = match family {
        _ if has_columns => "bare",
        Family::Signals => "marks",
        Family::Periodic => "keyed",
        _ if size == Some("period") => "keyed",
        _ => "plain",
    };
    let mut space = text(puzzle, blanks, family);
    if has_columns {
        let symbols = puzzle.cipher.chars().filter(|&symbol| symbol != ' ').count();
        space += &html::grid((symbols.div_ceil(NARROWEST) + 1).clamp(GRID_ROWS.0, GRID_ROWS.1), COLUMNS);
    }
    if cipher.has_table() || family == Family::Codes {
        space += &frequencies(puzzle);
    }
    if family == Family::Periodic && matches!(puzzle.given, Some(Given::Key(_))) && sketch.figures.is_empty()
    {
        space += &alphabets(puzzle, step, &sketch).unwrap_or_default();
    }
    space += &html::side_by_side(sketch.figures.iter().map(|figure| emptied(figure, family)));
    if has_columns || family == Family::Signals {
        space += "<p class=\"line\">Answer</p>\n<p class=\"line\"></p>\n";
    }
    space + &code(&sketch)
}

/// Whether the ciphertext is in letters, and not in numbers.
pub(super) fn is_lettered(puzzle: &Puzzle) -> bool {
    puzzle.cipher.contains(char::is_alphabetic)
}

/// The symbols of a word: its characters, or its numbers and the marks that do not merely part them.
fn symbols(word: &str, in_numbers: bool) -> Vec<&str> {
    match in_numbers {
        true => word.split_inclusive(|it: char| !it.is_ascii_digit()).flat_map(number_and_mark).collect(),
        false => word.graphemes(true).collect(),
    }
}

fn number_and_mark(piece: &str) -> impl Iterator<Item = &str> {
    let (number, mark) = piece.split_at(piece.find(|it: char| !it.is_ascii_digit()).unwrap_or(piece.len()));
    [number, mark].into_iter().filter(|&symbol| !symbol.is_empty() && symbol != "-")
}

/// `blanks` is the class that says what room there is to write around each symbol.
fn text(puzzle: &Puzzle, blanks: &str, family: Family) -> String {
    let in_numbers = !is_lettered(puzzle) && family != Family::Signals;
    let cell = |symbol: &str| {
        let class = match symbol {
            _ if in_numbers && symbol.starts_with(|it: char| it.is_ascii_digit()) => "letter number",
            _ if family == Family::Signals || symbol.starts_with(char::is_alphabetic) => "letter",
            _ => "mark",
        };
        format!("<span class=\"{class}\">{}</span>", escape(symbol))
    };
    let word = |word: &str| {
        let cells: String = symbols(word, in_numbers).into_iter().map(cell).collect();
        format!("<span class=\"word\">{cells}</span>\n")
    };
    format!("<p class=\"cipher {blanks}\">\n{}</p>\n", puzzle.cipher.split(' ').map(word).collect::<String>())
}

fn frequencies(puzzle: &Puzzle) -> String {
    let (in_numbers, letters) = (!is_lettered(puzzle), name_of(&puzzle.model.0.alphabet().to_string()));
    let all: Vec<&str> = puzzle.cipher.split(' ').flat_map(|word| symbols(word, in_numbers)).collect();
    let mut kinds = symbols(&letters, false);
    if in_numbers {
        kinds = all.iter().copied().filter(|symbol| symbol.parse::<usize>().is_ok()).collect();
        kinds.sort_unstable_by_key(|number| (number.len(), *number));
        kinds.dedup();
    }
    let count = |kind: &&str| match all.iter().filter(|&symbol| symbol == kind).count() {
        0 => String::new(),
        count => count.to_string(),
    };
    let part = |kinds: &[&str]| {
        let mut rows = [
            row("Cipher", kinds),
            row("Frequency", kinds.iter().map(count)),
            row("Replacement", kinds.iter().map(|_| "")),
        ];
        // In K2 the keyword is in the cipher row, which belongs under the plain one.
        if puzzle.keyword.as_ref().is_some_and(|keyword| keyword.scheme == Scheme::K2) {
            rows.rotate_right(1);
        }
        table(&rows)
    };
    let parts = if in_numbers { kinds.len().div_ceil(COLUMNS).max(1) } else { 1 };
    kinds.chunks(kinds.len().div_ceil(parts).max(1)).map(part).collect()
}

/// The alphabet for each place in the period of a key that is given, if the same ones come round again.
fn alphabets(puzzle: &Puzzle, step: &Step, sketch: &Sketch) -> Option<String> {
    let (model, (_, period)) = (&puzzle.model.0, sketch.size.filter(|&(_, period)| period <= COLUMNS)?);
    let column = |letter: &char| {
        let twice = name_of(&letter.to_string()).repeat(2 * period);
        let column = ciphers::encipher(&twice, std::slice::from_ref(step), model).ok()?.text;
        let column: Vec<char> = column.chars().collect();
        column.split_at_checked(period).is_some_and(|(first, second)| first == second).then_some(column)
    };
    let columns: Vec<_> = model.alphabet().letters().iter().map(column).collect::<Option<_>>()?;
    let mut rows = vec![row("Plain", model.alphabet().letters())];
    rows.extend(
        (0..period).map(|at| row(&format!("Key letter {}", at + 1), columns.iter().map(|it| it[at]))),
    );
    Some(table(&rows))
}

/// A figure with only its labels, which are the same for every key.
fn emptied(figure: &Figure, family: Family) -> String {
    let is_legend = html::is_legend(figure);
    html::figure(figure, |row, column| match family {
        Family::Signals if is_legend => column == 0,
        Family::Signals => row > 0,
        Family::Substitution | Family::Periodic => row == 0,
        _ => false,
    })
}

/// The public code behind the key, such as Morse.
fn code(sketch: &Sketch) -> String {
    let entry = |(letter, marks): &(char, String)| {
        let marks = marks.replace('.', "•").replace('-', "–");
        format!("<span><b>{}</b> {}</span>\n", escape(&name_of(&letter.to_string())), escape(&marks))
    };
    match sketch.code.iter().map(entry).collect::<String>() {
        entries if entries.is_empty() => entries,
        entries => format!("<p class=\"code\">\n{entries}</p>\n"),
    }
}
