//! Readings as a transformer expects them: only where they differ, and with their capitals.

use cryptkicker_model::tables::Cost;

use crate::Model;

/// The letters that are read before a difference, and after it.
const BEFORE: usize = 110;
const AFTER: usize = 50;
/// With more letters in dispute than this, the trouble is no mere tie.
const MOST_DISPUTED: usize = 400;
/// A word that costs more than this may be a name.
const RARE: Cost = 105;

/// The parts of some readings in which they differ, with whole words around them, and whether they reach the end.
pub(super) fn disputed(readings: &[String]) -> Option<(Vec<String>, bool)> {
    let letters = |text: &str| text.chars().filter(|it| it.is_alphabetic()).collect::<Vec<char>>();
    let all: Vec<Vec<char>> = readings.iter().map(|reading| letters(reading)).collect();
    let mut is_kept = vec![false; all.iter().map(Vec::len).max()?];
    for at in (0..is_kept.len()).filter(|&at| all.iter().any(|other| other.get(at) != all[0].get(at))) {
        let end = is_kept.len().min(at + AFTER);
        is_kept[at.saturating_sub(BEFORE)..end].fill(true);
    }
    let kept = |reading: &String| {
        let mut at = 0;
        let is_near = |word: &&str| {
            let span = at..at + letters(word).len();
            at = span.end;
            is_kept.get(span.start.min(is_kept.len() - 1)) == Some(&true)
        };
        reading.split_whitespace().filter(is_near).collect::<Vec<_>>().join(" ")
    };
    let count = is_kept.iter().filter(|&&is_kept| is_kept).count();
    (1..=MOST_DISPUTED)
        .contains(&count)
        .then(|| (readings.iter().map(kept).collect(), is_kept.last() == Some(&true)))
}

/// A text that is all in one case, with a capital for each sentence, for the English I, and for an author after
/// a dash. `with_names` gives one to each rare word too.
pub(super) fn in_sentence_case(text: &str, model: &Model, with_names: bool) -> String {
    if text.contains(char::is_lowercase) && text.contains(char::is_uppercase) {
        return text.into();
    }
    let is_rare = |word: &str| {
        let letters =
            word.chars().skip_while(|it| !it.is_alphabetic()).map_while(|it| model.alphabet().index(it));
        model.tables().lexicon.walk(letters).is_none_or(|node| !node.is_word() || node.cost() > RARE)
    };
    let (lower, mut cased) = (text.to_lowercase(), Vec::new());
    let (mut opens, mut is_author) = (true, false);
    for word in lower.split(' ') {
        let first = word.find(char::is_alphabetic);
        is_author |= opens && !cased.is_empty() && word.starts_with(['-', '–', '—', '~']);
        let bare =
            word.split(|it: char| !it.is_alphabetic()).find(|part| !part.is_empty()).unwrap_or_default();
        let is_i = bare == "i" && model.info().code == "en";
        cased.push(match first.filter(|_| opens || is_author || is_i || with_names && is_rare(word)) {
            Some(first) => {
                let mut rest = word[first..].chars();
                word[..first]
                    .chars()
                    .chain(rest.next().into_iter().flat_map(char::to_uppercase))
                    .chain(rest)
                    .collect()
            }
            None => word.to_owned(),
        });
        opens = word.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?'])
            || opens && first.is_none();
    }
    cased.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::languages::english;

    #[test]
    fn capitals_are_restored() {
        let cased = |text| in_sentence_case(text, english(), false);
        assert_eq!(cased("\"NO, I'M NOT.\" WHO AM I? - ADA KING"), "\"No, I'm not.\" Who am I? - Ada King");
        assert_eq!(cased("Left as it IS"), "Left as it IS");
        assert_eq!(in_sentence_case("we met in tbilisi", english(), true), "We met in Tbilisi");
    }

    #[test]
    fn only_what_is_near_a_difference_is_read() {
        let with = |word: &str| format!("{}take {word} in it{}", "one ".repeat(200), " two".repeat(200));
        let passages = disputed(&[with("joy"), with("job")]).unwrap().0;
        assert!(passages[1].contains("take job in it") && passages[1].len() < 250, "{}", passages[1]);
        assert_eq!(disputed(&[with("joy"), with("joy")]), None);
    }
}
