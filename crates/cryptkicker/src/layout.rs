//! A text cut into cipher symbols and what lies between them, for showing a puzzle letter by letter.
//!
//! ```
//! let layout = cryptkicker::layout::read("Xq, z!")?;
//! let pieces: Vec<_> = layout.pieces.iter().map(|piece| (&*piece.text, piece.symbol.as_deref())).collect();
//! assert_eq!(pieces, [("X", Some("X")), ("q", Some("Q")), (", ", None), ("z", Some("Z")), ("!", None)]);
//! # Ok::<(), cryptkicker::solve::SolveError>(())
//! ```

use std::ops::Range;

use serde::Serialize;

use crate::solve::{Solution, SolveError};
use crate::text::MOST_SYMBOLS;
use crate::{Key, Note, engine};

/// A ciphertext as it is most likely meant to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The text in order. The separators of a number code are left out, and its word breaks are spaces.
    pub pieces: Vec<Piece>,
    /// The clues that are printed in the text.
    pub clues: Key,
    /// `false` when the spaces are plainly not word breaks.
    pub has_word_breaks: bool,
    /// What was assumed about the text.
    pub notes: Vec<Note>,
}

/// One enciphered letter, or a stretch that is not enciphered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// What to show.
    pub text: String,
    /// The cipher symbol, named as in a [`Key`].
    pub symbol: Option<String>,
}

/// Cuts a ciphertext into pieces, without solving it.
pub fn read(text: &str) -> Result<Layout, SolveError> {
    let cipher = engine::symbols(text)
        .map_err(|many| SolveError::TooManySymbols { found: many.found, most: MOST_SYMBOLS })?;
    if cipher.symbols.is_empty() {
        return Err(SolveError::NothingToDecipher);
    }
    let (text, places) = cipher.written();
    let names = cipher.symbols.iter().map(|&symbol| &cipher.names[usize::from(symbol)]);
    Ok(Layout {
        pieces: cut(&text, places.into_iter().zip(names)),
        clues: cipher.clues.iter().map(|clue| (clue.symbol().to_owned(), clue.letter())).collect(),
        has_word_breaks: cipher.has_word_breaks,
        notes: cipher.notes,
    })
}

/// Cuts a plaintext into pieces. It must have been found with [`Options::places`](crate::solve::Options::places).
pub fn plaintext(solution: &Solution) -> Vec<Piece> {
    cut(&solution.plaintext, solution.places.iter().map(|(place, symbol)| (place.clone(), symbol)))
}

fn cut<'s>(text: &str, places: impl Iterator<Item = (Range<usize>, &'s String)>) -> Vec<Piece> {
    let between = |text: &str| (!text.is_empty()).then(|| Piece { text: text.into(), symbol: None });
    let (mut pieces, mut end) = (Vec::new(), 0);
    for (place, symbol) in places {
        pieces.extend(between(&text[end..place.start]));
        end = place.end;
        pieces.push(Piece { text: text[place].into(), symbol: Some(symbol.clone()) });
    }
    pieces.extend(between(&text[end..]));
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(layout: &Layout) -> String {
        let show = |Piece { text, symbol }: &Piece| match symbol {
            Some(_) => format!("[{text}]"),
            None => text.clone(),
        };
        layout.pieces.iter().map(show).collect()
    }

    #[test]
    fn a_code_is_one_piece() {
        let layout = read("20-8-5 / 3-1-20 / 19-1-20 / 15-14 / 9-20").unwrap();
        assert_eq!(shown(&layout), "[20][8][5] [3][1][20] [19][1][20] [15][14] [9][20]");
    }

    #[test]
    fn a_printed_clue_is_not_enciphered() {
        let layout = read("GXZ QG.\nToday's clue: G equals R").unwrap();
        assert_eq!(shown(&layout), "[G][X][Z] [Q][G].\nToday's clue: G equals R");
        assert_eq!(layout.clues.get("G"), Some('r'));
    }

    #[test]
    fn a_text_without_symbols_is_refused() {
        assert_eq!(read(" \n"), Err(SolveError::NothingToDecipher));
    }
}
