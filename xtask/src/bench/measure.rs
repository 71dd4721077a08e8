//! Time and memory of a piece of work.

use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Quick work is repeated for this long, because one run of it is mostly noise.
const REPEAT_FOR: Duration = Duration::from_millis(500);

pub struct Measured<T> {
    pub result: T,
    /// The fastest run.
    pub seconds: f64,
    /// The most heap in use at once, beyond what was in use before.
    pub megabytes: f64,
}

pub fn measure<T>(mut work: impl FnMut() -> T) -> Measured<T> {
    let started = Instant::now();
    let mut first = once(&mut work);
    while started.elapsed() < REPEAT_FOR {
        first.seconds = first.seconds.min(once(&mut work).seconds);
    }
    first
}

fn once<T>(work: impl FnOnce() -> T) -> Measured<T> {
    HEAP.reset_peak_usage();
    let before = HEAP.current_usage();
    let start = Instant::now();
    let result = black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    Measured { result, seconds, megabytes: (HEAP.peak_usage() - before) as f64 / 1e6 }
}
