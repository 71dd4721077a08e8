//! The keys that a cipher's parts allow, listed likeliest first, a few at a time.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, LazyLock};

use cryptkicker_model::tables::{Cost, NAT};

use super::pattern::{UNKNOWN, characters, ranks};
use super::{Kind, Part, Pattern, every_order, placed, written_order};
use crate::ciphers::Cipher;
use crate::ciphers::attack::{any_of, cost_of_order};
use crate::ciphers::subject::Subject;
use crate::keyword::Keywords;
use crate::rank::Rank;

/// Every order of up to this many columns is listed. Wider ones are found by their ciphers' own attacks.
const WIDEST_ORDER: usize = 7;
/// Past that, only the columns in their own order are, up to this many.
const WIDEST_SCYTALE: usize = 60;
/// The nats that choosing one of those widths costs.
const WIDTH: f64 = 2.3;
/// Numbers are listed up to this one.
const HIGHEST_NUMBER: usize = 50;
/// Against an optional word being left out, and against an optional number or a variant being given.
const UNUSUAL: f64 = 2.5;
/// Against a half-known word being no word, which leaves each unknown letter free.
const NO_WORD: f64 = 2.0;
/// The queue grows with every key that is listed, so this many end a list.
const MOST_KEYS: usize = 2_000_000;

static ORDERS: LazyLock<Vec<(String, f64)>> = LazyLock::new(|| {
    let scytale = |width: usize| (width.to_string(), WIDTH + 1.5 * (width as f64).ln());
    let scytales = (WIDEST_ORDER + 1..=WIDEST_SCYTALE).map(scytale);
    let mut all: Vec<_> = (2..=WIDEST_ORDER).flat_map(orders).chain(scytales).collect();
    all.lowest_first(|order| order.1);
    all
});

/// What one stretch of a written key may be, the cheapest first, each with its nats.
enum Choices {
    Listed(Cow<'static, [(String, f64)]>),
    Words(Arc<Keywords>),
}

impl Choices {
    fn fixed(text: &str) -> Self {
        Self::Listed(vec![(text.into(), 0.0)].into())
    }

    fn sorted(choices: impl IntoIterator<Item = (String, f64)>) -> Self {
        let mut choices = Vec::from_iter(choices);
        choices.lowest_first(|choice| choice.1);
        Self::Listed(choices.into())
    }

    /// Any value of a part. Marks cannot be listed.
    fn any(part: &Part, subject: &Subject) -> Self {
        let numbers: Vec<(usize, f64)> = match part.kind {
            Kind::Word => return Self::Words(Keywords::of(subject.model, false)),
            Kind::Order => return Self::Listed(ORDERS[..].into()),
            Kind::Marks | Kind::Variant(_) => Vec::new(),
            Kind::Shift => (0..subject.size()).map(|shift| (shift, (subject.size() as f64).ln())).collect(),
            // Small numbers are the commoner.
            Kind::Number(least, most) => (least..=most.min(HIGHEST_NUMBER))
                .map(|number| (number, 1.5 * (number.max(2) as f64).ln()))
                .collect(),
        };
        let extra = if part.is_optional { UNUSUAL } else { 0.0 };
        let numbers = numbers.into_iter().map(|(number, cost)| (number.to_string(), cost + extra));
        Self::sorted(numbers.chain(part.is_optional.then(Default::default)))
    }

    /// The words that have the letters which are known.
    fn words_like(known: &str, subject: &Subject) -> Self {
        let known: Vec<Option<u8>> =
            known.chars().map(|letter| (letter != '?').then(|| subject.code(letter))).collect();
        let fits = |word: &[u8]| {
            word.len() == known.len()
                && known.iter().zip(word).all(|(it, own)| it.is_none_or(|it| it == *own))
        };
        let keywords = Keywords::of(subject.model, true);
        let words: Vec<_> = keywords.iter().filter(|(word, _)| fits(word)).collect();
        let share = any_of(words.iter().map(|(_, cost)| -cost));
        Self::Listed(words.into_iter().map(|(word, cost)| (subject.spell(word), cost + share)).collect())
    }

    fn cost(&self, rank: usize) -> Option<f64> {
        match self {
            Self::Listed(choices) => choices.get(rank).map(|choice| choice.1),
            Self::Words(words) => (rank < words.len()).then(|| words.get(rank).1),
        }
    }
}

/// Every order of some columns, as ranks.
fn orders(width: usize) -> Vec<(String, f64)> {
    let cost = WIDTH + cost_of_order(width);
    every_order(width).iter().map(|ranks| (written_order(ranks, None), cost)).collect()
}

pub(crate) struct KeySpace<'a> {
    subject: &'a Subject<'a>,
    /// A key is a choice from each of these, written one after another.
    stretches: Vec<Choices>,
    /// The keys that come next, each as its cost and the rank of its choice in each stretch.
    queue: BinaryHeap<Reverse<(Cost, Vec<usize>)>>,
    listed: usize,
}

impl<'a> KeySpace<'a> {
    /// Every key of a cipher's usual form.
    pub fn of(cipher: &Cipher, subject: &'a Subject<'a>) -> Self {
        let parts = placed(cipher.key).filter(|part| part.usual.is_some() || !part.is_optional);
        Self::of_parts(parts.map(|part| vec![Choices::any(part, subject)]).collect(), Vec::new(), subject)
    }

    /// The same in each of its variants.
    pub fn in_any_variant(cipher: &Cipher, subject: &'a Subject<'a>) -> Self {
        let parts = placed(cipher.key).filter(|part| part.usual.is_some() || !part.is_optional);
        Self::of_parts(
            parts.map(|part| vec![Choices::any(part, subject)]).collect(),
            variants(cipher, &[]),
            subject,
        )
    }

    /// The keys whose words are all among some likely ones, in any variant. A cipher may have no words.
    pub fn of_words(cipher: &Cipher, likely: &[(String, f64)], subject: &'a Subject<'a>) -> Option<Self> {
        let is_word = |part: &Part| matches!(part.kind, Kind::Word | Kind::Order);
        let choices = |part: &Part| match is_word(part) {
            true => Choices::sorted(
                likely.iter().cloned().chain(part.is_optional.then(|| (String::new(), UNUSUAL))),
            ),
            false => Choices::any(part, subject),
        };
        let parts = placed(cipher.key).filter(|part| part.usual.is_some() || !part.is_optional);
        let space =
            || Self::of_parts(parts.map(|it| vec![choices(it)]).collect(), variants(cipher, &[]), subject);
        cipher.key.iter().any(is_word).then(space)
    }

    /// Just these keys.
    pub fn of_keys(keys: impl IntoIterator<Item = (String, f64)>, subject: &'a Subject<'a>) -> Self {
        Self::of_parts(vec![vec![Choices::sorted(keys)]], Vec::new(), subject)
    }

    /// The keys that fill a pattern. A half-known word is a listed one or, `by_letters`, any letters at all.
    pub fn of_pattern(pattern: &Pattern, by_letters: bool, subject: &'a Subject<'a>) -> Self {
        let stretches = |(part, known): &(&Part, String)| {
            let is_numeric = known.contains(|it: char| it.is_ascii_digit() || it == ',');
            let (pieces, gap) = match ranks(known).filter(|_| known.contains(',')) {
                _ if known == UNKNOWN => return vec![Choices::any(part, subject)],
                _ if !known.contains(UNKNOWN) => return vec![Choices::fixed(known)],
                None if !is_numeric && !by_letters => return vec![Choices::words_like(known, subject)],
                Some(ranks) => (ranks, ","),
                None => (characters(known), ""),
            };
            let free: Vec<String> = match (part.kind, is_numeric) {
                (Kind::Order, true) => (1..=pieces.len()).map(|rank| rank.to_string()).collect(),
                (_, true) => (0..10).map(|digit| digit.to_string()).collect(),
                _ => subject.codes.iter().map(|&code| subject.spell(&[code])).collect(),
            };
            let unknowns = pieces.iter().filter(|piece| *piece == UNKNOWN).count();
            let cost = (free.len() as f64).ln() + NO_WORD / unknowns.max(1) as f64;
            let piece = |piece: &String| match piece == UNKNOWN {
                true => Choices::Listed(free.iter().map(|it| (it.clone(), cost)).collect()),
                false => Choices::fixed(piece),
            };
            pieces.iter().flat_map(|it| [Choices::fixed(gap), piece(it)]).skip(1).collect()
        };
        let named = pattern.variants.iter().map(|variant| vec![Choices::fixed(variant)]);
        let parts = pattern.parts.iter().map(stretches).chain(named).collect();
        Self::of_parts(parts, variants(pattern.cipher, &pattern.variants), subject)
    }

    fn of_parts(parts: Vec<Vec<Choices>>, variants: Vec<Choices>, subject: &'a Subject<'a>) -> Self {
        let parts = parts.into_iter().flat_map(|part| [Choices::fixed(",")].into_iter().chain(part));
        let stretches: Vec<Choices> = parts.skip(1).chain(variants).collect();
        let first = vec![0; stretches.len()];
        let mut space = Self { subject, stretches, queue: BinaryHeap::new(), listed: 0 };
        space.enqueue(first);
        space
    }

    /// The nats that the next key costs, if there is one.
    pub fn next_cost(&self) -> Option<f64> {
        self.queue.peek().filter(|_| self.listed < MOST_KEYS).map(|next| f64::from(next.0.0) / NAT)
    }

    /// About how many keys are left.
    pub fn left(&self) -> usize {
        let size = |choices: &Choices| match choices {
            Choices::Listed(choices) => choices.len(),
            Choices::Words(words) => words.len(),
        };
        self.stretches.iter().map(size).fold(1, usize::saturating_mul).saturating_sub(self.listed)
    }

    /// The next keys, each with its nats.
    pub fn take(&mut self, most: usize) -> Vec<(String, f64)> {
        let mut keys = Vec::new();
        while keys.len() < most
            && let Some(Reverse((cost, ranks))) = self.queue.pop()
        {
            // Each key has one parent: the key whose last choice that is not a first is one rank earlier.
            for stretch in ranks.iter().rposition(|&rank| rank > 0).unwrap_or(0)..ranks.len() {
                let mut child = ranks.clone();
                child[stretch] += 1;
                self.enqueue(child);
            }
            keys.push((self.write(&ranks), f64::from(cost) / NAT));
        }
        self.listed += keys.len();
        keys
    }

    /// The key that is reached by bettering one stretch at a time, for a space of too many keys to list.
    pub fn climb(&self, odds: impl Fn(&str) -> f64) -> Option<(String, f64)> {
        /// A stretch with more choices is a list of words, which has no slope to climb.
        const MOST_CHOICES: usize = 64;
        let mut ranks = vec![0; self.stretches.len()];
        let mut best = odds(&self.cost(&ranks).map(|_| self.write(&ranks))?);
        loop {
            let before = best;
            for (stretch, choices) in self.stretches.iter().enumerate() {
                for rank in (0..MOST_CHOICES).take_while(|&rank| choices.cost(rank).is_some()) {
                    let kept = std::mem::replace(&mut ranks[stretch], rank);
                    match (rank != kept).then(|| odds(&self.write(&ranks))) {
                        Some(own) if own > best => best = own,
                        _ => ranks[stretch] = kept,
                    }
                }
            }
            if best <= before {
                return Some((self.write(&ranks), self.cost(&ranks)?));
            }
        }
    }

    fn cost(&self, ranks: &[usize]) -> Option<f64> {
        self.stretches.iter().zip(ranks).map(|(choices, &rank)| choices.cost(rank)).sum()
    }

    fn enqueue(&mut self, ranks: Vec<usize>) {
        if let Some(cost) = self.cost(&ranks) {
            self.queue.push(Reverse(((NAT * cost) as Cost, ranks)));
        }
    }

    fn write(&self, ranks: &[usize]) -> String {
        let mut key = String::new();
        for (choices, &rank) in self.stretches.iter().zip(ranks) {
            match choices {
                Choices::Listed(choices) => key.push_str(&choices[rank].0),
                Choices::Words(words) => key.push_str(&self.subject.spell(words.get(rank).0)),
            }
        }
        key
    }
}

/// A key with each variant that it could also have, and the nats against that.
pub(crate) fn in_other_variants(cipher: &'static Cipher, key: &str) -> impl Iterator<Item = (String, f64)> {
    let is_open = move |words: &&[&str]| !key.split(',').any(|part| words.contains(&part));
    let words = cipher.key.iter().map(Part::variants).filter(is_open).flatten();
    words.map(move |word| (format!("{key},{word}"), UNUSUAL))
}

/// For each kind of variant of which none is `named`: none of it, or any.
fn variants(cipher: &Cipher, named: &[String]) -> Vec<Choices> {
    let is_open = |words: &&[&str]| {
        !words.is_empty() && !words.iter().any(|word| named.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    let comma = if placed(cipher.key).next().is_some() { "," } else { "" };
    let choices = |words: &[&str]| {
        Choices::sorted(
            words.iter().map(|word| (format!("{comma}{word}"), UNUSUAL)).chain([Default::default()]),
        )
    };
    cipher.key.iter().map(Part::variants).filter(is_open).map(choices).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ciphers::by_name;
    use crate::languages::english;

    #[test]
    fn every_key_is_listed_once_and_the_cheapest_first() {
        let subject = Subject::new("", english(), english().alphabet());
        let pattern = Pattern::new(by_name("progressive").unwrap(), "L?MON,?");
        let keys = KeySpace::of_pattern(&pattern, true, &subject).take(usize::MAX);
        let different: std::collections::HashSet<&str> = keys.iter().map(|key| &*key.0).collect();
        assert_eq!((keys.len(), different.len()), (3 * 26 * 26, 3 * 26 * 26), "each in three tables");
        assert!(different.contains("LQMON,7") && keys.is_sorted_by_key(|key| key.1));
        let words = KeySpace::of_pattern(&pattern, false, &subject).take(1);
        assert_eq!(words[0].0, "LEMON,0");
    }
}
