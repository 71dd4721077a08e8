//! Why a request was refused.

use serde::Serialize;

use crate::fields::without_name;

/// A bad request: the cause and the remedy. As JSON it is `{"error": "…"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{error}")]
pub struct Error {
    error: String,
}

impl Error {
    /// The libraries fail only on bad input.
    pub(crate) fn new(error: anyhow::Error) -> Self {
        Self { error: without_name(&format!("{error:#}")) }
    }
}
