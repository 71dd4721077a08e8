//! The three tables on which a key letter is put to a plain one.

use super::Rule;
use crate::ciphers::job::{Job, Way};
use crate::ciphers::keys::Part;

pub(super) const TABLE: Part = Part::variant(&["variant", "beaufort"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Table {
    /// The key is added.
    Vigenere,
    /// The key is subtracted.
    Variant,
    /// The plain letter is subtracted from the key.
    Beaufort,
}

impl Table {
    pub const ALL: [Self; 3] = [Self::Vigenere, Self::Variant, Self::Beaufort];

    pub fn of(job: &mut Job) -> Self {
        Self::ALL[1..].iter().copied().find(|table| job.key.option(table.option())).unwrap_or(Self::Vigenere)
    }

    pub fn option(self) -> &'static str {
        ["", "variant", "beaufort"][self as usize]
    }

    /// The nats against it.
    pub fn penalty(self) -> f64 {
        [0.0, 1.8, 1.5][self as usize]
    }

    pub const fn rule(self) -> Rule {
        match self {
            Self::Vigenere => |cipher, key, size| (cipher + size - key) % size,
            Self::Variant => |cipher, key, size| (cipher + key) % size,
            Self::Beaufort => |cipher, key, size| (key + size - cipher) % size,
        }
    }

    /// What a letter becomes under a key letter, in an alphabet of this size.
    pub fn apply(self, way: Way, letter: usize, key: usize, size: usize) -> usize {
        let undoing = match (way, self) {
            (Way::Encipher, Self::Vigenere) => Self::Variant,
            (Way::Encipher, Self::Variant) => Self::Vigenere,
            _ => self,
        };
        undoing.rule()(letter, key, size)
    }
}
