//! What `solve` is told of the cipher and its key.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, Command, FromArgMatches};
use cryptkicker::solve::{LONGEST_PUZZLE, Options};
use cryptkicker_api::known::add_key;

use crate::cipher_name::CipherName;
use crate::input::Input;
use crate::keys::paired;

#[derive(Debug, clap::Args)]
struct KeyFlags {
    /// Try only this cipher or family, of those that `kicker ciphers` lists; can be repeated; implies --thorough
    #[arg(long, value_name = "NAME", value_parser = CipherName::OrFamily, hide_possible_values = true)]
    cipher: Vec<String>,

    /// The key of --cipher, with ? for each part or letter that is unknown, as in 'LE???' or 'GARDEN,?'
    #[arg(long, value_name = "KEY", allow_hyphen_values = true)]
    key: Vec<String>,

    /// A file of words to try first as keys, one a line
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,

    /// While nothing reads, spend all of --time on dearer attacks
    #[arg(long)]
    thorough: bool,
}

#[derive(Debug)]
pub struct Known {
    flags: KeyFlags,
    /// Each key, with its cipher if it has one.
    keys: Vec<(Option<String>, String)>,
}

impl Known {
    pub fn tell(self, options: &mut Options) -> Result<()> {
        options.thorough = self.flags.thorough || !self.flags.cipher.is_empty();
        options.ciphers = self.flags.cipher;
        if let Some(path) = self.flags.keys {
            let words =
                Input::open(&path).and_then(|mut file| file.read_whole(LONGEST_PUZZLE)).context("--keys")?;
            ensure!(
                !words.trim().is_empty(),
                "--keys: {} has no words; put one on each line",
                path.display()
            );
            options.keywords = words.lines().map(String::from).collect();
        }
        self.keys.into_iter().try_for_each(|(cipher, key)| add_key(options, cipher, key)).context("--key")
    }
}

impl FromArgMatches for Known {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = KeyFlags::from_arg_matches(matches)?;
        let keys = match flags.cipher.is_empty() {
            true => flags.key.iter().map(|key| (None, key.clone())).collect(),
            false => {
                let pairs = paired(matches, flags.cipher.clone(), flags.key.clone())?.into_iter();
                pairs.filter_map(|(cipher, key)| Some((Some(cipher), key?))).collect()
            }
        };
        Ok(Self { flags, keys })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl clap::Args for Known {
    fn augment_args(command: Command) -> Command {
        KeyFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        KeyFlags::augment_args_for_update(command)
    }
}
