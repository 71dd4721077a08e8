//! What `encrypt` and `decrypt` share: the ways to name a key, and the report on its use.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use cryptkicker::{Alphabet, Converted, Key, Keyword, Scheme};
use serde::Serialize;

use crate::input::Input;
use crate::output::{self, Output};
use crate::status::Status;

/// A saved solution holds its plaintext and the next best readings too.
const LONGEST_KEY_FILE: usize = 64 << 20;

#[derive(Debug, clap::Args)]
pub struct KeyArgs {
    /// The cipher letters for plain a to z, pairs such as 'G=R QVW=THE', or a file saved from solve --json
    #[arg(long, value_name = "KEY", group = "source", allow_hyphen_values = true)]
    key: Option<String>,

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

/// A key, with the keyword that made it.
#[derive(Serialize)]
pub struct Chosen {
    pub key: Key,
    pub keyword: Option<Keyword>,
}

impl KeyArgs {
    /// The key that was asked for, if any.
    pub fn choose(&self, alphabet: &Alphabet) -> Result<Option<Chosen>> {
        let keyword = self.scheme.map(|scheme| self.keyword(scheme, alphabet)).transpose()?;
        let key = match (&keyword, &self.key, self.shift) {
            (Some(keyword), ..) => keyword.key(alphabet),
            (_, Some(key), _) => read_key(key, alphabet)?,
            (.., Some(shift)) => Key::shift(shift, alphabet),
            _ if self.atbash => Key::atbash(alphabet),
            _ => return Ok(None),
        };
        Ok(Some(Chosen { key, keyword }))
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

fn read_key(argument: &str, alphabet: &Alphabet) -> Result<Key> {
    let path = Path::new(argument);
    let written = Key::parse(argument, alphabet);
    // Dots are also the blanks of a row, but a row is far longer than most names.
    let has_extension = path.extension().is_some_and(|end| end == "json" || end == "txt" || end == "key");
    let looks_like_path = !argument.contains(['=', '{']) && (has_extension || argument.contains(['/', '\\']));
    if argument == "-" || path.exists() || (written.is_err() && looks_like_path) {
        let mut file = Input::open(path)?;
        return Key::parse(&file.read_whole(LONGEST_KEY_FILE)?, alphabet).context(file.name().to_owned());
    }
    written.context("--key")
}

/// Prints the converted text of the input at `place`, or else `json`, and warns of what the key lacked.
pub fn report(place: &str, converted: &Converted, json: Option<impl Serialize>) -> Result<Status> {
    let mut output = Output::stdout();
    match json {
        Some(json) => output.json(&json)?,
        None if converted.text.is_empty() => {}
        None => writeln!(output, "{}", without_last_newline(&converted.text))?,
    }
    output.flush()?;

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
