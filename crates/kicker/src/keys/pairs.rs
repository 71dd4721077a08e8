//! `--cipher` and `--key`, which come in pairs for layers.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::error::ErrorKind;
use clap::{ArgMatches, Command, FromArgMatches};
use cryptkicker::ciphers::Step;
use cryptkicker::{Key, Model};

use super::{Chosen, saved};
use crate::cipher_name::CipherName;
use crate::language::LanguageArgs;

#[derive(Debug, clap::Args)]
struct PairFlags {
    /// A cipher that `kicker ciphers` lists; for layers, repeat it and --key in the order of enciphering
    #[arg(long, value_name = "NAME", value_parser = CipherName::Alone, hide_possible_values = true)]
    #[arg(conflicts_with_all = ["shift", "atbash", "scheme", "keyword", "offset", "continues"])]
    cipher: Vec<String>,

    /// The key of --cipher; or alone, a file saved from solve --json, the cipher letters for plain a to z, or
    /// pairs such as 'G=R QVW=THE'
    #[arg(long, value_name = "KEY", group = "source", allow_hyphen_values = true)]
    key: Vec<String>,
}

#[derive(Debug)]
pub enum Pairs {
    Neither,
    KeyAlone(String),
    Steps(Vec<Step>),
}

impl Pairs {
    pub fn choose(&self, language: &LanguageArgs) -> Result<Option<Chosen>> {
        match self {
            Self::Neither => Ok(None),
            Self::KeyAlone(key) => saved::read(key, language).map(Some),
            Self::Steps(steps) => {
                let model = language.model();
                let steps = steps.iter().map(|step| checked(step, model)).collect::<Result<_>>()?;
                Ok(Some(Chosen::steps(steps, Key::default(), model)))
            }
        }
    }
}

fn checked(step: &Step, model: &Model) -> Result<Step> {
    let checked = step.clone().checked(model);
    if checked.is_err() && Path::new(&step.key).is_file() {
        bail!("{}: after --cipher, --key takes the key itself; drop --cipher to use a saved key", step.key);
    }
    checked.context("--key")
}

/// Each `--cipher` with its `--key`. A cipher may have none, and then only its place says whose a key is.
pub fn paired(
    matches: &ArgMatches,
    names: Vec<String>,
    keys: Vec<String>,
) -> Result<Vec<(String, Option<String>)>, clap::Error> {
    if keys.len() == names.len() {
        return Ok(names.into_iter().zip(keys.into_iter().map(Some)).collect());
    }
    let places = |id| matches.indices_of(id).into_iter().flatten();
    let mut owned = vec![None; names.len()];
    for (place, key) in places("key").zip(keys) {
        let owner = places("cipher").take_while(|&cipher| cipher < place).count().checked_sub(1);
        if owner.is_none_or(|owner| owned[owner].replace(key).is_some()) {
            let message = "a '--key <KEY>' has no cipher of its own; put each after its '--cipher <NAME>'";
            return Err(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
    }
    Ok(names.into_iter().zip(owned).collect())
}

impl FromArgMatches for Pairs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let PairFlags { cipher: names, key: mut keys } = PairFlags::from_arg_matches(matches)?;
        if names.is_empty() && keys.len() <= 1 {
            return Ok(keys.pop().map_or(Self::Neither, Self::KeyAlone));
        }
        let step = |(name, key): (String, Option<String>)| Step::new(name, key.unwrap_or_default());
        Ok(Self::Steps(paired(matches, names, keys)?.into_iter().map(step).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl clap::Args for Pairs {
    fn augment_args(command: Command) -> Command {
        PairFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        PairFlags::augment_args_for_update(command)
    }
}
