//! One module for each command, with its `Args` and its `run`.

mod analyze;
mod ciphers;
mod completions;
mod decrypt;
mod encrypt;
mod exact;
mod hint;
mod jolly;
mod make;
mod man;
mod model;
mod pangram;
mod serve;
mod solve;
mod transcribe;
mod words;

use anyhow::Result;

use crate::options::Globals;
use crate::status::Status;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Find out which cipher a text or a picture is in, and read it
    Solve(solve::Args),
    /// Turn a picture of a puzzle into text
    Transcribe(transcribe::Args),
    /// Check your guesses and get the next step, without the solution
    Hint(hint::Args),
    /// Make puzzles and worksheets from one plaintext a line, or a spreadsheet
    Make(make::Args),
    /// Show a text's frequencies, its likely ciphers and their periods
    Analyze(analyze::Args),
    /// List the words that fit a cipher word, likeliest first
    Words(words::Args),
    /// Encipher a text with any cipher and key, or with a random alphabet
    Encrypt(encrypt::Args),
    /// Decipher a text whose key is known
    Decrypt(decrypt::Args),
    /// List the ciphers, and how to write their keys
    Ciphers(ciphers::Args),
    /// Decode each line into words of a given dictionary (Crypt Kicker, UVa 843)
    Exact(exact::Args),
    /// Find the key from a known line (Crypt Kicker II, UVa 850)
    Pangram(pangram::Args),
    /// Tell whether sequences are jolly (Jolly Jumpers, UVa 10038)
    Jolly(jolly::Args),
    /// Build a language model from text, or describe one
    #[command(subcommand)]
    Model(model::Command),
    /// Open the workbench in a browser
    Serve(serve::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Write the manual pages into a folder
    #[command(hide = true)]
    Man(man::Args),
}

impl Command {
    pub fn run(self, globals: &Globals) -> Result<Status> {
        match self {
            Self::Solve(args) => solve::run(args, globals),
            Self::Transcribe(args) => transcribe::run(args, globals),
            Self::Hint(args) => hint::run(args, globals),
            Self::Make(args) => make::run(args, globals),
            Self::Analyze(args) => analyze::run(args, globals),
            Self::Words(args) => words::run(args, globals),
            Self::Encrypt(args) => encrypt::run(args, globals),
            Self::Decrypt(args) => decrypt::run(args, globals),
            Self::Ciphers(args) => ciphers::run(args, globals),
            Self::Exact(args) => exact::run(args, globals),
            Self::Pangram(args) => pangram::run(args, globals),
            Self::Jolly(args) => jolly::run(args, globals),
            Self::Model(command) => model::run(command, globals),
            Self::Serve(args) => serve::run(args, globals),
            Self::Completions(args) => completions::run(args, globals),
            Self::Man(args) => man::run(args, globals),
        }
    }
}
