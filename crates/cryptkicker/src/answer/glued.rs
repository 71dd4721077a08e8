//! Words as flags and links have them: glued together or parted by marks, with digits for letters, among noise.

use cryptkicker_model::tables::{NAT, Node, Tables};

use crate::text::letters_like;
use crate::{Alphabet, Model};

/// What a letter and a digit cost as chance.
pub(super) const LETTER: f64 = 3.15;
const DIGIT: f64 = 2.5;
/// Against two pieces having no mark between them.
const GLUED: f64 = 1.2;
/// Against a run being noise, and against each of its letters.
const NOISE: (f64, f64) = (2.0, 0.15);
/// What each letter of a hexadecimal run gains, by being one of six.
const HEX_LETTER: f64 = 1.35;
const SHORTEST_HEX: usize = 5;
/// A flag's words are a puzzle's, so rare ones are less rare than in prose. Costs over the first count by the second.
const RARE_WORDS: (f64, f64) = (9.0, 0.7);

#[derive(Clone, Copy, Default)]
pub(super) struct Glued {
    pub gain: f64,
    /// The letters that are in no word and no hexadecimal run.
    pub noise: usize,
}

impl Glued {
    /// Each run of letters and digits is cut into the likeliest pieces.
    pub fn of(text: &str, model: &Model) -> Self {
        let runs = text.split(|mark: char| !mark.is_alphanumeric() && !"@$".contains(mark));
        let reader = Reader { tables: model.tables(), alphabet: model.alphabet() };
        runs.filter(|run| !run.is_empty()).map(|run| reader.run(run)).fold(Self::default(), Self::and)
    }

    fn and(self, other: Self) -> Self {
        Self { gain: self.gain + other.gain, noise: self.noise + other.noise }
    }
}

struct Reader<'m> {
    tables: Tables<'m>,
    alphabet: &'m Alphabet,
}

impl Reader<'_> {
    fn run(&self, run: &str) -> Glued {
        let characters: Vec<char> = run.chars().collect();
        let letters = |piece: &[char]| piece.iter().filter(|it| it.is_alphabetic()).count();
        let noise = |piece: &[char]| Glued {
            gain: -NOISE.0 - NOISE.1 * letters(piece) as f64,
            noise: letters(piece),
        };
        // The best reading of each start of the run. Noise comes only at either end.
        let mut best: Vec<Glued> = (0..=characters.len()).map(|end| noise(&characters[..end])).collect();
        best[0].gain = GLUED;
        for start in 0..characters.len() {
            let (before, rest) = (best[start].and(Glued { gain: -GLUED, noise: 0 }), &characters[start..]);
            let mut offer = |length: usize, piece: Glued| {
                let (known, own) = (&mut best[start + length], before.and(piece));
                *known = if own.gain > known.gain { own } else { *known };
            };
            self.words(rest, self.tables.lexicon.root(), 0, 0.0, &mut offer);
            offer(rest.len(), noise(rest));
            if is_hex(rest) {
                offer(rest.len(), Glued { gain: HEX_LETTER * letters(rest) as f64 - NOISE.0, noise: 0 });
            }
        }
        best[characters.len()]
    }

    /// Offers each word that `rest` may start with, of which `length` characters are read.
    fn words(
        &self,
        rest: &[char],
        node: Node,
        length: usize,
        chance: f64,
        offer: &mut impl FnMut(usize, Glued),
    ) {
        if length > 0 && node.is_word() {
            let cost = f64::from(node.cost()) / NAT;
            let cost = cost.min(RARE_WORDS.0 + RARE_WORDS.1 * (cost - RARE_WORDS.0));
            offer(length, Glued { gain: chance - cost, noise: 0 });
        }
        let Some(&character) = rest.get(length) else { return };
        let chance = chance + if character.is_alphabetic() { LETTER } else { DIGIT };
        for letter in letters_like(character).chars().chain([character]) {
            let child =
                self.alphabet.index(letter).and_then(|letter| self.tables.lexicon.child(node, letter));
            child.into_iter().for_each(|child| self.words(rest, child, length + 1, chance, offer));
        }
    }
}

fn is_hex(run: &[char]) -> bool {
    run.len() >= SHORTEST_HEX
        && run.iter().all(char::is_ascii_hexdigit)
        && run.iter().any(char::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::english;

    #[test]
    fn words_gain_in_any_disguise_and_noise_does_not() {
        let read = |text| Glued::of(text, english());
        for text in ["hidden_message", "h1dd3n_m355ag3", "HiddenMessage", "hidden_9fa03bc1"] {
            assert!(read(text).gain > 6.0 && read(text).noise == 0, "{text}");
        }
        assert!(read("uvqqra_zrffntr").gain < 0.0);
        assert!(read("th1rt33n").gain > read("th6rt88n").gain + 5.0);
    }
}
