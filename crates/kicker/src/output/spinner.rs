//! Progress on a terminal, shown once a run has proved to be slow.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::escape::escape;

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

/// One line on standard error, which is cleared when this is dropped.
pub struct Spinner {
    bar: ProgressBar,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Spinner {
    /// A spinner that never shows.
    pub fn hidden() -> Self {
        Self { bar: ProgressBar::hidden(), ticker: None }
    }

    pub fn start(message: &str) -> Self {
        let mut spinner = Self::hidden();
        if !io::stderr().is_terminal() {
            return spinner;
        }
        if let Ok(style) = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}") {
            spinner.bar.set_style(style);
        }
        let (stop, stopped) = mpsc::channel();
        let bar = spinner.bar.clone();
        let ticker = thread::spawn(move || {
            let runs_for = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if runs_for(DELAY) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while runs_for(TICK) {
                    bar.set_position(bar.elapsed().as_millis() as u64);
                    bar.tick();
                }
            }
        });
        spinner.ticker = Some((stop, ticker));
        spinner.say(message);
        spinner
    }

    pub fn say(&self, message: &str) {
        if self.ticker.is_some() {
            self.bar.set_message(escape(message).replace(['\n', '\t'], " "));
        }
    }

    /// Turns it into a bar, which is full when `time` has passed since the start.
    pub fn fill_in(&self, time: Duration) {
        if let Ok(style) = ProgressStyle::with_template("{bar:20} {elapsed} {wide_msg}") {
            self.bar.set_length(time.as_millis() as u64);
            self.bar.set_style(style);
        }
    }

    /// Takes the line away while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
            self.bar.finish_and_clear();
        }
    }
}
