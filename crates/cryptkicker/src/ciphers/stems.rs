//! A flag's name is a crib. Under a cipher whose keyword acts a letter at a time, it gives that word's start.

use super::attack::{Evidence, Finding, Gives, Plan, best_of};
use super::keys::{Kind, joined};
use super::subject::Subject;
use super::trial::{odds_by_parts, weigh_all};
use super::{Cipher, Family};
use crate::Budget;
use crate::keyword::Keywords;
use crate::text::{flags, usual_prefixes};

/// What speaks for such a cipher where a flag's name is not a usual one.
const ODD_NAME: f64 = 4.0;
/// Against a key that is no word, beside its letters, and against a variant of the cipher.
const NO_WORD: f64 = 3.0;
const VARIANT: f64 = 2.5;
/// The microseconds of each stage: common words, then rare ones and two free letters, then three.
const WORK: [f64; 3] = [2e3, 3e4, 5e5];

pub(super) fn plan<'a>(cipher: &'static Cipher, subject: &'a Subject<'a>) -> Option<Plan<'a>> {
    let has_keyword = matches!(cipher.key, [word, rest @ ..] if word.kind == Kind::Word && rest.iter().all(|it| it.is_optional));
    let flag = flags(subject.text).next().filter(|_| cipher.family == Family::Periodic && has_keyword)?;
    let head = &subject.text[..flag.start + subject.text[flag.clone()].find('{')?];
    let is_first = !head[..flag.start].contains(char::is_alphabetic) && !head.is_empty();
    let evidence = Evidence::new(ODD_NAME, "it has a flag's braces");
    is_first
        .then(|| Plan::new(evidence, WORK, move |stage, budget| search(cipher, subject, head, stage, budget)))
}

fn search(cipher: &Cipher, subject: &Subject, head: &str, stage: usize, budget: &Budget) -> Vec<Finding> {
    let decipher = |text: &str, key: &str| cipher.decipher(text, key, subject.alphabet, subject.model);
    let letters = |text: &str| subject.codes_in(text, usize::MAX);
    let mut names: Vec<Vec<u8>> =
        usual_prefixes().chain(subject.told.flag_names.clone()).map(|it| letters(&it)).collect();
    names.retain(|name| name.len() == letters(head).len());
    names.sort_unstable();
    names.dedup();
    let stem = |name: &Vec<u8>| {
        (1..=name.len()).try_fold(Vec::new(), |stem: Vec<u8>, length| {
            let fits = |key: &Vec<u8>| {
                decipher(head, &subject.spell(key))
                    .is_some_and(|it| letters(&it).starts_with(&name[..length]))
            };
            subject.codes.iter().map(|&letter| [&stem[..], &[letter]].concat()).find(fits)
        })
    };
    let words = names.iter().filter_map(stem).flat_map(|stem| keywords(&stem, subject, stage));
    // The other variants change the stem, but these only change how the key moves on after it.
    let paces = cipher.key.iter().any(|it| matches!(it.kind, Kind::Variant(all) if all.contains(&"all")));
    let variants = [("", 0.0)].into_iter().chain(paces.then_some(("all", VARIANT)));
    let keys =
        words.flat_map(|(word, cost)| variants.clone().map(move |it| (joined(&[&word, it.0]), cost + it.1)));
    let mut tried =
        weigh_all(keys.collect(), budget, &|key| odds_by_parts(subject, &decipher(subject.text, key)?));
    tried.iter_mut().for_each(|(odds, (_, cost))| *odds -= *cost);
    best_of(tried, |(odds, (key, cost))| Finding { key, cost, odds, gives: Gives::Letters })
}

/// The keys that a stage tries, each with its nats: the stem's own starts, words that go on from it, and other letters.
fn keywords(stem: &[u8], subject: &Subject, stage: usize) -> Vec<(String, f64)> {
    let free = |key: &[u8]| NO_WORD + key.len() as f64 * (subject.size() as f64).ln();
    let priced =
        |key: &[u8]| (subject.spell(key), subject.word_cost(key).map_or(free(key), |it| it.min(free(key))));
    let mut keys: Vec<_> =
        (2..=stem.len()).filter(|_| stage == 0).map(|length| priced(&stem[..length])).collect();
    if stage < 2 {
        let listed = Keywords::of(subject.model, stage > 0);
        keys.extend(
            listed.iter().filter(|it| it.0.starts_with(stem)).map(|(word, cost)| (subject.spell(word), cost)),
        );
    }
    let mut longer = vec![stem.to_vec()];
    for added in 1..=stage + 1 {
        longer = longer
            .iter()
            .flat_map(|key| subject.codes.iter().map(move |&it| [key, &[it][..]].concat()))
            .collect();
        keys.extend(longer.iter().filter(|_| added > stage).map(|key| priced(key)));
    }
    keys
}
