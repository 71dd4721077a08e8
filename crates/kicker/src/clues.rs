//! `--clue`, which several commands share.

use cryptkicker::Clue;

#[derive(Debug, clap::Args)]
pub struct ClueArgs {
    /// Known letters or words as cipher=plain, such as 'G=R QVW=THE'; can be repeated
    #[arg(long, value_name = "CLUES", value_parser = Clue::parse_all, allow_hyphen_values = true)]
    clue: Vec<Clues>,
}

/// The alias keeps clap from taking one argument's clues for several arguments.
type Clues = Vec<Clue>;

impl ClueArgs {
    pub fn all(&self) -> Vec<Clue> {
        self.clue.concat()
    }
}
