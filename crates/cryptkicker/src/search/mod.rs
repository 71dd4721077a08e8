//! The searches that the ciphers share.

pub(crate) mod anneal;
pub(crate) mod beam;
pub(crate) mod stream;
pub(crate) mod words;
