//! `encrypt` and `decrypt`: ciphers whose keys are known.

pub(super) mod chain;
mod grid;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cryptkicker::ciphers::{self, CipherError, Encipherer, Step};
use cryptkicker::{Budget, Converted, Model, Note};
use serde::{Deserialize, Serialize};

use self::chain::Link;
use crate::fields::{Language, MOST_STEPS, Text};
use crate::job::{Job, USUAL_TIME};

/// Codes multiply a text's size. This leaves room for the largest request in binary.
const MOST_MEGABYTES: usize = 10;

/// The fields of `encrypt` and `decrypt`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConvertRequest {
    text: Text,
    cipher: Option<String>,
    key: Option<KeyField>,
    steps: Option<Vec<Step>>,
    #[serde(default)]
    lang: Language,
    #[serde(default)]
    chain: bool,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "give a string or a whole number")]
enum KeyField {
    Text(String),
    Number(i64),
}

#[derive(Serialize)]
struct Answer {
    text: String,
    steps: Vec<Step>,
    missing: Vec<String>,
    notes: Vec<Note>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<Vec<Link>>,
    /// The result is bytes, which `text` has in hexadecimal.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_bytes: bool,
}

impl Answer {
    fn new(
        Converted { text, missing, notes, bytes, .. }: Converted,
        steps: Vec<Step>,
        chain: Option<Vec<Link>>,
    ) -> Self {
        Self { text, steps, missing, notes, chain, is_bytes: bytes.is_some() }
    }
}

impl ConvertRequest {
    pub(crate) fn encrypt(self) -> Result<Job> {
        self.job(encipher)
    }

    pub(crate) fn decrypt(self) -> Result<Job> {
        self.job(|text, steps, chain, model, _| {
            let plain = ciphers::decipher(&text, &steps, model).context("text")?;
            // One layer alone does not show whether a header is plain, so each follows the whole.
            let undo = if plain.notes.is_empty() { ciphers::decipher } else { ciphers::decipher_paste };
            let chain = chain.then(|| chain::undone(&text, &steps, model, undo));
            Ok(Answer::new(plain, steps, chain))
        })
    }

    fn job(self, convert: fn(String, Vec<Step>, bool, &Model, &Budget) -> Result<Answer>) -> Result<Job> {
        let model = self.lang.model()?;
        let work = move |budget: &Budget| {
            let steps = self.steps(model)?;
            let mut text = self.text.read()?;
            // A file's last line break is no part of the message, and a code would keep it.
            text.truncate(text.trim_end_matches('\n').len());
            ensure!(!text.trim().is_empty(), "text: it is empty; give some text");
            convert(text, steps, self.chain, model, budget)
        };
        Ok(Job::search(USUAL_TIME, work).into_lookup())
    }

    /// The steps in either of their forms, checked.
    fn steps(&self, model: &Model) -> Result<Vec<Step>> {
        match (&self.cipher, &self.key, &self.steps) {
            (Some(cipher), key, None) => {
                let key = match key {
                    Some(KeyField::Text(text)) => text.clone(),
                    Some(KeyField::Number(number)) => number.to_string(),
                    None => String::new(),
                };
                Ok(vec![checked(Step::new(cipher, key), model, "cipher", "key")?])
            }
            (None, None, Some(steps)) => {
                ensure!(steps.len() <= MOST_STEPS, "steps: give at most {MOST_STEPS}");
                let check = |(at, step): (usize, &Step)| {
                    checked(step.clone(), model, &format!("steps[{at}].name"), &format!("steps[{at}].key"))
                };
                steps.iter().enumerate().map(check).collect()
            }
            (None, _, None) => bail!("cipher: it is missing; name one, such as vigenere, or give steps"),
            _ => bail!("steps: each has its own cipher and key; leave out either steps, or cipher and key"),
        }
    }
}

/// Blames a fault on the field that holds the step's name, or on the one that holds its key.
fn checked(step: Step, model: &Model, name_field: &str, key_field: &str) -> Result<Step> {
    step.checked(model).map_err(|error| match error {
        CipherError::Unknown(_) => anyhow!("{name_field}: {error}"),
        _ => anyhow!("{key_field}: {error}"),
    })
}

fn encipher(text: String, steps: Vec<Step>, chain: bool, model: &Model, budget: &Budget) -> Result<Answer> {
    let mut chain = chain.then(Vec::new);
    let mut encipherer = Encipherer::new(&text, model, MOST_MEGABYTES << 20);
    for step in &steps {
        ensure!(!budget.is_spent(), "time ran out; send less text or fewer steps");
        let before = chain.is_some().then(|| encipherer.text().to_owned());
        encipherer.take(step).context("text")?;
        if let Some(chain) = &mut chain {
            chain.push(Link::new(step, before.as_deref(), Some(encipherer.text()), model));
        }
    }
    let mut cipher = encipherer.finish();
    let shown =
        || Note::Bytes("bytes, shown in hexadecimal; to decipher that, add hex as a last step".into());
    cipher.notes.extend(cipher.bytes.is_some().then(shown));
    Ok(Answer::new(cipher, steps, chain))
}
