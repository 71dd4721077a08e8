//! Work on threads of its own, while Python's thread lets go of the GIL and listens for Ctrl-C.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{process, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Too short a wait for anyone to notice.
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// `work` done on each item, on all cores. A signal's exception is raised at once, and sets the flag that `work`
/// is given, which then winds down unseen. Python's thread does `finish` as results arrive, so that the cores do not
/// stand idle for it at the end.
pub fn map<T: Send + 'static, R: Send + 'static, F>(
    py: Python,
    items: Vec<T>,
    work: impl Fn(T, Arc<AtomicBool>) -> R + Send + Sync + 'static,
    finish: impl Fn(R) -> PyResult<F>,
) -> PyResult<Vec<F>> {
    let count = items.len();
    let workers = count.min(rayon::current_num_threads());
    let shared = Arc::new((Mutex::new(items.into_iter().enumerate()), work));
    let interrupted = Arc::new(AtomicBool::new(false));
    let (sender, receiver) = mpsc::channel();
    // Not rayon's threads, which would take up a second puzzle while the first one's clock ran.
    for _ in 0..workers {
        let (shared, interrupted, sender) = (shared.clone(), interrupted.clone(), sender.clone());
        let pool = pool_after_fork(workers)?;
        thread::Builder::new().spawn(move || {
            let (queue, work) = &*shared;
            let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let drain = || {
                let wanted = std::iter::from_fn(next).take_while(|_| !interrupted.load(Relaxed));
                for (at, item) in wanted {
                    let _ = sender.send((at, work(item, interrupted.clone())));
                }
            };
            pool.map_or_else(drain, |pool| pool.install(drain));
        })?;
    }
    drop(sender);
    gather(py, receiver, count, finish).inspect_err(|_| interrupted.store(true, Relaxed))
}

/// The `count` results, finished and in order.
fn gather<R: Send, F>(
    py: Python,
    mut receiver: mpsc::Receiver<(usize, R)>,
    count: usize,
    finish: impl Fn(R) -> PyResult<F>,
) -> PyResult<Vec<F>> {
    let mut results = Vec::with_capacity(count);
    while results.len() < count {
        // Only a unique borrow of a receiver may leave the GIL.
        let waiting = &mut receiver;
        let first = py.detach(move || waiting.recv_timeout(BETWEEN_CHECKS));
        py.check_signals()?;
        if matches!(first, Err(mpsc::RecvTimeoutError::Disconnected)) {
            return Err(PyRuntimeError::new_err("the solver failed; please report this input"));
        }
        for (at, result) in first.into_iter().chain(receiver.try_iter()) {
            results.push((at, finish(result)?));
        }
    }
    results.sort_by_key(|&(at, _)| at);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

/// A forked process inherits rayon's pool without its threads, so there each worker needs a pool of its own.
fn pool_after_fork(workers: usize) -> PyResult<Option<rayon::ThreadPool>> {
    static OWNER: AtomicU32 = AtomicU32::new(0);
    let owner = OWNER.compare_exchange(0, process::id(), Relaxed, Relaxed);
    if owner.is_ok() || owner == Err(process::id()) {
        return Ok(None);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads() / workers).build();
    pool.map(Some).map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))
}
