//! What the program around the routes lends them.

use std::fmt;
use std::sync::Arc;

use cryptkicker::score::Rereader;

type Finder = dyn Fn() -> Result<Arc<dyn Rereader>, String> + Send + Sync;

/// The default has the seed 0 for searches, a fresh one for each set of keys, and no model for deep reading.
#[derive(Clone, Default)]
pub struct Host {
    pub(crate) seed: u64,
    is_seed_chosen: bool,
    deep: Option<Arc<Finder>>,
}

impl Host {
    /// `seed` is for requests that have none of their own.
    pub fn with_seed(seed: u64) -> Self {
        Self { seed, is_seed_chosen: true, deep: None }
    }

    /// `find` quickly gives the model for a request with `deep`, or says why there is none.
    #[must_use]
    pub fn with_deep(
        self,
        find: impl Fn() -> Result<Arc<dyn Rereader>, String> + Send + Sync + 'static,
    ) -> Self {
        Self { deep: Some(Arc::new(find)), ..self }
    }

    /// The seed of the keys for a request that has none.
    pub(crate) fn seed_for_keys(&self) -> u64 {
        if self.is_seed_chosen { self.seed } else { crate::seed::fresh() }
    }

    pub(crate) fn deep(&self) -> Result<Arc<dyn Rereader>, String> {
        self.deep.as_ref().ok_or("deep reading is not available here; use kicker solve --deep")?()
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("seed", &self.seed).finish_non_exhaustive()
    }
}
