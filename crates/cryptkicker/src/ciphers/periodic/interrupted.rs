//! The interrupted key: a Vigenère whose key starts again at each word.

use cryptkicker_model::tables::{Cost, LetterTable, NAT};

use super::KEYWORD;
use super::search::{self, Layout, Tableau};
use super::table::{TABLE, Table};
use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::joined;
use crate::ciphers::recipe::Ingredient::WordBreaks;
use crate::ciphers::subject::{HOPELESS, Order, Subject};
use crate::ciphers::{Alphabet, Cipher, Family};
use crate::keyword::Keywords;
use crate::ngrams::Cursor;

/// What it costs for the key to start again at a letter, and to go on.
const RESTART: Cost = 16;
const GO_ON: Cost = 2;
/// The paths that are kept when a word is tried, and when a text is deciphered.
const GLANCE_PATHS: usize = 3;
const PATHS: usize = 24;
/// Each so many letters whose breaks are guessed add a tenth of a nat to the doubt.
const DOUBTFUL_LETTERS: usize = 20;
const SAMPLE: usize = 200;
const LONGEST_PERIOD: usize = 12;
/// No word is longer, so a text with such a run of letters has lost its breaks.
const LONGEST_WORD: usize = 40;
/// How far the cipher flattens letter counts.
const EVENNESS: f64 = 6.0;

pub(in crate::ciphers) static INTERRUPTED_KEY: Cipher = Cipher {
    name: "interrupted-key",
    title: "interrupted key",
    family: Family::Periodic,
    summary: "Vigenère, with the key starting again at each word. Where the breaks are lost, deciphering finds the \
              likeliest.",
    key: &[KEYWORD, TABLE],
    key_form: "a word, then optionally variant or beaufort",
    example: "ORANGE",
    frequency: 6,
    recipe: Some(&[WordBreaks]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// How far each letter is into its word.
fn ticks(text: &str, alphabet: &Alphabet) -> impl Iterator<Item = usize> {
    text.split_whitespace().flat_map(|word| 0..word.matches(|it| alphabet.index(it).is_some()).count())
}

fn has_lost_breaks(text: &str, alphabet: &Alphabet) -> bool {
    /// So many words of one length, which is not that of many, are no chance.
    const GROUPS: (usize, usize) = (6, 5);
    let lengths = Vec::from_iter(text.split_whitespace().take(GROUPS.0).map(|word| word.chars().count()));
    let are_groups =
        lengths.len() == GROUPS.0 && lengths.iter().all(|&it| it == lengths[0] && it >= GROUPS.1);
    are_groups || ticks(text, alphabet).any(|tick| tick > LONGEST_WORD)
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (table, key, way, size) = (Table::of(job), job.key.word()?, job.way, job.size());
    job.sketch.size = Some(("length of the key", key.len()));
    let mut ticks: Vec<usize> = ticks(job.text, job.alphabet).collect();
    if way == Way::Decipher && has_lost_breaks(job.text, job.alphabet) {
        let subject = Subject::new("", job.model, job.alphabet);
        let places: Vec<usize> =
            job.text.chars().filter_map(|it| job.alphabet.index(it)).map(usize::from).collect();
        let (reader, mut trail) = (Reader::new(&subject, &places, table), Vec::new());
        if reader.read(&key, PATHS, Cost::MAX / 2, Some(&mut trail)).is_some() {
            let mut path = 0;
            for (tick, paths) in ticks.iter_mut().zip(&trail).rev() {
                (*tick, path) = (paths[path].0.into(), paths[path].1.into());
            }
            job.ambiguity.doubt = (places.len() / DOUBTFUL_LETTERS).clamp(1, 1000) as Cost;
        }
    }
    let mut ticks = ticks.into_iter();
    Ok(job.each_letter(|letter| {
        table.apply(way, letter, key[ticks.next().unwrap_or(0) % key.len()].into(), size)
    }))
}

/// One way to read a text up to some letter.
#[derive(Clone, Copy)]
struct Path {
    cost: Cost,
    cursor: Cursor,
    /// The place in the key of its last letter, and its number among the paths up to the letter before.
    tick: u16,
    parent: u8,
    restarts: Cost,
}

struct Reader<'s> {
    ngrams: LetterTable<'s>,
    chance: Cost,
    places: &'s [usize],
    /// The plain code for each cipher letter under each key letter.
    plain: Vec<Vec<u8>>,
}

impl<'s> Reader<'s> {
    fn new(subject: &Subject<'s>, places: &'s [usize], table: Table) -> Self {
        let size = subject.size();
        let line = |cipher| (0..size).map(|key| subject.codes[table.rule()(cipher, key, size)]).collect();
        Self {
            ngrams: subject.ngrams,
            chance: (NAT * subject.chance) as Cost,
            places,
            plain: (0..size).map(line).collect(),
        }
    }

    /// The best path, unless all fall `hopeless` behind chance. The `trail` gets each path's tick and parent.
    fn read(
        &self,
        key: &[u8],
        most: usize,
        hopeless: Cost,
        mut trail: Option<&mut Vec<Vec<(u16, u8)>>>,
    ) -> Option<Path> {
        let cursor = Cursor::new(&self.ngrams, self.ngrams.gap());
        let mut paths = vec![Path { cost: 0, cursor, tick: key.len() as u16 - 1, parent: 0, restarts: 0 }];
        let mut next: Vec<Path> = Vec::with_capacity(most + 1);
        for &place in self.places {
            for (parent, path) in (0..).zip(&paths) {
                let onward = if usize::from(path.tick) + 1 == key.len() { 0 } else { path.tick + 1 };
                for (tick, own) in
                    [(onward, GO_ON), (0, RESTART)].into_iter().take(if onward == 0 { 1 } else { 2 })
                {
                    let mut cursor = path.cursor;
                    let letter =
                        cursor.read(&self.ngrams, self.plain[place][usize::from(key[usize::from(tick)])]);
                    let cost = path.cost + own + letter - self.chance;
                    let rank = next.iter().take_while(|it| it.cost <= cost).count();
                    let is_twin = |it: &Path| it.tick == tick && it.cursor.context() == cursor.context();
                    if rank < most && cost < hopeless && !next[..rank].iter().any(is_twin) {
                        next.insert(rank, Path { cost, cursor, tick, parent, restarts: path.restarts + own });
                        next.truncate(most);
                    }
                }
            }
            next.first()?;
            if let Some(trail) = trail.as_mut() {
                trail.push(next.iter().map(|path| (path.tick, path.parent)).collect());
            }
            std::mem::swap(&mut paths, &mut next);
            next.clear();
        }
        paths.first().copied()
    }
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    if has_lost_breaks(subject.text, subject.alphabet) {
        let weight = subject.as_even_as(EVENNESS, subject.size());
        let evidence = Evidence::new(weight, "its letter counts are somewhat uneven");
        let plan = |table: Table| {
            let search = move |stage, budget: &Budget| words(subject, table, stage > 0, budget);
            Plan::new(evidence.clone(), [3e4, 2e5], search).penalised(table.penalty())
        };
        return Table::ALL
            .into_iter()
            .filter(|_| subject.is_varied() && subject.order == Order::Forwards)
            .map(plan)
            .collect();
    }
    let (lines, size) = (subject.places(search::SAMPLE), subject.size());
    let ticks: Vec<usize> = ticks(subject.text, subject.alphabet).take(lines.len()).collect();
    // Letters of the key that no word reaches cannot be found.
    let longest = ticks
        .iter()
        .max()
        .map_or(0, |last| last + 1)
        .min(LONGEST_PERIOD)
        .min(*search::periods(subject).end());
    super::in_every_table(|table| {
        let layouts = (2..=longest).map(|period| Layout::new(period, &ticks, &lines, table.option()));
        let tableau = Tableau::new(subject, size, |cipher, key| table.rule()(cipher, key, size));
        search::plan(subject, tableau, layouts.filter(|_| subject.has_words()))
    })
}

fn words(subject: &Subject, table: Table, is_long: bool, budget: &Budget) -> Vec<Finding> {
    /// The words that are read again with more paths.
    const KEPT: usize = 12;
    let (places, place_of) = (subject.places(SAMPLE), subject.place_of_codes());
    let reader = Reader::new(subject, &places, table);
    let key = |word: &[u8]| Vec::from_iter(word.iter().map(|&code| place_of[usize::from(code)] as u8));
    let odds = |word: &[u8]| {
        let path = reader.read(&key(word), GLANCE_PATHS, HOPELESS, None)?;
        Some((
            -f64::from(path.cost) / NAT,
            word.iter().fold(0, |digest, &code| digest * 32 % (1 << 58) + u64::from(code)),
        ))
    };
    let keywords = Keywords::of(subject.model, is_long);
    let finding = |tried: crate::keyword::Tried| {
        let path = reader.read(&key(tried.word), PATHS, Cost::MAX / 2, None)?;
        // The words that the plaintext is judged as have paid for most of the breaks.
        let (odds, cost) =
            (-f64::from(path.cost) / NAT - tried.cost, tried.cost + f64::from(path.restarts) / NAT / 2.0);
        Some(Finding {
            key: joined(&[&subject.spell(tried.word), table.option()]),
            cost,
            odds,
            gives: Gives::Letters,
        })
    };
    keywords.best(KEPT, budget, odds).into_iter().filter_map(finding).collect()
}
