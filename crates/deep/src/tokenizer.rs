//! Byte-level byte-pair encoding, as `tokenizer.json` describes it.
//!
//! The hub's own crate does this and much else, but would add some fifty crates to the first build.

use std::borrow::Cow;

use fancy_regex::Regex;
use foldhash::HashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// GPT-2's cut into words, which a byte-level tokenizer makes unless it says otherwise.
const WORDS: &str = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+";

/// The parts of `tokenizer.json` that matter here.
#[derive(Deserialize)]
pub struct Description<'a> {
    normalizer: Option<IgnoredAny>,
    pre_tokenizer: Cut,
    #[serde(borrow)]
    model: Pairs<'a>,
}

#[derive(Deserialize)]
struct Pairs<'a> {
    #[serde(borrow)]
    vocab: HashMap<Cow<'a, str>, u32>,
    merges: Vec<Merge>,
    /// A word that is a token is taken whole.
    #[serde(default)]
    ignore_merges: bool,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Spaced(String),
    Listed(String, String),
}

/// How a text is cut into the words that no token spans.
#[derive(Deserialize)]
#[serde(tag = "type")]
enum Cut {
    Sequence { pretokenizers: Vec<Cut> },
    Digits { individual_digits: bool },
    Split { pattern: HashMap<String, String>, behavior: String, invert: bool },
    ByteLevel { add_prefix_space: bool, use_regex: Option<bool> },
}

impl Cut {
    /// Each match of a pattern is a word, and so is what lies between two. `None` for any other kind of cut.
    fn patterns(&self) -> Option<Vec<&str>> {
        Some(match self {
            Self::Sequence { pretokenizers } => {
                pretokenizers.iter().map(Self::patterns).collect::<Option<Vec<_>>>()?.concat()
            }
            Self::Digits { individual_digits } => vec![if *individual_digits { r"\p{N}" } else { r"\p{N}+" }],
            Self::Split { pattern, behavior, invert: false } if behavior == "Isolated" => {
                vec![pattern.get("Regex")?]
            }
            Self::ByteLevel { add_prefix_space: false, use_regex: Some(false) } => vec![],
            Self::ByteLevel { add_prefix_space: false, .. } => vec![WORDS],
            _ => return None,
        })
    }
}

pub struct Tokenizer {
    cuts: Vec<Regex>,
    /// Each token, by its bytes.
    pub tokens: HashMap<Vec<u8>, u32>,
    /// For two neighbours, how soon they merge, and into what.
    merges: HashMap<[u32; 2], (usize, u32)>,
    takes_whole_words: bool,
}

impl Tokenizer {
    /// `None` if it is not a plain byte-level tokenizer.
    pub fn new(Description { normalizer, pre_tokenizer, model }: Description) -> Option<Self> {
        let patterns = pre_tokenizer.patterns().filter(|_| normalizer.is_none())?;
        let token = |spelling: &str| model.vocab.get(spelling).copied();
        let merges = model.merges.iter().enumerate().map(|(rank, merge)| {
            let (left, right) = match merge {
                Merge::Spaced(pair) => pair.split_once(' ')?,
                Merge::Listed(left, right) => (&**left, &**right),
            };
            Some(([token(left)?, token(right)?], (rank, token(&[left, right].concat())?)))
        });
        let bytes = bytes_by_stand_in();
        let tokens = model.vocab.iter().filter_map(|(spelling, &token)| {
            Some((spelling.chars().map(|sign| bytes.get(&sign).copied()).collect::<Option<_>>()?, token))
        });
        Some(Self {
            cuts: patterns.into_iter().map(|pattern| Regex::new(pattern).ok()).collect::<Option<_>>()?,
            tokens: tokens.collect(),
            merges: merges.collect::<Option<_>>()?,
            takes_whole_words: model.ignore_merges,
        })
    }

    /// A text that spells out a special token is still only text.
    pub fn encode(&self, text: &str) -> Result<Vec<u32>, Box<fancy_regex::Error>> {
        let mut words = vec![text];
        for cut in &self.cuts {
            for word in std::mem::take(&mut words) {
                let mut done = 0;
                for found in cut.find_iter(word) {
                    let found = found?;
                    words.extend([&word[done..found.start()], found.as_str()]);
                    done = found.end();
                }
                words.push(&word[done..]);
            }
        }
        Ok(words.into_iter().flat_map(|word| self.merge(word.as_bytes())).collect())
    }

    fn merge(&self, word: &[u8]) -> Vec<u32> {
        if let Some(&token) = self.tokens.get(word).filter(|_| self.takes_whole_words) {
            return vec![token];
        }
        let mut tokens: Vec<_> = word.chunks(1).filter_map(|byte| self.tokens.get(byte).copied()).collect();
        loop {
            let merges = tokens.windows(2).enumerate();
            let merges = merges.filter_map(|(place, pair)| Some((self.merges.get(pair)?, place)));
            let Some((&(_, merged), place)) = merges.min() else { return tokens };
            tokens.splice(place..place + 2, [merged]);
        }
    }
}

/// In a spelling, a visible byte stands for itself, and the others follow U+00FF in order.
fn bytes_by_stand_in() -> HashMap<char, u8> {
    let (visible, others): (Vec<u8>, Vec<u8>) =
        (0..=u8::MAX).partition(|byte| matches!(byte, b'!'..=b'~' | 0xa1..=0xac | 0xae..));
    visible.into_iter().map(|byte| (byte.into(), byte)).chain(('\u{100}'..).zip(others)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn tokenizer(cut: serde_json::Value) -> Option<Tokenizer> {
        let vocab =
            json!({ "a": 0, "b": 1, "Ġ": 2, "1": 3, "ab": 4, "Ġa": 5, "11": 6, "ĠĠ": 7, "Ã": 8, "©": 9 });
        let model = json!({ "vocab": vocab, "merges": ["a b", "Ġ a", "1 1", "Ġ Ġ"] });
        let text = json!({ "pre_tokenizer": cut, "model": model }).to_string();
        Tokenizer::new(serde_json::from_str(&text).unwrap())
    }

    #[test]
    fn the_earliest_merge_wins_and_none_spans_a_cut() {
        let bytes = json!({ "type": "ByteLevel", "add_prefix_space": false });
        let digits = json!({ "type": "Digits", "individual_digits": true });
        let plain = tokenizer(bytes.clone()).unwrap();
        assert_eq!(plain.encode(" ab a11é").unwrap(), [2, 4, 5, 6, 8, 9]);
        assert_eq!(plain.encode("b   a").unwrap(), [1, 7, 5]);
        let single = tokenizer(json!({ "type": "Sequence", "pretokenizers": [digits, bytes] })).unwrap();
        assert_eq!(single.encode("a11").unwrap(), [0, 3, 3]);
    }

    #[test]
    fn a_cut_that_drops_text_is_refused() {
        let cut =
            json!({ "type": "Split", "pattern": { "Regex": " " }, "behavior": "Removed", "invert": false });
        assert!(tokenizer(cut).is_none());
    }
}
