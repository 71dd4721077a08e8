//! Bounds how much work runs at once, how much waits, and for how long.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{self, JoinHandle};

use super::Refusal;

/// How long a request waits for its turn before it is told that the server is busy.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Queue {
    running: Arc<Semaphore>,
    waiting: Arc<Semaphore>,
}

/// The right to run one piece of work, and to keep its answer in memory. It ends with its last clone.
#[derive(Clone)]
pub struct Turn {
    _permit: Arc<OwnedSemaphorePermit>,
}

struct Unsent {
    answer: String,
    _turn: Turn,
}

impl Queue {
    pub fn new(running: usize, waiting: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(running)), waiting: Arc::new(Semaphore::new(waiting)) }
    }

    pub async fn turn(&self) -> Result<Turn, Refusal> {
        let _place = self.waiting.try_acquire().map_err(|_| Refusal::busy())?;
        match tokio::time::timeout(LONGEST_WAIT, self.running.clone().acquire_owned()).await {
            Ok(Ok(permit)) => Ok(Turn { _permit: Arc::new(permit) }),
            _ => Err(Refusal::busy()),
        }
    }
}

impl Turn {
    /// Runs `work` on a thread of its own. The turn lasts until it has really stopped, even if its client leaves.
    pub fn start<T: Send + 'static>(self, work: impl FnOnce(&Self) -> T + Send + 'static) -> JoinHandle<T> {
        task::spawn_blocking(move || work(&self))
    }

    /// Makes the turn last until `answer` is sent or given up, so that unread answers cannot pile up.
    pub fn until_sent(&self, answer: String) -> Bytes {
        Bytes::from_owner(Unsent { answer, _turn: self.clone() })
    }
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        self.answer.as_bytes()
    }
}
