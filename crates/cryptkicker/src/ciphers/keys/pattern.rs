//! A key of which only some is known, such as `LE???` or `GARDEN,?`.

use super::{KeySpace, Kind, Part, placed, ranks_of};
use crate::Model;
use crate::ciphers::attack::Method;
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, CipherError, Step};
use crate::text::name_of;

pub(super) const UNKNOWN: &str = "?";
const SAMPLE_KEYS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub cipher: &'static Cipher,
    pub written: String,
    /// In the order of the key. An order that is written as ranks keeps its commas.
    pub(super) parts: Vec<(&'static Part, String)>,
    /// Those that were named, and settings such as `rows=3`.
    pub(super) variants: Vec<String>,
}

impl Pattern {
    /// A part that the key must have, and that is left out, is unknown.
    pub fn new(cipher: &'static Cipher, key: &str) -> Self {
        let (mut written, mut variants) = (Vec::new(), Vec::new());
        let starts_with_word = placed(cipher.key).next().is_some_and(|first| !first.is_optional);
        for (place, piece) in key.split(',').map(str::trim).enumerate().filter(|_| !key.trim().is_empty()) {
            let is_named = |part: &Part| part.variants().iter().any(|word| word.eq_ignore_ascii_case(piece));
            let is_variant = piece.contains('=') || cipher.key.iter().any(is_named);
            if is_variant && !(place == 0 && starts_with_word) { &mut variants } else { &mut written }
                .push(piece);
        }
        let (mut parts, mut written) = (Vec::new(), written.into_iter());
        for part in placed(cipher.key) {
            let own = match part.kind {
                Kind::Order => {
                    Some(written.by_ref().collect::<Vec<_>>().join(",")).filter(|it| !it.is_empty())
                }
                _ => written.next().map(String::from),
            };
            parts.extend(own.or_else(|| (!part.is_optional).then(|| UNKNOWN.into())).map(|own| (part, own)));
        }
        // Whatever is left over goes with the variants, for the cipher to take or refuse.
        Self {
            cipher,
            written: key.into(),
            parts,
            variants: written.chain(variants).map(String::from).collect(),
        }
    }

    /// The same, if the cipher takes such a key in one of the languages.
    pub fn checked(cipher: &'static Cipher, key: &str, languages: &[Model]) -> Result<Self, CipherError> {
        let pattern = Self::new(cipher, key);
        if let Method::Machine(machine) = cipher.method {
            return (machine.check)(key).map(|()| pattern).map_err(|fault| fault.of(cipher));
        }
        let check = |model: &Model| {
            let subject = Subject::new("", model, model.alphabet());
            // Hill refuses most matrices, so some keys are tried before the pattern is blamed.
            let keys = KeySpace::of_pattern(&pattern, true, &subject).take(SAMPLE_KEYS);
            let mut outcomes =
                keys.into_iter().map(|(key, _)| Step::new(cipher.name, key).checked(model).map(drop));
            let first = outcomes.next().unwrap_or(Ok(()));
            first.or_else(|error| outcomes.find(Result::is_ok).unwrap_or(Err(error)))
        };
        // Ranks that are listed at random are all but never an order.
        let has_open_ranks = pattern
            .parts
            .iter()
            .any(|(part, known)| part.kind != Kind::Word && known != UNKNOWN && known.contains(UNKNOWN));
        match languages
            .iter()
            .map(check)
            .reduce(|first, other| first.or_else(|error| other.map_err(|_| error)))
        {
            Some(Err(error)) if !has_open_ranks => Err(error),
            _ => Ok(pattern),
        }
    }

    /// Whether any part is a `?`, or has one.
    pub fn has_unknowns(&self) -> bool {
        self.parts.iter().any(|(_, known)| known.contains(UNKNOWN))
    }

    pub fn has_half_known_word(&self) -> bool {
        let is_word = |known: &str| known != UNKNOWN && ranks(known).is_none();
        self.parts.iter().any(|(_, known)| known.contains(UNKNOWN) && is_word(known))
    }

    /// Whether a whole key agrees with all that is known.
    pub fn admits(&self, key: &str) -> bool {
        if matches!(self.cipher.method, Method::Machine(_)) {
            return true;
        }
        let whole = Self::new(self.cipher, key);
        let agrees = |place: usize| {
            let ((part, known), own) = (&self.parts[place], whole.parts.get(place).map_or("", |own| &own.1));
            match (part.kind, ranks(known), ranks(own)) {
                _ if known == UNKNOWN => true,
                (Kind::Order, Some(known), own_ranks) => {
                    let letters: Vec<char> = name_of(own).chars().collect();
                    let spelled = || ranks_of(&letters).iter().map(|rank| (rank + 1).to_string()).collect();
                    agree(known, own_ranks.unwrap_or_else(spelled))
                }
                (Kind::Order, None, Some(own)) => agree(characters(known), vec![String::new(); own.len()]),
                _ => agree(characters(known), characters(own)),
            }
        };
        let is_named = |variant: &String| whole.variants.iter().any(|own| own.eq_ignore_ascii_case(variant));
        (0..self.parts.len()).all(agrees) && self.variants.iter().all(is_named)
    }
}

/// The ranks of an order, unless it is written as a word.
pub(super) fn ranks(order: &str) -> Option<Vec<String>> {
    match order.contains(',') {
        true => Some(order.split(',').map(String::from).collect()),
        false => order.contains(|it: char| it.is_ascii_digit()).then(|| characters(order)),
    }
}

pub(super) fn characters(written: &str) -> Vec<String> {
    name_of(written).chars().filter(|it| !it.is_whitespace()).map(String::from).collect()
}

fn agree(known: Vec<String>, own: Vec<String>) -> bool {
    known.len() == own.len() && known.iter().zip(own).all(|(known, own)| known == UNKNOWN || *known == own)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ciphers::by_name;

    #[test]
    fn a_key_must_agree_with_what_is_known() {
        for (cipher, known, admitted, refused) in [
            ("vigenere", "le???", "LEMON,spaces", "LEMONS"),
            ("vigenere", "?,variant", "OAK,variant", "OAK"),
            ("bifid", "GARDEN", "GARDEN,5", "WINTER,5"),
            ("quagmire", "?,,F?OWER", "GARDEN,,FLOWER", "GARDEN,GARDEN,FLOWER"),
            ("columnar", "6,?,2,?,?,?", "ZEBRAS", "3,1,6,5,2,4"),
            ("columnar", "????", "3,1,4,2,padded", "3,1,2"),
        ] {
            let pattern = Pattern::new(by_name(cipher).unwrap(), known);
            assert!(pattern.admits(admitted) && !pattern.admits(refused), "{known}");
        }
    }
}
