//! `kicker decrypt`: deciphers a text whose key is known.

use anyhow::{Context, Result};
use cryptkicker::Note;
use serde::Serialize;

use crate::input::InputArgs;
use crate::keys::{self, Chosen, KeyArgs};
use crate::language::LanguageArgs;
use crate::options::Globals;
use crate::status::Status;
use crate::symbols::SymbolArgs;

const EXAMPLES: &str = "\
Examples:
  kicker decrypt -t 'Phhw ph dw wkh ploo' --shift 3
  kicker decrypt letter.txt --cipher vigenere --key LEMON
  kicker decrypt letter.txt --cipher columnar --key ZEBRAS --cipher base64
  kicker decrypt letter.txt --scheme K2 --keyword lighthouse
  kicker solve --json first.txt > key.json; kicker decrypt second.txt --key key.json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    key: KeyArgs,

    #[command(flatten)]
    symbols: SymbolArgs,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    plaintext: &'a str,
    #[serde(flatten)]
    chosen: &'a Chosen,
    missing: &'a [String],
    notes: &'a [Note],
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let chosen = args.key.choose(&args.language)?.context(
        "no key was given; give --cipher, --key, --shift, --atbash or --scheme, or let kicker solve find the key",
    )?;
    let mut input = args.input.open()?;
    let text = chosen.read_ciphertext(&mut input)?;
    let converted =
        chosen.decrypt(&text, args.symbols.kind(), args.symbols.width()).context(input.name().to_owned())?;
    let plaintext = keys::without_last_newline(&converted.text);
    let answer = Answer { plaintext, chosen: &chosen, missing: &converted.missing, notes: &converted.notes };
    keys::report(input.name(), &converted, globals.json.then_some(answer))
}
