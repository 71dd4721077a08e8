//! The routes under `/api`, each a thin layer over the libraries.

mod contest;
mod hint;
mod lookup;
mod make;
mod solve;

use std::time::Duration;

use axum::Router;
use axum::routing::{get, post};

use super::queue::Queue;

/// The time for a request that names none.
const USUAL_TIME: Duration = Duration::from_secs(30);
/// The most time that any request gets.
const LONGEST_TIME: Duration = Duration::from_secs(60);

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
    Router::new()
        .route("/api/languages", get(lookup::languages))
        .route("/api/layout", post(lookup::layout))
        .route("/api/words", post(lookup::words))
        .route("/api/analyze", post(lookup::analyze))
        .route("/api/solve", post(solve::answer))
        .route("/api/solve/stream", post(solve::stream))
        .route("/api/hint", post(hint::answer))
        .route("/api/make", post(make::answer))
        .route("/api/contest", post(contest::answer))
        .with_state(Shared { searches: Queue::new(2, 16), lookups: Queue::new(4, 64), seed })
}
