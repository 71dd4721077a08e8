//! What an answer may be besides prose: a flag, coordinates, a link, a number, another language or a file.
//!
//! Each kind says in nats how much likelier it makes some characters than chance does, as the judges of prose do.
//! So all are on one scale, and they mix: the prose around a flag is judged as if the flag were not there.

mod file;
mod foreign;
mod glued;
mod parts;
mod signals;
mod typed;

use serde::{Deserialize, Serialize};

pub use self::file::File;
pub(crate) use self::file::{SIGNATURES, evidence_of_file, what_bytes_are};
pub(crate) use self::foreign::gain_as_unknown_language;
pub(crate) use self::parts::{Parts, may_have_parts};
pub(crate) use self::signals::readable;
pub(crate) use self::typed::{cost_alone, cost_as_typed};

/// What kind of thing a plaintext is. A sentence that holds a flag, coordinates or a link is of that kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Words of a language that is known here.
    #[default]
    Prose,
    /// A capture-the-flag answer, such as `flag{w3ll_d0ne}`.
    Flag,
    /// A latitude and a longitude.
    Coordinates,
    /// An address on the web.
    Link,
    /// Digits, such as the code of a lock.
    Number,
    /// Anything else, such as another language or the bytes of a file.
    Text,
}

impl Kind {
    /// Its name, such as `flag`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Prose => "prose",
            Self::Flag => "flag",
            Self::Coordinates => "coordinates",
            Self::Link => "link",
            Self::Number => "number",
            Self::Text => "text",
        }
    }
}
