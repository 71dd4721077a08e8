//! The ciphers.

pub(crate) mod substitution;
