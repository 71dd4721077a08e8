//! The names of ciphers and of families as arguments, with suggestions for a slip and completions for a shell.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use cryptkicker::ciphers::{self, Family};

/// Reads a name in any spelling that the library takes, and gives the usual one.
#[derive(Clone, Copy)]
pub enum CipherName {
    Alone,
    OrFamily,
}

/// Every family, in the library's order.
pub fn families() -> Vec<Family> {
    let mut families = Vec::new();
    for cipher in ciphers::all() {
        if !families.contains(&cipher.family) {
            families.push(cipher.family);
        }
    }
    families
}

impl CipherName {
    fn usual(self, written: &str) -> Result<String, String> {
        let name = ciphers::usual_name(written).or_else(|unknown| {
            let Self::OrFamily = self else { return Err(unknown.to_string()) };
            let families: Vec<_> = families().into_iter().map(Family::name).collect();
            let family = families.iter().find(|family| family.eq_ignore_ascii_case(written));
            family.copied().ok_or_else(|| format!("{unknown}, or a family: {}", families.join(", ")))
        });
        name.map(String::from)
    }

    fn names(self) -> Vec<&'static str> {
        let mut names: Vec<_> = ciphers::all().map(|cipher| cipher.name).collect();
        if matches!(self, Self::OrFamily) {
            names.extend(
                families().into_iter().map(Family::name).filter(|name| ciphers::by_name(name).is_err()),
            );
        }
        names
    }
}

impl TypedValueParser for CipherName {
    type Value = String;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, value: &OsStr) -> Result<String, clap::Error> {
        let parser = *self;
        StringValueParser::new()
            .try_map(move |written| parser.usual(written.trim()))
            .parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.names().into_iter().map(PossibleValue::new)))
    }
}
