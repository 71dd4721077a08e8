//! Enigma's rotor settings a second, beside the textbook climb.

use std::time::Instant;

use anyhow::{Context, Result};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::languages::english;
use rand::Rng;

use super::{Bench, places, spell};

const LETTERS: usize = 250;
const PLUGS: usize = 10;
/// The settings that the textbook climb is timed on, and the seconds that the program is.
const SETTINGS: usize = 200;
const SECONDS: &str = "5";

/// What the rotors make of each letter at each place. The textbook is given these for nothing.
fn wirings(start: &str) -> Result<Vec<[u8; 26]>> {
    let steps = [Step::new("enigma", format!("B,II IV V,AAA,{start}"))];
    let pressed = |letter| Ok(places(&ciphers::encipher(&spell([letter; LETTERS]), &steps, english())?.text));
    let columns = (0..26).map(pressed).collect::<Result<Vec<_>>>()?;
    Ok((0..LETTERS).map(|at| std::array::from_fn(|letter| columns[letter][at])).collect())
}

/// Gillogly's climb: add the plug that gives the most coincidences, deciphering the text for each that is tried.
fn climb(cipher: &[u8], wirings: &[[u8; 26]]) -> [usize; 26] {
    let coincidences = |plugs: &[usize; 26]| {
        let mut counts = [0u32; 26];
        for (&letter, wiring) in cipher.iter().zip(wirings) {
            counts[plugs[usize::from(wiring[plugs[usize::from(letter)]])]] += 1;
        }
        counts.iter().map(|count| count * count).sum::<u32>()
    };
    (0..PLUGS).fold(std::array::from_fn(|letter| letter), |plugs, _| {
        let pairs = (0..26).flat_map(|a| (0..a).map(move |b| (a, b)));
        let with = |(a, b): (usize, usize)| {
            let mut plugs = plugs;
            plugs.swap(a, b);
            plugs
        };
        let free = pairs.filter(|&(a, b)| plugs[a] == a && plugs[b] == b);
        free.map(with).max_by_key(coincidences).unwrap_or(plugs)
    })
}

/// On one thread, for random letters. The program's are counted from its trace, with the time of its climbs.
pub fn settings_a_second(bench: &mut Bench) -> Result<()> {
    let mut letters =
        |count: usize| (0..count).map(|_| bench.random.random_range(0..26)).collect::<Vec<u8>>();
    let cipher = letters(LETTERS);
    let settings = (0..SETTINGS).map(|_| wirings(&spell(letters(3)))).collect::<Result<Vec<_>>>()?;
    let start = Instant::now();
    settings.iter().for_each(|wirings| _ = std::hint::black_box(climb(&cipher, wirings)));
    let baseline = SETTINGS as f64 / start.elapsed().as_secs_f64();

    println!(
        "\n| Enigma, {LETTERS} letters, one thread | Settings a second | Textbook | Ratio |\n|---|--:|--:|--:|"
    );
    for (name, flags) in [("One language", &["--lang", "en"][..]), ("English and signallers' German", &[])] {
        let solve = [
            "solve",
            "--cipher",
            "enigma",
            "--threads",
            "1",
            "--time",
            SECONDS,
            "-t",
            &spell(cipher.clone()),
        ];
        let (trace, mut count, mut seconds) = (bench.kicker.trace(&[&solve, flags].concat())?, 0.0, 0.0);
        let lines: Vec<_> = trace.lines().filter_map(|line| line.trim().split_once("s sift")).collect();
        for pair in lines.windows(2) {
            if let Some(settings) = pair[1].1.strip_prefix("ed sieve=Counts settings=") {
                count += settings.parse::<f64>()?;
                seconds += pair[1].0.parse::<f64>()? - pair[0].0.parse::<f64>()?;
            }
        }
        let ours = (count > 0.0).then_some(count / seconds).context("the trace shows no settings")?;
        println!("| {name} | {ours:.0} | {baseline:.0} | {:.0}× |", ours / baseline);
    }
    Ok(())
}
