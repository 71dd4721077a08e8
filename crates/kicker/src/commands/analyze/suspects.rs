//! The likely ciphers, and the one conclusion that is drawn from them.

use std::io::{self, Write};

use cryptkicker::analysis::{Analysis, Suspect, Verdict};
use cryptkicker::ciphers::{self, Family};

use crate::output::Output;
use crate::output::style::{self, percent};

const MOST_ROWS: usize = 6;
/// The columns left of 80 beside a probability.
const EVIDENCE_WIDTH: usize = 72;
/// A cipher or a family is named in the conclusion only if it is likelier than all others together.
const LIKELY: f64 = 0.5;
/// What a cipher needs where the text is too short for its frequencies to say much.
const SURE: f64 = 0.9;

pub fn print(output: &mut Output, analysis: &Analysis, language: &str) -> io::Result<()> {
    output.styled(style::HEADING, "\nLikely ciphers\n")?;
    for suspect in analysis.ciphers.iter().take(MOST_ROWS) {
        writeln!(output, "  {:>4}  {}", percent(suspect.probability), suspect.title())?;
        for line in textwrap::wrap(&suspect.evidence, EVIDENCE_WIDTH) {
            output.styled(style::FAINT, format_args!("        {line}\n"))?;
        }
    }
    if analysis.ciphers.len() > MOST_ROWS {
        writeln!(output, "  and {} more, which --json lists", analysis.ciphers.len() - MOST_ROWS)?;
    }
    let (conclusion, advice) = conclude(analysis, language);
    output.styled(style::HEADING, format_args!("\n{conclusion}"))?;
    writeln!(output, "\n{advice}")
}

fn family(suspect: &Suspect) -> Option<Family> {
    ciphers::by_name(&suspect.cipher).ok().map(|cipher| cipher.family)
}

/// The ranking decides. The verdict on the frequencies sees no codes, so it speaks only where the two agree.
fn conclude(analysis: &Analysis, language: &str) -> (String, String) {
    const TRY: &str = "This goes by statistics alone. kicker solve finds out by breaking it.";
    let unsettled = || match analysis.verdict {
        Verdict::TooShort => (
            "The text is too short to tell what kind of cipher this is.".into(),
            "Chance could explain its frequencies. kicker solve needs far less text; try it.".into(),
        ),
        _ => ("No one kind of cipher stands out.".into(), TRY.into()),
    };
    let says_anything = |first: &&Suspect| first.cipher != "unknown" || analysis.verdict != Verdict::TooShort;
    let Some(first) = analysis.ciphers.first().filter(says_anything) else { return unsettled() };
    let is_kin =
        |other: &&Suspect| *other == first || family(other).is_some() && family(other) == family(first);
    let kin: f64 = analysis.ciphers.iter().filter(is_kin).map(|other| other.probability).sum();
    let is_bare = first.inside.is_empty();
    let needed = if is_bare && analysis.verdict == Verdict::TooShort { SURE } else { LIKELY };
    match (analysis.verdict, family(first)) {
        _ if kin < needed => unsettled(),
        (_, None) if is_bare && first.cipher == "plain" => {
            (format!("This looks like plain {language}."), "Its letters read well as they are.".into())
        }
        (Verdict::Substitution, Some(Family::Substitution)) if is_bare => (
            "This looks like a simple substitution.".into(),
            format!("Its frequencies are as uneven as those of {language}. Try kicker solve."),
        ),
        (Verdict::Transposition, Some(Family::Transposition)) if is_bare => (
            "This looks like a transposition, not a substitution.".into(),
            format!("It has the letters of {language} in another order. A related language would too."),
        ),
        (_, Some(family)) if first.probability < needed => {
            let inside = if is_bare { "" } else { ", inside a code" };
            (format!("This looks like a cipher of the {} family{inside}.", family.name()), TRY.into())
        }
        _ => (format!("This looks most like {}.", first.title()), TRY.into()),
    }
}
