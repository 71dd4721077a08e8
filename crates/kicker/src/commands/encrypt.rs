//! `kicker encrypt`: enciphers a text.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cryptkicker::solve::LONGEST_PUZZLE;
use cryptkicker::{Key, Model};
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

    /// Save the key in FILE, for --key to read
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
}

pub fn run(args: Args, globals: &Globals) -> Result<Status> {
    let chosen = match args.homophones {
        Some(count) => Some(homophonic_key(&args, count, globals)?),
        None => args.key.choose(&args.language)?,
    };
    let mut input = args.input.open()?;
    let text = input.read_whole(LONGEST_PUZZLE)?;
    let chosen =
        chosen.unwrap_or_else(|| random_key(args.language.model(), globals.seed.unwrap_or_default()));
    let converted =
        chosen.encrypt(&text, globals.seed.unwrap_or_default()).context(input.name().to_owned())?;
    if let Some(path) = &args.save_key {
        save(&chosen, path, &args.input)?;
    }
    let ciphertext = keys::without_last_newline(&converted.text);
    let answer = Answer { ciphertext, chosen: &chosen, missing: &converted.missing };
    keys::report(input.name(), &converted, globals.json.then_some(answer))
}

fn random_key(model: &Model, seed: u64) -> Chosen {
    let alphabet = model.alphabet();
    let key = Key::random(alphabet, seed);
    let (plain, cipher) = key.rows(alphabet);
    output::note(format_args!(
        "no key was given, so --seed {seed} picked this one; give its cipher row to decrypt --key\n  \
         plain   {plain}\n  cipher  {cipher}"
    ));
    Chosen::table(key, None, model)
}

fn homophonic_key(args: &Args, count: usize, globals: &Globals) -> Result<Chosen> {
    let key = Key::homophonic(args.language.model(), count, globals.seed.unwrap_or_default())
        .context("--homophones")?;
    if args.save_key.is_none() && !globals.json {
        output::note(format_args!(
            "--seed {} picked the key; add --save-key FILE to keep it",
            globals.seed.unwrap_or_default()
        ));
    }
    Ok(Chosen::table(key, None, args.language.model()))
}

fn save(chosen: &Chosen, path: &Path, input: &InputArgs) -> Result<()> {
    if input.path().is_some_and(|input| output::is_input(path, input)) {
        bail!("{}: the key would replace the text; give --save-key another file", path.display());
    }
    output::write_file(path, (serde_json::to_string(chosen)? + "\n").as_bytes())
}
