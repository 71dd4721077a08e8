//! The choice of language, which several commands share.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{ArgMatches, Command, FromArgMatches};
use cryptkicker::{Model, languages};
use cryptkicker_api::language::{find, list};

use crate::input;

#[derive(Debug, clap::Args)]
struct Flags {
    /// The language of the plaintext: en, es, fr, de, it, pt, nl, ru, la, de-signals, or the code of a --model
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

    /// Add a language made by `kicker model train`; can be repeated
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(|path: PathBuf| input::read_model(&path)))]
    model: Vec<Model>,
}

/// The languages that `--lang` and `--model` leave, likeliest first. There is at least one.
#[derive(Debug)]
pub struct LanguageArgs {
    models: Vec<Model>,
    is_named: bool,
}

impl LanguageArgs {
    /// The language that was asked for, or else the first `--model`, or else English.
    pub fn model(&self) -> &Model {
        &self.models[0]
    }

    /// The language that was asked for, or else the user's models and then the built-in ones.
    pub fn candidates(&self) -> Vec<Model> {
        self.models.clone()
    }

    /// The language that was asked for, or else the one that a saved file names, if it is known.
    pub fn or_saved(&self, code: Option<&str>) -> Option<&Model> {
        match code.filter(|_| !self.is_named) {
            Some(code) => find(&self.models, code),
            None => Some(self.model()),
        }
    }
}

/// The language that a command's `--lang` or `--model` chose, if it was given either.
pub fn named_in(matches: &ArgMatches) -> Option<Model> {
    let (_, matches) = matches.subcommand()?;
    matches.ids().find(|id| ["lang", "model"].contains(&id.as_str()))?;
    Some(LanguageArgs::from_arg_matches(matches).ok()?.model().clone())
}

// Written out because `--lang` can be checked only once every `--model` is known.
impl FromArgMatches for LanguageArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Flags { lang, model: mut models } = Flags::from_arg_matches(matches)?;
        models.extend_from_slice(languages::all());
        let Some(wanted) = lang else { return Ok(Self { models, is_named: false }) };
        let model = find(&models, &wanted).ok_or_else(|| {
            let message = format!(
                "invalid value '{wanted}' for '--lang <CODE>': no such language; choose from {}, or add one with --model",
                list(&models)
            );
            clap::Error::raw(ErrorKind::InvalidValue, message)
        })?;
        Ok(Self { models: vec![model.clone()], is_named: true })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl clap::Args for LanguageArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}
