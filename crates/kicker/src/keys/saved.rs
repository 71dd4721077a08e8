//! `--key` without `--cipher`: a table of symbols, or what `solve --json` or `--save-key` saved.

use std::path::Path;

use anyhow::{Context, Result, bail};
use cryptkicker::ciphers::Step;
use cryptkicker::{Key, KeyError, Model};
use serde::Deserialize;
use serde_json::Value;

use super::Chosen;
use crate::input::Input;
use crate::language::LanguageArgs;

/// A saved solution holds its plaintext and the next best readings too.
const LONGEST_KEY_FILE: usize = 64 << 20;

#[derive(Deserialize)]
struct Saved {
    steps: Vec<Step>,
    #[serde(default)]
    key: Key,
    language: Option<String>,
    plaintext: Option<String>,
}

impl Saved {
    fn has_table(&self) -> bool {
        self.key.iter().next().is_some()
    }
}

pub fn read(argument: &str, language: &LanguageArgs) -> Result<Chosen> {
    let path = Path::new(argument);
    let written = parse(argument, language);
    // Dots are also the blanks of a row, but a row is far longer than most names.
    let has_extension = path.extension().is_some_and(|end| end == "json" || end == "txt" || end == "key");
    let looks_like_path = !argument.contains(['=', '{']) && (has_extension || argument.contains(['/', '\\']));
    if argument == "-" || path.exists() || (written.is_err() && looks_like_path) {
        let mut file = Input::open_saved(path)?;
        return parse(&file.read_whole(LONGEST_KEY_FILE)?, language).context(file.name().to_owned());
    }
    match written {
        Err(error)
            if matches!(error.downcast_ref(), Some(KeyError::Length { .. } | KeyError::NotALetter(_))) =>
        {
            bail!("--key: {error}; if it is another cipher's key, add --cipher NAME")
        }
        written => written.context("--key"),
    }
}

fn parse(text: &str, language: &LanguageArgs) -> Result<Chosen> {
    let table = |model: &Model| Ok(Chosen::table(Key::parse(text, model.alphabet())?, None, model));
    let mut answers = answers(text)?;
    let Some(saved) = answers.pop() else { return table(language.model()) };
    let model = language.or_saved(saved.language.as_deref());
    if answers.iter().any(|other| other.steps != saved.steps) {
        // Lines in one substitution each know a part of its table.
        if saved.has_table() && answers.iter().all(Saved::has_table) {
            return table(model.unwrap_or(language.model()));
        }
        bail!(KeyError::Several);
    }
    let mut chosen = match model {
        Some(model) if saved.key.steps(model.alphabet()) == saved.steps => table(model),
        Some(model) => {
            let steps = saved.steps.into_iter().map(|step| step.checked(model)).collect::<Result<_, _>>()?;
            Ok(Chosen::steps(steps, saved.key, model))
        }
        None if saved.has_table() => table(language.model()),
        None => bail!(
            "this key is for the language \"{}\"; add it with --model, or choose another with --lang",
            saved.language.unwrap_or_default()
        ),
    }?;
    chosen.answer = saved.plaintext;
    Ok(chosen)
}

/// The objects that have steps. Whatever else the text is, it is for [`Key::parse`] to read or refuse.
fn answers(text: &str) -> Result<Vec<Saved>, KeyError> {
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let has_steps = |value: &Value| value["steps"].as_array().is_some_and(|steps| !steps.is_empty());
    let read = |value| serde_json::from_value(value).map_err(|error| KeyError::Json(error.to_string()));
    values.unwrap_or_default().into_iter().filter(has_steps).map(read).collect()
}
