//! What people call the ciphers. A club's name for one often says part of its key too.

use super::recipe::Ingredient::{self, Number, Word};
use super::{Cipher, CipherError, Step, all};

struct Alias {
    /// With `|` between them.
    names: &'static str,
    cipher: &'static str,
    /// The cipher's key, given what the user wrote, if the name makes a difference.
    key: Option<fn(&str) -> String>,
    /// How to draw what the user would write, if that is not the cipher's usual key.
    recipe: Option<&'static [Ingredient]>,
}

impl Alias {
    const fn new(names: &'static str, cipher: &'static str) -> Self {
        Self { names, cipher, key: None, recipe: None }
    }

    const fn keyed(self, key: fn(&str) -> String) -> Self {
        Self { key: Some(key), ..self }
    }

    const fn drawn(self, recipe: &'static [Ingredient]) -> Self {
        Self { recipe: Some(recipe), ..self }
    }
}

const WORD_AND_INDICATOR: &[Ingredient] = &[Word(6, 10), Word(4, 6)];

static ALIASES: &[Alias] = &[
    Alias::new("aristocrat|patristocrat|xenocrypt|simple substitution|monoalphabetic", "substitution"),
    Alias::new("rot13", "caesar")
        .keyed(|key| if key.is_empty() { "13".into() } else { key.into() })
        .drawn(&[]),
    Alias::new("grandpre", "homophonic"),
    Alias::new("variant|variant beaufort", "vigenere").keyed(|key| with(key, "variant")),
    Alias::new("gronsfeld", "vigenere").keyed(str::to_owned).drawn(&[Number(1000, 99_999)]),
    Alias::new("progressive key", "progressive"),
    Alias::new("trithemius", "progressive")
        .keyed(|key| with(if key.is_empty() { "A" } else { key }, "1"))
        .drawn(&[]),
    Alias::new("quagmire i|quagmire 1", "quagmire")
        .keyed(|key| quagmire(key, [true, false]))
        .drawn(WORD_AND_INDICATOR),
    Alias::new("quagmire ii|quagmire 2", "quagmire")
        .keyed(|key| quagmire(key, [false, true]))
        .drawn(WORD_AND_INDICATOR),
    Alias::new("quagmire iii|quagmire 3", "quagmire")
        .keyed(|key| quagmire(key, [true, true]))
        .drawn(WORD_AND_INDICATOR),
    Alias::new("quagmire iv|quagmire 4", "quagmire"),
    Alias::new("periodic gromark", "gromark").keyed(|key| with(key, "periodic")).drawn(&[Word(6, 8)]),
    Alias::new("complete columnar|complete columnar transposition", "columnar")
        .keyed(|key| with(key, "padded")),
    Alias::new(
        "incomplete columnar|incomplete columnar transposition|double columnar|double transposition",
        "columnar",
    ),
    Alias::new("scytale", "columnar").keyed(str::to_owned).drawn(&[Number(3, 7)]),
    Alias::new("route tramp", "route"),
    Alias::new("fleissner", "grille"),
    Alias::new("nihilist tramp", "nihilist-transposition"),
    Alias::new("nihilist substitution", "nihilist"),
    Alias::new("hill 2x2", "hill"),
    Alias::new("hill 3x3", "hill").keyed(str::to_owned).drawn(&[Word(9, 9)]),
    Alias::new("tap code", "polybius").keyed(|key| with(&with(key, "no-k"), "taps")).drawn(&[]),
];

/// A key with one more part, unless it has that.
fn with(key: &str, part: &str) -> String {
    match key.split(',').skip(1).any(|own| own.trim().eq_ignore_ascii_case(part)) {
        true => key.into(),
        false => format!("{key},{part}"),
    }
}

/// One word keys the plain row, the cipher row or both. A key that has a place for each is left as it is.
fn quagmire(key: &str, is_keyed: [bool; 2]) -> String {
    match key.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [word, indicator, ref over @ ..]
            if over.iter().all(|it| it.chars().count() == 1 && *it != "?") && over.len() < 2 =>
        {
            let [plain, cipher] = is_keyed.map(|is_keyed| if is_keyed { word } else { "" });
            [&[plain, cipher, indicator], over].concat().join(",")
        }
        _ => key.into(),
    }
}

pub(super) fn bare(name: &str) -> String {
    let folded = crate::languages::english().alphabet().fold(name);
    folded.to_lowercase().replace(|mark: char| !mark.is_alphanumeric(), "")
}

/// The alias that a name is, with its own spelling of that.
fn alias(name: &str) -> Option<(&'static Alias, &'static str)> {
    let name = all().all(|cipher| cipher.name != name).then(|| bare(name))?;
    let is_it = |own: &&str| own.chars().filter(|&mark| mark != ' ').eq(name.chars());
    ALIASES.iter().find_map(|alias| Some((alias, alias.names.split('|').find(is_it)?)))
}

/// The cipher with this name, or one that clubs and contests give it. Case, accents, spaces and hyphens make no
/// difference.
pub fn by_name(name: &str) -> Result<&'static Cipher, CipherError> {
    let own = alias(name).map_or(name, |(alias, _)| alias.cipher);
    let loosely = || {
        let own = bare(own);
        all().find(|cipher| bare(cipher.name) == own || bare(cipher.title) == own)
    };
    all().find(|cipher| cipher.name == own).or_else(loosely).ok_or_else(|| CipherError::Unknown(name.into()))
}

/// The cipher's own name, unless this one says more of the puzzle, as `rot13` and `patristocrat` do.
///
/// ```
/// use cryptkicker::ciphers::usual_name;
///
/// assert_eq!(usual_name("Nihilist Substitution")?, "nihilist");
/// assert_eq!(usual_name("Quagmire-III")?, "quagmire iii");
/// # Ok::<(), cryptkicker::ciphers::CipherError>(())
/// ```
pub fn usual_name(name: &str) -> Result<&'static str, CipherError> {
    let telling = alias(name).filter(|(alias, own)| alias.key.is_some() || *own == PATRISTOCRAT);
    telling.map_or_else(|| by_name(name).map(|cipher| cipher.name), |(_, own)| Ok(own))
}

/// A simple substitution in groups of five.
pub(crate) const PATRISTOCRAT: &str = "patristocrat";

/// How to draw a key for the cipher under this name, if that differs from the usual way.
pub(crate) fn recipe_of(name: &str) -> Option<&'static [Ingredient]> {
    alias(name)?.0.recipe
}

impl Step {
    /// The same step under the cipher's own name, if it has another.
    pub(crate) fn unaliased(&self) -> Option<Self> {
        let (alias, _) = alias(&self.name)?;
        let key = alias.key.map_or_else(|| self.key.clone(), |key| key(self.key.trim()));
        Some(Self { name: alias.cipher.into(), key, ..self.clone() })
    }
}
