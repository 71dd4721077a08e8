//! The nomenclator: a substitution with what old ones add, which is nulls, codes for names, symbols for several
//! letters, and letters that share a symbol.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::amend;
use crate::Key;
use crate::ciphers::attack::Method;
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::recipe::Ingredient::{Homophones, Nulls};
use crate::ciphers::{Cipher, Effect, Family};
use crate::optimize::anneal;
use crate::text::{name_of, push_letter_like};

pub(super) const NULL: &str = "-";
/// The chance that a null follows a letter.
const NULLS: f64 = 0.08;

pub(in crate::ciphers) static NOMENCLATOR: Cipher = Cipher {
    name: "nomenclator",
    title: "nomenclator",
    family: Family::Substitution,
    summary: "A substitution in which a symbol may also stand for nothing, for a name, for several letters, or for \
              either of two.",
    key: &[Part::new("table", Marks)],
    key_form: "pairs of a symbol and its letters, - for a null, a name in square brackets, or two letters with / between",
    example: "41=a 93=b 58=c 36=d 62=e 49=f 70=g 33=h 96=i/j 88=k 44=l 67=m 39=n 82=o 55=p 90=q 73=r 46=s 64=t 31=u \
              79=v 53=w 86=x 60=y 38=z 12=- 27=- 215=[king]",
    effect: Effect::Rewrites,
    frequency: 6,
    recipe: Some(&[Homophones, Nulls]),
    apply,
    method: Method::Amendment(amend::attack),
    ..Cipher::USUAL
};

/// A symbol, what it is read as, and a second letter that it may be.
struct Entry {
    symbol: String,
    meaning: String,
    other: Option<char>,
}

fn entries(job: &mut Job) -> Result<Vec<Entry>, Fault> {
    let entry = |written: &str| {
        let (symbol, meaning) = written.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty())?;
        let is_name = meaning.len() > 2 && meaning.starts_with('[') && meaning.ends_with(']');
        let folded = job.alphabet.fold(meaning).to_lowercase();
        let are_letters =
            |own: &str| !own.is_empty() && own.chars().all(|it| job.alphabet.index(it).is_some());
        let (meaning, other) = match folded.split_once('/') {
            _ if is_name => (meaning, None),
            _ if meaning == NULL => ("", None),
            Some((own, other)) if are_letters(own) && are_letters(other) => {
                own.parse::<char>().ok()?;
                (own, Some(other.parse().ok()?))
            }
            _ => (Some(&*folded).filter(|own| are_letters(own))?, None),
        };
        Some(Entry { symbol: name_of(symbol), meaning: meaning.into(), other })
    };
    let mut entries: Vec<Entry> = Vec::new();
    for written in job.key.whole().split_whitespace().map(|written| written.trim_end_matches(',')) {
        let entry = entry(written).ok_or_else(|| Fault::Key(format!("\"{written}\" is no such pair")))?;
        if entries.iter().any(|known| known.symbol == entry.symbol) {
            return Err(Fault::Key(format!("{} has two meanings", entry.symbol)));
        }
        entries.push(entry);
    }
    if entries.is_empty() { Err(Fault::Key("the table is missing".into())) } else { Ok(entries) }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let entries = entries(job)?;
    let merged: Vec<(char, char)> =
        entries.iter().filter_map(|it| it.other.zip(it.meaning.chars().next())).collect();
    let in_names = entries.iter().flat_map(|it| it.meaning.chars()).filter(char::is_ascii_digit);
    job.merges = Merges::only(job.alphabet.letters().iter().copied().chain(in_names), &merged, Spaces::Words);
    job.ambiguity.merged = merged;
    if job.way == Way::Encipher { encipher(job, &entries) } else { decipher(job, &entries) }
}

fn encipher(job: &mut Job, entries: &[Entry]) -> Result<String, Fault> {
    let (mut random, mut words) = (anneal::random(0), Vec::new());
    let symbols_for = |meaning: &str| {
        Vec::from_iter(entries.iter().filter(|it| it.meaning == meaning).map(|it| &*it.symbol))
    };
    let are_letters = entries.iter().all(|it| it.symbol.parse::<char>().is_ok_and(char::is_alphabetic));
    let (within, between) = if are_letters { ("", " ") } else { (" ", " / ") };
    let nulls = symbols_for("");
    for word in job.merges.merged(job.text).split(' ').filter(|word| !word.is_empty()) {
        let name =
            entries.iter().find(|it| it.meaning.starts_with('[') && job.merges.merged(&it.meaning) == word);
        let (mut symbols, mut rest) =
            (Vec::from_iter(name.map(|it| &*it.symbol)), if name.is_some() { "" } else { word });
        while let Some(first) = rest.chars().next() {
            let fitting =
                entries.iter().map(|it| &*it.meaning).filter(|it| !it.is_empty() && rest.starts_with(it));
            let letters = fitting.max_by_key(|it| it.len()).unwrap_or(&rest[..first.len_utf8()]);
            let symbol = symbols_for(letters).choose(&mut random).copied();
            if symbol.is_none() && !job.missing.iter().any(|it| it == letters) {
                job.missing.push(letters.into());
            }
            symbols.push(symbol.unwrap_or("?"));
            symbols.extend(nulls.choose(&mut random).filter(|_| random.random_bool(NULLS)));
            rest = &rest[letters.len()..];
        }
        words.push(symbols.join(within));
    }
    job.join(words.iter(), between)
}

/// The text is cut as for any table, with a letter in each place, and what is no letter is put in afterwards.
fn decipher(job: &mut Job, entries: &[Entry]) -> Result<String, Fault> {
    let key: Key = entries.iter().map(|it| (it.symbol.clone(), 'a')).collect();
    let (text, places) = key.placed(job.text).map_err(|error| Fault::Text(error.to_string()))?;
    let (mut plain, mut end) = (String::new(), 0);
    for (place, symbol) in places {
        plain.push_str(&text[end..place.start]);
        let case = text[place.clone()].chars().next().unwrap_or('a');
        match entries.iter().find(|it| it.symbol == symbol).map(|it| &it.meaning) {
            Some(name) if name.starts_with('[') => plain.push_str(name),
            Some(letters) => letters.chars().for_each(|letter| push_letter_like(case, letter, &mut plain)),
            None => {
                plain.push('?');
                job.missing.extend((!job.missing.contains(&symbol)).then_some(symbol));
            }
        }
        end = place.end;
    }
    Ok(plain + &text[end..])
}
