//! The four ways to key an alphabet.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::KeywordError;

/// Which rows of a key start with a keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scheme {
    /// The plain row.
    K1,
    /// The cipher row.
    K2,
    /// Both, with the same keyword.
    K3,
    /// Both, each with its own.
    K4,
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Scheme {
    type Err = KeywordError;

    /// Reads `K1` to `K4`, in either case.
    fn from_str(name: &str) -> Result<Self, KeywordError> {
        let named = |scheme: &Self| scheme.to_string().eq_ignore_ascii_case(name);
        [Self::K1, Self::K2, Self::K3, Self::K4].into_iter().find(named).ok_or(KeywordError::Scheme)
    }
}
