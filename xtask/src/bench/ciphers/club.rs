//! The club's ciphers. The textbook anneals each on 4-grams, once for every period or pair of widths.

use rand::prelude::*;

use super::{Kind, Random, Statistics, places, spell, transposition};
use crate::puzzle::Spacing;

/// In the model's costs, for each letter of the text.
const TEMPERATURE: f64 = 0.25;
const PERIODS: std::ops::RangeInclusive<usize> = 5..=7;

pub const SLIDEFAIR: Kind = Kind {
    cipher: "slidefair",
    keys: "5–7 random letters",
    key: |random| (0..random.random_range(PERIODS)).map(|_| random.random_range('A'..='Z')).collect(),
    characters: 200,
    spacing: Spacing::Unspaced,
    textbook: |cipher, statistics, random| {
        let change = |key: &mut Vec<usize>, random: &mut Random| {
            let at = random.random_range(0..key.len());
            key[at] = random.random_range(0..26);
        };
        let (text, starts) = (places(cipher), PERIODS.map(|period| vec![0; period]));
        anneal(starts, 3000, change, |key| slidefair(&text, key), statistics, random)
    },
};

pub const DOUBLE_COLUMNAR: Kind = Kind {
    cipher: "columnar",
    keys: "twice, with 5–7 columns in random order",
    key: |random| [(); 2].map(|()| transposition::order(PERIODS, random)).join(super::THEN),
    characters: 150,
    spacing: Spacing::Unspaced,
    textbook: |cipher, statistics, random| {
        let text = places(cipher);
        let change = |keys: &mut [Vec<usize>; 2], random: &mut Random| {
            swap(&mut keys[random.random_range(0..2)], random);
        };
        let decipher = |[inner, outer]: &[Vec<usize>; 2]| {
            let (mut between, mut plain) = (text.clone(), text.clone());
            transposition::decipher(&text, outer, &mut between);
            transposition::decipher(&between, inner, &mut plain);
            plain
        };
        let starts =
            PERIODS.flat_map(|inner| PERIODS.map(move |outer| [inner, outer].map(|it| (0..it).collect())));
        anneal(starts, 40_000, change, decipher, statistics, random)
    },
};

pub const TRIFID: Kind = Kind {
    cipher: "trifid",
    keys: "a keyword of 8 random letters",
    key: |random| {
        let word: String = (0..8).map(|_| random.random_range('A'..='Z')).collect();
        format!("{word},{}", random.random_range(PERIODS))
    },
    characters: 250,
    spacing: Spacing::Unspaced,
    textbook: |cipher, statistics, random| {
        let marks = cipher.bytes().filter(|mark| !mark.is_ascii_whitespace());
        let text =
            Vec::from_iter(marks.map(|mark| if mark == b'#' { 26 } else { usize::from(mark & 31) - 1 }));
        let starts = PERIODS.map(|period| (period, Vec::from_iter(0..27)));
        let change = |(_, cube): &mut (usize, Vec<usize>), random: &mut Random| swap(cube, random);
        anneal(starts, 100_000, change, |(period, cube)| trifid(&text, cube, *period), statistics, random)
    },
};

fn swap(order: &mut [usize], random: &mut Random) {
    let [a, b] = [(); 2].map(|()| random.random_range(0..order.len()));
    order.swap(a, b);
}

/// The best plaintext that a walk from any of the starts passes.
fn anneal<K: Clone>(
    starts: impl Iterator<Item = K>,
    steps: usize,
    change: impl Fn(&mut K, &mut Random),
    decipher: impl Fn(&K) -> Vec<u8>,
    statistics: &Statistics,
    random: &mut Random,
) -> String {
    let mut best = (u64::MAX, Vec::new());
    for start in starts {
        let mut present = (f64::MAX, start);
        for _ in 0..steps {
            let mut key = present.1.clone();
            change(&mut key, random);
            let plain = decipher(&key);
            let cost = statistics.four_grams.plain_cost(&plain);
            if random.random::<f64>() < ((present.0 - cost as f64) / (TEMPERATURE * plain.len() as f64)).exp()
            {
                present = (cost as f64, key);
                best = best.min((cost, plain));
            }
        }
    }
    spell(best.1)
}

fn slidefair(text: &[u8], key: &[usize]) -> Vec<u8> {
    let pair = |(&[top, bottom], &shift): (&[u8; 2], &usize)| {
        let shift = shift as u8;
        match (bottom + 26 - shift) % 26 {
            column if column == top => [(top + 25) % 26, (bottom + 25) % 26],
            column => [column, (top + shift) % 26],
        }
    };
    text.as_chunks().0.iter().zip(key.iter().cycle()).flat_map(pair).collect()
}

/// The cube's 27th character is read as Z.
fn trifid(text: &[usize], cube: &[usize], period: usize) -> Vec<u8> {
    let mut cells = [0; 27];
    cube.iter().enumerate().for_each(|(cell, &letter)| cells[letter] = cell);
    let digits =
        Vec::from_iter(text.iter().flat_map(|&it| [cells[it] / 9, cells[it] / 3 % 3, cells[it] % 3]));
    let blocks = digits.chunks(3 * period).flat_map(|block| {
        let length = block.len() / 3;
        (0..length).map(move |at| {
            cube[9 * block[at] + 3 * block[length + at] + block[2 * length + at]].min(25) as u8
        })
    });
    blocks.collect()
}
