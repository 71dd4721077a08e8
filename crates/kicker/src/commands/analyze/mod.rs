//! `kicker analyze`: frequency analysis, and the ciphers that it points to.

mod suspects;

use std::io::{self, Write};

use anyhow::{Context, Result};
use cryptkicker::analysis::{self, Analysis, Group};
use cryptkicker::solve::LONGEST_PUZZLE;

use crate::input::InputArgs;
use crate::language::LanguageArgs;
use crate::options::Globals;
use crate::output::{self, Output, style};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker analyze puzzle.txt
  kicker analyze --json -t 'WKH FDW DQG WKH GRJ'";

const BAR_WIDTH: usize = 24;
const MOST_ROWS: usize = 100;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    language: LanguageArgs,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let mut input = args.input.open()?;
    let text = input.read_whole(LONGEST_PUZZLE)?;
    let model = args.language.model();
    let analysis = analysis::analyze(&text, model).with_context(|| input.name().to_owned())?;
    for note in &analysis.notes {
        output::note(format_args!("{}: {note}", input.name()));
    }
    let mut output = Output::stdout();
    if globals.json {
        output.json(&analysis)?;
    } else {
        print(&mut output, &analysis, &model.info().name)?;
    }
    output.flush()?;
    Ok(Status::Done)
}

fn print(output: &mut Output, analysis: &Analysis, language: &str) -> io::Result<()> {
    let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let words = analysis.words.map_or("no word breaks".into(), |words| counted(words, "word"));
    writeln!(
        output,
        "{}, {} different, {words}\n",
        counted(analysis.length, "letter"),
        analysis.symbols.len()
    )?;
    print_chart(output, analysis, language)?;
    print_groups(output, "Pairs", &analysis.pairs)?;
    print_groups(output, "Triples", &analysis.triples)?;
    print_groups(output, "Doubles", &analysis.doubles)?;
    print_groups(output, "Short words", &analysis.short_words)?;
    print_groups(output, "Repeated words", &analysis.repeated_words)?;

    let coincidence = analysis.coincidence;
    output.styled(style::HEADING, "\nIndex of coincidence")?;
    write!(output, "  {:.4}", coincidence.index)?;
    let (usual, random) = (coincidence.language, coincidence.random);
    output.styled(style::FAINT, format_args!("  ({language} {usual:.4}, random letters {random:.4})"))?;
    writeln!(output)?;
    print_periods(output, analysis)?;
    suspects::print(output, analysis, language)
}

/// The index of coincidence for each length of a repeating key.
fn print_periods(output: &mut Output, analysis: &Analysis) -> io::Result<()> {
    if analysis.periods.len() < 2 {
        return Ok(());
    }
    let indices = analysis.periods.iter().map(|period| period.coincidence);
    let longest = indices.fold(analysis.coincidence.language, f64::max);
    output.styled(style::HEADING, "\nPeriods")?;
    let is_coded = analysis.ciphers.iter().any(|suspect| !suspect.inside.is_empty());
    let under = if is_coded { ", once decoded" } else { "" };
    output.styled(
        style::FAINT,
        format_args!("  (the index within the columns, for rows of each length{under})\n"),
    )?;
    for period in &analysis.periods {
        write!(output, "  {:2}  {:.4} ", period.period, period.coincidence)?;
        output.styled(
            if period.likely { style::GOOD } else { style::FAINT },
            bar(period.coincidence / longest),
        )?;
        let remark = match (period.likely, period.period) {
            (false, _) => "",
            (true, 1) => "  one alphabet",
            (true, _) => "  likely",
        };
        writeln!(output, "{remark}")?;
    }
    Ok(())
}

/// The text's symbols beside the language's letters, rank by rank and on one scale.
fn print_chart(output: &mut Output, analysis: &Analysis, language: &str) -> io::Result<()> {
    let Analysis { symbols, expected, .. } = analysis;
    let longest = symbols[0].share.max(expected[0].share);
    let names = symbols.iter().map(|symbol| cell(&symbol.symbol).chars().count()).max().unwrap_or(1);
    let digits = symbols[0].count.to_string().len();
    let left = names + digits + BAR_WIDTH + 14;
    output.styled(style::HEADING, format_args!("{:left$}{language}", "This text"))?;
    writeln!(output)?;
    for rank in 0..symbols.len().max(expected.len()).min(MOST_ROWS) {
        let mut used = 0;
        if let Some(symbol) = symbols.get(rank) {
            let (name, count, percent) = (cell(&symbol.symbol), symbol.count, symbol.share * 100.0);
            let (label, bar) =
                (format!("  {name:names$}  {count:digits$} {percent:5.1}% "), bar(symbol.share / longest));
            used = label.chars().count() + bar.chars().count();
            write!(output, "{label}")?;
            output.styled(style::CIPHER, bar)?;
        }
        if let Some(letter) = expected.get(rank) {
            let bar = bar(letter.share / longest);
            write!(output, "{}  {} {:5.1}% ", " ".repeat(left - used), letter.letter, letter.share * 100.0)?;
            output.styled(style::FAINT, bar)?;
        }
        writeln!(output)?;
    }
    if symbols.len() > MOST_ROWS {
        writeln!(output, "  and {} more, which --json lists", symbols.len() - MOST_ROWS)?;
    }
    Ok(())
}

/// A symbol or a group, cut to fit a column. One number may be the whole text.
fn cell(text: &str) -> String {
    const WIDEST: usize = 60;
    text.char_indices().nth(WIDEST).map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// A bar that fills `share` of the width, to an eighth of a character, and never vanishes.
fn bar(share: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * (8 * BAR_WIDTH) as f64).round() as usize).max(1);
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}

fn print_groups(output: &mut Output, title: &str, groups: &[Group]) -> io::Result<()> {
    let Some(commonest) = groups.first() else { return Ok(()) };
    let width = groups.iter().map(|group| cell(&group.text).chars().count()).fold(3, usize::max);
    let digits = commonest.count.to_string().len();
    output.styled(style::HEADING, format_args!("\n{title}"))?;
    writeln!(output)?;
    for group in groups {
        output.styled(style::CIPHER, format_args!("  {:width$}", cell(&group.text)))?;
        write!(output, "  {:digits$}×", group.count)?;
        if !group.probably.is_empty() {
            output.styled(style::FAINT, "  perhaps ")?;
            write!(output, "{}", group.probably.join(", "))?;
        }
        writeln!(output)?;
    }
    Ok(())
}
