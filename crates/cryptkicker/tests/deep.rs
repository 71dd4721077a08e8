//! A rereader's part in an answer, with one that only has a favourite word.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cryptkicker::Budget;
use cryptkicker::ciphers::{Step, encipher};
use cryptkicker::languages::english;
use cryptkicker::score::{Passage, Rereader};
use cryptkicker::solve::{Options, Solution, solve};

const KEY: &str = "QWFPGJLUYARSTDHNEIOZXCVBKM";
/// No other word has the last one's R or G.
const TIE: &str = "The old man put the hat on the table and then he sat on the little rug.";

#[derive(Debug, Default)]
struct Partial {
    /// With none, it fails.
    favourite: Option<String>,
    calls: AtomicUsize,
}

impl Rereader for Partial {
    fn log_probabilities(&self, passages: &[Passage], _: &Budget) -> Option<Vec<f64>> {
        self.calls.fetch_add(1, Ordering::Relaxed);
        let favourite = self.favourite.as_deref()?;
        Some(
            passages
                .iter()
                .map(|passage| if passage.text.contains(favourite) { -50.0 } else { -90.0 })
                .collect(),
        )
    }
}

fn read(plain: &str, favourite: Option<&str>) -> (Solution, usize) {
    let rereader = Arc::new(Partial { favourite: favourite.map(String::from), ..Partial::default() });
    let mut options = Options::default();
    options.deep = Some(rereader.clone());
    let answer = solve(&hidden(plain), &options, &Budget::unlimited()).unwrap();
    (answer, rereader.calls.load(Ordering::Relaxed))
}

fn hidden(plain: &str) -> String {
    encipher(plain, &[Step::new("substitution", KEY)], english()).unwrap().text
}

#[test]
fn a_tie_goes_to_the_rereader_s_favourite_and_the_key_with_it() {
    let usual = solve(&hidden(TIE), &Options::default(), &Budget::unlimited()).unwrap();
    let second = &usual.alternatives[0].plaintext;
    let (answer, calls) = read(TIE, Some(second));
    assert_eq!((&answer.plaintext, calls), (second, 1));
    assert_eq!(answer.key.decrypt(&hidden(TIE)).unwrap().text, *second);
    assert!(answer.confidence > 0.9, "{answer:?}");
}

#[test]
fn a_rereader_that_fails_changes_nothing() {
    let (usual, (answer, calls)) =
        (solve(&hidden(TIE), &Options::default(), &Budget::unlimited()), read(TIE, None));
    assert_eq!(
        (serde_json::to_value(answer).unwrap(), calls),
        (serde_json::to_value(usual.unwrap()).unwrap(), 1)
    );
}

#[test]
fn a_sure_answer_is_not_reread() {
    let plain =
        "The weather that morning was much better than anyone in the village had expected it would be.";
    let (answer, calls) = read(plain, Some("x"));
    assert_eq!((&*answer.plaintext, calls), (plain, 0));
}
