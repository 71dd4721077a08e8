//! Keeps other sites away from the server, and the page away from other sites.

use std::sync::LazyLock;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use cryptkicker::make::WORKSHEET_STYLE;
use sha2::{Digest, Sha256};

use super::Refusal;

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];
const HTTP_PORT: u16 = 80;

const SAFETY_HEADERS: [(&str, &str); 6] = [
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// A previewed worksheet inherits the page's policy, so its one style sheet is allowed by its hash.
static POLICY: LazyLock<HeaderValue> = LazyLock::new(|| {
    let worksheet = BASE64_STANDARD.encode(Sha256::digest(WORKSHEET_STYLE));
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{worksheet}'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    policy.try_into().expect("the policy is ASCII")
});

/// Refuses foreign requests, and adds the safety headers to every response.
pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match check(&request, port) {
        Ok(()) => next.run(request).await,
        Err(message) => Refusal::new(StatusCode::FORBIDDEN, message).into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, POLICY.clone());
    for (name, value) in SAFETY_HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

fn check(request: &Request, port: u16) -> Result<(), String> {
    let values = |name| request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or(""));
    // Another site can point a name of its own at this machine, but its requests then carry that name.
    let mut hosts =
        values(header::HOST).chain(request.uri().authority().map(|host| host.as_str())).peekable();
    if hosts.peek().is_none() || !hosts.all(|host| is_own(host, port)) {
        return Err(format!("the Host is not this server; use http://127.0.0.1:{port}/"));
    }
    let is_own_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_own(host, port));
    if !values(header::ORIGIN).all(is_own_origin) {
        return Err(format!("the Origin is another site; use the page at http://127.0.0.1:{port}/"));
    }
    Ok(())
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, its_port) = match host.split_once(':') {
        Some((name, port)) => (name, port.parse().ok()),
        None => (host, Some(HTTP_PORT)),
    };
    its_port == Some(port) && OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}
