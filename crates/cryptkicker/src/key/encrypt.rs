//! Enciphers with a key of any symbols.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use unicode_segmentation::UnicodeSegmentation;

use super::form::{ESCAPE, Form, Kind};
use super::{Converted, Key};
use crate::text::{find_symbols, push_in_case_of};
use crate::{Alphabet, Symbols};

impl Key {
    /// Enciphers all of `text`, after [folding](Alphabet::fold) its accents.
    ///
    /// Numbers are written as in `7-15 15-14`, and other long symbols as in `--. --- / --- -.`. Where
    /// marks and spaces would be taken for gaps between symbols, each has a backslash, as in `25-5-19\/14-15`.
    pub fn encrypt(&self, text: &str, alphabet: &Alphabet) -> Converted {
        self.encrypt_with_seed(text, alphabet, 0)
    }

    /// Like [`Key::encrypt`], with a seed for the choice among the symbols of a letter.
    pub fn encrypt_with_seed(&self, text: &str, alphabet: &Alphabet, seed: u64) -> Converted {
        self.encrypt_up_to(text, alphabet, seed, usize::MAX)
    }

    /// Whether deciphering gives each letter its case again.
    pub(crate) fn keeps_case(&self) -> bool {
        let form = Form::of(self);
        form.is_lettered && form.keeps_case()
    }

    /// The result stops soon after `limit`.
    pub(crate) fn encrypt_up_to(
        &self,
        text: &str,
        alphabet: &Alphabet,
        seed: u64,
        limit: usize,
    ) -> Converted {
        let (plain, form) = (alphabet.fold(&crate::text::without_colours(text)), Form::of(self));
        let write = |escape| Writer::new(&form, escape, limit).write(&plain, alphabet, seed);
        let reads_back = |written: &Writer| {
            let guess = || self.decrypt_as(&written.text, Symbols::Auto, None).ok().map(|guess| guess.text);
            form.read(&written.text).or_else(guess).is_some_and(|read| read == written.meant)
        };
        let mut written = write("");
        if form.kind != Kind::Characters && written.text.len() <= limit && !reads_back(&written) {
            let escaped = write(ESCAPE);
            if escaped.text.len() > limit || reads_back(&escaped) {
                written = escaped;
            }
        }
        Converted::new(written.text, written.missing.into_iter().collect(), Vec::new())
    }
}

/// Writes symbols so that they can be told apart again.
struct Writer<'k> {
    form: &'k Form<'k>,
    /// What goes before each mark and space.
    escape: &'static str,
    limit: usize,
    space: Option<&'k str>,
    after_symbol: bool,
    text: String,
    /// What deciphering should give, in lower case.
    meant: String,
    missing: BTreeSet<String>,
}

impl<'k> Writer<'k> {
    fn new(form: &'k Form<'k>, escape: &'static str, limit: usize) -> Self {
        let space = form.key.symbols_for(' ').first().copied();
        let (text, meant, missing) = Default::default();
        Self { form, escape, limit, space, after_symbol: false, text, meant, missing }
    }

    fn write(mut self, plain: &str, alphabet: &Alphabet, seed: u64) -> Self {
        let key = self.form.key;
        let symbols: Vec<_> = alphabet.letters().iter().map(|&letter| key.symbols_for(letter)).collect();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut end = 0;
        for span in find_symbols(plain) {
            self.keep(&plain[end..span.start]);
            end = span.end;
            let written = &plain[span];
            // Accents that folding could not compose with their letter are dropped here.
            let letter = written.chars().next().and_then(|letter| alphabet.index(letter));
            match letter.and_then(|letter| symbols[usize::from(letter)].choose(&mut random)) {
                Some(symbol) => self.put(symbol, written),
                None => self.lack(written),
            }
        }
        self.keep(&plain[end..]);
        self
    }

    fn put(&mut self, symbol: &str, written: &str) {
        if self.text.len() > self.limit {
            return;
        }
        if std::mem::replace(&mut self.after_symbol, true) {
            self.text.push_str(self.form.separator());
        }
        if self.form.keeps_case() {
            symbol.chars().for_each(|part| push_in_case_of(written, part, &mut self.text));
        } else {
            self.text.push_str(symbol);
            self.meant.extend(written.chars().take(1).flat_map(char::to_lowercase));
        }
    }

    fn lack(&mut self, written: &str) {
        self.missing.insert(written.to_lowercase());
        self.mark("?");
    }

    /// Writes what lies between letters. A mark that would be read back as a symbol cannot stay.
    fn keep(&mut self, between: &str) {
        for mark in between.graphemes(true) {
            let is_number =
                self.form.kind == Kind::Numbers && mark.starts_with(|it: char| it.is_ascii_digit());
            match self.space {
                Some(space) if mark == " " => self.put(space, mark),
                _ if is_number || self.form.key.get(mark).is_some() => self.lack(mark),
                _ => self.mark(mark),
            }
        }
    }

    fn mark(&mut self, mark: &str) {
        let after_symbol = std::mem::take(&mut self.after_symbol);
        let parts = match (mark, self.form.kind, self.escape) {
            _ if self.text.len() > self.limit => return,
            _ if mark != " " && mark.trim().is_empty() => ["", "", mark, ""],
            (" ", Kind::Tokens, "") => [" ", "", "/", " "],
            ("-", Kind::Numbers, "") if after_symbol => ["", "-", mark, ""],
            (_, Kind::Tokens, escape) => [" ", escape, mark, " "],
            (_, _, escape) => ["", escape, mark, ""],
        };
        self.text.extend(parts);
        self.meant.push_str(mark);
    }
}
