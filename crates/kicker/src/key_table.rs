//! Lays a key out for a person to read.

use cryptkicker::{Alphabet, Key};
use unicode_width::UnicodeWidthStr;

/// The columns left of 80 once the rows are labelled.
const WIDTH: usize = 60;

/// Some plain letters, and the rows of symbols to print under them.
#[derive(Debug, PartialEq)]
pub struct Block {
    pub plain: String,
    pub cipher: Vec<String>,
}

/// One pair of rows for a key of letters. Long symbols and homophones are set in columns.
pub fn blocks(key: &Key, alphabet: &Alphabet) -> Vec<Block> {
    let letters = alphabet.letters().iter().copied().chain([' ']);
    let columns: Vec<_> = letters.map(|letter| (letter, key.symbols_for(letter))).collect();
    let fits_a_row = |(letter, symbols): &(char, Vec<&str>)| match symbols[..] {
        [] => true,
        [symbol] => *letter != ' ' && symbol.width() == 1 && symbol.starts_with(char::is_alphabetic),
        _ => false,
    };
    if columns.iter().all(fits_a_row) {
        let (plain, cipher) = key.rows(alphabet);
        return vec![Block { plain, cipher: vec![cipher] }];
    }
    let used: Vec<_> = columns.into_iter().filter(|(_, symbols)| !symbols.is_empty()).collect();
    let width = key.iter().map(|(symbol, _)| symbol.width()).max().unwrap_or(1) + 1;
    used.chunks((WIDTH / width).max(1)).map(|columns| block(columns, width)).collect()
}

fn block(columns: &[(char, Vec<&str>)], width: usize) -> Block {
    let cell = |text: &str| {
        let text = if text == " " { "␣" } else { text };
        text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
    };
    let row = |cells: &mut dyn Iterator<Item = String>| cells.collect::<String>().trim_end().to_owned();
    let depth = columns.iter().map(|(_, symbols)| symbols.len()).max().unwrap_or(0);
    let symbols_at =
        |level| row(&mut columns.iter().map(|(_, symbols)| cell(symbols.get(level).copied().unwrap_or(""))));
    Block {
        plain: row(&mut columns.iter().map(|(letter, _)| cell(&letter.to_string()))),
        cipher: (0..depth).map(symbols_at).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_stand_under_their_letters() {
        let alphabet = "abcd".parse().unwrap();
        for (key, expected) in [
            ("X=a Y=c", "abcd\nX.Y."),
            ("12=a 3=a 7=c", "a  c\n3  7\n12"),
            ("🐱=a ★=b .=d", "a  b  d\n🐱 ★  ."),
            (r#"{"X": "a", "Y": " "}"#, "a ␣\nX Y"),
        ] {
            let [Block { plain, cipher }] = &blocks(&Key::parse(key, &alphabet).unwrap(), &alphabet)[..]
            else {
                panic!("{key} needs one block");
            };
            assert_eq!(format!("{plain}\n{}", cipher.join("\n")), expected);
        }
    }
}
