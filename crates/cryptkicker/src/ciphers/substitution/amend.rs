//! The attack on a nomenclator. The search for a table nearly reads it, and the leading table is then amended.

use cryptkicker_model::tables::{Cost, NAT, Tables};
use rand::Rng;

use super::attack::Table;
use super::named::KEYBOARD;
use super::nomenclator::NULL;
use crate::ciphers::attack::{Attack, Duty, Finding, Found, Gives, Lead, Round};
use crate::ciphers::given::Given;
use crate::ngrams::{Cursor, ngram_cost};
use crate::optimize::anneal::{self, Random, Schedule};
use crate::score::chance;
use crate::text::{Ciphertext, Excerpt, Gap};
use crate::{Budget, parallel};

/// The tables that are amended, as the lead changes.
const MOST_TRIES: usize = 4;
/// The symbols that are read. In fewer, any table reads better without some symbol.
const LENGTHS: std::ops::Range<usize> = 60..1600;
/// A table of letters is amended only over this fit and with this many words that are not listed. Of other symbols,
/// one with the second fit is clean, or the third if it has word breaks.
const LEAST_FIT: f64 = 0.5;
const FEWEST_STRANGE_WORDS: usize = 4;
const CLEAN_FIT: [f64; 2] = [1.6, 1.0];
/// With more symbols, only those of a table that half reads can be found to be nulls.
const MOST_SYMBOLS_ANNEALED: usize = 45;
const WALKS: usize = 6;
const SCHEDULE: Schedule = Schedule { steps: 12_000, hottest: 60.0, coolest: 25.0 };

/// What it costs for a symbol to have a letter, and to be a null, a code, several letters or either of two.
const LETTER: Cost = 26;
const NULL_SYMBOL: Cost = 45;
const CODE_SYMBOL: Cost = 60;
const SPELLED_SYMBOL: Cost = 40;
const SHARED_SYMBOL: Cost = 110;
/// What each use of a null costs, and of a code.
const NULL_USE: Cost = 42;
const CODE_USE: Cost = 45;
/// A symbol that is longer than the letters' is plainly a code, by so much.
const LONGER_SYMBOL: Cost = 110;
/// A letter that shares a symbol must mend this many words. One is as likely a slip.
const FEWEST_MENDED: usize = 3;
/// A setter who uses nulls has at least this share of them. Fewer are as likely slips.
const LEAST_NULLS: f64 = 0.02;
/// These have symbols of their own where the language spells them out.
const SPELLED_OUT: &str = "äöüß";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Letter(u8),
    Null,
    Code,
    Spelled([u8; 2]),
    /// Mostly the first.
    Shared([u8; 2]),
}

pub(super) fn attack<'a>(
    cuts: &'a [(Ciphertext<'a>, Excerpt)],
    given: &'a Given<'a>,
) -> Box<dyn Attack<'a> + 'a> {
    Box::new(Amendment { cuts, given, tried: Vec::new() })
}

struct Amendment<'a> {
    cuts: &'a [(Ciphertext<'a>, Excerpt)],
    given: &'a Given<'a>,
    tried: Vec<Box<[u8]>>,
}

impl Amendment<'_> {
    /// The leading table, if it is of this text and leaves something to explain.
    fn wanting<'l>(&self, lead: &Lead<'l>) -> Option<&'l Table<'l>> {
        let is_own = |table: &&Table| self.cuts.iter().any(|(cut, _)| std::ptr::eq(cut, table.theory.text));
        let table = lead.table.filter(is_own).filter(|_| self.tried.len() < MOST_TRIES)?;
        let Ciphertext { symbols, clues, .. } = table.theory.text;
        if !LENGTHS.contains(&symbols.len()) || !clues.is_empty() || self.tried.contains(&table.codes) {
            return None;
        }
        let judge = Judge::new(table);
        let has_strange_words =
            || table.theory.spaced && judge.strange_words(&judge.start()) >= FEWEST_STRANGE_WORDS;
        let is_wanting = match judge.are_letters {
            true => table.fit > LEAST_FIT && has_strange_words(),
            false => {
                table.fit < table.theory.pick(CLEAN_FIT)
                    || judge.is_longer.contains(&true)
                    || has_strange_words()
            }
        };
        is_wanting.then_some(table)
    }
}

impl<'a> Attack<'a> for Amendment<'a> {
    fn next_round(&self, lead: &Lead) -> Option<Round> {
        let table = self.wanting(lead)?;
        let (duty, work) = (
            if table.odds > 0.0 { Duty::Always } else { Duty::Never },
            300.0 * table.theory.excerpt.len() as f64,
        );
        Some(Round { evidence: 0.0, penalty: self.tried.len() as f64, work, duty })
    }

    fn advance(&mut self, lead: &Lead, budget: &Budget) -> Vec<Found<'a>> {
        let Some(table) = self.wanting(lead) else { return Vec::new() };
        self.tried.push(table.codes.clone());
        let (judge, language) = (Judge::new(table), &table.theory.model.info().code);
        let mut starts = vec![judge.start()];
        if !judge.are_letters
            && table.codes.len() <= MOST_SYMBOLS_ANNEALED
            && table.fit < table.theory.pick(CLEAN_FIT)
        {
            starts.extend(judge.with_nulls(self.given.seed.wrapping_add(self.tried.len() as u64), budget));
        }
        let rank = self.given.all_languages.iter().position(|it| it.info().code == *language).unwrap_or(0);
        let keys = parallel::map(starts, |start| judge.with_near_ties(judge.climb(start, budget)));
        keys.iter().flatten().filter_map(|key| judge.finding(key, rank)).map(Found::Key).collect()
    }
}

/// Costs a text under a meaning for each symbol.
struct Judge<'t> {
    table: &'t Table<'t>,
    tables: Tables<'t>,
    text: &'t Ciphertext<'t>,
    counts: Vec<usize>,
    /// Where each word starts, and last where the text ends, if it has word breaks.
    starts: Vec<usize>,
    /// The symbols are an alphabet's letters, among which no setter has room for nulls or codes.
    are_letters: bool,
    /// For each symbol, whether it is only ever a whole word, and whether it is also longer than most.
    stands_alone: Vec<bool>,
    is_longer: Vec<bool>,
}

impl<'t> Judge<'t> {
    fn new(table: &'t Table<'t>) -> Self {
        let (text, kinds) = (table.theory.text, table.codes.len());
        let is_start = |at: &usize| *at == 0 || *at == text.symbols.len() || text.gaps[*at] > Gap::Apostrophe;
        let (mut counts, mut stands_alone) = (vec![0; kinds], vec![true; kinds]);
        for (at, &symbol) in text.symbols.iter().enumerate() {
            counts[usize::from(symbol)] += 1;
            stands_alone[usize::from(symbol)] &= !table.theory.spaced || is_start(&at) && is_start(&(at + 1));
        }
        let length = |symbol: usize| text.names[symbol].chars().count();
        let shorter =
            |symbol| (0..kinds).filter(|&it| length(it) < length(symbol)).map(|it| counts[it]).sum::<usize>();
        let is_longer: Vec<bool> =
            (0..kinds).map(|it| stands_alone[it] && 8 * shorter(it) > 7 * text.symbols.len()).collect();
        Self {
            table,
            tables: table.theory.model.tables(),
            text,
            starts: (0..=text.symbols.len()).filter(|at| table.theory.spaced && is_start(at)).collect(),
            are_letters: text.names.iter().all(|name| name.parse::<char>().is_ok_and(char::is_alphabetic)),
            stands_alone: if table.theory.spaced { stands_alone } else { is_longer.clone() },
            counts,
            is_longer,
        }
    }

    fn start(&self) -> Vec<Meaning> {
        self.table.codes.iter().map(|&code| Meaning::Letter(code)).collect()
    }

    fn words(&self) -> impl Iterator<Item = &[u16]> {
        self.starts.windows(2).map(|ends| &self.text.symbols[ends[0]..ends[1]])
    }

    /// The cost of the likeliest listed word that some symbols may be.
    fn listed(&self, key: &[Meaning], word: &[u16], node: cryptkicker_model::tables::Node) -> Option<Cost> {
        let Some((&symbol, rest)) = word.split_first() else {
            let is_empty = node.id() == self.tables.lexicon.root().id();
            return if is_empty { Some(0) } else { node.is_word().then(|| node.cost()) };
        };
        let on = |letters: &[u8]| {
            let node =
                letters.iter().try_fold(node, |node, &letter| self.tables.lexicon.child(node, letter))?;
            self.listed(key, rest, node)
        };
        match key[usize::from(symbol)] {
            Meaning::Letter(letter) => on(&[letter]),
            Meaning::Null | Meaning::Code => on(&[]),
            Meaning::Spelled(letters) => on(&letters),
            Meaning::Shared(letters) => letters.iter().filter_map(|&letter| on(&[letter])).min(),
        }
    }

    fn strange_words(&self, key: &[Meaning]) -> usize {
        self.words().filter(|word| self.listed(key, word, self.tables.lexicon.root()).is_none()).count()
    }

    fn letters(key: &[Meaning], symbols: &[u16]) -> impl Iterator<Item = u8> {
        symbols.iter().flat_map(|&symbol| match key[usize::from(symbol)] {
            Meaning::Letter(letter) | Meaning::Shared([letter, _]) => [letter; 2].into_iter().take(1),
            Meaning::Spelled(letters) => letters.into_iter().take(2),
            Meaning::Null | Meaning::Code => [0; 2].into_iter().take(0),
        })
    }

    fn as_letters(&self, key: &[Meaning]) -> Cost {
        ngram_cost(&self.tables, Self::letters(key, &self.text.symbols))
    }

    fn as_words(&self, key: &[Meaning]) -> Cost {
        let (spelling, edge) = (&self.tables.spelling, self.tables.letters as u8);
        let unlisted = |word: &[u16]| {
            let mut cursor = Cursor::new(spelling, edge);
            let letters = Self::letters(key, word).chain([edge]);
            self.tables.unknown_word + letters.map(|letter| cursor.read(spelling, letter)).sum::<Cost>()
        };
        self.words()
            .map(|word| self.listed(key, word, self.tables.lexicon.root()).unwrap_or_else(|| unlisted(word)))
            .sum()
    }

    /// With all that the encipherer chose: where nulls go, and which of a letter's symbols to take.
    fn key_cost(&self, key: &[Meaning]) -> Cost {
        self.cost_of_meanings(key) + self.cost_of_homophones(key)
    }

    fn cost_of_meanings(&self, key: &[Meaning]) -> Cost {
        let mut cost = 0;
        for (symbol, (&meaning, &count)) in key.iter().zip(&self.counts).enumerate() {
            cost += match meaning {
                Meaning::Letter(_) => LETTER,
                Meaning::Null => NULL_SYMBOL + NULL_USE * count as Cost,
                Meaning::Code => {
                    CODE_SYMBOL + CODE_USE * count as Cost
                        - LONGER_SYMBOL * Cost::from(self.is_longer[symbol])
                }
                Meaning::Spelled(_) => SPELLED_SYMBOL,
                Meaning::Shared(_) => SHARED_SYMBOL,
            };
        }
        cost
    }

    fn cost_of_homophones(&self, key: &[Meaning]) -> Cost {
        let mut uses = [0; 64];
        for (&meaning, &count) in key.iter().zip(&self.counts) {
            if let Meaning::Letter(letter) | Meaning::Shared([letter, _]) = meaning {
                uses[usize::from(letter)] += count;
            }
        }
        let choice = |(meaning, &count): (&Meaning, &usize)| match *meaning {
            Meaning::Letter(letter) | Meaning::Shared([letter, _]) if uses[usize::from(letter)] > count => {
                NAT * count as f64 * (uses[usize::from(letter)] as f64 / count as f64).ln()
            }
            _ => 0.0,
        };
        key.iter().zip(&self.counts).map(choice).sum::<f64>() as Cost
    }

    fn cost(&self, key: &[Meaning]) -> Cost {
        self.key_cost(key) + if self.starts.is_empty() { self.as_letters(key) } else { self.as_words(key) }
    }

    /// Nulls spoil every word, so the table may be far out. This is the best key that some walks find.
    fn with_nulls(&self, seed: u64, budget: &Budget) -> Option<Vec<Meaning>> {
        let change = |key: &mut Vec<Meaning>, random: &mut Random| {
            let [a, b] = [(); 2].map(|()| random.random_range(0..key.len()));
            match random.random_range(0..10) {
                0 => key[a] = Meaning::Null,
                1..5 => key[a] = Meaning::Letter(random.random_range(0..self.tables.letters as u8)),
                _ => key.swap(a, b),
            }
        };
        let walk = |number: usize| {
            let cost = |key: &Vec<Meaning>, _| self.key_cost(key) + self.as_letters(key);
            anneal::anneal(
                self.start(),
                SCHEDULE,
                &mut anneal::random(seed << 8 | number as u64),
                change,
                cost,
                budget,
            )
        };
        parallel::map(0..WALKS, walk).into_iter().min_by_key(|it| it.0).map(|it| it.1)
    }

    /// What else a symbol might mean.
    fn rivals(&self, key: &[Meaning], symbol: usize) -> Vec<Meaning> {
        let (alphabet, letters) = (self.table.theory.model.alphabet(), 0..self.tables.letters as u8);
        let mut rivals: Vec<Meaning> = letters.clone().map(Meaning::Letter).collect();
        let spelled = |mark: char| {
            let codes: Vec<u8> =
                alphabet.fold(&mark.to_string()).chars().filter_map(|it| alphabet.index(it)).collect();
            codes.try_into().ok().map(Meaning::Spelled)
        };
        if SPELLED_OUT.chars().all(|mark| spelled(mark).is_some()) {
            rivals.extend(SPELLED_OUT.chars().filter_map(spelled));
        }
        rivals.extend((!self.are_letters && self.counts[symbol] > 1).then_some(Meaning::Null));
        rivals.extend((!self.are_letters && self.stands_alone[symbol]).then_some(Meaning::Code));
        if let Meaning::Letter(own) = key[symbol]
            && !self.starts.is_empty()
            && self.counts[symbol] > FEWEST_MENDED
        {
            let strange = self.strange_words(key);
            let mends = |shared: &Meaning| {
                let mut key = key.to_vec();
                key[symbol] = *shared;
                self.strange_words(&key) + FEWEST_MENDED <= strange
            };
            // The letter may have been given to some rare symbol, for want of any other.
            let is_rare = |other: &u8| {
                key.iter().zip(&self.counts).all(|(it, &uses)| *it != Meaning::Letter(*other) || uses <= 2)
            };
            rivals.extend(letters.filter(is_rare).map(|other| Meaning::Shared([own, other])).filter(mends));
        }
        rivals
    }

    /// Changes one symbol's meaning, or swaps two, while that helps.
    fn climb(&self, mut key: Vec<Meaning>, budget: &Budget) -> Vec<Meaning> {
        const PASSES: usize = 5;
        let mut best = self.cost(&key);
        for _ in 0..PASSES {
            let before = best;
            for symbol in (0..key.len()).take_while(|_| !budget.is_spent()) {
                let changed = |rival: Meaning| [&key[..symbol], &[rival], &key[symbol + 1..]].concat();
                let swapped = |other: usize| {
                    let mut key = key.clone();
                    key.swap(symbol, other);
                    key
                };
                let is_letter = |&at: &usize| matches!(key[at], Meaning::Letter(_));
                let swaps = (0..symbol).filter(|other| is_letter(other) && is_letter(&symbol)).map(swapped);
                let trials = self.rivals(&key, symbol).into_iter().map(changed).chain(swaps);
                if let Some((cost, trial)) =
                    trials.map(|it| (self.cost(&it), it)).min_by_key(|it| it.0).filter(|it| it.0 < best)
                {
                    (best, key) = (cost, trial);
                }
            }
            if best == before {
                break;
            }
        }
        key
    }

    /// The key, and those that read nearly as well with another letter for a rare symbol. Only words in context can
    /// choose among them.
    fn with_near_ties(&self, key: Vec<Meaning>) -> Vec<Vec<Meaning>> {
        const RARE: usize = 3;
        const NEAR: Cost = 50;
        let (limit, mut keys) = (self.cost(&key) + NEAR, Vec::new());
        for symbol in (0..key.len()).filter(|&symbol| self.counts[symbol] <= RARE) {
            let others = (0..self.tables.letters as u8).map(Meaning::Letter).filter(|&it| it != key[symbol]);
            keys.extend(
                others
                    .map(|it| [&key[..symbol], &[it], &key[symbol + 1..]].concat())
                    .filter(|it| self.cost(it) < limit),
            );
        }
        keys.push(key);
        keys
    }

    /// What a key costs less if it was amended from one that has a name.
    fn saved_by_name(&self, key: &[Meaning]) -> Cost {
        let agrees = |(name, meaning): &(&String, &Meaning)| {
            let place = KEYBOARD.0.find(&name.to_lowercase()).map(|place| place as u8);
            let letters = match **meaning {
                Meaning::Letter(letter) => [letter; 2],
                Meaning::Shared(letters) => letters,
                _ => return false,
            };
            self.are_letters && place.is_some_and(|place| letters.contains(&place))
        };
        let agreeing = self.text.names.iter().zip(key).filter(agrees).count() as Cost;
        (LETTER * (2 * agreeing - key.len() as Cost) - KEYBOARD.1).max(0)
    }

    /// Where letters may repeat, each symbol has the whole alphabet to choose from, as in the table that is amended.
    fn cost_of_repeats(&self) -> Cost {
        let extra = (NAT * (self.tables.letters as f64).ln()) as Cost - LETTER;
        if self.table.theory.homophonic { extra * self.counts.len() as Cost } else { 0 }
    }

    fn is_more_than_a_table(&self, key: &[Meaning]) -> bool {
        let nulls = self.text.symbols.iter().filter(|&&it| key[usize::from(it)] == Meaning::Null).count();
        nulls as f64 >= LEAST_NULLS * self.text.symbols.len() as f64
            || key.iter().any(|meaning| !matches!(meaning, Meaning::Letter(_) | Meaning::Null))
    }

    /// A key that has only letters is the table search's own business.
    fn finding(&self, key: &[Meaning], language: usize) -> Option<Finding> {
        let letter = |code: u8| self.table.theory.model.alphabet().letters()[usize::from(code)];
        let entry = |(name, meaning): (&String, &Meaning)| match *meaning {
            Meaning::Letter(code) => format!("{name}={}", letter(code)),
            Meaning::Null => format!("{name}={NULL}"),
            Meaning::Code => format!("{name}=[{name}]"),
            Meaning::Spelled([first, second]) => format!("{name}={}{}", letter(first), letter(second)),
            Meaning::Shared([own, other]) => format!("{name}={}/{}", letter(own), letter(other)),
        };
        let mut entries: Vec<String> = self.text.names.iter().zip(key).map(entry).collect();
        entries.sort_unstable();
        // The choice among homophones is in the symbols, and leaves the plaintext no less believable.
        let chance = chance::of_tally(&self.counts, key.len().max(26)) - self.cost_of_homophones(key);
        let cost = self.cost_of_meanings(key) + self.cost_of_repeats() - self.saved_by_name(key);
        let [chance, cost] = [chance, cost].map(|it| f64::from(it) / NAT);
        let odds = chance - f64::from(self.as_letters(key)) / NAT - cost;
        let is_amended = self.is_more_than_a_table(key) && self.text.space.is_none();
        is_amended.then(|| Finding {
            key: entries.join(" "),
            cost,
            odds,
            gives: Gives::Amended(chance, language),
        })
    }
}
