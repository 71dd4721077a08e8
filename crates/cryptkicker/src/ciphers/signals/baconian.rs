//! Bacon's cipher: five symbols of two kinds for each letter.

use cryptkicker_model::tables::{Cost, NAT};
use unicode_segmentation::UnicodeSegmentation;

use super::Symbols;
use super::cover::{self, GROUP};
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, best_of};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind::Marks;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::recipe::Ingredient::{OneOf, SplitAlphabet, Variant};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Effect, Family};
use crate::ngrams::Cursor;
use crate::optimize::beam::Effort;
use crate::optimize::stream::Stream;
use crate::text::{cased_name_of, name_of};
use crate::{Alphabet, Budget};

/// Bacon's own letters, in which I stands for J too and U for V.
const BACONS: &str = "abcdefghiklmnopqrstuwxyz";
const MERGED: [(char, char); 3] = [('j', 'i'), ('v', 'u'), ('ñ', 'n')];
/// How a key writes a comma as a symbol, and the two cases as the two kinds.
const COMMA: &str = "<comma>";
const CASES: [&str; 2] = ["lower", "upper"];
/// A flag keeps these between its letters.
const FLAG_MARKS: [&str; 3] = ["{", "}", "_"];
/// Against the whole alphabet, and against a code that no letter has.
const WHOLE_ALPHABET: f64 = 1.0;
const NO_CODE: Cost = 120;
const FEWEST_LETTERS: usize = 5;
const MOST_KINDS: usize = 40;
/// The letters that are searched.
const SAMPLE: usize = 150;

pub(in crate::ciphers) static BACONIAN: Cipher = Cipher {
    name: "baconian",
    title: "Baconian",
    family: Family::Signals,
    summary: "Each letter is five symbols of two kinds, with I for J and U for V unless 26 is given. With words, \
              the symbols are the letters of ordinary words. With lower,upper they are those letters' cases.",
    key: &[
        Part::new("part for A", Marks),
        Part::new("part for B", Marks),
        Part::variant(&["26"]),
        Part::variant(&["words"]),
    ],
    key_form: "the symbols for A and for B, then any of 26 and words",
    example: "[{(,]})",
    effect: Effect::Rewrites,
    frequency: 50,
    recipe: Some(&[
        OneOf(&["A,B", "[{(,]})", "13579,24680", "+×,−÷", "♠♣,♥♦", "←↑,→↓", "○□△,●■▲"]),
        Variant("words", &[SplitAlphabet, OneOf(&["words"])]),
    ]),
    apply,
    method: Method::Hidden(plans),
    ..Cipher::USUAL
};

fn is_latin(alphabet: &Alphabet) -> bool {
    BACONS.chars().all(|letter| alphabet.index(letter).is_some())
}

/// The letter for each group of bits.
fn letters(alphabet: &Alphabet, is_whole: bool) -> Vec<char> {
    if is_whole || !is_latin(alphabet) {
        alphabet.letters().iter().copied().take(1 << GROUP).collect()
    } else {
        BACONS.chars().collect()
    }
}

fn symbols(text: &str) -> impl Iterator<Item = String> {
    let name = |symbol: &str| if symbol.is_ascii() { symbol.into() } else { cased_name_of(symbol) };
    text.graphemes(true).filter(|symbol| !symbol.trim().is_empty()).map(name)
}

fn case_of(symbol: &str) -> Option<&'static str> {
    let letter = symbol.chars().next()?;
    [letter.is_lowercase(), letter.is_uppercase()].iter().position(|&is_it| is_it).map(|case| CASES[case])
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let parts = [job.key.required()?, job.key.required()?];
    let (is_whole, in_words) = (job.key.lone_option("26"), job.key.lone_option("words"));
    let by_case = CASES.iter().all(|case| parts.contains(case));
    let kinds = parts.map(|part| {
        if by_case { vec![part.into()] } else { symbols(&part.replace(COMMA, ",")).collect::<Vec<_>>() }
    });
    if let Some(twice) = kinds[0].iter().find(|symbol| kinds[1].contains(symbol)) {
        return Err(Fault::Key(format!("{twice} stands for both A and B")));
    }
    let exactly =
        |symbol: &str| kinds.iter().position(|own| own.iter().any(|own| own == symbol)).map(|bit| bit as u8);
    let bit = |symbol: &str| match by_case {
        true => exactly(case_of(symbol)?),
        false => {
            exactly(symbol).or_else(|| exactly(&name_of(symbol))).or_else(|| exactly(&symbol.to_lowercase()))
        }
    };
    let letters = letters(job.alphabet, is_whole);
    job.ambiguity.merged = MERGED
        .into_iter()
        .filter(|(lacking, _)| is_latin(job.alphabet) && !letters.contains(lacking))
        .collect();
    job.merges = Merges::only(letters.iter().copied(), &job.ambiguity.merged, Spaces::Dropped);
    job.sketch.draw("Symbols", 2, ["A", parts[0], "B", parts[1]]);
    if job.way == Way::Decipher {
        let letter =
            |group: &[u8]| letters.get(group.iter().fold(0, |all, &bit| 2 * all + usize::from(bit))).copied();
        let (mut plain, mut group) = (String::new(), Vec::new());
        for symbol in symbols(job.text) {
            match bit(&symbol) {
                Some(bit) => group.push(bit),
                None if group.is_empty() && FLAG_MARKS.contains(&&*symbol) => plain.push_str(&symbol),
                None => {}
            }
            if group.len() == GROUP {
                plain.push(letter(&std::mem::take(&mut group)).unwrap_or('?'));
            }
        }
        return Ok(plain);
    }
    let group = |letter: char| {
        let letter = job.ambiguity.merged.iter().find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1);
        letters.iter().position(|&own| own == letter).map(|group| group as u8)
    };
    let groups: Vec<u8> = job.text.to_lowercase().chars().filter_map(group).collect();
    let bits = |group: u8| (0..GROUP).rev().map(move |place| group >> place & 1);
    let code = |group: u8| bits(group).map(|bit| char::from(b'A' + bit)).collect();
    job.sketch.code = job.alphabet.letters().iter().filter_map(|&it| Some((it, code(group(it)?)))).collect();
    let spelled = |group: u8| super::in_turn(bits(group), &kinds).collect::<String>();
    if groups.is_empty() || !(in_words || by_case) {
        return job.join(super::in_turn(groups.into_iter().flat_map(bits), &kinds), "");
    }
    let mut words =
        cover::words(job.model, |letter| if by_case { Some(0) } else { bit(&letter.to_string()) });
    let any = words[0].clone();
    for (group, words) in (0..).zip(&mut words) {
        let cased = |word: &String| {
            word.chars()
                .zip(bits(group))
                .map(|(letter, bit)| match parts[usize::from(bit)] == CASES[0] {
                    true => letter.to_string(),
                    false => name_of(&letter.to_string()),
                })
                .collect()
        };
        *words = match by_case {
            true => any.iter().cycle().skip(group.into()).take(any.len()).map(cased).collect(),
            false if words.is_empty() => vec![spelled(group)],
            false => words.iter().map(|word| name_of(word)).collect(),
        };
    }
    job.join(super::in_turn(groups.into_iter(), &words), " ")
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    /// No cipher costs less than this many nats a letter over chance, and no string of words more.
    const WORDS: f64 = 0.55;
    /// No pencil-and-paper cipher has more bytes.
    const LONGEST: usize = 200_000;
    if subject.is_backwards() || subject.text.len() > LONGEST {
        return Vec::new();
    }
    let (text, count) = (subject.text, subject.letters.len());
    let is_varied = subject.is_lettered && subject.counts.iter().filter(|&&count| count > 0).count() > 12;
    if is_varied && count < GROUP * FEWEST_LETTERS {
        return Vec::new();
    }
    let mut plans = Vec::new();
    let inner_capitals =
        text.chars().zip(text.chars().skip(1)).filter(|(a, b)| a.is_lowercase() && b.is_uppercase());
    if subject.is_lettered && inner_capitals.count() * 12 > count {
        let cases = Symbols::new(symbols(text).filter_map(|symbol| case_of(&symbol)).map(String::from), 2);
        plans.extend(cases.and_then(|cases| plan(subject, cases, Form::Cases)));
    }
    if is_varied && subject.odds(&subject.letters) > -WORDS * count as f64 {
        let letters = text.chars().filter(|&letter| subject.alphabet.index(letter).is_some());
        let letters = Symbols::new(letters.flat_map(char::to_uppercase), MOST_KINDS);
        let named = |Symbols { kinds, text }: Symbols<char>| Symbols {
            kinds: kinds.iter().map(char::to_string).collect(),
            text,
        };
        plans.extend(letters.and_then(|letters| plan(subject, named(letters), Form::Words)));
    } else if !is_varied || !text.is_ascii() {
        let is_flag = text.matches('{').count() == 1 && text.trim_end().ends_with('}');
        let symbols = symbols(text).filter(|symbol| !(is_flag && FLAG_MARKS.contains(&&**symbol)));
        plans.extend(
            Symbols::new(symbols, MOST_KINDS).and_then(|symbols| plan(subject, symbols, Form::Symbols)),
        );
    }
    plans
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Symbols,
    Cases,
    Words,
}

fn plan<'a>(subject: &'a Subject<'a>, symbols: Symbols<String>, form: Form) -> Option<Plan<'a>> {
    let (length, kinds) = (symbols.text.len(), symbols.kinds.len());
    if length < GROUP * FEWEST_LETTERS || kinds < 2 {
        return None;
    }
    let search = ClassSearch { subject, symbols, form };
    if form == Form::Words && !fills_groups(subject) {
        // Nothing sets these words apart from any others, so only an orderly key can show a message.
        let found = search.orderly();
        let weight = found.iter().map(|found| found.odds).fold(f64::MIN, f64::max);
        let plan =
            Plan::new(Evidence::new(weight, "its letters spell a message in fives"), [1.0], move |_, _| {
                found.clone()
            });
        return (weight > 0.0).then_some(plan.looking_inside(true));
    }
    let (weight, reason) = match form {
        Form::Symbols => (
            (10.0 / kinds as f64).ln() + if length % GROUP == 0 { 1.6 } else { -3.0 },
            "it has few symbols, in fives",
        ),
        Form::Cases => (3.0, "its capitals fall inside words"),
        Form::Words => {
            (0.3 * length as f64 + subject.odds(&subject.letters).max(0.0), "its words fall into fives")
        }
    };
    let widths: &[usize] = if kinds <= 8 { &[256] } else { &[500, 5000] };
    let plan =
        super::plan(Evidence::new(weight, reason), widths, 0.2 * kinds as f64, move |width, budget| {
            search.run(width, budget)
        });
    Some(plan.looking_inside(form != Form::Symbols))
}

/// Whether nearly every fifth letter ends a word.
fn fills_groups(subject: &Subject) -> bool {
    let letters =
        |word: &str| word.chars().filter(|&letter| subject.alphabet.index(letter).is_some()).count();
    let ends =
        subject.text.split_whitespace().map(letters).filter(|&count| count > 0).scan(0, |total, count| {
            *total += count;
            Some(*total)
        });
    let (total, whole) = ends.fold((0, 0), |(_, whole), end| (end, whole + usize::from(end % GROUP == 0)));
    10 * whole >= 8 * (total / GROUP)
}

/// The letters read so far, and the bits of the next after a 1.
#[derive(Clone, Copy)]
struct Reader(Cursor, u8);

struct ClassSearch<'a> {
    subject: &'a Subject<'a>,
    symbols: Symbols<String>,
    form: Form,
}

impl ClassSearch<'_> {
    /// Whether the alphabet is whole, and a function that reads a bit in it.
    fn alphabets(&self) -> impl Iterator<Item = (bool, impl Fn(&mut Reader, u8) -> Cost)> {
        let (subject, ngrams) = (self.subject, &self.subject.ngrams);
        [false, true].into_iter().filter(|&is_whole| !is_whole || is_latin(subject.alphabet)).map(
            move |is_whole| {
                let other = |letter: char| {
                    MERGED[..2]
                        .iter()
                        .find(|pair| pair.1 == letter && !is_whole)
                        .map_or(letter, |pair| pair.0)
                };
                let codes = |letter: char| [letter, other(letter)].map(|letter| subject.code(letter));
                let codes: Vec<[u8; 2]> =
                    letters(subject.alphabet, is_whole).into_iter().map(codes).collect();
                let read = move |Reader(cursor, bits): &mut Reader, bit: u8| {
                    *bits = 2 * *bits + bit;
                    let Some(group) = bits.checked_sub(1 << GROUP) else { return 0 };
                    *bits = 1;
                    let Some(codes) = codes.get(usize::from(group)) else { return NO_CODE };
                    let row = ngrams.row(cursor.context());
                    cursor.read(
                        ngrams,
                        codes[usize::from(row[usize::from(codes[1])] < row[usize::from(codes[0])])],
                    )
                };
                (is_whole, read)
            },
        )
    }

    fn start(&self) -> Reader {
        Reader(Cursor::new(&self.subject.ngrams, self.subject.ngrams.gap()), 1)
    }

    fn run(&self, width: usize, budget: &Budget) -> Vec<Finding> {
        let (parts, kinds) = (self.symbols.first(GROUP * SAMPLE), self.symbols.kinds.len());
        let stream = Stream { parts, allowed: &vec![0b11; kinds], is_one_to_one: false };
        let mut found = if self.form == Form::Words { self.orderly() } else { Vec::new() };
        for (is_whole, read) in self.alphabets() {
            let keys = stream.search(
                self.start(),
                |reader, _, bit| read(reader, bit),
                Effort { width, margin: 250 },
                budget,
            );
            let cost = kinds as f64 * 2f64.ln();
            let finding = |number| self.finding(keys.key(number), None, is_whole, cost, keys.costs[number]);
            let own: Vec<Finding> = (0..keys.len().min(10)).filter_map(finding).collect();
            // With two symbols there is no key to speak of, so what they spell may be another cipher.
            if kinds == 2 && self.form == Form::Symbols && parts.len().is_multiple_of(GROUP) {
                let layers = [[0, 1], [1, 0]].into_iter().filter(|key| {
                    let mut reader = self.start();
                    parts.iter().all(|&symbol| read(&mut reader, key[usize::from(symbol)]) != NO_CODE)
                });
                let as_layer = |found: Finding| Finding {
                    gives: Gives::Contents(if is_whole { 1.0 } else { 3.0 }),
                    ..found
                };
                found.extend(
                    layers
                        .filter_map(|key| self.finding(&key, None, is_whole, 0.0, Cost::MAX / 2))
                        .map(as_layer),
                );
            }
            found.extend(own);
        }
        found
    }

    /// Tries the keys that follow a pattern along the alphabet, such as AABBAABB… or half and half.
    fn orderly(&self) -> Vec<Finding> {
        const LONGEST_PATTERN: usize = 6;
        const COST: f64 = 6.0;
        let (subject, size) = (self.subject, self.subject.size());
        let patterns = (2..=LONGEST_PATTERN)
            .flat_map(|period| (1..(1u64 << period) - 1).map(move |bits| (period, bits)));
        let runs = (4..=size / 2).flat_map(|run| {
            (0..2 * run).map(move |turn| (2 * run, (((1u64 << run) - 1) * (1 + (1 << (2 * run)))) >> turn))
        });
        let places: Vec<usize> = self
            .symbols
            .kinds
            .iter()
            .filter_map(|kind| subject.alphabet.index(kind.chars().next()?))
            .map(usize::from)
            .collect();
        let (parts, chance) = (self.symbols.first(GROUP * SAMPLE), (NAT * 2f64.ln()) as Cost);
        let (mut keys, alphabets) = (Vec::new(), self.alphabets().collect::<Vec<_>>());
        for (period, bits) in
            patterns.chain(runs).filter(|_| places.len() == self.symbols.kinds.len() && size <= 32)
        {
            let whole = (0..size).fold(0u64, |whole, place| whole | (bits >> (place % period) & 1) << place);
            let bit = |symbol: u8| (whole >> places[usize::from(symbol)] & 1) as u8;
            for (is_whole, read) in &alphabets {
                let (mut reader, mut cost) = (self.start(), 0);
                let reads = (0..).zip(parts).all(|(at, &symbol)| {
                    cost += read(&mut reader, bit(symbol));
                    cost < chance * at + crate::ciphers::subject::HOPELESS
                });
                if reads {
                    keys.push((-f64::from(cost), (whole, *is_whole, cost)));
                }
            }
        }
        keys.sort_by_key(|&(_, key)| key);
        keys.dedup();
        let key = |whole: u64| places.iter().map(|place| (whole >> place & 1) as u8).collect::<Vec<_>>();
        let found = keys.into_iter().filter_map(|(_, (whole, is_whole, cost))| {
            self.finding(&key(whole), Some(whole), is_whole, COST, cost)
        });
        best_of(found.map(|found| (found.odds, found)).collect(), |(_, found)| found)
    }

    /// `pattern` has the bit of every letter of the alphabet, if the key follows one.
    fn finding(
        &self,
        key: &[u8],
        pattern: Option<u64>,
        is_whole: bool,
        cost: f64,
        text_cost: Cost,
    ) -> Option<Finding> {
        let part = |bit: u8| {
            let mut own: Vec<String> = match pattern {
                Some(bits) => (0..self.subject.size() as u8)
                    .filter(|place| bits >> place & 1 == u64::from(bit))
                    .map(|place| self.subject.spell_places(&[place]))
                    .collect(),
                None => self.symbols.with(key, bit).cloned().collect(),
            };
            own.sort_unstable();
            (!own.is_empty()).then(|| own.concat().replace(',', COMMA))
        };
        let options = [if is_whole { "26" } else { "" }, if self.form == Form::Words { "words" } else { "" }];
        let (each, length) = (self.symbols.chance(key, 2), self.symbols.text.len());
        let cost = cost + if is_whole { WHOLE_ALPHABET } else { 0.0 };
        let odds = each * length.min(GROUP * SAMPLE) as f64 - f64::from(text_cost) / NAT - cost;
        let gives =
            if self.form == Form::Symbols { Gives::Decoded } else { Gives::Hidden }(each * length as f64);
        Some(Finding { key: joined(&[&part(0)?, &part(1)?, options[0], options[1]]), cost, odds, gives })
    }
}
