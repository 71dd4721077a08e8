//! `kicker ciphers`: the ciphers that are known, and how to write their keys.

use std::io::{self, Write};

use anyhow::Result;
use cryptkicker::ciphers::{self, Cipher, Step};
use cryptkicker::languages::english;

use crate::cipher_name::{self, CipherName};
use crate::options::Globals;
use crate::output::{self, Output, style};
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  kicker ciphers
  kicker ciphers transposition
  kicker ciphers vigenere --json";

const WIDTH: usize = 80;
/// Room for the title of a figure.
const TITLE_WIDTH: usize = 10;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// List only these ciphers or families, and draw their example keys
    #[arg(value_name = "NAME", value_parser = CipherName::OrFamily, hide_possible_values = true)]
    names: Vec<String>,
}

pub fn run(Args { names }: Args, globals: &Globals) -> Result<Status> {
    let wanted = ciphers::all().filter(|cipher| {
        names.is_empty() || names.iter().any(|name| name == cipher.name || name == cipher.family.name())
    });
    let mut wanted: Vec<_> = wanted.collect();
    let families = cipher_name::families();
    wanted.sort_by_key(|cipher| families.iter().position(|&family| family == cipher.family));

    let mut output = Output::stdout();
    if globals.json {
        wanted.iter().try_for_each(|cipher| output.json(cipher))?;
    } else {
        print(&mut output, &wanted, !names.is_empty())?;
    }
    output.flush()?;
    Ok(Status::Done)
}

fn print(output: &mut Output, ciphers: &[&Cipher], draws_examples: bool) -> io::Result<()> {
    let names = ciphers.iter().map(|cipher| cipher.name.len()).max().unwrap_or(0);
    for (number, family) in ciphers.chunk_by(|a, b| a.family == b.family).enumerate() {
        let gap = if number == 0 { "" } else { "\n" };
        output.styled(style::HEADING, format_args!("{gap}{}\n", family[0].family.name()))?;
        for cipher in family {
            let mut lines = vec![cipher.summary.to_owned(), format!("Key: {}", cipher.key_form)];
            lines.extend((!cipher.example.is_empty()).then(|| format!("Example: {}", cipher.example)));
            let mut name = cipher.name;
            for line in lines.iter().flat_map(|text| textwrap::wrap(text, WIDTH - names - 4)) {
                output.styled(style::CIPHER, format_args!("  {:names$}", std::mem::take(&mut name)))?;
                writeln!(output, "  {line}")?;
            }
            if draws_examples {
                for figure in Step::new(cipher.name, cipher.example).figures(english()) {
                    output::figure(output, &figure, names + 4, names + 4 + TITLE_WIDTH)?;
                }
            }
        }
    }
    Ok(())
}
