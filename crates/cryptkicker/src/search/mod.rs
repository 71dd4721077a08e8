//! The searches that the ciphers share.

pub(crate) mod beam;
