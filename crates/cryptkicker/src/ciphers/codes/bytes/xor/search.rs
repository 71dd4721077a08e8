//! Finds the key of a XOR. Each column's counts suggest its byte, a crib may give some, and the best few keys are
//! then bettered a byte at a time on the whole text. All costs are nats.

use cryptkicker_model::tables::NAT;

use super::super::{ANY_BYTE, evidence_of_format};
use super::{read_key, write_key, xor};
use crate::answer::{Parts, SIGNATURES, cost_alone, cost_as_typed};
use crate::bytes;
use crate::ciphers::attack::Peel;
use crate::ciphers::subject::Subject;
use crate::ngrams::ngram_cost;
use crate::rank::Rank;
use crate::score::chance;
use crate::text::{first_round, usual_prefixes};

const SAMPLE: usize = 2400;
const LONGEST_KEY: usize = 80;
/// A key's byte is not found from fewer of the text's.
const SHORTEST_COLUMN: usize = 3;
/// In a text up to this length every short period is tried, and in a longer one those with the most coincidences.
const SHORT_TEXT: usize = 120;
const PERIODS: usize = 5;
/// What a key that the user gives costs.
const TOLD_KEY: f64 = 1.0;
/// The keys that are bettered, the bytes that are tried in each column, and the text that a column needs for that.
const CLIMBED: usize = 4;
const TRIED: usize = 12;
const ENOUGH_A_COLUMN: usize = 30;
/// Rivals this close to the best key are given too, up to this many keys in all.
const RIVALS: (f64, usize) = (7.0, 5);
/// A plaintext costs less than this a byte, key and all, if it is worth bettering, and less than the second if it reads.
const HOPEFUL: (f64, f64) = (5.0, 4.6);
/// A text that is printable already must gain this much a byte as language to be taken for a XOR.
const CLEAR_GAIN: f64 = 0.4;

pub(super) fn peels(subject: &Subject) -> Vec<Peel> {
    let is_binary = bytes::is_binary(subject.text);
    let text = bytes::start_of(subject.text, SAMPLE);
    if text.len() < 4 || if is_binary { evidence_of_format(&text).is_some() } else { !text.is_ascii() } {
        return Vec::new();
    }
    let search = Search::new(subject, &text);
    let peel =
        |key: &[u8], weight: f64| Peel::new(write_key(key), weight, "under a XOR its bytes become an answer");
    if let Some((key, weight)) = search.key_of_file().filter(|_| is_binary) {
        return vec![peel(&key, weight)];
    }
    let mut keys = search.likeliest(is_binary);
    let Some(best) = keys.first().cloned() else { return Vec::new() };
    let length = text.len() as f64;
    let is_clear = || best.gain > CLEAR_GAIN * length && search.gain(&text) < 0.0;
    let before = if is_binary { cost_as_chance(&text) } else { cost_as_typed(&text) };
    if best.total() > (HOPEFUL.1 * length + ANY_BYTE).min(before) || !is_binary && !is_clear() {
        return Vec::new();
    }
    keys.retain(|it| it.total() < best.total() + RIVALS.0);
    // What the letters gain is counted when each is read.
    let rival = |it: &Tried| Peel { extra: best.cost - it.cost, ..peel(&it.key, before - best.total()) };
    keys.iter().take(RIVALS.1).map(rival).collect()
}

/// Bytes of only a few values are cheap as they are, and some key makes words of them.
fn cost_as_chance(text: &[u8]) -> f64 {
    const EVENNESS: [f64; 3] = [0.02, 0.2, 100.0];
    let mut counts = [0; 256];
    text.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    EVENNESS
        .map(|it| chance::of_counts(counts.into_iter(), 256, it) / NAT)
        .into_iter()
        .fold(f64::MAX, f64::min)
}

#[derive(Clone)]
struct Tried {
    key: Vec<u8>,
    /// Of the key, and of its plaintext's characters.
    cost: f64,
    /// Of that plaintext as language or as a flag.
    gain: f64,
}

impl Tried {
    fn total(&self) -> f64 {
        self.cost - self.gain
    }
}

struct Search<'a> {
    subject: &'a Subject<'a>,
    text: &'a [u8],
    alone: [f64; 256],
    told: Vec<Vec<u8>>,
}

impl<'a> Search<'a> {
    fn new(subject: &'a Subject<'a>, text: &'a [u8]) -> Self {
        let alone = std::array::from_fn(|byte| {
            let letter = subject.model.alphabet().index(char::from(byte as u8)).filter(|_| byte < 0x80);
            let rarity =
                letter.map_or(0.0, |it| f64::from(subject.alone[usize::from(it)]) / NAT - 26f64.ln());
            cost_alone(byte as u8) + rarity
        });
        Self {
            subject,
            text,
            alone,
            told: subject.told.keys.iter().filter_map(|key| read_key(key).ok()).collect(),
        }
    }

    /// A key that is shorter than the start of some kind of file, and makes all of that.
    fn key_of_file(&self) -> Option<(Vec<u8>, f64)> {
        /// The bytes that must be left over to check the key.
        const CHECKED: usize = 3;
        SIGNATURES.iter().filter(|(start, ..)| start.len() < self.text.len()).find_map(|(start, ..)| {
            let stream = xor(start, self.text);
            let period = (1..=start.len().saturating_sub(CHECKED))
                .find(|&it| stream[it..] == stream[..start.len() - it])?;
            let is_key = stream.iter().any(|&byte| byte != 0);
            is_key.then(|| (stream[..period].into(), ANY_BYTE * (start.len() - period) as f64))
        })
    }

    /// The best first. A printable text is only tried under one byte, and under what the user gives.
    fn likeliest(&self, is_binary: bool) -> Vec<Tried> {
        let mut seeds: Vec<Vec<u8>> =
            self.column(0, 1).iter().take(TRIED).map(|&(_, byte)| vec![byte]).collect();
        if is_binary {
            // A code's characters are nothing like prose, but only a few bytes make them all printable.
            let is_printable = |key: &u8| self.text.iter().all(|byte| (byte ^ key).is_ascii_graphic());
            seeds.extend((1..=u8::MAX).filter(is_printable).map(|byte| vec![byte]));
        }
        for period in self.periods().into_iter().filter(|_| is_binary || !self.subject.told.cribs.is_empty())
        {
            let by_counts: Vec<u8> = (0..period).map(|column| self.column(column, period)[0].1).collect();
            seeds.extend(self.by_cribs(&by_counts));
            seeds.push(by_counts);
        }
        seeds.extend(self.told.iter().cloned());
        seeds.retain(|key| key.iter().any(|&byte| byte != 0));
        let roughly =
            |key: &[u8]| xor(self.text, key).iter().map(|&it| self.alone[usize::from(it)]).sum::<f64>();
        let most = if is_binary { f64::INFINITY } else { roughly(&[0]) };
        let mut tried: Vec<Tried> =
            seeds.iter().filter(|key| roughly(key) < most).map(|key| self.try_key(key)).collect();
        Self::rank(&mut tried);
        let is_hopeful =
            |it: &&Tried| it.key.len() > 1 && it.total() < HOPEFUL.0 * self.text.len() as f64 + ANY_BYTE;
        let is_near = |it: &&Tried| it.total() < tried[0].total() + ANY_BYTE * (it.key.len() + 1) as f64;
        let climbed: Vec<_> = tried
            .iter()
            .filter(is_hopeful)
            .filter(is_near)
            .take(CLIMBED)
            .flat_map(|it| self.climb(&it.key))
            .collect();
        tried.extend(climbed);
        Self::rank(&mut tried);
        tried
    }

    fn rank(tried: &mut Vec<Tried>) {
        let mut seen = foldhash::HashSet::default();
        tried.retain(|it| seen.insert(it.key.clone()));
        tried.lowest_first(Tried::total);
    }

    fn periods(&self) -> Vec<usize> {
        let mut periods: Vec<usize> = (2..=LONGEST_KEY.min(self.text.len() / SHORTEST_COLUMN)).collect();
        if self.text.len() <= SHORT_TEXT {
            periods.truncate(SHORT_TEXT / 6);
            return periods;
        }
        let coincidence = |&period: &usize| {
            let pairs =
                (1..=4).filter_map(|times| Some(self.text.iter().zip(self.text.get(times * period..)?)));
            let (same, all) =
                pairs.flatten().fold((0, 1), |(same, all), (a, b)| (same + i32::from(a == b), all + 1));
            f64::from(same) / f64::from(all)
        };
        let mut ranked: Vec<(f64, usize)> =
            periods.iter().map(|period| (coincidence(period), *period)).collect();
        ranked.highest_first(|it| it.0);
        periods.retain(|period| ranked.iter().take(PERIODS).any(|(_, high)| high % period == 0));
        periods
    }

    /// Each byte that a column's key may be, with its cost, the cheapest first.
    fn column(&self, column: usize, period: usize) -> Vec<(f64, u8)> {
        let mut counts = [0.0; 256];
        self.text[column..].iter().step_by(period).for_each(|&byte| counts[usize::from(byte)] += 1.0);
        let mut costs = [0.0; 256];
        for (byte, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0.0) {
            costs.iter_mut().enumerate().for_each(|(key, cost)| *cost += count * self.alone[byte ^ key]);
        }
        let mut keys: Vec<(f64, u8)> = costs.into_iter().zip(0..=u8::MAX).collect();
        keys.select_nth_unstable_by(TRIED, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        keys.truncate(TRIED);
        keys.lowest_first(|it| it.0);
        keys
    }

    /// `key` with the bytes that a flag's name gives at the start of the text, or that a crib gives anywhere.
    fn by_cribs(&self, key: &[u8]) -> Vec<Vec<u8>> {
        let with = |crib: &[u8], start: usize| {
            let stream = xor(self.text.get(start..start + crib.len())?, crib);
            let (mut key, period) = (key.to_vec(), key.len());
            (start..).zip(&stream).for_each(|(at, &byte)| key[at % period] = byte);
            stream.iter().zip(stream.iter().skip(period)).all(|(a, b)| a == b).then_some(key)
        };
        let told = self.subject.told;
        let names = usual_prefixes().chain(told.flag_names.iter().cloned());
        let at_start = names.filter_map(|name| with(format!("{name}{{").as_bytes(), 0));
        let anywhere = told.cribs.iter().flat_map(|crib| {
            let mut keys: Vec<_> =
                (0..self.text.len()).filter_map(|start| with(crib.as_bytes(), start)).collect();
            keys.lowest_first(|key| cost_as_typed(&xor(self.text, key)));
            keys.into_iter().take(CLIMBED)
        });
        at_start.chain(anywhere).collect()
    }

    /// The best key that changes of one byte lead to, and those one change from it.
    fn climb(&self, key: &[u8]) -> Vec<Tried> {
        let period = key.len();
        let text = &self.text[..self.text.len().min(SHORT_TEXT.max(ENOUGH_A_COLUMN * period))];
        let short = Self { text, told: self.told.clone(), ..*self };
        // A full column has few bytes that are nearly as likely as its best.
        let choices = |column: usize| {
            let ranked = self.column(column, period);
            Vec::from_iter(ranked.iter().take_while(|it| it.0 < ranked[0].0 + 4.0 * ANY_BYTE).map(|it| it.1))
        };
        let choices: Vec<Vec<u8>> = (0..period).map(choices).collect();
        let (mut key, mut cost) = (key.to_vec(), short.try_key(key).total());
        loop {
            let (before, mut near) = (cost, Vec::new());
            for (column, choices) in choices.iter().enumerate() {
                for &byte in choices {
                    let mut other = key.clone();
                    other[column] = byte;
                    let own = if other == key { cost } else { short.try_key(&other).total() };
                    near.extend((own < cost + RIVALS.0).then(|| other.clone()));
                    (key, cost) = if own < cost { (other, own) } else { (key, cost) };
                }
            }
            if cost >= before {
                near.retain(|other| *other != key);
                return near.iter().take(4 * RIVALS.1).chain([&key]).map(|key| self.try_key(key)).collect();
            }
        }
    }

    fn try_key(&self, key: &[u8]) -> Tried {
        let (key, plain) = (first_round(key), xor(self.text, key));
        let free = (ANY_BYTE * key.len() as f64).min(cost_as_typed(key)) + (2.0 * key.len() as f64).ln();
        let key_cost = if self.told.iter().any(|told| told == key) { TOLD_KEY } else { free };
        let as_text =
            Tried { key: key.into(), cost: key_cost + cost_as_typed(&plain), gain: self.gain(&plain) };
        match cost_as_code(&plain).map(|cost| key_cost + cost).filter(|&cost| cost < as_text.total()) {
            Some(cost) => Tried { cost, gain: 0.0, ..as_text },
            None => as_text,
        }
    }

    fn gain(&self, plain: &[u8]) -> f64 {
        let (Subject { model, told, .. }, plain) = (self.subject, String::from_utf8_lossy(plain));
        let as_letters = |text: &str| {
            let letters = text.chars().filter_map(|letter| model.alphabet().index(letter));
            letters.clone().count() as f64 * 26f64.ln()
                - f64::from(ngram_cost(&model.tables(), letters)) / NAT
        };
        let parts = Parts::of(&plain, model, &told.flag_names);
        // It may be a cipher or another language, so its letters are not held against it for long.
        let gain = parts.odds() + as_letters(&parts.rest(&plain));
        let cribs = told.cribs.iter().filter(|crib| plain.contains(crib.as_str()));
        gain.max(gain / 4.0) + cribs.map(|crib| CLEAR_GAIN * ANY_BYTE * crib.len() as f64).sum::<f64>()
    }
}

/// What a text costs if it is all hexadecimal or all Base64.
fn cost_as_code(text: &[u8]) -> Option<f64> {
    /// Against a text being a code at all.
    const CODED: f64 = 6.0;
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let digits = text.strip_suffix(b"==").or_else(|| text.strip_suffix(b"=")).unwrap_or(text);
    let kinds: f64 = match text.iter().all(u8::is_ascii_hexdigit) {
        true => 16.0,
        false => digits.iter().all(is_base64).then_some(64.0)?,
    };
    Some(CODED + kinds.ln() * digits.len() as f64)
}
