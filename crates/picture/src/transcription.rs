//! A picture as text.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::proofread::Doubt;

/// One way to read a picture. It prints as a text that the solver reads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transcription {
    /// What its glyphs are.
    pub script: Script,
    /// In the order of reading.
    pub glyphs: Vec<Glyph>,
    /// The probability that every glyph is right.
    pub sureness: f64,
    /// The share of them that are.
    #[serde(default)]
    pub(crate) clarity: f64,
    /// How much it looks like a language's writing, in nats.
    #[serde(default)]
    pub(crate) promise: f32,
    /// What else the places of print may hold, until one rival is chosen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) doubts: Vec<Doubt>,
    /// The radians by which its lines run downhill.
    pub angle: f32,
}

/// What a picture's glyphs are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Script {
    /// Latin letters, digits and marks, which are named.
    Print,
    /// Dots, dashes and slashes, which are named by their shapes.
    Morse,
    /// Anything else. Each kind of glyph has a number.
    Symbols,
}

/// A letter or a symbol, and where it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Glyph {
    /// What is written between the last glyph and this.
    pub gap: String,
    /// Its character, or its symbol's number.
    pub name: String,
    /// Its middle, in pixels from the left and from the top of the picture.
    pub middle: [f32; 2],
    /// Its width and its height.
    pub size: [f32; 2],
}

impl Transcription {
    /// How many different glyphs it has.
    pub(crate) fn kinds(&self) -> usize {
        std::collections::HashSet::<&str>::from_iter(self.glyphs.iter().map(|glyph| &*glyph.name)).len()
    }
}

impl fmt::Display for Transcription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.glyphs.iter().try_for_each(|glyph| write!(f, "{}{}", glyph.gap, glyph.name))
    }
}
