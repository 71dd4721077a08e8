//! A long search: its part, its estimate, and the file that it resumes from.

use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cryptkicker::solve::{Checkpoint, Extent, Options, Part, Progress};
use indicatif::HumanDuration;

use crate::input::Input;
use crate::options::TimeLimit;
use crate::output::{self, Spinner};

/// A search whose likeliest settings take fewer seconds needs no estimate.
const LONG: f64 = 5.0;
/// How often the file is written, and how often a log gets a line.
const SAVING: Duration = Duration::from_secs(1);
const LOGGING: Duration = Duration::from_secs(60);
/// No checkpoint has more bytes.
const LARGEST_FILE: usize = 1 << 20;

#[derive(Debug, clap::Args)]
pub struct LongArgs {
    /// Search only the Kth of N equal parts of a long search, such as Enigma's
    #[arg(long, value_name = "K/N")]
    part: Option<Part>,

    /// Save a long search's progress in FILE as it goes, and go on from it
    #[arg(long, value_name = "FILE", conflicts_with = "lines")]
    pub resume: Option<PathBuf>,
}

impl LongArgs {
    pub fn tell(&self, options: &mut Options) -> Result<()> {
        options.part = self.part.unwrap_or(Part::WHOLE);
        let Some(path) = &self.resume else { return Ok(()) };
        output::check_writable(path).context("--resume")?;
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let saved =
                Input::open(path).and_then(|mut file| file.read_whole(LARGEST_FILE)).context("--resume")?;
            let refusal =
                || format!("--resume: {} is no saved search; name one, or a new file", path.display());
            options.resume = Some(serde_json::from_str(&saved).ok().with_context(refusal)?);
        }
        Ok(())
    }

    pub fn save(&self, checkpoint: Option<&Checkpoint>) -> Result<()> {
        let Some((path, checkpoint)) = self.resume.as_ref().zip(checkpoint) else { return Ok(()) };
        output::write_file(path, &serde_json::to_vec(checkpoint)?).context("--resume")
    }
}

/// Shows and saves the progress of one search.
pub struct Watcher<'a> {
    args: &'a LongArgs,
    time: TimeLimit,
    spinner: Spinner,
    last: Mutex<Last>,
}

#[derive(Default)]
struct Last {
    saved: Option<Instant>,
    logged: Option<Instant>,
    has_warned: bool,
}

impl<'a> Watcher<'a> {
    pub fn start(args: &'a LongArgs, time: TimeLimit) -> Self {
        Self { args, time, spinner: Spinner::start("solving"), last: Mutex::default() }
    }

    pub fn see(&self, progress: &Progress) {
        let so_far = progress.extent.as_ref().map(so_far).unwrap_or_default();
        let line = format!("{so_far}{}: {}", progress.trying, progress.best);
        self.spinner.say(&line);
        if let Some(time) = self.time.duration().filter(|_| progress.is_thorough) {
            self.spinner.fill_in(time);
        }
        let Some(extent) = &progress.extent else { return };
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.saved.is_none_or(|saved| saved.elapsed() > SAVING) {
            last.saved = Some(Instant::now());
            // The search is worth more than its file, so it goes on.
            if let Err(error) = self.args.save(progress.checkpoint.as_ref())
                && !std::mem::replace(&mut last.has_warned, true)
            {
                self.spinner.suspend(|| output::warn(format_args!("{error:#}")));
            }
        }
        match last.logged {
            None if extent.likeliest > LONG || extent.done > LONG && extent.all > 2.0 * extent.done => {
                self.spinner.suspend(|| output::note(self.estimate(extent)));
            }
            Some(logged) if logged.elapsed() > LOGGING && !stderr().is_terminal() => output::note(line),
            _ => return,
        }
        last.logged = Some(Instant::now());
    }

    fn estimate(&self, &Extent { done, likeliest, all, .. }: &Extent) -> String {
        let about =
            |end: f64| HumanDuration(Duration::try_from_secs_f64((end - done).max(1.0)).unwrap_or_default());
        let is_short = self.time.duration().is_some_and(|time| time.as_secs_f64() < likeliest - done);
        let advice = if is_short {
            format!("; --time {} may end it early, and --time 0 will not", self.time)
        } else {
            String::new()
        };
        match likeliest > done {
            true => format!(
                "the likeliest settings take about {}, and all of them {}{advice}",
                about(likeliest),
                about(all)
            ),
            false => {
                format!("the likeliest settings have been tried, and the rest take about {}", about(all))
            }
        }
    }
}

fn so_far(&Extent { done, likeliest, all, .. }: &Extent) -> String {
    match done < likeliest {
        true => format!("{:.0}% of the likeliest settings, ", 100.0 * done / likeliest),
        false => format!("{:.1}% of all settings, ", 100.0 * done / all),
    }
}
