//! What the routes get from this machine.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use cryptkicker_api::Host;
use cryptkicker_deep::DeepReader;

/// The model for deep reading is sought when it is wanted, so that one fetched meanwhile is found.
pub fn host(seed: Option<u64>, folder: Option<PathBuf>) -> Result<Host> {
    let named = folder.as_deref().map(|folder| DeepReader::find(Some(folder)).map(Arc::new)).transpose()?;
    let found = Mutex::new(named);
    Ok(seed.map_or_else(Host::default, Host::with_seed).with_deep(move || {
        let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
        let reader = match found.take() {
            Some(reader) => reader,
            None => Arc::new(DeepReader::find(folder.as_deref()).map_err(|error| error.to_string())?),
        };
        let failure = reader.failure().map(ToString::to_string);
        *found = failure.is_none().then(|| reader.clone());
        failure.map_or(Ok(reader), Err)
    }))
}
