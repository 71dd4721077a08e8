//! The running key: a Vigenère whose key is a text as long as the message.
//!
//! A beam reads both texts at once as words. Two texts in a language carry about as much as the ciphertext holds, so
//! the likeliest pair is right only in stretches.

use cryptkicker_model::tables::{Cost, History, NAT, Node, Tables, probability};
use foldhash::HashSet;

use super::table::{TABLE, Table};
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan};
use crate::ciphers::job::{Fault, Job};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::{Part, joined};
use crate::ciphers::recipe::Ingredient::{KeyGiven, Text};
use crate::ciphers::subject::{Order, Subject};
use crate::ciphers::{Cipher, Family};
use crate::ngrams::Cursor;
use crate::optimize::beam::{Effort, Move, Shortlist};
use crate::score::{Substituted, word_starts};
use crate::text::Gap;
use crate::{Budget, Note};

/// For each stage, the readings that are kept, times the letters of the text.
const STAGES: [usize; 2] = [1_500_000, 10_000_000];
const WIDEST: usize = 100_000;
const LONGEST: usize = 2000;
/// Marks a move at which a word ends, in the plaintext and in the key.
const ENDS: [u8; 2] = [0x40, 0x80];

pub(in crate::ciphers) static RUNNING_KEY: Cipher = Cipher {
    name: "running-key",
    title: "running key",
    family: Family::Periodic,
    summary: "Vigenère, with a text as long as the message for its key.",
    key: &[Part::new("text", Marks), TABLE],
    key_form: "a text, then optionally variant or beaufort",
    example: "IT WAS LATE IN THE DAY WHEN THE FIRST OF THEM CAME HOME",
    frequency: 4,
    recipe: Some(&[Text, KeyGiven]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (table, way, size, mut key) = (Table::of(job), job.way, job.size(), Vec::new());
    while let Some(part) = job.key.next() {
        key.extend(job.key.letters(
            &part.replace(|mark: char| mark.is_ascii_punctuation() || "“”‘—–".contains(mark), ""),
        )?);
    }
    if key.is_empty() {
        return Err(Fault::Key("the text has no letters".into()));
    }
    let mut key = key.iter().cycle();
    Ok(job.each_letter(|letter| table.apply(way, letter, key.next().map_or(0, |&it| it.into()), size)))
}

/// One of the two texts, up to some letter.
#[derive(Clone, Copy)]
struct Reader {
    word: Node,
    history: History,
    /// The last whole word.
    last: u32,
}

impl Reader {
    /// What it costs for the word to end here, and the reader after that.
    fn ended(self, tables: &Tables) -> Option<(Cost, Self)> {
        let root = tables.lexicon.root();
        (self.word.is_word() && self.word.id() != root.id()).then(|| {
            let (cost, history) = tables.follow(self.history, self.word);
            (cost - self.word.prefix_cost(), Self { word: root, history, last: self.word.id() })
        })
    }

    /// What each letter costs as the next of the word, and as the first of another. All words that it may become
    /// are paid for together.
    fn costs(self, tables: &Tables, firsts: &[Cost]) -> [[Cost; 64]; 2] {
        let (mut costs, ending) = ([[Cost::MAX / 8; 64]; 2], self.ended(tables));
        let paid = if self.word.id() == tables.lexicon.root().id() { 0 } else { self.word.prefix_cost() };
        for (letter, first) in firsts.iter().enumerate() {
            if let Some(child) = tables.lexicon.child(self.word, letter as u8) {
                costs[0][letter] = child.prefix_cost() - paid;
            }
            if let Some((ending, _)) = ending {
                costs[1][letter] = ending + first;
            }
        }
        costs
    }

    fn after(self, tables: &Tables, letter: u8, ends: bool) -> Self {
        let reader = ends.then(|| self.ended(tables)).flatten().map_or(self, |it| it.1);
        Self { word: tables.lexicon.child(reader.word, letter).unwrap_or(reader.word), ..reader }
    }
}

#[derive(Clone, Copy)]
struct State {
    /// The plaintext and the key.
    readers: [Reader; 2],
    /// The plaintext's last letters, by which a crib guides it.
    cursor: Cursor,
    cost: Cost,
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if !subject.is_varied() || subject.order != Order::Forwards || subject.length > LONGEST {
        return Vec::new();
    }
    let (size, places) = (subject.size(), subject.places(LONGEST));
    let share = |place: usize| probability(subject.alone[usize::from(subject.codes[place])]);
    let plan = |table: Table| {
        let of_sum = |cipher| {
            (0..size).map(|key| share(key) * share(table.rule()(cipher, key, size))).sum::<f64>().ln()
        };
        let sums: Vec<f64> = (0..size).map(of_sum).collect();
        let weight = places.iter().map(|&place| sums[place] + subject.chance).sum();
        let evidence = Evidence::new(weight, "its letter counts are those of two texts put together");
        let search = move |stage: usize, budget: &Budget| {
            Vec::from_iter(search(subject, table, STAGES[stage], budget))
        };
        let plan = Plan::new(evidence, STAGES.map(|it| 2.0 * it as f64), search).penalised(table.penalty());
        plan.with_caveat(move |key| caveat(subject, table, key))
    };
    // Beaufort's table is the variant's with the texts changed over, and only a crib could say which is which.
    Table::ALL
        .into_iter()
        .filter(|&table| table != Table::Beaufort || !subject.cribs.is_empty())
        .map(plan)
        .collect()
}

fn search(subject: &Subject, table: Table, effort: usize, budget: &Budget) -> Option<Finding> {
    let (tables, places, size) = (subject.model.tables(), subject.places(LONGEST), subject.size());
    let (root, effort) =
        (tables.lexicon.root(), Effort { width: (effort / places.len()).min(WIDEST), margin: 220 });
    let first = |letter: u8| tables.lexicon.child(root, letter).map_or(Cost::MAX / 8, Node::prefix_cost);
    let firsts: Vec<Cost> = (0..tables.letters as u8).map(first).collect();
    let readers = [Reader { word: root, history: History::NONE, last: 0 }; 2];
    let mut states =
        vec![State { readers, cursor: Cursor::new(&tables.ngrams, tables.ngrams.gap()), cost: 0 }];
    let are_alike = table == Table::Vigenere && subject.cribs.is_empty();
    let mut trail: Vec<Vec<(u32, u8)>> = Vec::new();
    for &place in places.iter().take_while(|_| !budget.is_spent()) {
        let pairs: Vec<[u8; 2]> =
            (0..size).map(|key| [table.rule()(place, key, size), key].map(|it| subject.codes[it])).collect();
        let mut shortlist = Shortlist::new(effort);
        for (parent, state) in states.iter().enumerate() {
            let [plain, key] = state.readers.map(|reader| reader.costs(&tables, &firsts));
            let context = (!subject.cribs.is_empty()).then(|| state.cursor.context());
            for (number, &[own, its]) in (0..).zip(&pairs) {
                let guidance = context
                    .map_or(0, |it| (subject.ngrams.cost(it, own) - tables.ngrams.cost(it, own)).min(0));
                for (ends, also) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let cost =
                        state.cost + guidance + plain[ends][usize::from(own)] + key[also][usize::from(its)];
                    if cost < Cost::MAX / 16 {
                        shortlist.offer(Move::new(
                            cost,
                            parent,
                            number | (ENDS[0] * ends as u8) | (ENDS[1] * also as u8),
                        ));
                    }
                }
            }
        }
        let (mut next, mut steps, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        for step in shortlist.finish() {
            let (State { readers, mut cursor, .. }, pair) =
                (states[step.parent()], pairs[usize::from(step.letter() % ENDS[0])]);
            let readers =
                [0, 1].map(|it| readers[it].after(&tables, pair[it], step.letter() & ENDS[it] != 0));
            // Of readings that have come to the same words, only the best can win.
            let [a, b] = readers.map(|reader| (reader.word.id(), reader.last));
            if seen.insert(if are_alike { [a.min(b), a.max(b)] } else { [a, b] }) {
                cursor.push(pair[0]);
                next.push(State { readers, cursor, cost: step.cost() });
                steps.push((step.parent() as u32, step.letter()));
            }
        }
        trail.push(steps);
        states = next;
    }
    let ending = |reader: &Reader| {
        reader.ended(&tables).map_or(crate::score::CUT_SHORT, |it| it.0.min(crate::score::CUT_SHORT))
    };
    let costs = states.iter().map(|state| state.cost + state.readers.iter().map(ending).sum::<Cost>());
    let (cost, mut number) = costs.zip(0..).min().filter(|_| trail.len() == places.len())?;
    let mut key = Vec::new();
    for steps in trail.iter().rev() {
        let (parent, step) = steps[number];
        key.push(subject.spell_places(&[step % ENDS[0]]));
        key.extend((step & ENDS[1] != 0).then(|| " ".into()));
        number = parent as usize;
    }
    let key: String = key.into_iter().rev().collect();
    let codes = subject.codes_in(&key, LONGEST);
    let key_cost = f64::from(crate::score::cost_as_words(subject.model, &codes)) / NAT;
    let odds = subject.chance * places.len() as f64 - f64::from(cost) / NAT;
    Some(Finding { key: joined(&[&key, table.option()]), cost: key_cost, odds, gives: Gives::Guess })
}

/// On Vigenère's table, the two texts may change places wherever both are between words.
fn caveat(subject: &Subject, table: Table, key: &str) -> Option<Note> {
    let plain = RUNNING_KEY
        .decipher(subject.text, key, subject.alphabet, subject.model)
        .filter(|_| table == Table::Vigenere)?;
    let texts = [&plain, key].map(|text| subject.codes_in(text, LONGEST));
    let starts = texts.each_ref().map(|codes| {
        let (symbols, gaps) = (Vec::from_iter(0..codes.len() as u16), vec![Gap::None; codes.len() + 1]);
        word_starts(
            &subject.model.tables(),
            Substituted { key: codes, symbols: &symbols },
            &gaps,
            &Budget::unlimited(),
        )
    });
    let marked = |own: usize| {
        let gap = |at: usize| match [own, 1 - own].map(|it| at > 0 && starts[it].get(at) == Some(&true)) {
            [true, true] => " | ",
            [true, false] => " ",
            _ => "",
        };
        (0..texts[own].len())
            .map(|at| gap(at).to_owned() + &subject.spell(&texts[own][at..=at]))
            .collect::<String>()
    };
    Some(Note::TwoTexts([0, 1].map(|own| marked(own).to_lowercase())))
}
