//! What a cipher does not bring back, which each declares as it is applied.

use unicode_normalization::char::is_combining_mark;

use crate::Alphabet;

/// A cipher of letters drops these by custom. Any other sign, such as `$` or `+`, is a word of the message.
const PUNCTUATION: &str = ".,;:!?'\"()[]{}/_-‐‑–—―…‘’‚“”„«»‹›¿¡";
/// These part two words even without spaces.
const DASHES: [char; 3] = ['–', '—', '―'];

/// The differences between texts that a cipher with its key loses. The default is none.
///
/// ```
/// use cryptkicker::ciphers::Step;
///
/// let merges = Step::new("playfair", "MONARCHY").merges(cryptkicker::languages::english())?;
/// assert!(merges.explain("Jolly good!", "IOLXLYGOOD"));
/// assert!(!merges.explain("Jolly good!", "IOLYGOOD"));
/// # Ok::<(), cryptkicker::ciphers::CipherError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Merges {
    /// The alphabet into which accents are folded.
    pub(super) accents: Option<Alphabet>,
    pub(super) case: bool,
    pub(super) spaces: Spaces,
    pub(super) carried: Carried,
    /// Characters that are written as others.
    pub(super) spellings: Vec<(char, String)>,
    /// Letters that it may add.
    pub(super) fillers: Vec<char>,
    /// What would make it carry more, such as `add 6x6 to the key`.
    pub(super) remedy: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Spaces {
    #[default]
    Kept,
    /// Only the word breaks come back. Where every word is one letter, they look like gaps between letters.
    Words,
    Dropped,
}

/// What comes back, besides white space. Other punctuation is dropped, and anything else is refused.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Carried {
    #[default]
    All,
    Ascii,
    Alphanumeric,
    /// These, in lower case.
    Only(Vec<char>),
}

impl Merges {
    /// For a cipher that has codes for only some characters. Each pair is a letter and its stand-in.
    pub(super) fn only(
        characters: impl IntoIterator<Item = char>,
        pairs: &[(char, char)],
        spaces: Spaces,
    ) -> Self {
        Self {
            case: true,
            spaces,
            carried: Carried::Only(characters.into_iter().collect()),
            spellings: pairs.iter().map(|&(letter, stand_in)| (letter, stand_in.into())).collect(),
            ..Self::default()
        }
    }

    /// Whether these merges alone could have turned `plain` into `deciphered`.
    pub fn explain(&self, plain: &str, deciphered: &str) -> bool {
        let [mut plain, mut deciphered] = [plain, deciphered].map(|text| match &self.accents {
            Some(alphabet) => self.merged(&alphabet.fold(text)),
            None => self.merged(text),
        });
        if self.spaces == Spaces::Words && plain.split(' ').all(|word| word.chars().count() == 1) {
            (plain, deciphered) = (plain.replace(' ', ""), deciphered.replace(' ', ""));
        }
        let mut expected = plain.chars().peekable();
        let is_explained =
            |own: char| expected.next_if_eq(&own).is_some() || self.fillers.contains(&lower(own));
        deciphered.chars().all(is_explained) && expected.next().is_none()
    }

    /// What is left of a folded text.
    pub(super) fn merged(&self, text: &str) -> String {
        let (mut merged, mut characters) = (String::with_capacity(text.len()), text.chars().peekable());
        while let Some(character) = characters.next() {
            let character = if self.case { lower(character) } else { character };
            let is_dash = DASHES.contains(&character) || character == '-' && characters.peek() == Some(&'-');
            if let Some(spelling) = self.spelling(character) {
                merged.push_str(spelling);
            } else if character.is_whitespace() && self.spaces == Spaces::Kept
                || !character.is_whitespace() && self.carries(character)
            {
                merged.push(character);
            } else if self.spaces == Spaces::Words
                && (character.is_whitespace() || is_dash)
                && !(merged.is_empty() || merged.ends_with(' '))
            {
                merged.push(' ');
            }
        }
        if self.spaces == Spaces::Words && merged.ends_with(' ') {
            merged.pop();
        }
        merged
    }

    /// The first character of a folded text that would vanish and must not, with its byte offset.
    pub(super) fn uncarried(&self, text: &str) -> Option<(usize, char)> {
        let may_go = |mark: char| {
            self.carried != Carried::Ascii
                && (mark.is_whitespace() || PUNCTUATION.contains(mark) || is_combining_mark(mark))
        };
        let is_lost = |&(_, character): &(usize, char)| {
            !(self.carries(character) || self.spelling(lower(character)).is_some() || may_go(character))
        };
        (self.carried != Carried::All).then(|| text.char_indices().find(is_lost)).flatten()
    }

    /// Whether anything but accents may be lost or added.
    pub(super) fn is_lossy(&self) -> bool {
        self.case || self.spaces != Spaces::Kept || !self.fillers.is_empty()
    }

    fn carries(&self, character: char) -> bool {
        match &self.carried {
            Carried::All => true,
            Carried::Ascii => character.is_ascii(),
            Carried::Alphanumeric => character.is_alphanumeric(),
            Carried::Only(characters) => characters.contains(&lower(character)),
        }
    }

    fn spelling(&self, character: char) -> Option<&str> {
        self.spellings.iter().find(|(own, _)| *own == character).map(|(_, spelling)| spelling.as_str())
    }
}

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}
