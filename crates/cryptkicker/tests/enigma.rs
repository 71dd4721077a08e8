//! Enigma: the machines, and each way of breaking them, on small parts of the key space.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use cryptkicker::ciphers::{Step, decipher, encipher};
use cryptkicker::languages::english;
use cryptkicker::solve::{Options, Part, Solution, SolveError, solve, solve_with_progress};
use cryptkicker::{Budget, Note};
use rand::{Rng, SeedableRng};

const PLAIN: &str = "THEWEATHERSTATIONONTHENORTHERNISLANDREPORTSTHATTHEICEHASCLOSEDTHEINNERCHANNELANDTHATNOSUPPLYSHIPCAN\
    REACHTHELANDINGBEFORETHEENDOFTHEMONTHSOTHEMENTHEREWILLNEEDFOODANDFUELDROPPEDFROMTHEAIRASSOONASTHEWINDALLOWSIT";
const PLUGS: &str = "AV BS CG DL FU HZ IN KM OW RX";

fn typed(text: &str, key: &str) -> String {
    encipher(text, &[Step::new("enigma", key)], english()).unwrap().text
}

fn knowing(key: &str) -> Options {
    let mut options = Options::default();
    options.known_keys.push(Step::new("enigma", key));
    options
}

fn solved(cipher: &str, options: &Options) -> Solution {
    solve(cipher, options, &Budget::unlimited()).unwrap()
}

/// Whether it convinces, and both its plaintext and its key give `plain`.
#[track_caller]
fn assert_reads(solution: &Solution, cipher: &str, plain: &str) {
    assert_eq!((&*solution.plaintext.replace(' ', ""), solution.convincing), (plain, true));
    assert_eq!(decipher(cipher, &solution.steps, english()).unwrap().text, plain);
}

fn gibberish(length: usize, seed: u64) -> String {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..length).map(|_| random.random_range('A'..='Z')).collect()
}

#[test]
fn the_machines_give_the_published_letters() {
    assert_eq!(typed("AAAAA", "B,I II III,AAA,AAA"), "BDZGO");
    assert_eq!(typed("AAAAA", "B,I II III,BBB,AAA"), "EWTYX");
    // With its Greek wheel at A, an M4 could talk to an M3.
    let m3 = typed(PLAIN, "B,VI II VIII,KPE,ZDL,AV");
    assert_eq!(typed(PLAIN, "B-thin,Beta VI II VIII,AKPE,AZDL,AV"), m3);
    assert_eq!(typed(&m3, "B,VI II VIII,KPE,ZDL,AV"), PLAIN);
}

#[test]
fn the_middle_rotor_steps_twice() {
    // The windows show ADV, AEW, BFX and then BFY.
    assert_eq!(typed(PLAIN, "B,I II III,AAA,ADU")[3..], typed(&PLAIN[3..], "B,I II III,AAA,BFX"));
}

#[test]
fn an_unheard_letter_turns_the_rotors_and_other_marks_do_not() {
    let key = "B,I II III,AAA,AAA";
    assert_eq!(typed("a-A, ?a", key), "b-Z, ?o");
    assert_eq!(typed("AAAAA-AAAAA-AAAAA-AA", key).replace('-', ""), typed(&"A".repeat(17), key));
}

#[test]
fn any_part_of_the_key_is_found() {
    for (length, known) in [
        (40, format!("B,II IV V,BUL,?,{PLUGS}")),
        (60, format!("B,II IV V,?,?,{PLUGS}")),
        (60, format!("?,II ? ?,BUL,?L?,{PLUGS}")),
        (120, "B,II IV V,BUL,BLA,?".into()),
        (90, "B,II IV V,BUL,??A,AV BS CG DL FU HZ ?".into()),
        (PLAIN.len(), "B,II IV V,?,?,?".into()),
    ] {
        let cipher = typed(&PLAIN[..length], &format!("B,II IV V,BUL,BLA,{PLUGS}"));
        assert_reads(&solved(&cipher, &knowing(&known)), &cipher, &PLAIN[..length]);
    }
}

#[test]
fn a_turn_of_the_left_rotor_and_two_notches_are_mended() {
    for (key, known) in [
        ("B,III I VI,AQK,RMC", "B,III I VI,?,?"),
        ("C-thin,Gamma V VII II,CAQK,XRHC", "C-thin,Gamma V VII II,C???,X???"),
    ] {
        let cipher = typed(PLAIN, &format!("{key},{PLUGS}"));
        assert_reads(&solved(&cipher, &knowing(&format!("{known},{PLUGS}"))), &cipher, PLAIN);
    }
}

#[test]
fn told_nothing_it_tries_no_plugs_and_otherwise_says_so() {
    let cipher = typed(PLAIN, "B,IV I III,KTC,QPH");
    let solution = solved(&cipher, &Options::default());
    assert_reads(&solution, &cipher, PLAIN);
    assert!(solution.notes.iter().any(|note| matches!(note, Note::OtherRings(25..))), "{:?}", solution.notes);
    let plugged = solved(&typed(PLAIN, &format!("B,IV I III,KTC,QPH,{PLUGS}")), &Options::default());
    assert!(!plugged.convincing && plugged.notes.contains(&Note::MayBeEnigma));
}

#[test]
fn the_bombe_places_a_crib_and_completes_the_plugs() {
    // The right rotor carries within each crib.
    let (plain, key) = (&PLAIN[..70], format!("B,V III I,DGT,KAE,{PLUGS}"));
    let cipher = typed(plain, &key);
    for crib in ["the weather station on", "island reports that the ice"] {
        let mut options = knowing("B,V III I,?,?,?");
        (options.cribs, options.thorough) = (vec![crib.into()], true);
        assert_reads(&solved(&cipher, &options), &cipher, plain);
    }
}

#[test]
#[cfg(feature = "de-signals")]
fn a_garbled_message_in_signallers_german_is_read() {
    let plain = "ANXDIVXSTABXBRUEQEBEIXLINDAUXLINDAUXUMXEINSVIERDRGINULLUHRGESPRENGTXFEINDMITZWOPANZ-RNIMWALDNOERDLXDERSTRASSE\
        XERBITTEMUNITIQNUNDVERPFLEGUNGNAQRIQTFOLGTX";
    let cipher = typed(plain, &format!("B,II IV V,BUL,BLA,{PLUGS}"));
    let solution = solved(&cipher, &knowing("B,II IV V,BUL,BLA,?"));
    assert_reads(&solution, &cipher, plain);
    assert_eq!(solution.language, "de-signals");
    assert!(solution.readable.unwrap().starts_with("AN · DIV · STAB · BRUECHE BEI · "));
}

#[test]
fn no_gibberish_convinces() {
    for (seed, length, known) in
        [(1, 30, "B,I II III,AAA,AAA,?"), (2, 100, "B,I II III,AAA,AAA,?"), (3, 20, "B,?,AAA,?,AB")]
    {
        let best = solved(&gibberish(length, seed), &knowing(known));
        assert!(!best.convincing && best.steps[0].name == "enigma", "{seed}");
    }
    let (cipher, mut options) = (gibberish(40, 4), knowing("B,I II III,?,?,?"));
    options.cribs = vec!["the weather".into()];
    assert!(!solved(&cipher, &options).convincing);
}

#[test]
fn just_one_part_has_the_key() {
    let (plain, mut options) = (&PLAIN[..60], knowing(&format!("B,?,BUL,?LA,{PLUGS}")));
    let cipher = typed(plain, &format!("B,II IV V,BUL,BLA,{PLUGS}"));
    let mut finds = |number| {
        options.part = Part::new(number, 5).unwrap();
        solved(&cipher, &options).convincing
    };
    assert_eq!((1..=5).filter(|&number| finds(number)).count(), 1);
}

#[test]
fn a_stopped_search_goes_on_where_it_was() {
    let cipher = typed(PLAIN, &format!("B,II IV V,BUL,BLA,{PLUGS}"));
    let (mut options, stop) = (knowing("B,II IV V,BUL,?,?"), Arc::new(AtomicBool::new(false)));
    let tried = Mutex::new(Vec::new());
    let watch = |progress: &cryptkicker::solve::Progress| {
        let settings = progress.extent.unwrap().settings;
        stop.store(settings > 0, Ordering::Relaxed);
        tried.lock().unwrap().push(settings);
    };
    let stopped =
        solve_with_progress(&cipher, &options, &Budget::unlimited().cancelled_by(stop.clone()), &watch)
            .unwrap();
    assert!(!stopped.complete && !stopped.convincing);
    let before = std::mem::take(&mut *tried.lock().unwrap());
    options.resume = stopped.resume;
    assert_reads(
        &solve_with_progress(&cipher, &options, &Budget::unlimited(), &watch).unwrap(),
        &cipher,
        PLAIN,
    );
    assert_eq!(tried.lock().unwrap().first(), before.last());
    assert_eq!(solve(&cipher[1..], &options, &Budget::unlimited()).unwrap_err(), SolveError::OtherCheckpoint);
}
