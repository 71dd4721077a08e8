//! The routes under `/api`: each request goes to `cryptkicker_api`, by way of a queue.

use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{HeaderName, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use cryptkicker::Budget;
use cryptkicker_api::{Effort, Format, Host, Job, Request};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::Refusal;
use super::client::{Client, Interest};
use super::queue::{Queue, Turn};
use super::request::json_body;

const JSON: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
const JSON_LINES: [(HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/x-ndjson")];

/// A body over this size is bulky: the work on a text can take over 100 times its size in memory.
const BULKY_BYTES: usize = 64 << 10;

/// What all requests share.
#[derive(Clone)]
struct Shared {
    /// Each search already uses every core. The second keeps a long one from holding up all others.
    searches: Queue,
    /// Work that takes a moment, and must not wait behind the searches.
    lookups: Queue,
    /// Lookups in long texts, which take turns to bound the memory, and must not hold up the short ones.
    bulky_lookups: Queue,
    host: Host,
}

pub fn routes(host: Host) -> Router {
    let mut router = Router::new()
        .route("/api/languages", get(|| list("languages")))
        .route("/api/ciphers", get(|| list("ciphers")));
    for route in Request::routes_with_fields() {
        let handler = move |State(shared), Extension(client), request| answer(shared, client, route, request);
        router = router.route(&format!("/api/{route}"), post(handler));
    }
    router.with_state(Shared {
        searches: Queue::new(2, 16),
        lookups: Queue::new(4, 64),
        bulky_lookups: Queue::new(1, 16),
        host,
    })
}

/// The page needs these to start, so they wait in no queue.
async fn list(route: &str) -> Result<Response, Refusal> {
    Ok((JSON, cryptkicker_api::answer(route, "", Budget::within, &|_| {})?).into_response())
}

async fn answer(
    shared: Shared,
    client: Client,
    route: &str,
    request: axum::extract::Request,
) -> Result<Response, Refusal> {
    let (job, size) = {
        let body = json_body(route, request).await?;
        (Request::parse(route, &body)?.accept(&shared.host)?, body.len())
    };
    let queue = match job.effort() {
        Effort::Lookup if size > BULKY_BYTES => shared.bulky_lookups,
        Effort::Lookup => shared.lookups,
        Effort::Search => shared.searches,
    };
    let interest = client.interest();
    let turn = queue.turn().await?;
    let content_type = match job.format() {
        Format::Json => JSON,
        Format::Lines => JSON_LINES,
        Format::Stream => return stream(turn, interest, job).await,
    };
    let budget = interest.budget(job.time());
    let work = turn.start(move |turn| job.run(&budget, &|_| {}).map(|answer| turn.until_sent(answer)));
    Ok((content_type, work.await.map_err(|_| Refusal::fault())??).into_response())
}

/// Sends each line of progress as it comes, and then the answer.
async fn stream(turn: Turn, interest: Interest, job: Job) -> Result<Response, Refusal> {
    // A search has few stages, so few lines can pile up for a client that does not read.
    let (sender, mut lines) = mpsc::unbounded_channel();
    let budget = interest.budget(job.time());
    turn.start(move |turn| {
        // Sending fails only once the client has left, which has also spent the budget.
        let send = |line: Result<String, Refusal>| drop(sender.send(line.map(|line| turn.until_sent(line))));
        let run = || Ok(job.run(&budget, &|progress| send(Ok(progress.to_owned())))?);
        send(panic::catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|_| Err(Refusal::fault())));
    });
    // Until the first line is sent, a refusal can still have its status.
    let first = lines.recv().await.ok_or_else(Refusal::fault)??;
    let lines = tokio_stream::once(Ok(first)).chain(UnboundedReceiverStream::new(lines)).map(move |line| {
        let _ends_with_the_stream = &interest;
        let refused = |refusal| Bytes::from(format!("{}\n", serde_json::json!(refusal)));
        Ok::<_, Infallible>(line.unwrap_or_else(refused))
    });
    Ok((JSON_LINES, Body::from_stream(lines)).into_response())
}
