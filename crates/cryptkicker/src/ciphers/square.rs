//! A keyed alphabet, laid out as a square or in rows, which many ciphers share.

use super::job::{Fault, Job, Way};
use super::keys::{Kind, Part};
use super::merges::{Merges, Spaces};
use super::route::Route;
use super::subject::Subject;
use crate::text::name_of;
use crate::{Alphabet, Model};

/// The letter that a square of 25 lacks, and the one that stands in for it, by the option that says so.
const LEFT_OUT: [(&str, char, char); 5] =
    [("", 'j', 'i'), ("no-k", 'k', 'c'), ("no-q", 'q', 'k'), ("no-w", 'w', 'v'), ("no-z", 'z', 's')];
/// These fill a square that an alphabet leaves short.
const FILLERS: &str = "0123456789";

/// The parts of a key that give a square: its word, and which cells it has.
pub(super) const SQUARE: Part = Part::new("square's word", Kind::Word).usually(6, 10).optional();
pub(super) const CELLS: Part = Part::variant(&["no-k", "no-q", "no-w", "no-z", "6x6"]);

/// The characters that a square holds, in their usual order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cells {
    pub characters: Vec<char>,
    pub side: usize,
    /// Letters that are written as others.
    pub merged: Vec<(char, char)>,
    /// How a key says which cells these are.
    pub option: &'static str,
}

impl Cells {
    /// The usual cells: 25 for the Latin alphabet, without J or Ñ, and for any other as many as hold it.
    pub fn usual(alphabet: &Alphabet) -> Self {
        Self::all(alphabet).swap_remove(0)
    }

    /// The usual cells, then those that leave another letter out, and last 36 with the digits.
    pub fn all(alphabet: &Alphabet) -> Vec<Self> {
        let letters = alphabet.letters();
        let latin = || ('a'..='z').collect::<Vec<char>>();
        if letters.iter().copied().filter(|&letter| letter != 'ñ').ne(latin()) {
            let side = (1..).find(|side| side * side >= letters.len()).unwrap_or(1);
            let characters =
                letters.iter().copied().chain(FILLERS.chars().chain('!'..)).take(side * side).collect();
            return vec![Self { characters, side, merged: Vec::new(), option: "" }];
        }
        let without = |(option, lacking, stand_in): (&'static str, char, char)| {
            let characters = latin().into_iter().filter(|&letter| letter != lacking).collect();
            Self { characters, side: 5, merged: vec![(lacking, stand_in), ('ñ', 'n')], option }
        };
        let characters = latin().into_iter().chain(FILLERS.chars()).collect();
        let with_digits = Self { characters, side: 6, merged: vec![('ñ', 'n')], option: "6x6" };
        LEFT_OUT.into_iter().map(without).chain([with_digits]).collect()
    }

    /// The letters in one row.
    pub fn row(alphabet: &Alphabet) -> Self {
        let characters = alphabet.letters().to_vec();
        Self { side: characters.len(), characters, merged: Vec::new(), option: "" }
    }

    /// Exactly `size` cells in rows of `side`: the letters that are not `merged` into others, and then `fillers`.
    pub fn exactly(
        alphabet: &Alphabet,
        (size, side): (usize, usize),
        merged: &[(char, char)],
        fillers: &str,
    ) -> Result<Self, Fault> {
        let mut merged = merged.to_vec();
        merged.push(('ñ', 'n'));
        let letters =
            alphabet.letters().iter().copied().filter(|letter| merged.iter().all(|it| it.0 != *letter));
        let characters: Vec<char> = letters.chain(fillers.chars()).collect();
        match characters.len() == size {
            true => Ok(Self { characters, side, merged, option: "" }),
            false => Err(Fault::Key("this cipher has cells only for the Latin alphabet".into())),
        }
    }

    pub fn is_square(&self) -> bool {
        self.side * self.side == self.len()
    }

    /// The cells that a key's options ask for.
    pub fn of(job: &mut Job) -> Self {
        let mut all = Self::all(job.alphabet);
        let asked =
            all.iter().position(|cells| !cells.option.is_empty() && job.key.lone_option(cells.option));
        let cells = all.swap_remove(asked.unwrap_or(0));
        cells.declare(job);
        cells
    }

    /// Says that the cipher carries these cells and nothing else.
    pub fn declare(&self, job: &mut Job) {
        job.ambiguity.merged.clone_from(&self.merged);
        job.merges = Merges::only(self.characters.iter().copied(), &self.merged, Spaces::Dropped);
        job.merges.remedy = self.lacking().filter(|_| self.is_square()).map(|_| "add 6x6 to the key");
    }

    /// Says that the cipher fills its pairs.
    pub fn declare_fillers(&self, job: &mut Job) {
        job.merges.fillers = self.fillers().map(|place| self.characters[usize::from(place)]).into();
    }

    /// The place of a character of either case among the cells.
    pub fn place(&self, character: char) -> Option<usize> {
        let character = character.to_lowercase().next()?;
        let written = self.merged.iter().find(|pair| pair.0 == character).map_or(character, |pair| pair.1);
        self.characters.iter().position(|&own| own == written)
    }

    /// The square that the key's next word makes. The word may be empty, and a route may follow it.
    pub fn keyed(&self, job: &mut Job) -> Result<Square, Fault> {
        let part = job.key.next().unwrap_or_default();
        let (word, route) = match part.split_once('/').filter(|_| self.is_square()) {
            Some((word, route)) => (job.alphabet.fold(word), Some(Route::parse(route)?)),
            None => (job.alphabet.fold(part), None),
        };
        let place = |character: char| {
            self.place(character)
                .ok_or_else(|| Fault::Key(format!("{character:?} has no cell in the square")))
        };
        let word: Vec<usize> = word
            .chars()
            .filter(|&mark| !mark.is_whitespace() && !"'’-".contains(mark))
            .map(place)
            .collect::<Result<_, _>>()?;
        let mut square = Square::keyed(word.into_iter(), self.len());
        if let Some(cells) = route.map(|route| route.cells(self.side, self.side)) {
            square.rearrange(self.len(), |cell| cells[cell]);
        }
        let title = if self.is_square() { "Square" } else { "Alphabet" };
        job.sketch.draw(title, self.side, self.spell(&square.holds[..self.len()]).chars());
        Ok(square)
    }

    pub fn len(&self) -> usize {
        self.characters.len()
    }

    /// The place of each character of `text` that has one.
    pub fn places(&self, text: &str) -> impl Iterator<Item = u8> {
        let ascii: [Option<u8>; 128] =
            std::array::from_fn(|byte| self.place(char::from(byte as u8)).map(|it| it as u8));
        let place = move |character: char| match ascii.get(character as usize) {
            Some(&place) => place,
            None => self.place(character).map(|place| place as u8),
        };
        text.chars().filter_map(place)
    }

    /// The model's code for each place.
    pub fn codes(&self, subject: &Subject) -> Vec<u8> {
        self.characters.iter().map(|&character| subject.code(character)).collect()
    }

    /// Makes the square of a word in a model's codes.
    pub fn squares(&self, model: &Model) -> impl Fn(&[u8]) -> Square + Sync + use<> {
        let places: Vec<Option<usize>> =
            model.alphabet().letters().iter().map(|&letter| self.place(letter)).collect();
        let size = self.len();
        move |word| Square::keyed(word.iter().filter_map(|&code| places[usize::from(code)]), size)
    }

    /// The characters at some places, in upper case.
    pub fn spell(&self, places: &[u8]) -> String {
        name_of(&places.iter().map(|&place| self.characters[usize::from(place)]).collect::<String>())
    }

    /// What a cipher has made of the text. Deciphering leaves the letters where they stand.
    pub fn written(&self, job: &Job, places: Vec<u8>) -> String {
        if job.way == Way::Encipher { self.spell(&places) } else { self.refilled(job, places) }
    }

    /// The text with other places for its own, and `?` for one that is left over.
    pub fn refilled(&self, job: &Job, places: Vec<u8>) -> String {
        let characters = places.into_iter().map(|place| self.characters[usize::from(place)]);
        job.refilled(|character| self.place(character).is_some(), characters.chain(['?']))
    }

    /// For each cell, the first cell of its row, and its column.
    pub fn lines(&self) -> [[u8; 2]; 64] {
        std::array::from_fn(|cell| [cell - cell % self.side, cell % self.side].map(|it| it as u8))
    }

    /// The place of what fills a pair or a block, and of what does so after one of those.
    pub fn fillers(&self) -> [u8; 2] {
        let mut found =
            "xqzхъ".chars().filter_map(|filler| self.characters.iter().position(|&own| own == filler));
        [0, 1].map(|spare| found.next().unwrap_or(spare) as u8)
    }

    /// The letter that a ciphertext in these cells cannot have.
    pub fn lacking(&self) -> Option<char> {
        self.merged.first().map(|pair| pair.0).filter(|&letter| letter != 'ñ')
    }
}

/// Makes two lines change places.
pub(super) fn swapping(a: usize, b: usize) -> impl Fn(usize) -> usize {
    move |line| if line == a || line == b { a + b - line } else { line }
}

/// An order of some cells, row by row.
#[derive(Clone, Copy)]
pub(super) struct Square {
    /// What each cell holds, as a place in the usual order.
    pub holds: [u8; 64],
    /// The cell that holds each.
    pub cells: [u8; 64],
}

impl Square {
    /// The word without its repeats, and then the rest in order.
    #[inline]
    pub fn keyed(word: impl Iterator<Item = usize>, size: usize) -> Self {
        let (mut square, mut left, mut next) =
            (Self { holds: [0; 64], cells: [0; 64] }, u64::MAX >> (64 - size), 0);
        // A repeat is written and then overwritten, since a branch for it could not be predicted.
        for place in word {
            if left == 0 {
                break;
            }
            square.holds[next % 64] = place as u8;
            next += (left >> place & 1) as usize;
            left &= !(1 << place);
        }
        while left != 0 {
            square.holds[next % 64] = left.trailing_zeros() as u8;
            (left, next) = (left & (left - 1), next + 1);
        }
        (0..size).for_each(|cell| square.cells[usize::from(square.holds[cell % 64]) % 64] = cell as u8);
        square
    }

    /// The cell that holds a place. The remainders here spare the hot loops a check of bounds.
    #[inline]
    pub fn cell(&self, place: u8) -> usize {
        usize::from(self.cells[usize::from(place) % 64]) % 64
    }

    #[inline]
    pub fn at(&self, cell: usize) -> u8 {
        self.holds[cell % 64]
    }

    /// What a cell holds that may be counted up to once round a row of `size`.
    #[inline]
    pub fn round(&self, cell: usize, size: usize) -> u8 {
        self.at(cell.min(cell.wrapping_sub(size)))
    }

    /// Each row, or each column, moves to the one that `to` gives.
    pub fn swap_lines(&mut self, side: usize, are_rows: bool, to: impl Fn(usize) -> usize) {
        self.rearrange(side * side, |cell| match are_rows {
            true => to(cell / side) * side + cell % side,
            false => cell - cell % side + to(cell % side),
        });
    }

    #[inline]
    pub fn swap(&mut self, a: usize, b: usize) {
        self.holds.swap(a % 64, b % 64);
        for cell in [a, b] {
            self.cells[usize::from(self.holds[cell % 64]) % 64] = cell as u8;
        }
    }

    /// What each of the first `size` cells held moves to the cell that `to` gives.
    pub fn rearrange(&mut self, size: usize, to: impl Fn(usize) -> usize) {
        let holds = self.holds;
        for (cell, &place) in holds[..size].iter().enumerate() {
            (self.holds[to(cell)], self.cells[usize::from(place)]) = (place, to(cell) as u8);
        }
    }

    /// The shortest word that makes this square.
    pub fn word(&self, size: usize) -> &[u8] {
        let tail = (1..size).rev().take_while(|&cell| self.holds[cell - 1] < self.holds[cell]).count();
        &self.holds[..size - 1 - tail]
    }

    /// The nats that it costs to choose. A keyed square is cheaper than a shuffled one, since most of its cells
    /// hold the next letter that is left.
    pub fn cost(&self, size: usize) -> f64 {
        /// That a cell holds the next letter, and that it holds some other.
        const GOES_ON: f64 = 0.4;
        const BREAKS: f64 = 1.1;
        let (mut left, mut last, mut cost) = (u64::MAX >> (64 - size), 0, 0.0);
        for &place in &self.holds[..size] {
            let later = left >> last << last;
            let next = if later == 0 { left } else { later }.trailing_zeros();
            cost +=
                if next == u32::from(place) { GOES_ON } else { BREAKS + f64::from(left.count_ones()).ln() };
            (left, last) = (left & !(1 << place), place);
        }
        cost
    }

    /// Tells squares apart.
    pub fn digest(&self) -> u64 {
        let mix = |digest: u64, eight: &[u8; 8]| {
            (digest.rotate_left(23) ^ u64::from_le_bytes(*eight)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        self.holds.as_chunks().0.iter().fold(0, mix)
    }
}
