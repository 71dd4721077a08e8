//! `kicker model info`: what a model holds, and where it comes from.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cryptkicker::{Model, Sizes, languages};
use cryptkicker_api::language;
use indicatif::{DecimalBytes, HumanCount};
use serde::Serialize;

use crate::input;
use crate::options::Globals;
use crate::output::{Output, style};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A model's file, or the code of a built-in language [default: list the built-in ones]
    #[arg(value_name = "FILE|CODE")]
    model: Option<PathBuf>,
}

#[derive(Serialize)]
struct Description<'m> {
    code: &'m str,
    name: &'m str,
    format_version: u32,
    alphabet: String,
    bytes: usize,
    #[serde(flatten)]
    sizes: Sizes,
    sources: &'m [String],
    licence: Option<&'m str>,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let mut output = Output::stdout();
    match args.model {
        Some(name) => describe(&open(&name)?, globals, &mut output)?,
        None if globals.json => {
            languages::all().iter().try_for_each(|model| describe(model, globals, &mut output))?;
        }
        None => {
            for info in languages::all().iter().map(Model::info) {
                let words = HumanCount(info.sizes.words as u64).to_string();
                writeln!(output, "{}  {:10}  {words:>7} words  {}", info.code, info.name, info.alphabet)?;
            }
        }
    }
    output.flush()?;
    Ok(Status::Done)
}

fn open(path: &Path) -> Result<Model> {
    let name = path.to_string_lossy();
    if let Some(built_in) = language::find(languages::all(), &name).filter(|_| !path.is_file()) {
        return Ok(built_in.clone());
    }
    ensure!(
        !matches!(path.try_exists(), Ok(false)),
        "{name}: no such file or language; name a model's file, or one of {}",
        language::list(languages::all())
    );
    input::read_model(path).with_context(|| name.into_owned())
}

pub(super) fn describe(model: &Model, globals: &Globals, output: &mut Output) -> Result<()> {
    let info = model.info();
    let description = Description {
        code: &info.code,
        name: &info.name,
        format_version: model.format_version(),
        alphabet: info.alphabet.to_string(),
        bytes: model.byte_count(),
        sizes: info.sizes,
        sources: &info.sources,
        licence: info.licence.as_deref(),
    };
    if globals.json {
        return Ok(output.json(&description)?);
    }
    let count = |number: usize| HumanCount(number as u64).to_string();
    let fields = [
        ("Language", language::list(std::slice::from_ref(model))),
        ("Format version", description.format_version.to_string()),
        ("Alphabet", format!("{} ({} letters)", description.alphabet, info.alphabet.letters().len())),
        ("Words", count(info.sizes.words)),
        ("Word pairs", count(info.sizes.bigrams)),
        ("Word triples", count(info.sizes.trigrams)),
        ("Letter n-grams", format!("{} letters long", info.sizes.letter_order)),
        ("Size", DecimalBytes(description.bytes as u64).to_string()),
        ("Sources", if info.sources.is_empty() { "not stated".into() } else { info.sources.join(", ") }),
        ("Licence", description.licence.unwrap_or("not stated").into()),
    ];
    for (label, value) in fields {
        output.styled(style::HEADING, format_args!("{label:16}"))?;
        writeln!(output, "{value}")?;
    }
    Ok(())
}
