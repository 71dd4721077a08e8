//! Morse as one stream of dots, dashes and gaps, and the search for the marks behind some symbols.

use cryptkicker_model::tables::{Cost, LetterTable, NAT};

use super::Symbols;
use crate::ciphers::attack::{Finding, Gives};
use crate::ciphers::codes::morse::table;
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::subject::Subject;
use crate::ngrams::Cursor;
use crate::optimize::beam::Effort;
use crate::optimize::stream::Stream;
use crate::{Alphabet, Budget};

/// The marks, which are also digits in base 3. One gap ends a letter, and two a word.
pub(super) const MARKS: [char; 3] = ['.', '-', 'x'];
const GAP: u8 = 2;
/// No code has more than 7 marks. A code is numbered by a 1 and then its marks as bits.
const CODES: usize = 256;
/// The cost of a word ending, of it going on, of a third gap, of a digit or punctuation, and of no code at all.
const BREAK: Cost = 15;
const NO_BREAK: Cost = 2;
const SPARE_GAP: Cost = 60;
const NO_LETTER: Cost = 85;
const NO_CODE: Cost = 150;
/// The marks that are searched.
const SAMPLE: usize = 1200;

fn number(code: &str) -> usize {
    code.bytes().fold(1, |number, mark| 2 * number + usize::from(mark == b'-'))
}

/// The character of each code.
fn characters(alphabet: &Alphabet) -> [Option<char>; CODES] {
    let mut characters = [None; CODES];
    table(alphabet).for_each(|(character, code)| characters[number(code)] = Some(character));
    characters
}

/// A text's letters and digits as groups of `size` marks, each as a number. Gaps fill the last.
pub(super) fn encode(job: &mut Job, size: usize) -> Result<Vec<u8>, Fault> {
    let chart =
        table(job.alphabet).filter(|&(it, _)| it.is_ascii_digit() || job.alphabet.index(it).is_some());
    job.sketch.code = chart.map(|(character, code)| (character, code.into())).collect();
    let codes: foldhash::HashMap<char, &str> =
        table(job.alphabet).filter(|(it, _)| it.is_alphanumeric()).collect();
    let carried = table(job.alphabet).map(|(it, _)| it).filter(|it| codes.contains_key(it));
    job.merges = Merges::only(carried, &[], Spaces::Words);
    let mut marks: Vec<u8> = Vec::new();
    for character in job.merges.merged(job.text).chars() {
        // A space has no code, and so is only the second gap.
        marks.extend((!marks.is_empty()).then_some(GAP));
        marks.extend(
            codes.get(&character).copied().unwrap_or_default().bytes().map(|mark| u8::from(mark == b'-')),
        );
        job.fits(marks.len() / size)?;
    }
    marks.resize(marks.len().next_multiple_of(size), GAP);
    Ok(marks.chunks(size).map(|group| group.iter().fold(0, |number, mark| 3 * number + mark)).collect())
}

#[inline]
fn marks(group: u8, size: usize) -> impl Iterator<Item = u8> {
    [group / 9, group / 3 % 3, group % 3].into_iter().skip(3 - size)
}

/// A group as a key's table shows it.
pub(super) fn written(group: usize, size: usize) -> String {
    marks(group as u8, size).map(|mark| MARKS[usize::from(mark)]).collect()
}

pub(super) fn decode(job: &Job, groups: impl Iterator<Item = u8>, size: usize) -> String {
    let characters = characters(job.alphabet);
    let marks: String =
        groups.flat_map(|group| marks(group, size)).map(|mark| MARKS[usize::from(mark)]).collect();
    let letter = |code: &str| if code.len() < 8 { characters[number(code)].unwrap_or('?') } else { '?' };
    let word = |word: &str| word.split('x').filter(|code| !code.is_empty()).map(letter).collect::<String>();
    marks.split("xx").map(word).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// What the marks read so far leave open.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    cursor: Cursor,
    code: u8,
    gaps: u8,
}

/// Costs a stream of marks as a language.
pub(super) struct Judge<'a> {
    ngrams: LetterTable<'a>,
    /// The model's letter for each code, its gap for another character, and `None` for no code.
    letters: [Option<u8>; CODES],
    size: usize,
}

impl<'a> Judge<'a> {
    /// For groups of `size` marks.
    pub fn new(subject: &Subject<'a>, size: usize) -> Self {
        let letters = characters(subject.alphabet).map(|character| Some(subject.code(character?)));
        Self { ngrams: subject.ngrams, letters, size }
    }

    pub fn start(&self) -> Reader {
        Reader { cursor: Cursor::new(&self.ngrams, self.ngrams.gap()), code: 1, gaps: 1 }
    }

    #[inline]
    pub fn read(&self, reader: &mut Reader, group: u8) -> Cost {
        marks(group, self.size).map(|mark| self.read_mark(reader, mark)).sum()
    }

    #[inline]
    fn read_mark(&self, reader: &mut Reader, mark: u8) -> Cost {
        /// A code is no Latin letter from its fifth mark on, which is charged at once.
        const LONG: u8 = 32;
        let Reader { code, gaps, .. } = *reader;
        if mark != GAP {
            (reader.code, reader.gaps) = (if code < 128 { 2 * code + mark } else { 1 }, 0);
            return match code {
                128.. => NO_CODE,
                _ if (LONG / 2..LONG).contains(&code) => NO_LETTER,
                _ => 0,
            };
        }
        (reader.code, reader.gaps) = (1, gaps.saturating_add(1));
        let paid = if code >= LONG { NO_LETTER } else { 0 };
        match (gaps, self.letters[usize::from(code)]) {
            (0, Some(letter)) if letter < self.ngrams.gap() => {
                reader.cursor.read(&self.ngrams, letter) + NO_BREAK - paid
            }
            (0, Some(_)) => NO_LETTER - paid,
            (0, None) => NO_CODE - paid,
            (1, _) => BREAK,
            _ => SPARE_GAP,
        }
    }

    /// How often each group occurs in a language whose letters cost `alone`.
    pub fn shares(&self, alone: &[Cost]) -> Vec<f64> {
        /// The share of letters that end a word.
        const LAST: f64 = 0.22;
        let mut spellings = Vec::new();
        for (code, letter) in self.letters.iter().enumerate() {
            let Some(letter) = letter.filter(|&letter| letter < self.ngrams.gap()) else { continue };
            let own = (0..code.ilog2()).rev().map(|bit| code >> bit & 1);
            for (gaps, chance) in [(1, 1.0 - LAST), (2, LAST)] {
                let marks: Vec<usize> = own.clone().chain([GAP.into()].repeat(gaps)).collect();
                spellings.push((marks, chance * (-f64::from(alone[usize::from(letter)]) / NAT).exp()));
            }
        }
        let mut shares = vec![0.0; 3usize.pow(self.size as u32)];
        for (first, chance) in &spellings {
            for (second, next_chance) in &spellings {
                for group in [&first[..], second].concat().windows(self.size).take(first.len()) {
                    shares[group.iter().fold(0, |number, mark| 3 * number + mark)] += chance * next_chance;
                }
            }
        }
        let all: f64 = shares.iter().sum();
        shares.iter().map(|share| share / all).collect()
    }

    /// The best keys, each with the group of every symbol. `write` gives a key's text and cost. `foresee` guides the
    /// beam with what it will cost later for a symbol to have a group.
    pub fn search<T: PartialEq>(
        &self,
        symbols: &Symbols<T>,
        width: usize,
        foresee: impl Fn(usize, u8) -> Cost,
        write: impl Fn(&[u8]) -> Option<(String, f64)>,
        budget: &Budget,
    ) -> Vec<Finding> {
        // Three gaps make no group of three.
        let groups = 3usize.pow(self.size as u32).min(26);
        let (parts, allowed) =
            (symbols.first(SAMPLE / self.size), vec![(1 << groups) - 1; symbols.kinds.len()]);
        let stream = Stream { parts, allowed: &allowed, is_one_to_one: self.size > 1 };
        let effort = Effort { width, margin: 200 + 20 * width.ilog2() as Cost };
        let firsts: Vec<bool> = (0..parts.len()).map(|at| !parts[..at].contains(&parts[at])).collect();
        let foreseen = |at: usize, group| if firsts[at] { foresee(parts[at].into(), group) } else { 0 };
        let read = |reader: &mut Reader, at, group| self.read(reader, group) + foreseen(at, group);
        let keys = stream.search(self.start(), read, effort, budget);
        let finding = |number: usize| {
            let guidance = (0..parts.len()).map(|at| foreseen(at, keys.key(number)[usize::from(parts[at])]));
            let text_cost = keys.costs[number] - guidance.sum::<Cost>();
            let ((key, cost), each) = (write(keys.key(number))?, symbols.chance(keys.key(number), groups));
            let odds = each * parts.len() as f64 - f64::from(text_cost) / NAT - cost;
            Some(Finding { key, cost, odds, gives: Gives::Decoded(each * symbols.text.len() as f64) })
        };
        (0..keys.len().min(12)).filter_map(finding).collect()
    }
}
