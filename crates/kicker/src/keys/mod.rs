//! What `encrypt` and `decrypt` share: the ways to name a key, and the report on its use.

mod chosen;
mod pairs;
mod save;
mod saved;

use std::io::Write;

use anyhow::{Context, Result};
use cryptkicker::{Alphabet, Converted, Key, Keyword, Scheme};
use serde::Serialize;

pub use self::chosen::Chosen;
use self::pairs::Pairs;
pub use self::pairs::paired;
pub use self::save::save;
use crate::language::LanguageArgs;
use crate::output::{self, Output};
use crate::status::Status;

#[derive(Debug, clap::Args)]
pub struct KeyArgs {
    #[command(flatten)]
    pairs: Pairs,

    /// A Caesar shift; 3 enciphers a as D
    #[arg(long, value_name = "N", group = "source", allow_negative_numbers = true)]
    shift: Option<i64>,

    /// The alphabet reversed
    #[arg(long, group = "source")]
    atbash: bool,

    /// A keyed alphabet: K1 keys the plain row, K2 the cipher row, K3 both, K4 both with two keywords
    #[arg(long, value_name = "K1..K4", group = "source", requires = "keyword")]
    scheme: Option<Scheme>,

    /// The scheme's word or phrase; for K4, the plain row's and then again for the cipher row's
    #[arg(long, value_name = "WORD", requires = "scheme", conflicts_with_all = ["key", "shift", "atbash"])]
    keyword: Vec<String>,

    /// Places to turn the scheme's cipher row to the right [default: the first with no letter for itself]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(requires = "scheme", conflicts_with_all = ["key", "shift", "atbash"])]
    offset: Option<i64>,

    /// After the keyword, go on through the alphabet from one of its letters; the offset defaults to 0 (1 in K3)
    #[arg(long = "continue", value_name = "FROM", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "last", requires = "scheme", conflicts_with_all = ["key", "shift", "atbash"])]
    continues: Option<GoOnFrom>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum GoOnFrom {
    // Doc comments here would turn all of --help into its long form.
    Last,
    Highest,
}

impl KeyArgs {
    /// The key that was asked for, if any.
    pub fn choose(&self, language: &LanguageArgs) -> Result<Option<Chosen>> {
        if let Some(chosen) = self.pairs.choose(language)? {
            return Ok(Some(chosen));
        }
        let alphabet = language.model().alphabet();
        let keyword = self.scheme.map(|scheme| self.keyword(scheme, alphabet)).transpose()?;
        let key = match (&keyword, self.shift) {
            (Some(keyword), _) => keyword.key(alphabet),
            (_, Some(shift)) => Key::shift(shift, alphabet),
            _ if self.atbash => Key::atbash(alphabet),
            _ => return Ok(None),
        };
        Ok(Some(Chosen::table(key, keyword, language.model())))
    }

    fn keyword(&self, scheme: Scheme, alphabet: &Alphabet) -> Result<Keyword> {
        let keyword = Keyword::new(scheme, &self.keyword, self.offset, alphabet).context("--keyword")?;
        let offset = keyword.offset;
        if let Some(from) = self.continues {
            let mut keyword = keyword.continuing();
            keyword.from_highest = from == GoOnFrom::Highest;
            if self.offset.is_some() {
                keyword.offset = offset;
            }
            return Ok(keyword);
        }
        match (self.offset, keyword.offsets_without_self(alphabet).contains(&offset)) {
            (Some(_), _) => {}
            (None, true) => output::note(format_args!(
                "using --offset {offset}, the first at which no letter stands for itself"
            )),
            (None, false) => output::warn(format_args!(
                "using --offset {offset}; some letter stands for itself at every offset, so try another keyword"
            )),
        }
        Ok(keyword)
    }
}

/// Prints the converted text of the input at `place`, or else `json`, and warns of what the key lacked.
pub fn report(place: &str, converted: &Converted, json: Option<impl Serialize>) -> Result<Status> {
    let mut output = Output::stdout();
    let raw = converted.bytes.as_ref().filter(|_| json.is_none() && !output.is_terminal());
    match (json, raw) {
        (Some(json), _) => output.json(&json)?,
        (_, Some(bytes)) => output.write_all(bytes)?,
        _ if converted.text.is_empty() => {}
        _ => writeln!(output, "{}", without_last_newline(&converted.text))?,
    }
    output.flush()?;
    if converted.bytes.is_some() && raw.is_none() {
        output::note(format_args!(
            "{place}: bytes are shown in hexadecimal; to keep them as they are, add > FILE"
        ));
    }

    for note in &converted.notes {
        output::note(format_args!("{place}: {note}"));
    }
    if converted.missing.is_empty() {
        return Ok(Status::Done);
    }
    let missing = converted.missing.join(" ");
    output::warn(format_args!(
        "{place}: the key lacks {missing}, printed as ?; add to the key, or check --lang"
    ));
    Ok(Status::Unsolved)
}

pub fn without_last_newline(text: &str) -> &str {
    text.strip_suffix('\n').unwrap_or(text)
}
