//! `/api/solve`, whole or as a stream with progress.

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use cryptkicker::layout::{self, Piece};
use cryptkicker::solve::{self, LONGEST_PUZZLE, Options, Progress, Solution, Spaces};
use cryptkicker::{Budget, Clue, Symbols, languages};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{LONGEST_TIME, Shared, USUAL_TIME};
use crate::server::Refusal;
use crate::server::request::{Fields, Language, Text};

const MOST_READINGS: usize = 1000;
const WIDEST_SYMBOL: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    text: Text,
    #[serde(default)]
    clue: Vec<String>,
    #[serde(default)]
    crib: Vec<String>,
    #[serde(default, alias = "no-self")]
    no_self: bool,
    #[serde(default, with = "SpacesField")]
    spaces: Spaces,
    top: Option<usize>,
    time: Option<f64>,
    #[serde(default)]
    lang: Language,
    #[serde(default)]
    homophonic: bool,
    #[serde(default, with = "SymbolsField")]
    symbols: Symbols,
    #[serde(alias = "symbol-width")]
    symbol_width: Option<usize>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
#[serde(remote = "Spaces", rename_all = "lowercase")]
enum SpacesField {
    Auto,
    Trust,
    Ignore,
}

#[derive(Deserialize)]
#[serde(remote = "Symbols", rename_all = "lowercase")]
enum SymbolsField {
    Auto,
    Letters,
    Characters,
    Numbers,
}

impl Request {
    /// The command line's 0 for no limit gets the longest time there is.
    fn time(&self) -> Result<Duration, Refusal> {
        match self.time {
            None => Ok(USUAL_TIME),
            Some(..0.0) => Err(Refusal::bad_request("time: give a number of seconds, such as 10 or 0.5")),
            Some(0.0) => Ok(LONGEST_TIME),
            Some(seconds) => Ok(Duration::from_secs_f64(seconds.min(LONGEST_TIME.as_secs_f64()))),
        }
    }

    /// The text and the options.
    fn read(self, usual_seed: u64) -> Result<(String, Options), Refusal> {
        let text = self.text.read()?;
        let mut options = Options::default();
        for clues in &self.clue {
            options.clues.extend(Clue::parse_all(clues)?);
        }
        options.cribs = self.crib;
        options.no_self = self.no_self;
        options.spaces = self.spaces;
        options.symbols = self.symbols;
        options.symbol_width = self.symbol_width;
        options.homophonic = self.homophonic;
        options.languages = self.lang.candidates()?.to_vec();
        options.seed = self.seed.unwrap_or(usual_seed);
        options.top = self.top.unwrap_or(options.top);
        // Each reading is as long as the text.
        let most = MOST_READINGS.min(LONGEST_PUZZLE / text.len().max(1));
        if !(1..=most).contains(&options.top) {
            return Err(Refusal::bad_request(format!("top: ask for 1 to {most} readings")));
        }
        if options.symbol_width.is_some_and(|width| !(1..=WIDEST_SYMBOL).contains(&width)) {
            return Err(Refusal::bad_request(format!(
                "symbol_width: give a number from 1 to {WIDEST_SYMBOL}"
            )));
        }
        Ok((text, options))
    }
}

pub async fn answer(
    State(shared): State<Shared>,
    Fields(request): Fields<Request>,
) -> Result<Response, Refusal> {
    let time = request.time()?;
    let search = move |budget: &Budget| {
        let (text, options) = request.read(shared.seed)?;
        Ok(solve::solve(&text, &options, budget)?)
    };
    shared.searches.answer(time, search).await
}

/// A line of the stream.
#[derive(Serialize)]
#[serde(untagged)]
enum Event<'a> {
    Progress { progress: &'a Progress },
    Solved { solution: &'a Solution, pieces: Vec<Piece>, rows: Option<Value> },
    Failed(Refusal),
}

pub async fn stream(
    State(shared): State<Shared>,
    Fields(request): Fields<Request>,
) -> Result<Response, Refusal> {
    // A search has few stages, so few lines can pile up for a client that does not read.
    let (sender, lines) = mpsc::unbounded_channel();
    let time = request.time()?;
    let work = shared.searches.turn().await?.start(time, move |budget| {
        let send = |event: Event| {
            // A client that has left has also spent the budget.
            let _ = sender.send(serde_json::to_string(&event).expect("events have only string keys") + "\n");
        };
        match panic::catch_unwind(AssertUnwindSafe(|| search(request, shared.seed, budget, &send))) {
            Ok(Ok(())) => {}
            Ok(Err(refusal)) => send(Event::Failed(refusal)),
            Err(_) => send(Event::Failed(Refusal::fault())),
        }
    });
    let lines = UnboundedReceiverStream::new(lines).map(move |line| {
        let _cancelled_with_the_stream = &work;
        Ok::<_, Infallible>(line)
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}

fn search(
    request: Request,
    seed: u64,
    budget: &Budget,
    send: &(impl Fn(Event) + Sync),
) -> Result<(), Refusal> {
    let (text, mut options) = request.read(seed)?;
    options.places = true;
    let report = |progress: &Progress| send(Event::Progress { progress });
    let solution = solve::solve_with_progress(&text, &options, budget, &report)?;
    let keyed = solution.keyword.as_ref().zip(languages::by_code(&solution.language));
    let rows = keyed.map(|(keyword, model)| {
        let (plain, cipher) = keyword.rows(model.alphabet());
        json!({"plain": plain, "cipher": cipher})
    });
    send(Event::Solved { solution: &solution, pieces: layout::plaintext(&solution), rows });
    Ok(())
}
