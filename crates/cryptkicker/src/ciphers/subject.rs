//! A text under attack, with the language that it is supposed to be in.

use cryptkicker_model::tables::{Cost, LetterTable, NAT};

use super::given::{Given, Verbatim};
use crate::answer::Parts;
use crate::keyword::Vocabulary;
use crate::ngrams::{Cursor, ngram_cost};
use crate::score::{Cribs, chance};
use crate::text::name_of;
use crate::{Alphabet, Model};

/// This many letters give away any key that the rest would.
const SAMPLE: usize = 3000;
/// Fewer letters read as anything under some key.
const FEWEST_LETTERS: usize = 8;
/// A plaintext seldom falls this far behind chance, even if it opens with a strange name.
pub(super) const HOPELESS: Cost = 110;
/// What a digit or a mark costs in a plaintext.
pub(super) const NO_LETTER: Cost = 70;

/// Groups of this length say nothing. Those of any other say so many nats.
const USUAL_GROUP: usize = 5;
const ODD_GROUPS: f64 = 3.0;

/// A text of up to this many bytes may be little but a flag or coordinates.
const SHORT_TEXT: usize = 400;

static NOTHING: Verbatim = Verbatim { flag_names: Vec::new(), cribs: Vec::new(), keys: Vec::new() };

/// The order that the plaintext's letters were in when they were enciphered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Forwards,
    Backwards,
    /// A transposition came first, so only their counts say anything.
    Shuffled,
}

/// Letters are the model's codes throughout, even where the cipher's alphabet lacks some of them.
#[derive(Clone)]
pub(crate) struct Subject<'a> {
    pub text: &'a str,
    pub model: &'a Model,
    /// The letters that the cipher works on.
    pub alphabet: &'a Alphabet,
    pub order: Order,
    pub(super) seed: u64,
    /// The first letters of the text.
    pub letters: Vec<u8>,
    /// How often each code is among them.
    pub counts: [usize; Alphabet::MOST_LETTERS],
    /// How many letters the whole text has.
    pub length: usize,
    /// Whether letters make up most of it.
    pub is_lettered: bool,
    /// The nats that a letter costs as mere chance.
    pub chance: f64,
    /// The language's letter table, which expects the cribs.
    pub ngrams: LetterTable<'a>,
    pub cribs: &'a [Vec<u8>],
    pub told: &'a Verbatim,
    /// The code of each letter of the alphabet.
    pub codes: Vec<u8>,
    /// What each code costs with no context. Whatever is no letter costs nothing.
    pub alone: [Cost; 256],
}

impl<'a> Subject<'a> {
    pub fn new(text: &'a str, model: &'a Model, alphabet: &'a Alphabet) -> Self {
        let codes: Vec<u8> =
            alphabet.letters().iter().filter_map(|&letter| model.alphabet().index(letter)).collect();
        let (mut letters, mut others, mut seen) = (Vec::new(), 0, 0);
        for character in text.chars() {
            if letters.len() + others == SAMPLE {
                break;
            }
            seen += character.len_utf8();
            match alphabet.index(character) {
                Some(place) => letters.push(codes[usize::from(place)]),
                None => others += usize::from(!character.is_whitespace()),
            }
        }
        let mut counts = [0; Alphabet::MOST_LETTERS];
        letters.iter().for_each(|&letter| counts[usize::from(letter)] += 1);
        let ngrams = model.tables().ngrams;
        let mut alone = [0; 256];
        alone.iter_mut().zip(ngrams.row(ngrams.blank())).for_each(|(own, &cost)| *own = cost.into());
        Self {
            text,
            model,
            alphabet,
            order: Order::Forwards,
            seed: 0,
            length: (letters.len() as f64 * text.len() as f64 / seen.max(1) as f64).round() as usize,
            is_lettered: letters.len() >= FEWEST_LETTERS.max(others),
            chance: f64::from(chance::of_tally(&counts, codes.len())) / NAT / letters.len().max(1) as f64,
            letters,
            counts,
            ngrams,
            cribs: &[],
            told: &NOTHING,
            codes,
            alone,
        }
    }

    /// The same text, for a search that is told more. The cribs or the order change the letter table, and so guide
    /// every search with no code in any of them.
    pub fn searched(self, order: Order, cribs: &'a Cribs, given: &'a Given) -> Self {
        let told = Self { order, seed: given.seed, told: &given.verbatim, ..self };
        match order {
            Order::Shuffled => Self { ngrams: told.ngrams.without_context(), ..told },
            _ => Self { ngrams: cribs.ngrams(told.ngrams), cribs: &cribs.letters, ..told },
        }
    }

    /// Whether it is short, and has the marks of a flag or a link, or the digits of coordinates. Then running letters
    /// may not show the right key.
    pub fn may_be_no_prose(&self) -> bool {
        const FEWEST_DIGITS: usize = 4;
        let is_short =
            self.text.len() <= SHORT_TEXT && !self.letters.is_empty() && self.order == Order::Forwards;
        is_short
            && (self.may_have_flag()
                || self.text.contains("://")
                || self.text.matches(char::is_numeric).count() >= FEWEST_DIGITS)
    }

    pub fn may_have_flag(&self) -> bool {
        let count = |mark: char| self.text.matches(mark).count();
        self.text.len() <= SHORT_TEXT && (count('{') == 1 && count('}') == 1 || count('_') >= 2)
    }

    /// The flags, coordinates and links of some plaintext.
    pub fn parts(&self, plain: &str) -> Parts {
        Parts::of(plain, self.model, &self.told.flag_names)
    }

    pub fn is_backwards(&self) -> bool {
        self.order == Order::Backwards
    }

    /// The seed of one run of a search. Each run has its own, so that the number of threads changes nothing.
    pub fn seed(&self, run: usize) -> u64 {
        const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
        self.seed.wrapping_mul(SCATTER) ^ run as u64
    }

    /// The codes of the first `most` letters of another text.
    pub fn codes_in(&self, text: &str, most: usize) -> Vec<u8> {
        let places = text.chars().filter_map(|letter| self.alphabet.index(letter));
        places.take(most).map(|place| self.codes[usize::from(place)]).collect()
    }

    /// The number of letters in the cipher's alphabet.
    pub fn size(&self) -> usize {
        self.codes.len()
    }

    /// Whether the spaces only make groups, and so were put in after enciphering.
    pub fn is_in_groups(&self) -> bool {
        self.group().is_some()
    }

    /// The length of those groups.
    pub fn group(&self) -> Option<usize> {
        /// So many words of one length are no chance.
        const GROUPS: usize = 5;
        let lengths: Vec<usize> =
            self.text.split_whitespace().take(GROUPS).map(|group| group.chars().count()).collect();
        (lengths.len() == GROUPS && lengths.iter().all(|&length| length == lengths[0])).then(|| lengths[0])
    }

    /// Whether it may have kept its word breaks.
    pub fn has_words(&self) -> bool {
        /// No language's words are longer on average.
        const LONGEST: usize = 12;
        !self.is_in_groups()
            && self.text.split_whitespace().take(SAMPLE).count() * LONGEST > self.letters.len()
    }

    /// What the groups say for a cipher that is written in groups of the lengths that `suit` it. Any may be in fives.
    pub fn evidence_of_groups(&self, suit: impl Fn(usize) -> bool) -> f64 {
        match self.group() {
            None | Some(USUAL_GROUP) => 0.0,
            Some(group) if suit(group) => ODD_GROUPS,
            Some(_) => -ODD_GROUPS,
        }
    }

    /// The nats against a period of so many letters, which costs `usual` unless the groups show it.
    pub fn period_cost(&self, letters: usize, usual: f64) -> f64 {
        match self.group() {
            None | Some(..=2 | USUAL_GROUP) => usual,
            Some(group) if group == letters => 0.1,
            Some(_) => usual + 2.0 * ODD_GROUPS,
        }
    }

    /// The place in the cipher's alphabet of each of the first `most` letters.
    pub fn places(&self, most: usize) -> Vec<usize> {
        let places = self.place_of_codes();
        self.letters.iter().take(most).map(|&code| places[usize::from(code)]).collect()
    }

    /// The place in the cipher's alphabet of each code, or 0 for one that it lacks.
    pub fn place_of_codes(&self) -> [usize; Alphabet::MOST_LETTERS] {
        let mut places = [0; Alphabet::MOST_LETTERS];
        self.codes.iter().enumerate().for_each(|(place, &code)| places[usize::from(code)] = place);
        places
    }

    /// The places in the cipher's alphabet of a word's codes.
    pub fn places_of(&self, word: &[u8]) -> Vec<u8> {
        word.iter()
            .filter_map(|code| self.codes.iter().position(|own| own == code))
            .map(|it| it as u8)
            .collect()
    }

    /// As much of the text as a search needs.
    pub fn start(&self) -> &'a str {
        self.text.char_indices().nth(SAMPLE).map_or(self.text, |(end, _)| &self.text[..end])
    }

    /// Places in the cipher's alphabet as a key writes them.
    pub fn spell_places(&self, places: &[u8]) -> String {
        self.spell(&places.iter().map(|&place| self.codes[usize::from(place)]).collect::<Vec<_>>())
    }

    /// The code of a character, or the table's gap for one that is no letter.
    pub fn code(&self, character: char) -> u8 {
        self.model.alphabet().index(character).unwrap_or(self.ngrams.gap())
    }

    /// Letters as a key writes them.
    pub fn spell(&self, letters: &[u8]) -> String {
        let letters = letters.iter().map(|&code| self.model.alphabet().letters()[usize::from(code)]);
        name_of(&letters.collect::<String>())
    }

    /// The nats that it costs to choose these letters as a key, if they are a word.
    pub fn word_cost(&self, letters: &[u8]) -> Option<f64> {
        let word = self.model.tables().lexicon.walk(letters.iter().copied()).filter(|node| node.is_word())?;
        Some(f64::from(Vocabulary::all_for(self.model)[0].alone(word.cost())) / NAT)
    }

    /// The nats that it costs to choose these places in the alphabet as a key, be they a word, a phrase or neither.
    pub fn keyword_cost(&self, places: &[u8]) -> f64 {
        /// Against its length, and against its being no word.
        const NO_WORD: f64 = 4.0;
        let codes: Vec<u8> = places.iter().map(|&place| self.codes[usize::from(place)]).collect();
        let phrase = f64::from(ngram_cost(&self.model.tables(), codes.iter().copied())) / NAT;
        let other = NO_WORD + phrase.min(places.len() as f64 * (self.size() as f64).ln());
        self.word_cost(&codes).map_or(other, |word| word.min(other))
    }

    /// The cost of some plaintext as running letters. What is no letter is passed over.
    pub fn cost(&self, plain: &[u8]) -> Cost {
        let mut cursor = Cursor::new(&self.ngrams, self.ngrams.gap());
        let read =
            |&letter: &u8| if letter < self.ngrams.gap() { cursor.read(&self.ngrams, letter) } else { 0 };
        if self.is_backwards() { plain.iter().rev().map(read).sum() } else { plain.iter().map(read).sum() }
    }

    /// The log of how much likelier than chance some plaintext is, as running letters.
    pub fn odds(&self, plain: &[u8]) -> f64 {
        let letters = plain.iter().filter(|&&letter| letter < self.ngrams.gap()).count();
        self.chance * letters as f64 - f64::from(self.cost(plain)) / NAT
    }

    /// The same, or `None` as soon as it is clear that the letters do not read.
    #[inline]
    pub fn glance(&self, plain: impl DoubleEndedIterator<Item = u8>) -> Option<f64> {
        let (mut cursor, mut lead) = (Cursor::new(&self.ngrams, self.ngrams.gap()), 0);
        let chance = (NAT * self.chance) as Cost;
        let read = |letter: u8| {
            lead += chance
                - if letter < self.ngrams.gap() { cursor.read(&self.ngrams, letter) } else { NO_LETTER };
            lead > -HOPELESS
        };
        let reads = if self.is_backwards() { plain.rev().all(read) } else { plain.into_iter().all(read) };
        reads.then(|| f64::from(lead) / NAT)
    }

    /// The same for the letters in any order.
    pub fn odds_in_any_order(&self, plain: impl Iterator<Item = u8>) -> f64 {
        plain.map(|letter| self.chance - f64::from(self.alone[usize::from(letter)]) / NAT).sum()
    }

    /// The log of how much likelier the counts are as a language's letters under some key than as chance.
    pub fn unevenness(&self) -> f64 {
        self.as_even_as(1.0, self.size())
    }

    /// The same for a cipher that writes `kinds` letters, and flattens their counts to some `evenness` above 1.
    pub fn as_even_as(&self, evenness: f64, kinds: usize) -> f64 {
        self.chance * self.letters.len() as f64
            - chance::of_counts(self.counts.into_iter(), kinds, evenness) / NAT
    }

    /// Whether it is in letters, and uses about as many as a text of its length would.
    pub fn is_varied(&self) -> bool {
        let kinds = self.counts.iter().filter(|&&count| count > 0).count();
        self.is_lettered && kinds >= (self.size() / 2).min(self.letters.len() / 3)
    }

    /// The same subject for a cipher that writes no letters, whose own say nothing of what chance costs.
    pub fn of_symbols(&self) -> Self {
        Self { chance: (self.size() as f64).ln(), ..self.clone() }
    }
}
