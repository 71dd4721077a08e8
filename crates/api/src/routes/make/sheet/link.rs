//! Which of the page's boards can hold a puzzle, so that a link to it is of use to a pupil.

use std::collections::BTreeMap;

use cryptkicker::ciphers::{self, Family};
use cryptkicker::hint::Size;
use cryptkicker::make::{Given, Puzzle};
use cryptkicker::{Model, languages, layout};
use serde::Serialize;

/// The longest period and the widest grid that the boards take.
const LARGEST_SIZE: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Board {
    Letters,
    Periodic,
    Columns,
}

/// What a link needs besides the puzzle's own fields.
#[derive(Clone, Debug, Serialize)]
pub struct Link {
    board: Board,
    /// The ciphertext with its clues.
    text: String,
    /// The period or the width, where the key is given and so tells it anyway.
    size: Option<usize>,
}

impl Link {
    /// There is none unless the right answer can be put on the board.
    pub fn to(puzzle: &Puzzle) -> Option<Self> {
        let model = languages::all().iter().find(|model| model.info().code == puzzle.language)?;
        let [step] = &puzzle.steps[..] else { return None };
        let size = Size::of(step, model).map(|size| size.value);
        let is_within = |least| size.is_some_and(|size| (least..=LARGEST_SIZE).contains(&size));
        let board = match (step.name.as_str(), ciphers::by_name(&step.name).ok()?.family) {
            ("polybius", _) | (_, Family::Substitution) => Board::Letters,
            ("vigenere" | "beaufort" | "porta", _) if is_within(1) => Board::Periodic,
            ("columnar" | "permutation", _) if is_within(2) && !step.key.contains("rows=") => Board::Columns,
            _ => return None,
        };
        let text = match puzzle.clues.as_str() {
            "" => puzzle.cipher.clone(),
            clues => format!("{}  (Clue: {})", puzzle.cipher, clues.replace(' ', ", ")),
        };
        let fits = match board {
            Board::Letters => has_a_symbol_for_each_letter(&text, &puzzle.plain),
            Board::Periodic | Board::Columns => deciphers_whole(puzzle, model),
        };
        let size = size.filter(|_| matches!(puzzle.given, Some(Given::Key(_))));
        fits.then_some(Self { board, text, size })
    }
}

fn letters(text: &str) -> Vec<char> {
    text.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// A board cuts the text by its look, and may do so otherwise than the setter did. A square merges two letters.
fn has_a_symbol_for_each_letter(text: &str, plain: &str) -> bool {
    let Ok(layout) = layout::read(text) else { return false };
    let symbols: Vec<String> = layout.pieces.into_iter().filter_map(|piece| piece.symbol).collect();
    let (letters, mut key) = (letters(plain), BTreeMap::new());
    symbols.len() == letters.len()
        && symbols.iter().zip(letters).all(|(symbol, letter)| *key.entry(symbol).or_insert(letter) == letter)
}

/// Padding may follow.
fn deciphers_whole(puzzle: &Puzzle, model: &Model) -> bool {
    ciphers::decipher(&puzzle.cipher, &puzzle.steps, model)
        .is_ok_and(|deciphered| letters(&deciphered.text).starts_with(&letters(&puzzle.plain)))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use cryptkicker::Budget;
    use cryptkicker::make::{Options, make};

    use super::*;

    const PLAIN: &str = "The keeper of the lighthouse wrote to his daughter every morning.";

    fn link(plain: &str, cipher: &str, key: Option<&str>) -> Option<Link> {
        let mut options = Options::default();
        (options.cipher, options.key) = (Some(cipher.into()), key.map(String::from));
        // With no time for the check, the key is given.
        Link::to(&make(plain, 1, &options, &Budget::within(Duration::ZERO)).unwrap())
    }

    #[test]
    fn a_cipher_has_its_board_or_no_link() {
        for (board, names) in [
            (Some(Board::Letters), "caesar atbash affine homophonic homophonic-rows polybius"),
            (Some(Board::Periodic), "vigenere beaufort porta"),
            (Some(Board::Columns), "columnar permutation"),
            (None, "autokey quagmire railfence amsco playfair hill nihilist baconian morbit"),
        ] {
            for name in names.split(' ') {
                assert_eq!(link(PLAIN, name, None).map(|link| link.board), board, "{name}");
            }
        }
    }

    #[test]
    fn a_key_that_the_board_cannot_hold_has_no_link() {
        assert_eq!(link(PLAIN, "porta", Some("LAMP")).unwrap().size, Some(4));
        assert!(link(PLAIN, "vigenere", Some(&"LAMPS".repeat(9))).is_none());
        assert!(link(PLAIN, "columnar", Some("ZEBRAS,rows=3")).is_none());
        assert!(link("The judge is in the garden with the major.", "polybius", None).is_none());
    }
}
