//! `solve --deep`. The tests that need the real model are ignored until `kicker model fetch` has run.

use crate::harness::kicker;

#[test]
fn a_missing_model_is_refused_before_any_work() {
    let run = kicker(&["solve", "--deep", "-t", "Jrrg_PruQlqJ"]).env("HF_HUB_CACHE", "empty").run();
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("kicker model fetch"), "{run}");
    let run = kicker(&["solve", "--deep-model", "nowhere", "-t", "Jrrg_PruQlqJ"]).run();
    assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains("nowhere"), "{run}");
}

#[test]
#[ignore = "needs the real model"]
fn ties_are_settled_whatever_the_threads() {
    let ties = [
        "The farmer sat down to milk his cow.",
        "The dentist said that I had a hole in one tooth and in the gum.",
    ];
    let hide = |plain| {
        let key = "QWFPGJLUYARSTDHNEIOZXCVBKM";
        kicker(&["encrypt", "--cipher", "substitution", "--key", key, "-t", plain]).run().success()
    };
    let puzzles = ties.map(hide).concat();
    let solve = |flags: &[&str]| {
        kicker(&[&["solve", "--lines", "--json"], flags].concat()).stdin(&puzzles).run().json()
    };
    let (usual, deep) = (solve(&[]), solve(&["--deep", "--threads", "1"]));
    for ((plain, usual), deep) in ties.iter().zip(&usual).zip(&deep) {
        assert!(usual["plaintext"] != *plain && deep["plaintext"] == *plain, "{usual}\n{deep}");
    }
    assert_eq!(deep, solve(&["--deep", "--threads", "3"]));
}
