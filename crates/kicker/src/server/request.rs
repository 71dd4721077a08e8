//! Reads a request's body.

use std::error::Error;
use std::time::Duration;

use axum::body::{Bytes, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{StatusCode, header};
use http_body_util::LengthLimitError;
use tokio::time::timeout;

use super::Refusal;

const LARGEST_BODY: usize = 1 << 20;
const TOO_MUCH_TEXT: &str = "the request is over 1 MB; send less text, or use the command line";
const LARGEST_PICTURE: usize = 30 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(10);

/// JSON, and the types that `curl -d` and `fetch` give it unasked. Other sites can send those too, but not
/// without an Origin, which the guard refuses.
const CONTENT_TYPES: [&str; 3] = ["application/json", "application/x-www-form-urlencoded", "text/plain"];

/// The body of a request to `route`, if it claims to be JSON and is not too large.
pub async fn json_body(route: &str, request: Request) -> Result<Bytes, Refusal> {
    // A file comes in Base64, with the other fields.
    let (limit, message) = match route {
        "decode" => (LARGEST_BODY / 3 * 4 + 1024, TOO_MUCH_TEXT),
        "transcribe" => {
            (LARGEST_PICTURE / 3 * 4 + 1024, "the picture is over 30 MB; shrink it, or use the command line")
        }
        _ => (LARGEST_BODY, TOO_MUCH_TEXT),
    };
    let too_large = || Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message);
    if request.body().size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let kind = request.headers().get(header::CONTENT_TYPE).map(|kind| kind.to_str().unwrap_or(""));
    let kind = kind.and_then(|kind| kind.split(';').next());
    if kind.is_some_and(|kind| !CONTENT_TYPES.iter().any(|known| known.eq_ignore_ascii_case(kind.trim()))) {
        let message = "the body must be JSON; send it with Content-Type: application/json";
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
    }
    match timeout(LONGEST_UPLOAD, to_bytes(request.into_body(), limit)).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(error)) if error.source().is_some_and(|cause| cause.is::<LengthLimitError>()) => {
            Err(too_large())
        }
        _ => Err(Refusal::bad_request("the body stopped arriving; check its Content-Length")),
    }
}
