//! The recipe for signallers' German: a long message is made up by their rules from a list of German words.

mod vocabulary;

use anyhow::Result;
use cryptkicker_model::Info;
use cryptkicker_model::train::{Corpus, Plan, Sections, WordModel};
use rand::distr::weighted::WeightedIndex;
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use self::vocabulary::{ABBREVIATIONS, CHATTY, DIGITS, MARKS, MILITARY, SPARED};
use super::listed::GERMAN;
use super::{Cache, Files};

const CODE: &str = "de-signals";
const PHRASES: usize = 2_000_000;
/// The commonest words are the vocabulary. Many of those that come next are names, and stand in for all names.
const WORDS: usize = 25_000;
const NAMES: usize = 6_000;
/// What is left of the frequency of a word of conversation, and of one that a telegram spares.
const LEFT_OF: (f64, f64) = (0.03, 0.35);
/// The share of each kind of phrase.
const KINDS: [(Phrase, f64); 6] = [
    (Phrase::Word, 0.47),
    (Phrase::Military, 0.28),
    (Phrase::Abbreviation, 0.08),
    (Phrase::Number, 0.09),
    (Phrase::Name, 0.07),
    (Phrase::Mark, 0.01),
];
/// How often X follows a word, and how often it stands beside an abbreviation, a number or a name.
const STOPS: (f64, f64) = (0.14, 0.7);
/// How often Q stands for CH or CK, a name is sent twice, and J and not X is around it.
const WITH_Q: f64 = 0.75;
const DOUBLED: f64 = 0.5;
const IN_J: f64 = 0.15;
/// Names and garbled words are far commoner than in prose.
const UNKNOWN_WORDS: f64 = 0.1;
/// The most pairs and triples of words. The text has no grammar, so only those of the rules are worth keeping.
const NGRAMS: (usize, usize) = (30_000, 3_000);
const PLAN: Plan = Plan { sampled_words: 6_000_000, ngrams: (4, 20_000), spelling: (3, 4_000) };

#[derive(Clone, Copy)]
enum Phrase {
    Word,
    Military,
    Abbreviation,
    Number,
    Name,
    Mark,
}

fn any(list: &'static str, random: &mut Random) -> &'static str {
    list.split_whitespace().choose(random).unwrap_or_default()
}

/// A figure digit by digit, or a time of day.
fn number(random: &mut Random) -> String {
    let is_time = random.random_bool(0.3);
    let mut digits: Vec<usize> =
        (0..random.random_range(1..=3)).map(|_| random.random_range(0..10)).collect();
    if is_time {
        let (hour, minute) =
            (random.random_range(0..24), *[0, 0, 0, 30, 30, 15, 45].choose(random).unwrap_or(&0));
        digits = vec![hour / 10, hour % 10, minute / 10, minute % 10];
    }
    let words: Vec<&str> = digits.into_iter().map(|digit| any(DIGITS[digit], random)).collect();
    words.join(" ") + if is_time { " uhr" } else { "" }
}

pub fn build(cache: &Cache) -> Result<Files> {
    let (alphabet, list) = GERMAN.commonest(cache)?;
    let list: Vec<_> = list.into_iter().filter(|(word, _)| word.len() > 1 && !word.contains('\'')).collect();
    let (words, names) = (&list[..WORDS], &list[WORDS..WORDS + NAMES]);
    let weight = |(word, frequency): &(String, f64)| match [CHATTY, SPARED]
        .map(|it| it.split(' ').any(|it| it == word))
    {
        [true, _] => frequency * LEFT_OF.0,
        [_, true] => frequency * LEFT_OF.1,
        _ => *frequency,
    };
    let (by_use, kinds) =
        (WeightedIndex::new(words.iter().map(weight))?, WeightedIndex::new(KINDS.map(|it| it.1))?);
    let military: Vec<&str> = MILITARY.split_whitespace().collect();
    let (mut corpus, random, mut has_stopped) = (Corpus::default(), &mut Random::seed_from_u64(0), true);
    for _ in 0..PHRASES {
        let kind = KINDS[kinds.sample(random)].0;
        let mut phrase = match kind {
            Phrase::Word => words[by_use.sample(random)].0.clone(),
            Phrase::Military => military[random.random_range(0..military.len())].into(),
            Phrase::Abbreviation => any(ABBREVIATIONS, random).into(),
            Phrase::Number => number(random),
            Phrase::Name => names[random.random_range(0..NAMES)].0.clone(),
            Phrase::Mark => any(MARKS, random).into(),
        };
        if random.random_bool(WITH_Q) {
            phrase = phrase.replace("ch", "q").replace("ck", "q");
        }
        let is_name = matches!(kind, Phrase::Name);
        let stop = if is_name && random.random_bool(IN_J) { "j" } else { "x" };
        if is_name && random.random_bool(DOUBLED) {
            phrase = format!("{phrase} {stop} {phrase}");
        }
        let is_set_off = matches!(kind, Phrase::Abbreviation | Phrase::Number | Phrase::Name);
        if is_set_off && !has_stopped && random.random_bool(STOPS.1) {
            corpus.add(stop);
        }
        corpus.add(&phrase);
        has_stopped = random.random_bool(if is_set_off { STOPS.1 } else { STOPS.0 });
        if has_stopped {
            corpus.add(stop);
        }
        // A message has some dozens of phrases.
        if random.random_ratio(1, 30) {
            corpus.add(".");
        }
    }
    let (mut words, _) = WordModel::estimate(&corpus, &alphabet);
    words.prune(NGRAMS.0, NGRAMS.1);
    words.unknown_rate = UNKNOWN_WORDS;
    let mut info = Info::new(CODE, "Signallers' German", alphabet);
    info.sources = vec!["wordfreq".into()];
    info.licence = Some("CC-BY-SA-4.0".into());
    Ok(vec![(CODE.into(), Sections::new(info, &words, &PLAN).into_file())])
}
