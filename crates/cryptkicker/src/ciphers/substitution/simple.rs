//! Substitution by any table, with one symbol for each letter or with several.

use super::affine;
use crate::ciphers::attack::{Evidence, Method};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::{Marks, Word};
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::recipe::Ingredient::Homophones;
use crate::ciphers::{Cipher, Effect, Family, Step};
use crate::keyword::keyed_row;
use crate::text::name_of;
use crate::{Alphabet, Key, Keyword, Scheme};

pub(in crate::ciphers) static SUBSTITUTION: Cipher = Cipher {
    name: "substitution",
    title: "substitution",
    family: Family::Substitution,
    summary: "Each letter has one symbol. With continue, the alphabet goes on from the keyword's last letter.",
    key: &[Part::new("keyword", Word).usually(8, 10), Part::variant(&["continue"])],
    key_form: "a word, the cipher alphabet, or pairs such as G=r; then optionally continue",
    example: "ZEBRAS",
    frequency: 1000,
    apply: |job| {
        let key = if is_table(job) { table(job)? } else { keyed(job)? };
        apply(job, &key)
    },
    method: Method::Table(|subject| {
        let reason = "its letter counts are as uneven as a language's";
        let unpaired = super::contacts::penalty_for_pairs(subject);
        subject.is_lettered.then(|| Evidence::new(subject.unevenness() - unpaired, reason))
    }),
    ..Cipher::USUAL
};

pub(in crate::ciphers) static HOMOPHONIC: Cipher = Cipher {
    name: "homophonic",
    title: "homophonic substitution",
    family: Family::Substitution,
    summary: "A letter may have several symbols.",
    key: &[Part::new("table", Marks)],
    key_form: "pairs of a symbol and its letter",
    example: "41=a 77=a 93=b 58=c 36=d 62=e 85=e 49=f 70=g 33=h 96=i 51=j 88=k 44=l 67=m 39=n 82=o 55=p 90=q \
              73=r 46=s 64=t 98=t 31=u 79=v 53=w 86=x 60=y 38=z",
    effect: Effect::Rewrites,
    frequency: 18,
    recipe: Some(&[Homophones]),
    apply: |job| {
        let key = table(job)?;
        apply(job, &key)
    },
    method: Method::Table(|_| None),
    ..Cipher::USUAL
};

/// A row of letters is a keyword too, so only marks and single letters between commas need a table.
fn is_table(job: &Job) -> bool {
    let (whole, first) = (job.key.uncut(), job.key.peek().unwrap_or_default());
    // Any of a row's symbols may be a comma or an apostrophe, which would also do in a keyword.
    let is_row = || !whole.contains(char::is_whitespace) && Key::parse(whole, job.alphabet).is_ok();
    job.key.len() >= job.size()
        || whole.contains(['=', '{', '.'])
        || first.chars().count() >= job.size() && job.key.letters(first).is_err()
        || !whole.chars().all(char::is_alphabetic) && is_row()
}

fn table(job: &mut Job) -> Result<Key, Fault> {
    // The cause alone, since the form of the key will follow it.
    let cause =
        |error: crate::KeyError| Fault::Key(error.to_string().split(';').next().unwrap_or_default().into());
    Key::parse(job.key.whole(), job.alphabet).map_err(cause)
}

fn keyed(job: &mut Job) -> Result<Key, Fault> {
    let continues = job.key.option("continue");
    let row = keyed_row(&job.key.word()?, job.size(), continues);
    let letters = job.alphabet.letters();
    Ok(row
        .iter()
        .map(|&cipher| name_of(&letters[usize::from(cipher)].to_string()))
        .zip(letters.iter().copied())
        .collect())
}

fn apply(job: &mut Job, key: &Key) -> Result<String, Fault> {
    let converted = match job.way {
        Way::Encipher => {
            job.merges.case = !key.keeps_case();
            key.encrypt_within(job.text, job.alphabet, 0, job.limit).map_err(|_| Fault::TooLong(job.limit))?
        }
        Way::Decipher => key.decrypt(job.text).map_err(|error| Fault::Text(error.to_string()))?,
    };
    job.missing.extend(converted.missing);
    Ok(converted.text)
}

impl Key {
    /// The steps that do what this key does. Nothing is guessed about the letters that it lacks.
    pub fn steps(&self, alphabet: &Alphabet) -> Vec<Step> {
        let is_whole = self.iter().count() >= alphabet.letters().len();
        let named = is_whole.then(|| affine::steps_for(self, alphabet)).flatten();
        named.unwrap_or_else(|| vec![table_step(self, None, alphabet)])
    }
}

pub(super) fn table_step(key: &Key, keyword: Option<&Keyword>, alphabet: &Alphabet) -> Step {
    let has_homophones = key.iter().any(|(_, letter)| key.symbols_for(letter).len() > 1);
    let written = match keyword {
        Some(keyword) if (keyword.scheme, keyword.offset, keyword.from_highest) == (Scheme::K2, 0, false) => {
            joined(&[&keyword.word, if keyword.continues { "continue" } else { "" }])
        }
        Some(keyword) => keyword.key(alphabet).rows(alphabet).1,
        None => {
            let pairs: Vec<String> =
                key.iter().map(|(symbol, letter)| format!("{symbol}={letter}")).collect();
            let reads_back = |written: &String| Key::parse(written, alphabet).as_ref() == Ok(key);
            let forms = [key.rows(alphabet).1, pairs.join(" ")];
            forms.into_iter().find(reads_back).or_else(|| serde_json::to_string(key).ok()).unwrap_or_default()
        }
    };
    Step::new(if has_homophones { HOMOPHONIC.name } else { SUBSTITUTION.name }, written)
}
