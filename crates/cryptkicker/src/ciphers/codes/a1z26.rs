//! Letters as their places in the alphabet.

use cryptkicker_model::tables::{Cost, Node, Tables};

use super::spelling::{self, Gaps, SLASHED};
use super::{is_varied, sample};
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::{Cipher, Effect, Family};
use crate::ngrams::Cursor;
use crate::text::Tokens;
use crate::{Alphabet, Model};

/// German setters go on from 26 with these.
const AFTER_Z: [char; 4] = ['ä', 'ö', 'ü', 'ß'];
const DASHED: Gaps = Gaps { letters: "-", words: " " };

pub(in crate::ciphers) static A1Z26: Cipher = Cipher {
    name: "a1z26",
    title: "A1Z26",
    family: Family::Codes,
    summary: "Each letter is its place in the alphabet, from 1, or with 0 from 0. With joined the numbers of a word \
              run together, and with pairs each has two digits. After 26 letters, 27 to 30 are ä, ö, ü and ß.",
    key: &[Part::variant(&["0"]), Part::variant(&["joined", "pairs"])],
    key_form: "empty, or any of 0, and joined or pairs",
    example: "",
    effect: Effect::Encodes,
    frequency: 135,
    recipe: None,
    apply,
    method: Method::Peel(|it| peel(it.text, it.alphabet)),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let [from_zero, is_joined, in_pairs] = ["0", "joined", "pairs"].map(|option| job.key.lone_option(option));
    let (first, alphabet) = (usize::from(!from_zero), job.alphabet);
    if job.way == Way::Encipher {
        let width = if in_pairs { 2 } else { 1 };
        let code =
            |letter| alphabet.index(letter).map(|place| format!("{:0width$}", usize::from(place) + first));
        job.merges = Merges::only(alphabet.letters().iter().copied(), &[], Spaces::Words);
        let gaps = if is_joined || in_pairs { Gaps { letters: "", ..DASHED } } else { DASHED };
        let text = spelling::lines(job.text, &job.merges);
        let written = gaps.write(job, &text, code)?;
        if is_joined {
            job.merges.spellings =
                alphabet.letters().iter().filter_map(|&it| Some((it, code(it)?))).collect();
        }
        let would_mislead = written.contains('-') && !is_dashed(&written);
        return if would_mislead { SLASHED.write(job, &text, code) } else { Ok(written) };
    }
    let letter = |number: &str| letter_of(number.parse().ok()?, first, alphabet);
    if is_joined || in_pairs {
        let word = |run: &str| match is_joined {
            true => Cutter { tables: job.model.tables(), model: job.model, first, alphabet }.word(run),
            false => (0..run.len())
                .step_by(2)
                .map(|at| run.get(at..at + 2).and_then(letter).unwrap_or('?'))
                .collect(),
        };
        let is_grouped = in_pairs && job.text.split_whitespace().any(|group| group.len() % 2 == 1);
        let text = if is_grouped { job.text.split_whitespace().collect() } else { job.text.to_owned() };
        let runs = text
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
            .filter_map(|run| str::from_utf8(run).ok());
        return Ok(runs
            .map(
                |run| {
                    if run.starts_with(|first: char| first.is_ascii_digit()) { word(run) } else { run.into() }
                },
            )
            .collect());
    }
    let rewrite = |number: &str| letter(number).map_or_else(|| number.into(), String::from);
    let gaps = if is_dashed(job.text) { DASHED } else { SLASHED };
    let read = gaps.read(job.text, |number| letter(number).map(String::from));
    Ok(read.unwrap_or_else(|| Tokens::new(job.text, |digit| digit.is_ascii_digit()).rewrite(rewrite)))
}

/// Whether hyphens part the letters. Where spaces are commoner they do, and hyphens part the words.
fn is_dashed(text: &str) -> bool {
    text.matches('-').count() >= text.matches(' ').count()
}

/// Counting from 1 leaves 0 for the space.
fn letter_of(number: usize, first: usize, alphabet: &Alphabet) -> Option<char> {
    let Some(place) = number.checked_sub(first) else { return Some(' ') };
    let extra = if alphabet.letters().len() == 26 && first == 1 { &AFTER_Z[..] } else { &[] };
    alphabet.letters().iter().chain(extra).nth(place).copied()
}

fn peel(text: &str, alphabet: &Alphabet) -> Vec<Peel> {
    /// The evidence of each number that is a letter's, of one that comes after them, and of any other.
    const WEIGHTS: [f64; 3] = [0.7, -1.5, -5.0];
    /// In digits.
    const LONGEST_DATE: usize = 8;
    /// Cutting numbers that are run together takes microseconds a digit, and cannot be stopped.
    const LONGEST_JOINED: usize = 100_000;
    let (sample, size) = (sample(text), alphabet.letters().len());
    let digits = sample.bytes().filter(u8::is_ascii_digit).count();
    if digits < 3 || digits < 3 * sample.chars().filter(|letter| letter.is_alphabetic()).count() {
        return Vec::new();
    }
    let runs: Vec<&str> =
        sample.split(|mark: char| !mark.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    if digits <= LONGEST_DATE && sample.contains(['/', '.', ':']) || are_labels(&runs) {
        return Vec::new();
    }
    let weigh = |numbers: &[&str], first: usize| -> f64 {
        let kind = |number: &&str| match number.parse::<usize>() {
            Ok(number) if number < size + first => 0,
            Ok(number) if letter_of(number, first, alphabet).is_some() => 1,
            _ => 2,
        };
        // Counting from 0 is the rarer, and must stay so however long the text.
        numbers
            .iter()
            .map(|number| WEIGHTS[kind(number)])
            .sum::<f64>()
            .min(if is_varied(numbers.iter().copied()) { 8.0 } else { 0.0 })
            + first as f64
    };
    let all = runs.concat();
    let pairs: Vec<&str> = (0..all.len() / 2).map(|pair| &all[2 * pair..][..2]).collect();
    let reason = "its numbers are all places in the alphabet";
    let mut peels = vec![Peel::new("", weigh(&runs, 1), reason), Peel::new("0", weigh(&runs, 0), reason)];
    if runs.iter().any(|run| run.len() > 2) && all.contains(|digit| digit > '1') {
        peels.extend(
            [("pairs", 1), ("0,pairs", 0)].map(|(key, first)| Peel::new(key, weigh(&pairs, first), reason)),
        );
        // A nought can only end 10 or 20, and 1 and 2 start most letters.
        let stray_noughts = runs
            .iter()
            .flat_map(|run| run.match_indices('0').filter(|&(at, _)| !run[..at].ends_with(['1', '2', '3'])));
        let ones_and_twos = all.matches(['1', '2']).count();
        if text.len() <= LONGEST_JOINED && stray_noughts.count() == 0 && 3 * ones_and_twos > all.len() {
            peels.push(Peel::new(
                "joined",
                (0.15 * all.len() as f64).min(6.0),
                "its digits can be cut into places in the alphabet",
            ));
        }
    }
    peels.retain(|peel| peel.evidence.weight > 1.0);
    peels
}

/// Whether each new number is the next, as where someone has numbered the symbols of a picture.
fn are_labels(numbers: &[&str]) -> bool {
    const FEWEST: usize = 10;
    let next = |highest: usize, own: &&str| {
        own.parse().ok().filter(|&own| own <= highest + 1).map(|own| highest.max(own))
    };
    numbers
        .iter()
        .try_fold(0, next)
        .is_some_and(|highest| highest >= FEWEST && 2 * numbers.len() > 3 * highest)
}

/// Cuts a run of digits into the numbers of the likeliest word.
struct Cutter<'a> {
    tables: Tables<'a>,
    model: &'a Model,
    first: usize,
    alphabet: &'a Alphabet,
}

impl Cutter<'_> {
    fn word(&self, run: &str) -> String {
        /// A longer run is cut in parts, which bounds the memory and spoils a letter or two at each seam.
        const LONGEST_RUN: usize = 20_000;
        if run.len() > LONGEST_RUN {
            let (head, tail) = run.split_at(run.len() / 2);
            return self.word(head) + &self.word(tail);
        }
        let mut best = (Cost::MAX, Vec::new());
        self.listed(run, self.tables.lexicon.root(), &mut Vec::new(), &mut best);
        let codes = if best.1.is_empty() { self.unlisted(run) } else { best.1 };
        codes
            .iter()
            .map(|&code| self.model.alphabet().letters().get(usize::from(code)).unwrap_or(&'?'))
            .collect()
    }

    /// The letters that `run` can start with, each with the digits that it takes.
    fn starts(&self, run: &str) -> impl Iterator<Item = (u8, usize)> {
        (1..=2).filter_map(move |length| {
            let number: usize =
                run.get(..length).filter(|digits| length == 1 || !digits.starts_with('0'))?.parse().ok()?;
            let letter = *self.alphabet.letters().get(number.checked_sub(self.first)?)?;
            Some((self.model.alphabet().index(letter)?, length))
        })
    }

    fn listed(&self, run: &str, node: Node, word: &mut Vec<u8>, best: &mut (Cost, Vec<u8>)) {
        if run.is_empty() && node.is_word() && node.cost() < best.0 {
            *best = (node.cost(), word.clone());
        }
        for (letter, length) in self.starts(run) {
            if let Some(child) = self.tables.lexicon.child(node, letter) {
                word.push(letter);
                self.listed(&run[length..], child, word, best);
                word.pop();
            }
        }
    }

    /// The likeliest running letters, for a name or a text with no word breaks.
    fn unlisted(&self, run: &str) -> Vec<u8> {
        const PATHS_KEPT: usize = 12;
        /// A digit that starts no letter.
        const STRAY: (Cost, u8) = (200, u8::MAX);
        /// A cost, a context, and the letter and path before.
        type Path = (Cost, Cursor, u8, (usize, usize));
        let ngrams = &self.tables.ngrams;
        // For each digit, the paths that end before it.
        let mut paths: Vec<Vec<Path>> = vec![Vec::new(); run.len() + 1];
        paths[0].push((0, Cursor::new(ngrams, ngrams.gap()), 0, (0, 0)));
        for at in 0..=run.len() {
            paths[at].sort_by_key(|path| path.0);
            paths[at].truncate(PATHS_KEPT);
            for slot in 0..if at < run.len() { paths[at].len() } else { 0 } {
                let (cost, cursor, ..) = paths[at][slot];
                paths[at + 1].push((cost + STRAY.0, cursor, STRAY.1, (at, slot)));
                for (letter, length) in self.starts(&run[at..]) {
                    let mut cursor = cursor;
                    let cost = cost + cursor.read(ngrams, letter);
                    paths[at + length].push((cost, cursor, letter, (at, slot)));
                }
            }
        }
        let (mut letters, mut end) = (Vec::new(), (run.len(), 0));
        while end.0 > 0 {
            letters.push(paths[end.0][end.1].2);
            end = paths[end.0][end.1].3;
        }
        letters.reverse();
        letters
    }
}
