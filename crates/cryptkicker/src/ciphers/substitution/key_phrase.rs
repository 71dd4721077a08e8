//! Key Phrase: the cipher alphabet is a phrase, so one letter may stand for several.

use cryptkicker_model::tables::{APOSTROPHE, NAT};

use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::merges::Spaces;
use crate::ciphers::polyphones::{self, Polyphones, WIDTHS};
use crate::ciphers::recipe::Ingredient::{KeyGiven, Phrase, WordBreaks};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::ngrams::ngram_cost;
use crate::optimize::stream::UNSET;

/// In fewer letters, many phrases give words.
const FEWEST_LETTERS: usize = 60;
const MOST_WORDS: usize = 100;
/// A phrase has fewer different letters than this, and a substitution of such a text has more.
const USUAL_KINDS: f64 = 18.0;
/// The nats that a phrase's letters cost on average are under this, and those of a mixed alphabet over.
const DEAREST_LETTERS: f64 = 3.2;
/// So few different letters are a phrase's, however rare they are.
const FEW_KINDS: std::ops::RangeInclusive<usize> = 8..=16;

pub(in crate::ciphers) static KEY_PHRASE: Cipher = Cipher {
    name: "key-phrase",
    title: "Key Phrase",
    family: Family::Substitution,
    summary: "The cipher alphabet is a phrase, so one letter may stand for several. Deciphering gives the likeliest words.",
    key: &[Part::new("phrase", Marks)],
    key_form: "a phrase with as many letters as the alphabet, and a full stop for any that is not known",
    example: "GIVE ME LIBERTY OR GIVE ME DEATH",
    effect: Effect::Rewrites,
    frequency: 4,
    recipe: Some(&[Phrase, WordBreaks, KeyGiven]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let (letters, mut row) = (job.alphabet.letters(), Vec::new());
    for (number, part) in job.key.whole().replace(',', "").split('.').enumerate() {
        row.extend((number > 0).then_some(None));
        row.extend(job.key.letters(part)?.into_iter().map(|place| Some(letters[usize::from(place)])));
    }
    // A phrase may end with a full stop of its own.
    let is_long = row.len() > letters.len();
    row.pop_if(|last| last.is_none() && is_long);
    if row.len() != letters.len() {
        return Err(Fault::Key(format!(
            "the phrase has {} letters, and the alphabet {}",
            row.len(),
            letters.len()
        )));
    }
    let table: Vec<(char, String)> =
        letters.iter().zip(&row).filter_map(|(&letter, symbol)| Some((letter, (*symbol)?.into()))).collect();
    if job.way == Way::Decipher {
        let words = polyphones::likeliest_words(job, &job.text.to_lowercase(), &table)?;
        let is_letter = |mark: char| job.alphabet.index(mark).is_some();
        // A text that has word breaks gets no more.
        let has_breaks = job.text.trim().contains(char::is_whitespace);
        return Ok(if has_breaks {
            job.refilled(is_letter, words.chars().filter(|&it| is_letter(it))).to_lowercase()
        } else {
            words
        });
    }
    let mut symbol = |letter: char| {
        let place = usize::from(job.alphabet.index(letter)?);
        let name = letters[place].to_string();
        if row[place].is_none() && !job.missing.contains(&name) {
            job.missing.push(name);
        }
        Some(row[place].unwrap_or('?'))
    };
    let symbols: Vec<char> = job.text.chars().filter_map(&mut symbol).collect();
    (job.merges.spellings, job.merges.case, job.merges.spaces) = (table, true, Spaces::Dropped);
    Ok(job.refilled(|it| job.alphabet.index(it).is_some(), symbols.into_iter()).to_uppercase())
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let letters = subject.letters.len();
    let mean =
        subject.chance - subject.odds_in_any_order(subject.letters.iter().copied()) / letters.max(1) as f64;
    let is_fit = subject.is_lettered && subject.has_words() && !subject.is_backwards();
    let kinds = subject.counts.iter().filter(|&&count| count > 0).count();
    if !is_fit || letters < FEWEST_LETTERS || mean > DEAREST_LETTERS && !FEW_KINDS.contains(&kinds) {
        return Vec::new();
    }
    let evidence =
        Evidence::new(1.5 * (USUAL_KINDS - kinds as f64), "it has few different letters, and common ones");
    let is_apostrophe = |mark: char| matches!(mark, '\'' | '’');
    let word = |word: &str| -> Vec<u8> {
        let symbol = |it: char| if is_apostrophe(it) { APOSTROPHE } else { subject.code(it) };
        word.trim_matches(is_apostrophe).chars().map(symbol).collect()
    };
    let words = subject.text.split(|it: char| subject.alphabet.index(it).is_none() && !is_apostrophe(it));
    let words =
        Polyphones { subject, words: words.map(word).filter(|it| !it.is_empty()).take(MOST_WORDS).collect() };
    vec![Plan::new(evidence, words.work(), move |stage, budget| search(&words, stage, budget)).by_luck()]
}

fn search(words: &Polyphones, stage: usize, budget: &Budget) -> Vec<Finding> {
    /// Against a phrase that reads, and against one that does not.
    const READS: (f64, f64) = (0.3, 1.5);
    let subject = words.subject;
    let finding = |found: polyphones::Found| {
        let row: Vec<u8> = subject.codes.iter().map(|&code| found.key[usize::from(code)]).collect();
        let known = row.split(|&symbol| symbol == UNSET);
        let as_text: f64 = known
            .clone()
            .map(|run| f64::from(ngram_cost(&subject.model.tables(), run.iter().copied())))
            .sum();
        let cost = (READS.0 + as_text / NAT).min(READS.1 + f64::from(found.key_cost) / NAT);
        let key = known.map(|run| subject.spell(run)).collect::<Vec<_>>().join(".");
        Finding { key, cost, odds: found.odds(subject.chance) - cost, gives: Gives::Letters }
    };
    let joining = |_: &[u8], symbol: u8| Some(subject.alone[usize::from(symbol)]);
    words.search(&joining, WIDTHS[stage], budget).into_iter().map(finding).collect()
}
