//! Reads a request's body.

use std::time::Duration;

use axum::body::BodyDataStream;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode, header};
use tokio::time::timeout;
use tokio_stream::StreamExt;

use super::Refusal;

const LARGEST_BODY: usize = 1 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(10);

/// JSON, and the types that `curl -d` and `fetch` give it unasked. Other sites can send those too, but not
/// without an Origin, which the guard refuses.
const CONTENT_TYPES: [&str; 3] = ["application/json", "application/x-www-form-urlencoded", "text/plain"];

/// A body that claims to be JSON, and is not too large.
pub struct JsonBody(pub Vec<u8>);

impl<S: Sync> FromRequest<S> for JsonBody {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let (head, body) = request.into_parts();
        let mut body = body.into_data_stream();
        let bytes = timeout(LONGEST_UPLOAD, read(&head.headers, &mut body)).await;
        // Closing with bytes unread resets the connection, and a client that is still sending would
        // never see why it was refused.
        tokio::spawn(timeout(LONGEST_UPLOAD, async move { while let Some(Ok(_)) = body.next().await {} }));
        let stalled = |_| Refusal::bad_request("the body stopped arriving; check its Content-Length");
        bytes.map_err(stalled)?.map(Self)
    }
}

async fn read(headers: &HeaderMap, body: &mut BodyDataStream) -> Result<Vec<u8>, Refusal> {
    let value = |name| headers.get(name).map(|value| value.to_str().unwrap_or(""));
    let too_large = || {
        let message = "the request is over 1 MB; send less text, or use the command line";
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if value(header::CONTENT_LENGTH).and_then(|length| length.parse().ok()) > Some(LARGEST_BODY as u64) {
        return Err(too_large());
    }
    let kind = value(header::CONTENT_TYPE).and_then(|kind| kind.split(';').next());
    if kind.is_some_and(|kind| !CONTENT_TYPES.iter().any(|known| known.eq_ignore_ascii_case(kind.trim()))) {
        let message = "the body must be JSON; send it with Content-Type: application/json";
        return Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, message));
    }
    let mut bytes = Vec::new();
    while let Some(chunk) = body.try_next().await? {
        if bytes.len() + chunk.len() > LARGEST_BODY {
            return Err(too_large());
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
