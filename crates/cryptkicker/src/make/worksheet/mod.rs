//! Puzzles as one HTML page to print.

mod html;
mod space;

use self::html::{escape, figure, row, table};
use super::{Given, Options, Puzzle};
use crate::ciphers::{self, Step};

/// All that a worksheet's one `<style>` element holds, so that a content security policy can allow it by hash.
pub const WORKSHEET_STYLE: &str = include_str!("style.css");

/// A self-contained page with no script: the puzzles, and then their answers on a page of their own.
///
/// `options` give the title and the seed, and say whether there are answers.
pub fn worksheet(puzzles: &[Puzzle], options: &Options) -> String {
    let title =
        escape(options.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or("Cryptograms"));
    // A question that every puzzle shares is asked once.
    let shared = puzzles.first().filter(|first| puzzles.iter().all(|other| other.question == first.question));
    let mut preface: Vec<String> = shared.iter().map(|puzzle| escape(&puzzle.question)).collect();
    let total: u64 = puzzles.iter().filter_map(|puzzle| puzzle.points).map(u64::from).sum();
    preface.extend((total > 0).then(|| format!("The paper is worth {}.", points(total))));
    let preface = preface.join(" ");
    let questions: String = puzzles.iter().map(|puzzle| question(puzzle, shared.is_none())).collect();
    let answers = match options.answers {
        true => {
            let answers: String = puzzles.iter().map(answer).collect();
            // The seed gives the keys away, so it stays with the answers.
            let seed = format!("<p>The seed {} makes this sheet again.</p>", options.seed);
            format!("<section class=\"answers\">\n<h1>Answers</h1>\n{seed}\n{answers}</section>\n")
        }
        false => String::new(),
    };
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
<p>{preface}</p>
{questions}{answers}</body>
</html>
"#
    )
}

fn points(points: u64) -> String {
    format!("{points} point{}", if points == 1 { "" } else { "s" })
}

fn heading(puzzle: &Puzzle, aside: &str) -> String {
    let noun = if puzzle.points.is_some() { "Question" } else { "Puzzle" };
    format!("<h2>{noun} {} <small>{}</small></h2>\n", puzzle.number, escape(aside))
}

fn question(puzzle: &Puzzle, is_asked_here: bool) -> String {
    let worth = puzzle.points.map(|worth| points(worth.into()));
    let heading = heading(puzzle, &worth.unwrap_or_else(|| format!("Difficulty {} of 5", puzzle.difficulty)));
    let told = [is_asked_here.then(|| puzzle.question.clone()), clues(puzzle), given(puzzle)];
    let told: String =
        told.iter().flatten().map(|line| format!("<p class=\"clues\">{}</p>\n", escape(line))).collect();
    format!("<section class=\"puzzle\">\n{heading}{told}{}</section>\n", space::lay_out(puzzle))
}

fn clues(puzzle: &Puzzle) -> Option<String> {
    let label = if puzzle.clues.contains(' ') { "Clues" } else { "Clue" };
    let clues = puzzle.clues.replace(' ', ", ").replace('=', "\u{a0}stands\u{a0}for\u{a0}");
    (!clues.is_empty()).then(|| format!("{label}: {clues}"))
}

fn given(puzzle: &Puzzle) -> Option<String> {
    let given = puzzle.given.as_ref()?;
    let cipher = ciphers::by_name(&puzzle.steps.first()?.name).ok()?;
    Some(match given {
        Given::Crib(_) => format!("{given} (somewhere in the answer)"),
        Given::Key(key) if key.contains(',') => {
            let usual_form =
                [", then any", ", then optionally"].iter().find_map(|it| cipher.key_form.split_once(it));
            format!(
                "Key: {} ({})",
                key.replace(',', ", "),
                usual_form.map_or(cipher.key_form, |(form, _)| form)
            )
        }
        Given::Key(_) => given.to_string(),
    })
}

fn answer(puzzle: &Puzzle) -> String {
    let (model, alphabet) = (&puzzle.model.0, puzzle.model.0.alphabet());
    let origin = match (&puzzle.keyword, puzzle.shift) {
        (Some(keyword), _) => match &keyword.second_word {
            Some(second) => format!("Keywords {} and {second}", keyword.word),
            None => format!("Keyword {}", keyword.word),
        },
        (None, Some(shift)) => format!("Shift {shift}"),
        (None, None) => ciphers::describe(&puzzle.steps),
    };
    let key = if puzzle.key.iter().next().is_none() {
        let figures = puzzle.steps.iter().flat_map(|step: &Step| step.figures(model));
        html::side_by_side(figures.map(|it| figure(&it, |_, _| true)))
    } else if space::is_lettered(puzzle) {
        let (plain, cipher) = puzzle
            .keyword
            .as_ref()
            .map_or_else(|| puzzle.key.rows(alphabet), |keyword| keyword.rows(alphabet));
        table(&[row("Plain", plain.chars()), row("Cipher", cipher.chars())])
    } else {
        let symbols = alphabet.letters().iter().map(|&letter| puzzle.key.symbols_for(letter).join(" "));
        table(&[row("Plain", alphabet.letters()), row("Cipher", symbols)])
    };
    format!(
        "<section class=\"answer\">\n{}<p lang=\"{}\">{}</p>\n{key}</section>\n",
        heading(puzzle, &origin),
        escape(&puzzle.language),
        escape(&puzzle.answer),
    )
}
