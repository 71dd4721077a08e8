//! The transformer as the solver's rereader.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cryptkicker::Budget;
use cryptkicker::score::{Passage, Rereader};

use crate::{DeepError, Transformer, cached};

/// A transformer that loads when it is first asked, so that a sure answer never waits for it.
pub struct DeepReader {
    folder: PathBuf,
    transformer: OnceLock<Result<Transformer, DeepError>>,
}

impl DeepReader {
    /// Finds the model in `folder`, or with none in the cache, and checks it without loading it.
    pub fn find(folder: Option<&Path>) -> Result<Self, DeepError> {
        let folder = folder.map_or_else(cached, |folder| Ok(folder.into()))?;
        Transformer::check(&folder)?;
        Ok(Self { folder, transformer: OnceLock::new() })
    }

    /// Loads it now, if that has not been tried.
    pub fn load(&self) -> Result<&Transformer, &DeepError> {
        self.transformer.get_or_init(|| Transformer::open(&self.folder)).as_ref()
    }

    /// Why it could not be loaded, if that was tried.
    pub fn failure(&self) -> Option<&DeepError> {
        self.transformer.get()?.as_ref().err()
    }
}

// Once loaded it is only read, so a panic can leave nothing half changed.
impl RefUnwindSafe for DeepReader {}

impl Rereader for DeepReader {
    fn log_probabilities(&self, passages: &[Passage], budget: &Budget) -> Option<Vec<f64>> {
        let texts: Vec<&str> = passages.iter().map(|passage| &*passage.text).collect();
        // Too many tokens are no tie to settle.
        let scores = self.load().ok()?.score(&texts, &|| budget.is_spent()).ok()??;
        let own = passages.iter().zip(scores);
        Some(
            own.map(|(passage, score)| if passage.is_cut_short { score.cut_short } else { score.whole })
                .collect(),
        )
    }
}

impl fmt::Debug for DeepReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeepReader").field("folder", &self.folder).finish_non_exhaustive()
    }
}
