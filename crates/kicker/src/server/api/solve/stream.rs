//! `/api/solve/stream`: progress, and then the solution as the page shows it.

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};

use axum::body::Body;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use cryptkicker::layout::{self, Piece};
use cryptkicker::solve::{Progress, Solution, solve_with_progress};
use cryptkicker::{Budget, languages};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::{JSON_LINES, Request, json_line};
use crate::server::Refusal;
use crate::server::api::Shared;
use crate::server::request::Fields;

#[derive(Serialize)]
struct Solved<'a> {
    solution: &'a Solution,
    pieces: Vec<Piece>,
    /// The keyword's two alphabets.
    rows: Option<Value>,
}

pub async fn stream(
    State(shared): State<Shared>,
    Fields(request): Fields<Request>,
) -> Result<Response, Refusal> {
    if request.lines {
        return Err(Refusal::bad_request("lines: a stream is for one puzzle; use /api/solve"));
    }
    // A search has few stages, so few lines can pile up for a client that does not read.
    let (sender, mut lines) = mpsc::unbounded_channel();
    let time = request.time()?;
    let work = shared.searches.turn().await?.start(time, move |budget| {
        // Sending fails only once the client has left, which has also spent the budget.
        let send = |line| drop(sender.send(line));
        let report = |progress: &Progress| send(Ok(json_line(&json!({"progress": progress}))));
        let last = panic::catch_unwind(AssertUnwindSafe(|| search(request, shared.seed, budget, &report)));
        send(last.unwrap_or_else(|_| Err(Refusal::fault())));
    });
    // Until the first line is sent, a refusal can still have its status.
    let first = lines.recv().await.ok_or_else(Refusal::fault)??;
    let lines = tokio_stream::once(Ok(first)).chain(UnboundedReceiverStream::new(lines)).map(move |line| {
        let _cancelled_with_the_stream = &work;
        Ok::<_, Infallible>(line.unwrap_or_else(|refusal| json_line(&refusal)))
    });
    Ok((JSON_LINES, Body::from_stream(lines)).into_response())
}

/// The last line.
fn search(
    request: Request,
    seed: u64,
    budget: &Budget,
    report: &(dyn Fn(&Progress) + Sync),
) -> Result<String, Refusal> {
    let (text, mut options) = request.read(seed)?;
    options.places = true;
    let solution = solve_with_progress(&text, &options, budget, report)?;
    let keyed = solution.keyword.as_ref().zip(languages::by_code(&solution.language));
    let rows = keyed.map(|(keyword, model)| {
        let (plain, cipher) = keyword.rows(model.alphabet());
        json!({"plain": plain, "cipher": cipher})
    });
    Ok(json_line(&Solved { solution: &solution, pieces: layout::plaintext(&solution), rows }))
}
