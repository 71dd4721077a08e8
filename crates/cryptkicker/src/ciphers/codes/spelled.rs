//! Codes in which each letter is a word: the spelling alphabet, and Roman numerals.

use super::spelling::{self, SLASHED};
use super::{CODE, is_sampled, sample};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::{Cipher, Data};
use crate::text::Tokens;

const SIGNS: &str = "abcdefghijklmnopqrstuvwxyz0123456789.-_";
/// Each sign's word, and then other spellings of it.
const WORDS: &str = "Alfa,alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett,juliet Kilo Lima Mike November \
                     Oscar Papa Quebec Romeo Sierra Tango Uniform Victor Whiskey,whisky X-ray,xray Yankee Zulu Zero One Two \
                     Three,tree Four,fower Five,fife Six Seven Eight Nine,niner Stop,decimal,point,dot Dash Underscore";
/// What each word of the alphabet says, and each Roman numeral that is a letter's.
const WORD: f64 = 5.0;
const NUMERAL: f64 = 2.5;
/// The words read as prose too, and may gain this much each. The code must be given as much.
const AS_PROSE: f64 = 10.0;

pub(in crate::ciphers) static NATO: Cipher = Cipher {
    name: "nato",
    title: "spelling alphabet",
    summary: "Each letter or digit is its word on the radio, from Alfa to Zulu, with / between words.",
    takes: Data::Letters,
    apply: |job| {
        let word = |sign| {
            SIGNS.find(sign).and_then(|at| WORDS.split(' ').nth(at)?.split(',').next()).map(String::from)
        };
        apply(job, SIGNS.chars().collect(), word, sign_of)
    },
    method: Method::Peel(|it| {
        /// Numbers that are spelled out are prose.
        const FEWEST_LETTERS: usize = 2;
        let Some(signs) = signs(it.text, sign_of) else { return Vec::new() };
        let count = signs.len() as f64;
        let peel = Peel {
            extra: AS_PROSE * count,
            ..Peel::new("", WORD * count, "its words are the spelling alphabet's")
        };
        Vec::from_iter(
            (signs.iter().filter(|it| it.is_alphabetic()).count() >= FEWEST_LETTERS).then_some(peel),
        )
    }),
    ..CODE
};

pub(in crate::ciphers) static ROMAN: Cipher = Cipher {
    name: "roman",
    title: "Roman numerals",
    summary: "Each letter is its place in the alphabet, from I, with / between words. With numbers, the numerals \
              stand for the numbers of the text.",
    key: &[Part::variant(&["numbers"])],
    key_form: "empty, or numbers",
    takes: Data::Letters,
    apply: |job| {
        let alphabet = job.alphabet;
        if job.key.lone_option("numbers") {
            return numbers(job);
        }
        let numeral = |letter| roman::to(i32::from(alphabet.index(letter)?) + 1);
        apply(job, alphabet.letters().into(), numeral, |word| letter_of(word, alphabet.letters()))
    },
    method: Method::Peel(|it| {
        let count = signs(it.text, |word| value_of(word).map(|_| ' ')).map_or(0, |signs| signs.len());
        let are_letters = signs(it.text, |word| letter_of(word, it.alphabet.letters())).is_some();
        let peel = |key| Peel::new(key, NUMERAL * count as f64, "its words are Roman numerals");
        let is_it = count > 0 && super::is_varied(tokens(sample(it.text)).iter());
        Vec::from_iter(is_it.then(|| peel(if are_letters { "" } else { "numbers" })))
    }),
    ..CODE
};

fn tokens(text: &str) -> Tokens<'_, fn(char) -> bool> {
    Tokens::new(text, char::is_alphabetic)
}

/// Any other hyphen parts two words.
fn closed_up(text: &str) -> String {
    ["X-ray", "x-ray", "X-Ray", "X-RAY"].iter().fold(text.into(), |text, word| text.replace(word, "xray"))
}

fn sign_of(word: &str) -> Option<char> {
    let is_it = |spellings: &str| spellings.split(',').any(|own| own.eq_ignore_ascii_case(word));
    WORDS.split(' ').position(is_it).and_then(|place| SIGNS.chars().nth(place))
}

fn value_of(word: &str) -> Option<i32> {
    /// That of 3888.
    const LONGEST: usize = 15;
    let is_numeral =
        word.len() <= LONGEST && word.chars().all(|it| "IVXLCDM".contains(it.to_ascii_uppercase()));
    is_numeral.then(|| roman::from(&word.to_uppercase())).flatten()
}

fn letter_of(word: &str, letters: &[char]) -> Option<char> {
    letters.get(usize::try_from(value_of(word)? - 1).ok()?).copied()
}

/// The sign for each word of a sample, if there are a few and each has one.
fn signs(text: &str, sign: impl Fn(&str) -> Option<char>) -> Option<Vec<char>> {
    const FEWEST: usize = 3;
    let whole = if is_sampled(text) { sample(text).rsplit_once(' ')?.0 } else { text };
    let whole =
        whole.get(..3).is_some_and(|start| !start.contains(char::is_numeric)).then(|| closed_up(whole))?;
    tokens(&whole).iter().map(sign).collect::<Option<Vec<char>>>().filter(|signs| signs.len() >= FEWEST)
}

fn apply(
    job: &mut Job,
    carried: Vec<char>,
    word: impl Fn(char) -> Option<String>,
    sign: impl Fn(&str) -> Option<char>,
) -> Result<String, Fault> {
    job.merges = Merges::only(carried, &[], Spaces::Words);
    if job.way == Way::Encipher {
        return SLASHED.write(job, &spelling::lines(job.text, &job.merges), word);
    }
    let text = closed_up(job.text);
    let read = SLASHED.read(&text, |word| sign(word).map(String::from));
    Ok(read.unwrap_or_else(|| {
        tokens(&text).rewrite(|word| sign(word).map_or_else(|| word.into(), String::from))
    }))
}

fn numbers(job: &Job) -> Result<String, Fault> {
    if job.way == Way::Decipher {
        return Ok(
            tokens(job.text).replace(|word| value_of(word).map_or_else(|| word.into(), |it| it.to_string()))
        );
    }
    let numeral = |digits: &str| roman::to(digits.parse().ok().filter(|_| !digits.starts_with('0'))?);
    match job.text.contains(char::is_alphabetic) {
        true => {
            Err(Fault::Limit("the text's letters could be taken for numerals; leave the key empty".into()))
        }
        false => {
            Ok(Tokens::new(job.text, |it| it.is_ascii_digit()).replace(|it| numeral(it).unwrap_or(it.into())))
        }
    }
}
