//! `kicker encrypt`: enciphers a text.

use std::path::PathBuf;

use anyhow::{Context, Result};
use cryptkicker::Key;
use cryptkicker_api::seed;
use serde::Serialize;

use crate::input::InputArgs;
use crate::keys::{self, Chosen, KeyArgs};
use crate::language::LanguageArgs;
use crate::options::Globals;
use crate::output;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker encrypt -t 'Meet me at the mill' --shift 3
  kicker encrypt letter.txt --cipher vigenere --key LEMON
  kicker encrypt letter.txt --cipher columnar --key ZEBRAS --cipher base64
  kicker encrypt letter.txt --scheme K2 --keyword lighthouse
  kicker encrypt letter.txt --seed 7 --save-key key.json
  kicker encrypt letter.txt --homophones 50 --save-key key.json";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    key: KeyArgs,

    /// Make a homophonic key of N numbers, shared out by the letters' frequencies
    #[arg(long, value_name = "N", conflicts_with_all = ["source", "cipher"])]
    homophones: Option<usize>,

    /// Save the key in FILE, for --key to read; a FILE that holds anything else is refused
    #[arg(long, value_name = "FILE")]
    save_key: Option<PathBuf>,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(Serialize)]
struct Answer<'a> {
    ciphertext: &'a str,
    #[serde(flatten)]
    chosen: &'a Chosen,
    missing: &'a [String],
    /// What drew the key, if it was not given.
    seed: Option<u64>,
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let (given, model) = (args.key.choose(&args.language)?, args.language.model());
    // With a given key, the seed only picks among a letter's symbols.
    let seed = globals.seed.unwrap_or_else(|| if given.is_some() { 0 } else { seed::fresh() });
    let drawn_by = given.is_none().then_some(seed);
    let homophonic = args.homophones.map(|count| Key::homophonic(model, count, seed).context("--homophones"));
    let homophonic = homophonic.transpose()?;
    let mut input = args.input.open()?;
    let chosen = given.unwrap_or_else(|| {
        Chosen::table(homophonic.unwrap_or_else(|| Key::random(model.alphabet(), seed)), None, model)
    });
    let text = chosen.read_plaintext(&mut input)?;
    let converted = chosen.encrypt(&text, seed).context(input.name().to_owned())?;
    if let Some(path) = &args.save_key {
        keys::save(&chosen, path, args.input.path())?;
    }
    if drawn_by.is_some() {
        tell_of_key(&args, seed, globals);
    }
    let ciphertext = keys::without_last_newline(&converted.text);
    let answer = Answer { ciphertext, chosen: &chosen, missing: &converted.missing, seed: drawn_by };
    keys::report(input.name(), &converted, globals.json.then_some(answer))
}

/// Says how to get the key that `seed` drew.
fn tell_of_key(args: &Args, seed: u64, globals: &Globals) {
    if args.homophones.is_none() {
        let alphabet = args.language.model().alphabet();
        let (plain, cipher) = Key::random(alphabet, seed).rows(alphabet);
        output::note(format_args!(
            "no key was given, so --seed {seed} picked this one; give its cipher row to decrypt --key\n  \
             plain   {plain}\n  cipher  {cipher}"
        ));
    } else if args.save_key.is_none() && !globals.json {
        output::note(format_args!(
            "--seed {seed} picked the key; give that seed and --save-key FILE to keep it"
        ));
    } else if globals.seed.is_none() && !globals.json {
        output::note(format_args!("--seed {seed} picked the key"));
    }
}
