//! Enciphers with a key of any symbols.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use unicode_segmentation::UnicodeSegmentation;

use super::{Converted, Key};
use crate::Alphabet;
use crate::text::{find_symbols, push_in_case_of};

impl Key {
    /// Enciphers all of `text`, after [folding](Alphabet::fold) its accents.
    ///
    /// Numbers are written as in `7-15 15-14`, and other long symbols as in `--. --- / --- -.`.
    pub fn encrypt(&self, text: &str, alphabet: &Alphabet) -> Converted {
        self.encrypt_with_seed(text, alphabet, 0)
    }

    /// Like [`Key::encrypt`], with a seed for the choice among the symbols of a letter.
    pub fn encrypt_with_seed(&self, text: &str, alphabet: &Alphabet, seed: u64) -> Converted {
        let plain = alphabet.fold(&crate::text::without_colours(text));
        let symbols: Vec<_> = alphabet.letters().iter().map(|&letter| self.symbols_for(letter)).collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut writer = Writer::new(self);
        let mut end = 0;
        for span in find_symbols(&plain) {
            writer.keep(&plain[end..span.start]);
            end = span.end;
            let written = &plain[span];
            // Accents that folding could not compose with their letter are dropped here.
            let letter = written.chars().next().and_then(|letter| alphabet.index(letter));
            match letter.and_then(|letter| symbols[usize::from(letter)].choose(&mut random)) {
                Some(symbol) => writer.put(symbol, written),
                None => writer.lack(written),
            }
        }
        writer.keep(&plain[end..]);
        Converted { text: writer.text, missing: writer.missing.into_iter().collect(), notes: Vec::new() }
    }
}

/// Writes symbols so that they can be told apart again.
struct Writer<'k> {
    key: &'k Key,
    /// What parts the symbols of a word: nothing, `-` between numbers, or a space.
    separator: &'static str,
    space: Option<&'k str>,
    keeps_case: bool,
    after_symbol: bool,
    text: String,
    missing: BTreeSet<String>,
}

impl<'k> Writer<'k> {
    fn new(key: &'k Key) -> Self {
        let all = |test: fn(&str) -> bool| key.iter().all(|(symbol, _)| test(symbol));
        let separator = match all(|symbol| symbol.graphemes(true).count() == 1) {
            true => "",
            false if all(|symbol| symbol.bytes().all(|byte| byte.is_ascii_digit())) => "-",
            false => " ",
        };
        Self {
            key,
            separator,
            space: key.symbols_for(' ').first().copied(),
            keeps_case: separator.is_empty() && !key.is_cased(),
            after_symbol: false,
            text: String::new(),
            missing: BTreeSet::new(),
        }
    }

    fn put(&mut self, symbol: &str, written: &str) {
        if std::mem::replace(&mut self.after_symbol, true) {
            self.text.push_str(self.separator);
        }
        if self.keeps_case {
            symbol.chars().for_each(|part| push_in_case_of(written, part, &mut self.text));
        } else {
            self.text.push_str(symbol);
        }
    }

    fn lack(&mut self, written: &str) {
        self.missing.insert(written.to_lowercase());
        self.text.push('?');
        self.after_symbol = false;
    }

    /// Writes what lies between letters. A mark that would be read back as a symbol cannot stay.
    fn keep(&mut self, between: &str) {
        for mark in between.graphemes(true) {
            let is_digit = mark.starts_with(|first: char| first.is_ascii_digit());
            match (mark, self.separator, self.space) {
                (" ", _, Some(space)) => {
                    self.put(space, mark);
                    continue;
                }
                (" ", " ", _) => self.text.push_str(" / "),
                ("-", "-", _) if self.after_symbol => self.text.push_str("--"),
                _ if self.key.get(mark).is_some() || is_digit && self.separator == "-" => self.lack(mark),
                (_, " ", _) if !mark.trim().is_empty() => self.text.extend([" ", mark, " "]),
                _ => self.text.push_str(mark),
            }
            self.after_symbol = false;
        }
    }
}
