//! Ctrl-C: the first stops the searches so that their best is printed, and a second ends the program.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use cryptkicker::Budget;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
/// Long enough for the last answer to be flushed and the run to end by itself.
const GRACE: Duration = Duration::from_millis(100);

pub struct Interrupt {
    happened: Arc<AtomicBool>,
    holds: Arc<()>,
}

/// Keeps the first Ctrl-C from ending the program, until an answer has been printed.
pub struct Hold {
    _count: Arc<()>,
}

impl Interrupt {
    pub fn catch() -> Self {
        let interrupt = Self { happened: Arc::default(), holds: Arc::default() };
        let (happened, holds) = (interrupt.happened.clone(), Arc::downgrade(&interrupt.holds));
        // Without a handler Ctrl-C ends the program at once, which is no reason to refuse to solve.
        let _ = ctrlc::set_handler(move || {
            if happened.swap(true, Ordering::Relaxed) {
                process::exit(INTERRUPTED);
            }
            // A run that is waiting for input would never notice.
            let holds = holds.clone();
            thread::spawn(move || {
                while holds.strong_count() > 1 {
                    thread::sleep(GRACE);
                }
                thread::sleep(GRACE);
                process::exit(INTERRUPTED);
            });
        });
        interrupt
    }

    pub fn happened(&self) -> bool {
        self.happened.load(Ordering::Relaxed)
    }

    /// `budget`, also spent by Ctrl-C.
    pub fn cancels(&self, budget: Budget) -> Budget {
        budget.cancelled_by(self.happened.clone())
    }

    pub fn hold(&self) -> Hold {
        Hold { _count: self.holds.clone() }
    }
}
