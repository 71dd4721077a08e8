//! Keyed alphabets: making a key from a keyword, and finding the keyword behind a key.

mod chains;
mod classroom;
mod finder;
mod list;
mod other_words;
mod overlap;
mod row;
mod scheme;
mod search;
mod setter;
mod speller;
#[cfg(test)]
mod tests;
mod vocabulary;

use cryptkicker_model::tables::{Cost, NAT};
use serde::{Deserialize, Serialize};

pub(crate) use self::classroom::{everyday_words, is_fit_for_class};
pub(crate) use self::list::{Keywords, Tried};
pub(crate) use finder::Finder;
pub use scheme::Scheme;
pub(crate) use search::Found;
pub(crate) use vocabulary::Vocabulary;

use crate::text::name_of;
use crate::{Alphabet, Key, Model};
use row::{Row, Tail};

/// Why some words cannot make a keyed alphabet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KeywordError {
    /// The name is not that of a scheme.
    #[error("there is no such scheme; choose K1, K2, K3 or K4")]
    Scheme,
    /// The scheme takes another number of keywords.
    #[error("{}; put a phrase in quotes", match .0 {
        Scheme::K4 => "K4 takes two keywords, the plain row's and then the cipher row's".into(),
        scheme => format!("{scheme} takes one keyword, and only K4 takes two"),
    })]
    Count(Scheme),
    /// A keyword has no letters.
    #[error("the keyword {0:?} has no letters; give a word or a phrase")]
    Empty(String),
    /// A keyword has a letter that the alphabet lacks.
    #[error("{0:?} in the keyword is not in the alphabet; choose another keyword or another language")]
    Foreign(char),
}

/// A key described by its keyword.
///
/// ```
/// use cryptkicker::{Keyword, Scheme, languages};
///
/// let alphabet = languages::english().alphabet();
/// let keyword = Keyword::new(Scheme::K2, &["keyboard"], Some(4), alphabet)?;
/// assert_eq!(keyword.rows(alphabet).1, "VWXZKEYBOARDCFGHIJLMNPQSTU");
/// assert_eq!(keyword.key(alphabet).encrypt("Face", alphabet).text, "Evxk");
/// # Ok::<(), cryptkicker::KeywordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Keyword {
    /// Which rows are keyed.
    pub scheme: Scheme,
    /// The word or phrase. In K4 it keys the plain row.
    pub word: String,
    /// The word or phrase that keys the cipher row in K4.
    pub second_word: Option<String>,
    /// How many places the cipher row is turned to the right.
    pub offset: usize,
    /// Whether the alphabet goes on from the keyword's last new letter, instead of starting again.
    #[serde(default)]
    pub continues: bool,
    /// Whether an alphabet that [`continues`](Self::continues) does so from the keyword's letter that comes
    /// latest in the alphabet, instead of its last.
    #[serde(default)]
    pub from_highest: bool,
    /// Words that key the same row as [`word`](Self::word) does, the likeliest first.
    #[serde(default)]
    pub other_words: Vec<String>,
}

impl Keyword {
    /// Checks that `words` suit the scheme and the alphabet. A negative offset turns the row to the left.
    /// With none, it takes the first of the [`offsets_without_self`](Self::offsets_without_self), or else 1.
    pub fn new(
        scheme: Scheme,
        words: &[impl AsRef<str>],
        offset: Option<i64>,
        alphabet: &Alphabet,
    ) -> Result<Self, KeywordError> {
        let words: Vec<String> =
            words.iter().map(|word| checked(word.as_ref(), alphabet)).collect::<Result<_, _>>()?;
        if words.len() != if scheme == Scheme::K4 { 2 } else { 1 } {
            return Err(KeywordError::Count(scheme));
        }
        let (word, second_word) = (words[0].clone(), words.get(1).cloned());
        let mut keyword = Self {
            scheme,
            word,
            second_word,
            offset: 0,
            continues: false,
            from_highest: false,
            other_words: Vec::new(),
        };
        keyword.offset = match offset {
            Some(offset) => offset.rem_euclid(alphabet.letters().len() as i64) as usize,
            None => keyword.offsets_without_self(alphabet).first().copied().unwrap_or(1),
        };
        Ok(keyword)
    }

    /// The same words, with the alphabet going on from the last new letter of each.
    ///
    /// Setters seldom turn such a row, so this resets the [`offset`](Self::offset) to 0, or to 1 in K3, where 0
    /// would change no letter. Set the field afterwards for another.
    ///
    /// ```
    /// use cryptkicker::{Keyword, Scheme, languages};
    ///
    /// let alphabet = languages::english().alphabet();
    /// let keyword = Keyword::new(Scheme::K2, &["lantern"], None, alphabet)?.continuing();
    /// assert_eq!(keyword.rows(alphabet).1, "LANTERSUVWXYZBCDFGHIJKMOPQ");
    /// # Ok::<(), cryptkicker::KeywordError>(())
    /// ```
    #[must_use]
    pub fn continuing(self) -> Self {
        Self { continues: true, offset: usize::from(self.scheme == Scheme::K3), ..self }
    }

    /// The key for the whole alphabet.
    pub fn key(&self, alphabet: &Alphabet) -> Key {
        let (plain, cipher) = self.rows(alphabet);
        cipher.chars().map(String::from).zip(plain.chars()).collect()
    }

    /// The plain row in lower case, and the cipher row to print under it in upper case.
    pub fn rows(&self, alphabet: &Alphabet) -> (String, String) {
        let spell = |row: &[u8]| row.iter().map(|&letter| alphabet.letters()[usize::from(letter)]).collect();
        let (plain, mut cipher) = self.unturned_rows(alphabet);
        cipher.rotate_right(self.offset % plain.len());
        let cipher: String = spell(&cipher);
        (spell(&plain), name_of(&cipher))
    }

    /// The offsets at which these words leave no letter standing for itself, in order. There may be none.
    pub fn offsets_without_self(&self, alphabet: &Alphabet) -> Vec<usize> {
        let (plain, cipher) = self.unturned_rows(alphabet);
        let differ = |&offset: &usize| plain.iter().cycle().skip(offset).zip(&cipher).all(|(a, b)| a != b);
        (0..plain.len()).filter(differ).collect()
    }

    fn unturned_rows(&self, alphabet: &Alphabet) -> (Row, Row) {
        let (plain, cipher) = match self.scheme {
            Scheme::K1 => (&*self.word, ""),
            Scheme::K2 => ("", &*self.word),
            Scheme::K3 => (&*self.word, &*self.word),
            Scheme::K4 => (&*self.word, self.second_word.as_deref().unwrap_or_default()),
        };
        let row = |word| {
            let word = alphabet.fold(word);
            let letters = word.chars().filter_map(|letter| alphabet.index(letter));
            Row::keyed(letters, alphabet.letters().len(), Tail::of(self.continues, self.from_highest))
        };
        (row(plain), row(cipher))
    }
}

/// The row of `size` letters that `word` keys. See [`Keyword::continues`].
pub(crate) fn keyed_row(word: &[u8], size: usize, continues: bool) -> Vec<u8> {
    vocabulary::row_of(word, size, Tail::of(continues, false)).to_vec()
}

/// The likeliest word or phrase whose alphabet starts with `head` and goes on in order, if it costs under `dearest`.
pub(crate) fn phrase_for(head: &[u8], model: &Model, dearest: f64) -> Option<(String, f64)> {
    /// About a millisecond's worth.
    const STEPS: usize = 40_000;
    let (letters, vocabularies) = (model.alphabet().letters(), Vocabulary::all_for(model));
    let (row, mut steps) = (Row::keyed(head.iter().copied(), letters.len(), Tail::Restarts), STEPS);
    let speller = speller::Speller::new(&vocabularies, &row, false, (NAT * dearest) as Cost, &mut steps);
    let (cost, spelling) = speller.run(&model.tables().spelling).best?;
    Some((name_of(&vocabulary::text_of(&spelling, letters)), f64::from(cost) / NAT))
}

/// The word in upper case, if it has letters and the alphabet has them all.
fn checked(word: &str, alphabet: &Alphabet) -> Result<String, KeywordError> {
    let folded = alphabet.fold(word.trim());
    match folded.chars().find(|&letter| letter.is_alphabetic() && alphabet.index(letter).is_none()) {
        Some(foreign) => Err(KeywordError::Foreign(foreign)),
        None if folded.contains(char::is_alphabetic) => Ok(name_of(&folded)),
        None => Err(KeywordError::Empty(word.into())),
    }
}
