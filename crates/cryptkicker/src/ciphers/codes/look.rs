//! Whether changing each character for another makes a text look more like prose.

use foldhash::HashMap;

use crate::ciphers::attack::Peel;
use crate::ciphers::subject::Subject;
use crate::rank::Rank;

/// The keys that are worth a look, of those that are tried.
const KEYS_KEPT: usize = 3;
/// In a text of up to this many bytes, each key is also asked whether it gives a flag or coordinates.
const SHORT_TEXT: usize = 300;
/// The marks that a letter becomes under a key that is nearly right, and what each says against the key.
const STRAYS: (&str, f64) = ("[\\]^_`{|}~", 3.0);

/// Roughly the nats that a character costs in prose, if all letters are alike.
fn cost(character: char) -> f64 {
    match character {
        ' ' => 1.9,
        _ if character.is_lowercase() => 3.6,
        _ if character.is_alphabetic() => 4.3,
        '.' | ',' | '\n' => 4.6,
        '\'' | '"' | '-' | '!' | '?' | '_' | '0'..='9' => 6.3,
        _ => 8.0,
    }
}

/// The peels for the keys under which a text looks best. Each key comes with what it makes of a character.
pub(super) fn peels<F: Fn(char) -> char>(
    subject: &Subject,
    keys: impl Iterator<Item = (String, F)>,
    customary: &str,
    reason: &str,
) -> Vec<Peel> {
    let Subject { text, model, .. } = *subject;
    let mut counts: HashMap<char, f64> = HashMap::default();
    super::sample(text).chars().for_each(|character| *counts.entry(character).or_default() += 1.0);
    let mut counts: Vec<(char, f64)> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(character, _)| character);
    let (ngrams, size) = (model.tables().ngrams, model.alphabet().letters().len() as f64);
    let commonness = |character: char| {
        let cost = model.alphabet().index(character).map(|letter| ngrams.cost(ngrams.blank(), letter));
        cost.map_or(0.0, |cost| size.ln() - f64::from(cost) / cryptkicker_model::tables::NAT)
    };
    let total = |weigh: &dyn Fn(char) -> f64| {
        counts.iter().map(|&(character, count)| count * weigh(character)).sum::<f64>()
    };
    let (own_cost, own_commonness) = (total(&cost), total(&commonness).max(0.0));
    let keys: Vec<(String, F)> = keys.collect();
    let key_cost = (keys.len() as f64).ln();
    let parts = |change: &dyn Fn(char) -> char| match text.len() {
        ..=SHORT_TEXT => subject.parts(&text.chars().map(change).collect::<String>()).odds(),
        _ => 0.0,
    };
    let own_parts = parts(&|character| character).max(0.0);
    let peel = |(key, change): (String, F)| {
        // Any cipher of marks looks better as letters, so the gain is only a promise.
        let promise = own_cost
            - own_commonness
            - total(&|character| cost(change(character)) - commonness(change(character)));
        let key_cost = if key == customary { 1.0 } else { key_cost };
        let parts = parts(&change);
        let promise = if parts > own_parts + key_cost { own_cost + parts } else { promise };
        let strays = || total(&|character| f64::from(parts <= 0.0 && STRAYS.0.contains(change(character))));
        (promise > key_cost).then(|| Peel {
            promise,
            extra: -STRAYS.1 * strays().min(2.0),
            ..Peel::new(key, -key_cost, reason)
        })
    };
    let mut peels: Vec<Peel> = keys.into_iter().filter_map(peel).collect();
    peels.highest_first(|it| it.evidence.weight + it.promise);
    peels.truncate(KEYS_KEPT);
    peels
}
