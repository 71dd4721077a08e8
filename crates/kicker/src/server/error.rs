//! Every way to refuse a request, each with a status and a JSON message.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, error: message.into() }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn wrong_method() -> Self {
        let message =
            "this address does not take that method; GET files, languages and ciphers, and POST all else";
        Self::new(StatusCode::METHOD_NOT_ALLOWED, message)
    }

    pub fn busy() -> Self {
        let message = "the server is busy with other requests; try again in a moment";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// The work panicked.
    pub fn fault() -> Self {
        let message = "kicker failed on this request, which is a bug; the server's terminal has the details";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }
}

/// A route fails only on bad input.
impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::bad_request(error.to_string())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
