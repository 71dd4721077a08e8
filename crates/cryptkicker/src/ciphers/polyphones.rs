//! Ciphers in which one symbol stands for several letters, and the words keep their breaks.
//!
//! A beam reads the words from the start, and gives a letter its symbol where the text first needs it.

use cryptkicker_model::tables::{APOSTROPHE, Cost, History, NAT, Node, Tables};
use foldhash::HashSet;

use super::codes::predict::predict;
use super::job::{Fault, Job};
use super::subject::Subject;
use crate::Budget;
use crate::ngrams::Cursor;
use crate::optimize::beam::{Effort, Move, Shortlist};
use crate::optimize::members;
use crate::optimize::stream::UNSET;
use crate::rank::Rank;

/// The beam at each stage.
pub(super) const WIDTHS: [usize; 3] = [2000, 15_000, 80_000];
/// The most letters that an alphabet may have here.
pub(super) const MOST_LETTERS: usize = 32;
/// Choosing the words of a longer text would take minutes.
const LONGEST_GUESSED: usize = 100_000;
/// Marks a move that starts a word which the lexicon lacks.
const UNLISTED: u8 = 0x80;
/// About what a letter's share of the word breaks costs as chance.
const BREAKS: f64 = 0.55;

/// The likeliest words for a text in lower case, under a table that has each letter's symbol.
pub(super) fn likeliest_words(job: &mut Job, text: &str, table: &[(char, String)]) -> Result<String, Fault> {
    if text.len() > LONGEST_GUESSED {
        return Err(Fault::Limit(format!(
            "the text has over {LONGEST_GUESSED} characters; give it in parts"
        )));
    }
    let (plain, doubt) = predict(text, table, job.model);
    job.ambiguity.doubt = doubt;
    Ok(plain)
}

pub(super) struct Polyphones<'a> {
    pub subject: &'a Subject<'a>,
    /// Each is symbols, with any apostrophe as the lexicon has it.
    pub words: Vec<Vec<u8>>,
}

/// What it costs for one more letter to have a symbol, given a key's others, or `None` if none may.
type Joining<'j> = &'j dyn Fn(&[u8], u8) -> Option<Cost>;

pub(super) struct Found {
    /// The symbol for each of the model's letters, or [`UNSET`].
    pub key: [u8; MOST_LETTERS],
    pub plain: Vec<u8>,
    pub key_cost: Cost,
    text_cost: Cost,
}

impl Found {
    /// Against a chance in which each symbol costs so many nats, before the key is paid for.
    pub fn odds(&self, chance: f64) -> f64 {
        (chance + BREAKS) * self.plain.len() as f64 - f64::from(self.text_cost) / NAT
    }
}

#[derive(Clone, Copy)]
struct State {
    key: [u8; MOST_LETTERS],
    /// The word so far, if it is a listed one's start, and else its spelling.
    word: Result<Node, Cursor>,
    history: History,
    cost: Cost,
    key_cost: Cost,
}

impl Polyphones<'_> {
    /// The microseconds of each stage.
    pub fn work(&self) -> [f64; 3] {
        WIDTHS.map(|width| 0.2 * (width * self.words.iter().map(Vec::len).sum::<usize>().min(150)) as f64)
    }

    /// The best few keys.
    pub fn search(&self, joining: Joining, width: usize, budget: &Budget) -> Vec<Found> {
        const KEPT: usize = 3;
        let tables = self.subject.model.tables();
        let effort = Effort { width, margin: 150 + 10 * width.ilog2() as Cost };
        let (key, word) = ([UNSET; MOST_LETTERS], Ok(tables.lexicon.root()));
        let mut states = vec![State { key, word, history: tables.sentence_start(), cost: 0, key_cost: 0 }];
        // For each symbol, each state's parent and letter.
        let mut trail: Vec<Vec<(u32, u8)>> = Vec::new();
        for word in self.words.iter().filter(|_| tables.letters <= MOST_LETTERS) {
            for (at, &symbol) in word.iter().enumerate() {
                if budget.is_spent() {
                    return Vec::new();
                }
                let (is_last, mut shortlist) = (at + 1 == word.len(), Shortlist::new(effort));
                for (parent, state) in states.iter().enumerate() {
                    state.offer(
                        &tables,
                        (symbol, joining(&state.key, symbol)),
                        (at == 0, is_last),
                        parent,
                        &mut shortlist,
                    );
                }
                let mut next: Vec<(State, Move)> = Vec::new();
                for step in shortlist.finish() {
                    next.push((states[step.parent()].after(&tables, symbol, joining, step, is_last), step));
                }
                if is_last {
                    next.lowest_first(|it| it.0.cost);
                    let mut seen = HashSet::default();
                    next.retain(|it| seen.insert(it.0.key));
                }
                trail.push(
                    next.iter().map(|(_, step)| (step.parent() as u32, step.letter() & !UNLISTED)).collect(),
                );
                states = next.into_iter().map(|it| it.0).collect();
            }
        }
        let found = |(mut number, state): (usize, &State)| {
            let mut plain = Vec::new();
            for steps in trail.iter().rev() {
                plain.extend(Some(steps[number].1).filter(|&letter| letter != APOSTROPHE));
                number = steps[number].0 as usize;
            }
            Found { key: state.key, plain, key_cost: state.key_cost, text_cost: state.cost - state.key_cost }
        };
        states.iter().enumerate().take(KEPT).map(found).filter(|it| !it.plain.is_empty()).collect()
    }
}

fn spelling(tables: &Tables) -> Cursor {
    Cursor::new(&tables.spelling, tables.letters as u8)
}

impl State {
    /// Offers each letter that a symbol may be. A letter that is new to the key costs `joining` more.
    fn offer(
        &self,
        tables: &Tables,
        (symbol, joining): (u8, Option<Cost>),
        (is_first, is_last): (bool, bool),
        parent: usize,
        shortlist: &mut Shortlist,
    ) {
        let with = |symbol: u8| {
            (0..tables.letters).fold(0u64, |set, it| set | u64::from(self.key[it] == symbol) << it)
        };
        let (own, unset) = (with(symbol), if joining.is_some() { with(UNSET) } else { 0 });
        let letters = members(own | unset)
            .filter(|_| symbol != APOSTROPHE)
            .chain((symbol == APOSTROPHE).then_some(symbol));
        let unlisted = self.word.err().or(is_first.then(|| spelling(tables)));
        let spellings = unlisted.map(|cursor| tables.spelling.row(cursor.context()));
        for letter in letters {
            let is_new = letter != APOSTROPHE && own >> letter & 1 == 0;
            let cost = self.cost + joining.filter(|_| is_new).unwrap_or(0);
            if let Ok(node) = self.word
                && let Some(child) = tables.lexicon.child(node, letter).filter(|it| !is_last || it.is_word())
            {
                let ahead = if is_last { child.cost() } else { child.prefix_cost() };
                shortlist.offer(Move::new(
                    cost + ahead - if is_first { 0 } else { node.prefix_cost() },
                    parent,
                    letter,
                ));
            }
            if let Some(spellings) = spellings {
                let own = spellings.get(usize::from(letter)).map_or(0, |&cost| Cost::from(cost));
                let cost = cost + own + if is_first { tables.unknown_word } else { 0 };
                shortlist.offer(Move::new(cost, parent, letter | UNLISTED));
            }
        }
    }

    fn after(mut self, tables: &Tables, symbol: u8, joining: Joining, step: Move, is_last: bool) -> Self {
        let letter = step.letter() & !UNLISTED;
        if self.key.get(usize::from(letter)) == Some(&UNSET) {
            self.key_cost += joining(&self.key, symbol).unwrap_or(0);
            self.key[usize::from(letter)] = symbol;
        }
        self.cost = step.cost();
        let listed = self.word.ok().filter(|_| step.letter() == letter);
        self.word = listed.and_then(|node| tables.lexicon.child(node, letter)).ok_or_else(|| {
            let mut cursor = self.word.err().unwrap_or_else(|| spelling(tables));
            cursor.push(letter.min(tables.letters as u8));
            cursor
        });
        if is_last {
            let (cost, history) = match self.word {
                Ok(word) => {
                    let (cost, history) = tables.follow(self.history, word);
                    (cost - word.cost(), history)
                }
                Err(mut cursor) => (cursor.read(&tables.spelling, tables.letters as u8), History::NONE),
            };
            (self.cost, self.history, self.word) = (self.cost + cost, history, Ok(tables.lexicon.root()));
        }
        self
    }
}
