//! Each route of the workbench as a function from JSON to JSON, with no I/O.
//!
//! ```
//! use cryptkicker::Budget;
//!
//! let body = r#"{"text": "Wkh nhb lv xqghu wkh pdw."}"#;
//! let json = cryptkicker_api::answer("solve", body, Budget::within, &|_progress| {})?;
//! assert!(json.contains("The key is under the mat."));
//! # Ok::<(), cryptkicker_api::Error>(())
//! ```
//!
//! [`answer`] takes three steps, which a server takes one by one so that it can queue the last:
//! [`Request::parse`], [`Request::accept`] and [`Job::run`].

mod error;
mod fields;
mod host;
mod job;
mod refusal;
mod request;
mod routes;

// What the routes share with the commands of `kicker`.
#[doc(hidden)]
pub mod contest;
#[doc(hidden)]
pub mod decode;
#[doc(hidden)]
pub mod echo;
#[doc(hidden)]
pub mod known;
#[doc(hidden)]
pub mod language;
#[doc(hidden)]
pub mod paper;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod seed;

use std::time::Duration;

use cryptkicker::Budget;

pub use error::Error;
pub use host::Host;
pub use job::{Effort, Format, Job, Report};
pub use request::Request;
pub use routes::{
    AnalyzeRequest, ContestRequest, ConvertRequest, DecodeRequest, ExactRequest, HintRequest, LayoutRequest,
    MakeRequest, QuestionsRequest, ScoreRequest, SolveRequest, TranscribeRequest, WordsRequest,
};

/// Answers the JSON `body` sent to `route`, such as `solve`. Without a seed, a search has 0 and new keys are fresh.
///
/// `budget` is told how much time the request gets. [`Budget::within`] gives it just that.
pub fn answer(
    route: &str,
    body: &str,
    budget: impl FnOnce(Duration) -> Budget,
    report: Report,
) -> Result<String, Error> {
    let job = Request::parse(route, body.as_bytes())?.accept(&Host::default())?;
    let budget = budget(job.time());
    job.run(&budget, report)
}
