//! A picture as it was read, as the route and the command give it.

use cryptkicker_picture::Transcription;
use serde::Serialize;

/// A transcription with its text.
#[derive(Serialize)]
pub struct Written {
    transcription: String,
    #[serde(flatten)]
    whole: Transcription,
}

impl From<Transcription> for Written {
    fn from(whole: Transcription) -> Self {
        Self { transcription: whole.to_string(), whole }
    }
}
