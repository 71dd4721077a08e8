//! Reads a request's JSON, and the fields that several routes share.

use std::time::Duration;

use axum::body::BodyDataStream;
use axum::extract::{FromRequest, Request};
use axum::http::{HeaderMap, StatusCode, header};
use cryptkicker::solve::LONGEST_PUZZLE;
use cryptkicker::{Model, languages};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;
use tokio_stream::StreamExt;

use super::Refusal;
use crate::input::Input;
use crate::language;

/// What the reader's messages call a request's text.
pub const NAME: &str = "<text>";

const LARGEST_BODY: usize = 1 << 20;
const LONGEST_UPLOAD: Duration = Duration::from_secs(10);

/// JSON, and the types that `curl -d` and `fetch` give it unasked. Other sites can send those too, but not
/// without an Origin, which the guard refuses.
const CONTENT_TYPES: [&str; 3] = ["application/json", "application/x-www-form-urlencoded", "text/plain"];

/// A body that is a JSON object with the fields of `T`.
pub struct Fields<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Fields<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let (head, body) = request.into_parts();
        let mut body = body.into_data_stream();
        let bytes = timeout(LONGEST_UPLOAD, read(&head.headers, &mut body)).await;
        // Closing with bytes unread resets the connection, and a client that is still sending would
        // never see why it was refused.
        tokio::spawn(timeout(LONGEST_UPLOAD, async move { while let Some(Ok(_)) = body.next().await {} }));
        let stalled = |_| Refusal::bad_request("the body stopped arriving; check its Content-Length");
        parse(&bytes.map_err(stalled)??).map(Self)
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

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // serde would also fill the fields from an array.
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Err(Refusal::bad_request(r#"the body is not a JSON object; send one such as {"text": "…"}"#));
    }
    let mut json = serde_json::Deserializer::from_slice(bytes);
    let fields = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| Refusal::bad_request(format!("cannot read the JSON: {error}")))?;
    json.end().map_err(|error| Refusal::bad_request(format!("cannot read the JSON: {error}")))?;
    Ok(fields)
}

/// A text, which is read just as a file would be.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text(String);

impl Text {
    pub fn open(self) -> Input {
        Input::of_text(NAME, self.0)
    }

    pub fn read(self) -> anyhow::Result<String> {
        self.open().read_whole(LONGEST_PUZZLE)
    }
}

/// A message without [`NAME`], which says nothing where there is only one text.
pub fn without_name(message: &str) -> String {
    match message.strip_prefix(NAME).and_then(|rest| rest.strip_prefix(':')) {
        Some(rest) => rest.strip_prefix(' ').map_or_else(|| format!("line {rest}"), String::from),
        None => message.into(),
    }
}

/// The built-in language that was asked for, if one was.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub struct Language(Option<String>);

impl Language {
    /// That language, or else English.
    pub fn model(&self) -> Result<&'static Model, Refusal> {
        Ok(&self.candidates()?[0])
    }

    /// That language, or else all of them.
    pub fn candidates(&self) -> Result<&'static [Model], Refusal> {
        let all = languages::all();
        let Some(wanted) = &self.0 else { return Ok(all) };
        language::find(all, wanted).map(std::slice::from_ref).ok_or_else(|| {
            Refusal::bad_request(format!("lang: no such language; choose from {}", language::list(all)))
        })
    }
}
