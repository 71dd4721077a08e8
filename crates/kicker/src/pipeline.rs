//! Maps a stream on several threads, with results in order and bounded memory.
//!
//! Each worker reads an item, works on it, and writes whatever results are then due. Items are
//! never batched or handed between threads, so a slow one holds up only its own worker while the
//! others run ahead into a backlog.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;

/// How much finished work may wait behind a slow item before the workers pause.
const BACKLOG_BYTES: usize = 4 << 20;
/// The least time between flushes: too short to notice, and long enough to fill a buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(5);

/// Where results go, in the order of their inputs.
pub trait Sink: Send {
    /// The result of one input.
    type Item: Send;

    /// Roughly how many bytes `item` holds on the heap.
    fn heap_bytes(item: &Self::Item) -> usize;

    /// Takes the next result. An error ends the run.
    fn write(&mut self, item: Self::Item) -> Result<()>;

    /// Called soon after every write, so that someone typing sees each answer.
    fn flush(&mut self) -> Result<()>;
}

/// Passes each input through a worker and on to `sink`. Each thread makes its own worker.
///
/// An error among the inputs is returned after every result before it has been written.
pub fn map_in_order<T, S: Sink, W: FnMut(T) -> S::Item>(
    inputs: impl Iterator<Item = Result<T>> + Send,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
    sink: &mut S,
) -> Result<()> {
    let inputs = Mutex::new(Some(inputs.enumerate()));
    let outlet = Outlet::new(sink);
    thread::scope(|scope| {
        let (wrote, writes) = mpsc::sync_channel(1);
        let (running, finished) = mpsc::channel::<()>();
        for _ in 0..threads.max(1) {
            let (wrote, running) = (wrote.clone(), running.clone());
            let (inputs, outlet, new_worker) = (&inputs, &outlet, &new_worker);
            scope.spawn(move || {
                let _running = running;
                let _guard = StopOnPanic(outlet);
                let mut worker = new_worker();
                while let Some((index, input)) = take(inputs) {
                    if !outlet.deliver(index, input.map(&mut worker), &wrote) {
                        break;
                    }
                }
            });
        }
        drop((wrote, running));
        for () in writes {
            outlet.flush();
            // A pause that ends early when the last worker does.
            let _ = finished.recv_timeout(FLUSH_INTERVAL);
        }
    });
    lock(&outlet.state).error.take().map_or(Ok(()), Err)
}

/// The next input. Nothing is read after the end or an error, as a terminal would wait again.
fn take<T>(inputs: &Mutex<Option<impl Iterator<Item = (usize, Result<T>)>>>) -> Option<(usize, Result<T>)> {
    let mut inputs = lock(inputs);
    let next = inputs.as_mut()?.next();
    if !matches!(next, Some((_, Ok(_)))) {
        *inputs = None;
    }
    next
}

/// Puts results back in order.
struct Outlet<'a, S: Sink> {
    state: Mutex<State<'a, S>>,
    room: Condvar,
}

struct State<'a, S: Sink> {
    sink: &'a mut S,
    due: usize,
    backlog: BTreeMap<usize, Result<S::Item>>,
    backlog_bytes: usize,
    error: Option<anyhow::Error>,
}

impl<'a, S: Sink> Outlet<'a, S> {
    fn new(sink: &'a mut S) -> Self {
        let state = State { sink, due: 0, backlog: BTreeMap::new(), backlog_bytes: 0, error: None };
        Self { state: Mutex::new(state), room: Condvar::new() }
    }

    /// Hands in a result, waits for room in the backlog, and says whether to go on.
    fn deliver(&self, index: usize, result: Result<S::Item>, wrote: &SyncSender<()>) -> bool {
        let mut state = lock(&self.state);
        let was_full = state.is_full();
        state.backlog_bytes += Self::bytes(&result);
        state.backlog.insert(index, result);
        while state.error.is_none()
            && let due = state.due
            && let Some(result) = state.backlog.remove(&due)
        {
            state.due += 1;
            state.backlog_bytes -= Self::bytes(&result);
            state.error = result.and_then(|item| state.sink.write(item)).err();
            // A full channel means that a flush is already on its way.
            let _ = wrote.try_send(());
        }
        if was_full {
            self.room.notify_all();
        }
        self.room.wait_while(state, |state| state.is_full()).is_ok_and(|state| state.error.is_none())
    }

    fn flush(&self) {
        let flushed = lock(&self.state).sink.flush();
        if let Err(error) = flushed {
            self.stop(error);
        }
    }

    fn stop(&self, error: anyhow::Error) {
        lock(&self.state).error.get_or_insert(error);
        self.room.notify_all();
    }

    fn bytes(result: &Result<S::Item>) -> usize {
        size_of_val(result) + result.as_ref().map_or(0, S::heap_bytes)
    }
}

impl<S: Sink> State<'_, S> {
    fn is_full(&self) -> bool {
        self.error.is_none() && self.backlog_bytes > BACKLOG_BYTES
    }
}

/// Keeps the other workers from waiting for a result that will never come.
struct StopOnPanic<'a, 'b, S: Sink>(&'a Outlet<'b, S>);

impl<S: Sink> Drop for StopOnPanic<'_, '_, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop(anyhow::anyhow!("a worker panicked"));
        }
    }
}

/// Poison is ignored because the scope passes the panic on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use anyhow::{anyhow, ensure};

    use super::*;

    /// Takes 1,000 numbers, each said to weigh a tenth of the backlog.
    #[derive(Default)]
    struct Numbers(Vec<usize>);

    impl Sink for Numbers {
        type Item = usize;

        fn heap_bytes(_: &usize) -> usize {
            BACKLOG_BYTES / 10
        }

        fn write(&mut self, item: usize) -> Result<()> {
            ensure!(self.0.len() < 1000, "full");
            self.0.push(item);
            Ok(())
        }

        fn flush(&mut self) -> Result<()> {
            Ok(())
        }
    }

    #[test]
    fn results_before_a_bad_input_are_written_in_order() {
        let inputs = (0..).map(|n| if n == 500 { Err(anyhow!("bad")) } else { Ok(n) });
        let mut sink = Numbers::default();
        let error = map_in_order(inputs, 4, || |n| n * 2, &mut sink).unwrap_err();
        assert_eq!(error.to_string(), "bad");
        assert!(sink.0.into_iter().eq((0..500).map(|n| n * 2)));
    }

    #[test]
    fn a_failed_write_ends_an_endless_stream() {
        let error = map_in_order((0..).map(Ok), 3, || |n| n, &mut Numbers::default()).unwrap_err();
        assert_eq!(error.to_string(), "full");
    }

    #[test]
    fn workers_pass_a_slow_item_until_the_backlog_is_full() {
        let done = AtomicUsize::new(0);
        let work = |n| {
            if n > 0 {
                done.fetch_add(1, Ordering::SeqCst);
                return n;
            }
            while done.load(Ordering::SeqCst) < 10 {
                thread::yield_now();
            }
            thread::sleep(Duration::from_millis(20));
            done.load(Ordering::SeqCst)
        };
        let mut sink = Numbers::default();
        map_in_order((0..100).map(Ok), 2, || work, &mut sink).unwrap();
        assert_eq!((sink.0[0], sink.0.len()), (10, 100));
    }
}
