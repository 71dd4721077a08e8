//! What the user and the paste say about the key: parts of it, likely words, and the cipher's name.

use foldhash::HashSet;

use super::{Options, SolveError};
use crate::ciphers::given::Verbatim;
use crate::ciphers::keys::Pattern;
use crate::ciphers::{self, Cipher};
use crate::text::{Frame, name_of};
use crate::{Clue, Model};

/// What speaks for a key being one that is printed or listed, and for its being a word of a title.
const STATED: f64 = 4.0;
const IN_TITLE: f64 = -1.0;
/// Against a setter taking the key from the title at all.
const FROM_TITLE: f64 = 2.0;
/// A longer text beside the cipher is no title, and only its first words are tried.
const MOST_TITLE_WORDS: usize = 24;
const SHORTEST_KEYWORD: usize = 3;
/// A title's neighbours are also tried as a phrase, and a cipher's name may have this many words.
const LONGEST_PHRASE: usize = 3;

/// The keys that are known in part. That of a table is no pattern, but a clue for each letter that it has.
pub(super) fn known_keys(options: &Options) -> Result<(Vec<Pattern>, Vec<Clue>), SolveError> {
    let (mut patterns, mut clues) = (Vec::new(), Vec::new());
    for step in &options.known_keys {
        let step = &step.unaliased().unwrap_or_else(|| step.clone());
        let cipher = ciphers::by_name(&step.name)?;
        let as_table = |model: &Model| crate::Key::parse(&step.key, model.alphabet()).ok();
        if let Some(table) = options.languages.iter().find_map(as_table).filter(|_| cipher.is_free()) {
            clues.extend(table.iter().map(|(symbol, letter)| Clue::of(symbol, letter)));
        } else if !step.key.trim().trim_matches('?').is_empty() || step.key.trim().len() > 1 {
            patterns.push(Pattern::checked(cipher, &step.key, &options.languages)?);
        }
    }
    Ok((patterns, clues))
}

/// The keys to try first, each with its nats among them, and what speaks for them all.
pub(super) fn likely_keys(frame: &Frame, listed: &[String], model: &Model) -> (Vec<(String, f64)>, f64) {
    // A paste with clues to its letters is a substitution, and the words of those clues are no keys.
    let words = if frame.has_clues { Vec::new() } else { title_words(frame) };
    let phrases =
        phrases(&words).map(|phrase| phrase.concat()).filter(|it| it.chars().count() >= SHORTEST_KEYWORD);
    let stated =
        frame.keys.iter().chain(listed).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
    let is_stated = stated.clone().next().is_some();
    let tidy = |key: String| if key.contains(',') { key } else { name_of(&model.alphabet().fold(&key)) };
    let mut seen = HashSet::default();
    let keys = stated.chain(phrases).map(tidy).filter(|key| seen.insert(key.clone()));
    // Each is as likely as its place in the list suggests.
    let keys = keys
        .zip(2..)
        .map(|(key, place)| (key, f64::from(place).ln() + if is_stated { 0.0 } else { FROM_TITLE }))
        .collect();
    (keys, if is_stated { STATED } else { IN_TITLE })
}

pub(super) fn verbatim(frame: &Frame, options: &Options) -> Verbatim {
    /// Trying more as whole keys of bytes would hold up every layer.
    const MOST_KEYS: usize = 2000;
    let names = options.flag_format.iter().chain(&options.cribs).map(|told| flag_name(told));
    let keys = options.known_keys.iter().map(|step| &step.key).chain(&frame.keys).chain(&options.keywords);
    Verbatim {
        flag_names: names
            .filter(|name| name.bytes().all(|it| it.is_ascii_alphanumeric()))
            .map(String::from)
            .collect(),
        cribs: options.cribs.clone(),
        keys: keys.take(MOST_KEYS).map(|key| key.trim().into()).collect(),
    }
}

/// The name in a format that may be written `NAME`, `NAME{` or `NAME{…}`.
pub(super) fn flag_name(format: &str) -> &str {
    format.split('{').next().unwrap_or(format).trim()
}

pub(super) fn named_ciphers(frame: &Frame) -> Vec<&'static Cipher> {
    phrases(&title_words(frame)).filter_map(|phrase| ciphers::by_name(&phrase.concat()).ok()).collect()
}

fn title_words<'t>(frame: &Frame<'t>) -> Vec<&'t str> {
    let words = frame.asides().flat_map(|aside| aside.split(|mark: char| !mark.is_alphanumeric()));
    words
        .filter(|word| word.contains(char::is_alphabetic) && (2..40).contains(&word.len()))
        .take(MOST_TITLE_WORDS)
        .collect()
}

/// Each word, then each two, and so on.
fn phrases<'w, 't>(words: &'w [&'t str]) -> impl Iterator<Item = &'w [&'t str]> {
    (1..=LONGEST_PHRASE).flat_map(|length| words.windows(length))
}
