//! Bounds how much work runs at once, how much waits, and for how long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cryptkicker::Budget;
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

/// The right to run one piece of work.
pub struct Turn(OwnedSemaphorePermit);

/// Work on a thread of its own. Dropping it, as happens when the client leaves, spends the work's budget.
pub struct Work<T> {
    thread: JoinHandle<T>,
    cancelled: Arc<AtomicBool>,
}

impl Queue {
    pub fn new(running: usize, waiting: usize) -> Self {
        Self { running: Arc::new(Semaphore::new(running)), waiting: Arc::new(Semaphore::new(waiting)) }
    }

    pub async fn turn(&self) -> Result<Turn, Refusal> {
        let _place = self.waiting.try_acquire().map_err(|_| Refusal::busy())?;
        match tokio::time::timeout(LONGEST_WAIT, self.running.clone().acquire_owned()).await {
            Ok(Ok(permit)) => Ok(Turn(permit)),
            _ => Err(Refusal::busy()),
        }
    }
}

impl Turn {
    pub fn start<T: Send + 'static>(
        self,
        time: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Work<T> {
        let cancelled = Arc::new(AtomicBool::new(false));
        let budget = Budget::within(time).cancelled_by(cancelled.clone());
        let thread = task::spawn_blocking(move || {
            // The turn ends when the work has really stopped, not when its client leaves.
            let Self(_permit) = self;
            work(&budget)
        });
        Work { thread, cancelled }
    }
}

impl<T> Work<T> {
    pub async fn finish(mut self) -> Result<T, Refusal> {
        (&mut self.thread).await.map_err(|_| Refusal::fault())
    }
}

impl<T> Drop for Work<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
