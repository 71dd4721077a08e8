//! The workbench's server.
//!
//! A request comes over a `connection`, passes the `guard`, and gets a file of the `page` or a route of the `api`.
//! A route reads its `request`, and waits in a `queue` for a thread on which to call `cryptkicker_api`, for as
//! long as its `client` wants the answer.

mod api;
mod client;
mod connection;
mod error;
mod guard;
mod page;
mod queue;
mod request;

use axum::{Router, middleware};

pub use connection::serve;
use error::Refusal;

/// Everything that is served on `port`.
pub fn router(port: u16, host: cryptkicker_api::Host) -> Router {
    api::routes(host)
        .method_not_allowed_fallback(async || Refusal::wrong_method())
        .fallback(page::file)
        .layer(middleware::from_fn_with_state(port, guard::admit))
}
