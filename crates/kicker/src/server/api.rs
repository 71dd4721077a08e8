//! The routes under `/api`: each request goes to `cryptkicker_api`, by way of a queue.

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use cryptkicker::Budget;
use cryptkicker_api::{Effort, Format, Job, Request};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::Refusal;
use super::queue::{Queue, Turn};
use super::request::JsonBody;

const JSON: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
const JSON_LINES: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/x-ndjson")];

/// What all requests share.
#[derive(Clone)]
struct Shared {
    /// Each search already uses every core. The second keeps a long one from holding up all others.
    searches: Queue,
    /// Work that takes a moment, and must not wait behind the searches.
    lookups: Queue,
    seed: u64,
}

pub fn routes(seed: u64) -> Router {
    let mut router = Router::new()
        .route("/api/languages", get(|| list("languages")))
        .route("/api/ciphers", get(|| list("ciphers")));
    for route in Request::routes_with_fields() {
        let handler = move |State(shared), JsonBody(body)| answer(shared, route, body);
        router = router.route(&format!("/api/{route}"), post(handler));
    }
    router.with_state(Shared { searches: Queue::new(2, 16), lookups: Queue::new(4, 64), seed })
}

/// The page needs these to start, so they wait in no queue.
async fn list(route: &str) -> Result<Response, Refusal> {
    Ok((JSON, cryptkicker_api::answer(route, "", Budget::within, &|_| {})?).into_response())
}

async fn answer(shared: Shared, route: &str, body: Vec<u8>) -> Result<Response, Refusal> {
    let job = Request::parse(route, &body)?.accept(shared.seed)?;
    let queue = match job.effort() {
        Effort::Lookup => shared.lookups,
        Effort::Search => shared.searches,
    };
    let turn = queue.turn().await?;
    let content_type = match job.format() {
        Format::Json => JSON,
        Format::Lines => JSON_LINES,
        Format::Stream => return stream(turn, job).await,
    };
    let answer = turn.start(job.time(), |budget| job.run(budget, &|_| {})).finish().await??;
    Ok((content_type, answer).into_response())
}

/// Sends each line of progress as it comes, and then the answer.
async fn stream(turn: Turn, job: Job) -> Result<Response, Refusal> {
    // A search has few stages, so few lines can pile up for a client that does not read.
    let (sender, mut lines) = mpsc::unbounded_channel();
    let work = turn.start(job.time(), move |budget| {
        // Sending fails only once the client has left, which has also spent the budget.
        let send = |line| drop(sender.send(line));
        let run = || Ok(job.run(budget, &|progress| send(Ok(progress.to_owned())))?);
        send(panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| Err(Refusal::fault())));
    });
    // Until the first line is sent, a refusal can still have its status.
    let first = lines.recv().await.ok_or_else(Refusal::fault)??;
    let lines = tokio_stream::once(Ok(first)).chain(UnboundedReceiverStream::new(lines)).map(move |line| {
        let _cancelled_with_the_stream = &work;
        Ok::<_, Infallible>(line.unwrap_or_else(|refusal| format!("{}\n", serde_json::json!(refusal))))
    });
    Ok((JSON_LINES, Body::from_stream(lines)).into_response())
}
