//! The files in `web/`. A release build holds them, and a debug build reads them as they are asked for.

use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use super::Refusal;

#[derive(rust_embed::Embed)]
#[folder = "web/"]
struct Files;

pub async fn file(method: Method, uri: Uri) -> Result<Response, Refusal> {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().strip_prefix('/').unwrap_or("") };
    // The request only picks from the list, so that even a debug build opens no path that a request spells.
    let Some(file) = Files::iter().find(|name| name == wanted).and_then(|name| Files::get(&name)) else {
        let message = "there is nothing at this address; the workbench is at /";
        return Err(Refusal::new(StatusCode::NOT_FOUND, message));
    };
    if method != Method::GET && method != Method::HEAD {
        return Ok(([(header::ALLOW, "GET,HEAD")], Refusal::wrong_method()).into_response());
    }
    let kind = file.metadata.mimetype();
    let charset = if kind.starts_with("text/") { "; charset=utf-8" } else { "" };
    Ok(([(header::CONTENT_TYPE, format!("{kind}{charset}"))], file.data).into_response())
}
