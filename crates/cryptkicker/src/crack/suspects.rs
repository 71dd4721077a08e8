//! Ranks the ciphers by the statistics of a text, without searching.

use std::fmt;

use serde::Serialize;

use super::layer::{Layer, Tongue};
use super::policy::POLICY;
use crate::Model;
use crate::ciphers::attack::{Attack, Evidence, any_of};
use crate::ciphers::subject::Subject;
use crate::ciphers::{self, Cipher, Family};
use crate::rank::Rank;
use crate::text::{Ciphertext, Frame};

/// Less likely ciphers are not listed.
const LEAST_PROBABILITY: f64 = 0.01;
/// Against a cipher that is not known here, or no cipher at all.
const UNKNOWN: f64 = 5.0;

/// A cipher that a text may be in. It prints as a phrase.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suspect {
    /// The cipher's name, `plain` for none, or `unknown`.
    pub cipher: String,
    /// The codes around it, the outermost first.
    pub inside: Vec<String>,
    /// How likely it is, going by statistics alone.
    pub probability: f64,
    /// What points to it.
    pub evidence: String,
}

impl Suspect {
    /// The cipher and its codes in words, such as `Vigenère inside Base64`.
    pub fn title(&self) -> String {
        let title = |name: &String| match ciphers::by_name(name) {
            Ok(cipher) => cipher.title,
            Err(_) if name == "plain" => "plain text",
            Err(_) => "no known cipher",
        };
        [&self.cipher]
            .into_iter()
            .chain(self.inside.iter().rev())
            .map(title)
            .collect::<Vec<_>>()
            .join(" inside ")
    }
}

impl fmt::Display for Suspect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, since {}", self.title(), self.evidence)
    }
}

/// A text without the codes that plainly wrap it, and their names, the outermost first.
pub(crate) fn unwrapped(text: &str, model: &Model) -> (String, Vec<String>) {
    let tongue = Tongue::of(model);
    let all: Vec<&Cipher> = ciphers::all().collect();
    let undo = |text: &str, cipher: &Cipher, key: &str| {
        Some(ciphers::undo(text, &Default::default(), &tongue.step(cipher, key), model)?.0)
    };
    let reads = |text: &str| {
        let subject = Subject::new(text, model, model.alphabet(), false);
        subject.odds(&subject.letters) > POLICY.least_odds
    };
    let best_peel = |text: &str| {
        let mut peels = Layer::new(text, Vec::new(), 0.0, 0).peels(&all, &tongue);
        peels.retain(|(cipher, peel, weight)| cipher.family == Family::Codes && weight + peel.promise > 0.0);
        peels.highest_first(|it| it.2);
        // A code that only changes one mark for another has no form to show, so what it holds must read.
        peels.into_iter().find_map(|(cipher, peel, weight)| {
            let inner = undo(text, cipher, &peel.key)?;
            (weight > 0.0 || reads(&inner) && !reads(text)).then(|| (inner, cipher.name.to_owned()))
        })
    };
    let (mut text, mut codes) = (Frame::of(text).body.into_owned(), Vec::new());
    while codes.len() < POLICY.deepest {
        let backwards = || undo(&text, &ciphers::REVERSE, "");
        if let Some((inner, code)) = best_peel(&text) {
            text = inner;
            codes.push(code);
        } else if let Some((inner, code)) = backwards().and_then(|reversed| best_peel(&reversed)) {
            text = inner;
            codes.extend([ciphers::REVERSE.name.to_owned(), code]);
        } else {
            break;
        }
    }
    (text, codes)
}

/// The likely ciphers, the likeliest first.
pub(crate) fn suspects(text: &str, model: &Model) -> Vec<Suspect> {
    let (text, inside) = unwrapped(text, model);
    let [subject, backwards] =
        [false, true].map(|backwards| Subject::new(&text, model, model.alphabet(), backwards));
    let mut weighed = vec![("unknown", Evidence::new(-UNKNOWN, "none explains its letter counts"))];
    if !subject.letters.is_empty()
        && 2 * subject.letters.len() >= text.chars().take(1000).filter(|mark| !mark.is_whitespace()).count()
    {
        weighed.push(("plain", Evidence::new(subject.odds(&subject.letters) - UNKNOWN, "it reads as it is")));
        let reversed =
            Evidence::new(backwards.odds(&subject.letters) - POLICY.backwards, "it reads from the end");
        weighed.push((ciphers::REVERSE.name, reversed));
    } else {
        weighed.extend(of_symbols(&text, model));
    }
    for cipher in ciphers::all() {
        let evidence = match cipher.attack {
            Attack::Substitution(evidence) => evidence(&subject),
            Attack::Search(leads) | Attack::Hidden(leads) => {
                let each = leads(&subject)
                    .into_iter()
                    .map(|lead| Evidence::new(lead.evidence.weight - lead.doubt, lead.evidence.reason));
                each.max_by(|a, b| a.weight.total_cmp(&b.weight))
            }
            Attack::Peel(_) => None,
        };
        weighed.extend(evidence.map(|it| (cipher.name, Evidence::new(it.weight - cipher.doubt, it.reason))));
    }
    let total = any_of(weighed.iter().map(|(_, evidence)| evidence.weight));
    let suspect = |(name, evidence): (&str, Evidence)| {
        let probability = ((evidence.weight - total).exp() * 1e4).floor().min(9999.0) / 1e4;
        Suspect { cipher: name.into(), inside: inside.clone(), probability, evidence: evidence.reason }
    };
    let mut suspects: Vec<Suspect> = weighed.into_iter().map(suspect).collect();
    suspects.retain(|suspect| suspect.probability >= LEAST_PROBABILITY);
    suspects.highest_first(|it| it.probability);
    suspects
}

/// For symbols that are no letters, their number tells one kind of substitution from the other.
fn of_symbols(text: &str, model: &Model) -> Option<(&'static str, Evidence)> {
    let kinds = Ciphertext::read(text).ok()?.names.len();
    let is_homophonic = kinds > model.alphabet().letters().len();
    let mut family = ciphers::all().filter(|cipher| cipher.family == Family::Substitution);
    let cipher =
        family.find(|cipher| cipher.name == if is_homophonic { "homophonic" } else { "substitution" })?;
    let than = if is_homophonic { "more than" } else { "no more than" };
    (kinds > 0).then(|| {
        (cipher.name, Evidence::new(0.0, format!("its {kinds} symbols are {than} the alphabet has letters")))
    })
}
