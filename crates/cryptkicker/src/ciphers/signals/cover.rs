//! Everyday words whose letters spell out a Baconian cipher.

use crate::Model;
use crate::keyword::Keywords;
use crate::keyword::is_fit_for_class;

/// The letters in a group, which are the bits of one hidden letter.
pub(super) const GROUP: usize = 5;
/// So many of the commonest words for a group take turns.
const CHOICES: usize = 10;
/// The commonest words of these lengths are joined where no word of five letters fits.
const SHORT_WORDS: usize = 150;

/// For each group of bits, some words that spell it. `bit` is that of a letter, if it has one.
pub(super) fn words(model: &Model, bit: impl Fn(char) -> Option<u8>) -> Vec<Vec<String>> {
    let (letters, keywords) = (model.alphabet().letters(), Keywords::of(model, false));
    let spell = |word: &[u8]| word.iter().map(|&code| letters[usize::from(code)]).collect::<String>();
    let of_length = |length: usize| {
        let words = keywords.iter().filter(move |(word, _)| word.len() == length);
        words.map(|(word, _)| spell(word)).filter(|word| is_fit_for_class(word))
    };
    let pair = |(a, b): (u8, u8)| {
        Some((model.tables().lexicon.walk([a, b]).filter(|it| it.is_word())?.cost(), spell(&[a, b])))
    };
    let all = 0..letters.len() as u8;
    let mut pairs: Vec<_> =
        all.clone().flat_map(|a| all.clone().map(move |b| (a, b))).filter_map(pair).collect();
    pairs.sort_unstable();
    pairs.truncate(2 * CHOICES);
    let joined = of_length(3)
        .take(SHORT_WORDS)
        .flat_map(|long| pairs.iter().map(move |(_, short)| format!("{short} {long}")));
    let mut words = vec![Vec::new(); 1 << GROUP];
    let mut offer = |word: String, most: usize| {
        let group = word
            .chars()
            .filter(|&it| it != ' ')
            .try_fold(0, |group, letter| Some(2 * group + usize::from(bit(letter)?)));
        if let Some(own) = group.map(|group| &mut words[group]).filter(|own| own.len() < most) {
            own.push(word);
        }
    };
    of_length(GROUP).for_each(|word| offer(word, CHOICES));
    joined.for_each(|word| offer(word, 2));
    words
}
