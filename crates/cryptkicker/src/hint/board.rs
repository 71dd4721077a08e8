//! The puzzle as it stands: the solver's reading, and the user's guesses marked against it.

use std::cmp::Reverse;

use super::HintError;
use crate::solve::{Options, Solution, Spaces};
use crate::text::{Ciphertext, Names, Symbol};
use crate::{Clue, ClueError, Key, Model, Note};

/// A reading this likely, as a share of the best one, is a fair answer for the user to be working towards.
const FAIR_READING: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Blank,
    /// Known from a clue.
    Given,
    Right,
    Wrong,
    /// Not what the solver would say, but it is unsure.
    Disputed,
}

struct Square {
    /// The solver's letter, as its place in the alphabet.
    letter: u8,
    sure: bool,
    mark: Mark,
    count: usize,
}

pub(super) struct Board<'a> {
    pub text: Ciphertext<'a>,
    pub model: &'a Model,
    /// Whether the user can see where the words start.
    pub spaced: bool,
    pub homophonic: bool,
    /// The guessed symbols that the puzzle lacks.
    pub absent: Vec<String>,
    squares: Vec<Square>,
}

impl<'a> Board<'a> {
    /// There is no board unless each symbol stands for one letter, in its place.
    pub fn new(
        text: &'a str,
        solution: &Solution,
        model: &'a Model,
        guesses: &[Clue],
        options: &Options,
    ) -> Result<Option<Self>, HintError> {
        let Some(text) = as_solved(text, solution, options) else { return Ok(None) };
        let (alphabet, names) = (model.alphabet(), Names::new(&text.names));

        let (mut guessed, mut absent) = (vec![None; text.names.len()], Vec::new());
        for guess in guesses {
            match names.find(guess.written()) {
                Some(symbol) => guessed[symbol] = Some(guess.letter_in(alphabet)?),
                None if guess.is_of_several_letters()
                    && text.names.iter().all(|name| name.chars().count() == 1) =>
                {
                    return Err(ClueError::Lengths(guess.to_string()).into());
                }
                None => absent.push(guess.symbol().to_owned()),
            }
        }
        absent.sort_unstable();
        absent.dedup();

        let letters_of = |key: &Key| -> Option<Vec<u8>> {
            text.names.iter().map(|name| alphabet.index(key.get(name)?)).collect()
        };
        let Some(best) = letters_of(&solution.key) else { return Ok(None) };
        let fair = solution
            .alternatives
            .iter()
            .filter(|other| other.confidence > FAIR_READING * solution.confidence);
        let fair: Vec<Vec<u8>> = fair.filter_map(|other| letters_of(&other.key)).collect();
        let misses = |reading: &&Vec<u8>| {
            reading
                .iter()
                .zip(&guessed)
                .filter(|&(&letter, guess)| guess.is_some_and(|guess| guess != letter))
                .count()
        };
        let followed = [&best].into_iter().chain(&fair).min_by_key(misses).unwrap_or(&best);

        let clues = text.clues.iter().chain(&options.clues);
        let given: Vec<usize> = clues.filter_map(|clue| names.find(clue.written())).collect();
        let square = |(symbol, name): (usize, &String)| {
            let (letter, guess, given) = (followed[symbol], guessed[symbol], given.contains(&symbol));
            let likely = solution.letters.get(name).is_some_and(|&chance| chance >= Solution::DOUBTFUL);
            let sure = given || likely && solution.convincing && solution.complete && letter == best[symbol];
            let mark = match guess {
                None if given => Mark::Given,
                None => Mark::Blank,
                Some(guess) if guess == letter => Mark::Right,
                Some(_) if sure => Mark::Wrong,
                Some(_) => Mark::Disputed,
            };
            Square { letter, sure, mark, count: 0 }
        };
        let mut squares: Vec<Square> = text.names.iter().enumerate().map(square).collect();
        text.symbols.iter().for_each(|&symbol| squares[usize::from(symbol)].count += 1);

        let spaced = (text.has_word_breaks || options.spaces == Spaces::Trust)
            && !solution.notes.contains(&Note::FalseSpaces);
        Ok(Some(Self { text, model, spaced, homophonic: solution.homophonic, absent, squares }))
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + use<> {
        0..self.squares.len() as Symbol
    }

    /// The symbols that have a guess and are `wanted`.
    pub fn guessed(&self, wanted: impl Fn(Symbol) -> bool) -> Vec<Symbol> {
        self.symbols()
            .filter(|&symbol| !matches!(self.mark(symbol), Mark::Blank | Mark::Given) && wanted(symbol))
            .collect()
    }

    pub fn mark(&self, symbol: Symbol) -> Mark {
        self.squares[usize::from(symbol)].mark
    }

    pub fn is_sure(&self, symbol: Symbol) -> bool {
        self.squares[usize::from(symbol)].sure
    }

    /// Whether the user has yet to find this symbol's letter.
    pub fn is_open(&self, symbol: Symbol) -> bool {
        matches!(self.mark(symbol), Mark::Blank | Mark::Wrong)
    }

    pub fn is_known(&self, symbol: Symbol) -> bool {
        matches!(self.mark(symbol), Mark::Given | Mark::Right)
    }

    pub fn count(&self, symbol: Symbol) -> usize {
        self.squares[usize::from(symbol)].count
    }

    /// The most useful of some symbols: one that the solver is sure of, and that occurs most.
    pub fn commonest(&self, symbols: impl IntoIterator<Item = Symbol>) -> Option<Symbol> {
        symbols.into_iter().max_by_key(|&symbol| (self.is_sure(symbol), self.count(symbol), Reverse(symbol)))
    }

    /// The place in the alphabet of the symbol's plain letter.
    pub fn code(&self, symbol: Symbol) -> u8 {
        self.squares[usize::from(symbol)].letter
    }

    pub fn letter(&self, symbol: Symbol) -> char {
        self.model.alphabet().letters()[usize::from(self.code(symbol))]
    }

    /// A bit for each letter that no open symbol can stand for, since the user has placed it.
    pub fn taken(&self) -> u64 {
        let placed = self.symbols().filter(|&symbol| self.is_known(symbol) && !self.homophonic);
        placed.fold(0, |taken, symbol| taken | 1 << self.code(symbol))
    }

    /// The symbol's letter if the user has it, and otherwise a blank.
    pub fn shown(&self, symbol: Symbol) -> char {
        if self.is_known(symbol) { self.letter(symbol) } else { '_' }
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.text.names[usize::from(symbol)]
    }

    /// The names of some symbols, in order and each once.
    pub fn names(&self, symbols: &[Symbol]) -> Vec<String> {
        let mut names: Vec<String> = symbols.iter().map(|&symbol| self.name(symbol).to_owned()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Writes some names in a row, parted where they could be misread.
    pub fn join<'n>(&self, names: impl Iterator<Item = &'n str>) -> String {
        let has_codes = self.text.names.iter().any(|name| name.chars().count() > 1);
        names.collect::<Vec<_>>().join(if has_codes { "-" } else { "" })
    }
}

/// The text, cut into symbols as it was for this solution.
fn as_solved<'t>(text: &'t str, solution: &Solution, options: &Options) -> Option<Ciphertext<'t>> {
    Ciphertext::interpretations(text, options.symbols, options.symbol_width).ok()?.into_iter().find(|text| {
        !text.names.is_empty()
            && text.names.len() + usize::from(text.space.is_some()) == solution.letters.len()
            && text.names.iter().all(|name| solution.key.get(name).is_some_and(|letter| letter != ' '))
    })
}
