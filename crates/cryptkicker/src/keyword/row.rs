//! One row of a key, and what its order alone says about its keyword.

use std::ops::{Deref, DerefMut};

use crate::Alphabet;

/// A set of letters, one bit for each.
pub(super) type Letters = u64;

/// Holds the place of a letter that is not known.
pub(super) const BLANK: u8 = u8::MAX;

/// Where the rest of the alphabet starts after a keyword.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tail {
    /// At the first letter.
    Restarts,
    /// After the keyword's last new letter.
    FromLast,
    /// After the one that comes latest in the alphabet.
    FromHighest,
}

impl Tail {
    pub fn of(continues: bool, from_highest: bool) -> Self {
        match (continues, from_highest) {
            (false, _) => Self::Restarts,
            (true, false) => Self::FromLast,
            (true, true) => Self::FromHighest,
        }
    }
}

/// A letter or [`BLANK`] for each place in the alphabet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    letters: [u8; Alphabet::MOST_LETTERS],
    size: usize,
}

impl Row {
    pub fn blank(size: usize) -> Self {
        Self { letters: [BLANK; Alphabet::MOST_LETTERS], size }
    }

    /// The keyword without its repeated letters, then the rest of the alphabet.
    pub fn keyed(keyword: impl IntoIterator<Item = u8>, size: usize, tail: Tail) -> Self {
        let (mut row, mut used) = (Self::blank(size), 0u64);
        for letter in keyword {
            if used >> letter & 1 == 0 {
                row[used.count_ones() as usize] = letter;
                used |= 1 << letter;
            }
        }
        let (head, rest) = row.split_at_mut(used.count_ones() as usize);
        let start = match tail {
            Tail::Restarts => None,
            Tail::FromLast => head.last(),
            Tail::FromHighest => head.iter().max(),
        };
        let letters = each_from(first(size) & !used, start.copied().unwrap_or(0));
        rest.iter_mut().zip(letters).for_each(|(place, letter)| *place = letter);
        row
    }

    /// For each letter, its place in this row.
    pub fn inverse(&self) -> Self {
        let mut places = Self::blank(self.size);
        self.known().for_each(|(place, letter)| places[usize::from(letter)] = place as u8);
        places
    }

    /// Each known letter, after its place.
    pub fn known(&self) -> impl Iterator<Item = (usize, u8)> {
        self.iter().copied().enumerate().filter(|&(_, letter)| letter != BLANK)
    }

    /// The letters that have no place yet.
    pub fn free(&self) -> Letters {
        self.known().fold(first(self.size), |free, (_, letter)| free & !(1 << letter))
    }

    /// The fewest places that the keyword can take, if the rest is to be in order once its blanks are
    /// filled from `free`.
    pub fn head(&self, free: Letters) -> usize {
        let mut lower = first(self.size);
        let breaks_order = |&letter: &u8| {
            let choices = lower & if letter == BLANK { free } else { 1 << letter };
            choices.checked_ilog2().map(|highest| lower = (1 << highest) - 1).is_none()
        };
        self.iter().rposition(breaks_order).map_or(0, |place| place + 1)
    }

    /// The row with the alphabet renumbered to end where the row does, so that a tail which goes round the
    /// end of the alphabet is in order too.
    pub fn unwrapped(&self) -> Self {
        let Some((place, letter)) = self.known().last() else { return *self };
        let last = each_from(self.free(), letter).take(self.size - 1 - place).last().unwrap_or(letter);
        let mut row = *self;
        for (place, letter) in self.known() {
            row[place] =
                if letter > last { letter - last - 1 } else { letter + (self.size as u8 - last - 1) };
        }
        row
    }

    /// Whether every known letter is where `whole` has it.
    pub fn is_part_of(&self, whole: &Self) -> bool {
        self.known().all(|(place, letter)| whole[place] == letter)
    }

    /// How many known letters are in order at the end of the row.
    pub fn rise(&self) -> usize {
        self[self.head(self.free())..].iter().filter(|&&letter| letter != BLANK).count()
    }

    /// Whether the row can go on as the rest of the alphabet after a keyword with the letters `used`.
    pub fn ends_after(&self, used: Letters) -> bool {
        let mut tail = self[used.count_ones() as usize..].iter().zip(each(first(self.size) & !used));
        tail.all(|(&known, letter)| known == BLANK || known == letter)
    }

    /// The places, one bit each, that follow `length` rising known letters when the row is read as a cycle.
    fn after_rises(&self, length: usize) -> u64 {
        let (mut places, mut last, mut rise) = (0, BLANK, 0);
        for _lap in 0..2 {
            for (place, &letter) in self.iter().enumerate() {
                places |= u64::from(rise >= length) << place;
                let grown = usize::from(letter > last) * rise + 1;
                (last, rise) = if letter == BLANK { (last, rise) } else { (letter, grown) };
            }
        }
        places
    }

    /// Each turn of the row to the left that makes it end with `rise` known letters in order, and the result.
    pub fn turns(&self, rise: usize) -> impl Iterator<Item = (usize, Self)> {
        each(self.after_rises(rise)).map(usize::from).filter_map(move |turn| {
            let mut row = *self;
            row.rotate_left(turn);
            (row.rise() >= rise).then_some((turn, row))
        })
    }

    /// The same for a row that may go round the end of the alphabet.
    pub fn wrapped_turns(&self, rise: usize) -> impl Iterator<Item = (usize, Self)> {
        // However the wrap splits the letters, half of them rise on one side of it.
        let turns = if self.after_rises(rise.div_ceil(2)) == 0 { 0 } else { self.size };
        (0..turns).filter_map(move |turn| {
            let mut row = *self;
            row.rotate_left(turn);
            (row.unwrapped().rise() >= rise).then_some((turn, row))
        })
    }
}

/// The first `count` letters of the alphabet, which are at least one.
pub(super) fn first(count: usize) -> Letters {
    Letters::MAX >> (Alphabet::MOST_LETTERS - count)
}

/// The letters of a set, in order.
pub(super) fn each(mut letters: Letters) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let letter = (letters != 0).then_some(letters.trailing_zeros() as u8)?;
        letters &= letters - 1;
        Some(letter)
    })
}

/// The letters of a set, in order round the alphabet from `start`.
fn each_from(letters: Letters, start: u8) -> impl Iterator<Item = u8> {
    each(letters.rotate_right(start.into())).map(move |letter| (letter + start) % Letters::BITS as u8)
}

impl Deref for Row {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.letters[..self.size]
    }
}

impl DerefMut for Row {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.letters[..self.size]
    }
}

impl<'r> IntoIterator for &'r Row {
    type Item = &'r u8;
    type IntoIter = std::slice::Iter<'r, u8>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
