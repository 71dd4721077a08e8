//! What the server refuses.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::client::{Reply, Server};
use super::{CIPHER, PLAIN};

const LIMIT: usize = 1 << 20;
const BODY: &str = r#"{"text": "xyz"}"#;

#[test]
fn only_its_own_host_is_served() {
    let server = Server::start();
    let port = server.port;
    assert_eq!(server.ask("GET /", &[&format!("Host: LocalHost:{port}")], "").status, 200);
    let foreign = ["other.test", "localhost.other.test", "127.0.0.1.other.test", "user@localhost"];
    for host in
        foreign.map(|name| format!("Host: {name}:{port}")).into_iter().chain(["Host: localhost:1".into()])
    {
        for request in ["GET /", "GET /missing", "POST /api/layout"] {
            assert!(server.ask(request, &[&host], BODY).refusal(403).contains("Host"), "{host}");
        }
    }
    server.ask("GET /", &[], "").refusal(403);
    server.ask("GET /", &[&server.host(), "Host: other.test"], "").refusal(403);
    server.ask("GET http://other.test/", &[&server.host()], "").refusal(403);
}

#[test]
fn only_its_own_origin_is_served() {
    let server = Server::start();
    let from =
        |origin: &str| server.ask("POST /api/layout", &[&server.host(), &format!("Origin: {origin}")], BODY);
    let own = format!("http://127.0.0.1:{}", server.port);
    assert_eq!(from(&own).status, 200);
    let lookalikes = [format!("{own}.other.test"), own.replace("http", "https")];
    let others = ["http://other.test", "null", "", "http://127.0.0.1", "http://localhost:1"];
    for origin in others.into_iter().chain(lookalikes.iter().map(String::as_str)) {
        let reply = from(origin);
        assert!(reply.refusal(403).contains("Origin"), "{origin}");
        assert_eq!(reply.header("access-control-allow-origin"), "");
    }
}

#[test]
fn every_response_has_a_policy_that_allows_only_the_worksheet_inline() {
    let server = Server::start();
    let made = server.post("make", json!({"text": PLAIN}));
    let html = made.json()["html"].as_str().unwrap().to_owned();
    let style = html.split_once("<style>").unwrap().1.split_once("</style>").unwrap().0;
    let styles = format!("style-src 'self' 'sha256-{}';", BASE64_STANDARD.encode(Sha256::digest(style)));
    let refused = [server.get("/missing"), server.get("/api/solve"), server.ask("GET /", &[], "")];
    for reply in [made, server.get("/"), server.post("solve", json!({}))].iter().chain(&refused) {
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{reply:?}");
        assert!(policy.contains(&styles) && !policy.contains("unsafe"), "{policy}");
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn no_request_can_name_a_file() {
    let server = Server::start();
    let manifest = concat!("/", env!("CARGO_MANIFEST_DIR"), "/Cargo.toml").replace(' ', "%20");
    for path in ["/../Cargo.toml", "/%2e%2e/Cargo.toml", "/..%5cCargo.toml", "/../web/index.html", &manifest]
    {
        server.get(path).refusal(404);
    }
    let message = server.post("solve", json!({"text": CIPHER, "model": "Cargo.toml"})).refusal(400);
    assert!(message.contains("unknown field `model`"), "{message}");
}

#[test]
fn a_wrong_method_is_told_the_right_one() {
    let server = Server::start();
    for (request, allowed) in [
        ("GET /api/solve", "POST"),
        ("POST /", "GET,HEAD"),
        ("PUT /api/languages", "GET,HEAD"),
        ("POST /api/ciphers", "GET,HEAD"),
    ] {
        let reply = server.ask(request, &[&server.host()], "");
        reply.refusal(405);
        assert_eq!(reply.header("allow"), allowed);
    }
}

#[test]
fn json_may_come_as_curl_labels_it() {
    let server = Server::start();
    let labelled = |kind: &str| {
        server.ask("POST /api/layout", &[&server.host(), &format!("Content-Type: {kind}")], BODY)
    };
    for kind in ["application/x-www-form-urlencoded", "Application/JSON; charset=utf-8", "text/plain"] {
        assert_eq!(labelled(kind).status, 200, "{kind}");
    }
    assert_eq!(server.ask("POST /api/layout", &[&server.host()], &format!("\u{feff}{BODY}")).status, 200);
    labelled("multipart/form-data; boundary=x").refusal(415);
}

#[test]
fn a_body_over_a_megabyte_is_refused_however_it_comes() {
    let server = Server::start();
    let padded = |size: usize| BODY.to_owned() + &" ".repeat(size - BODY.len());
    let of_size = |size| server.ask("POST /api/layout", &[&server.host()], &padded(size));
    assert_eq!(of_size(LIMIT).status, 200);
    for size in [LIMIT + 1, 20 * LIMIT] {
        assert!(of_size(size).refusal(413).contains("1 MB"));
    }
    let head = format!("POST /api/solve HTTP/1.1\r\n{}\r\nConnection: close\r\n", server.host());
    let (size, chunk) = (2 * LIMIT, padded(2 * LIMIT));
    let chunked = format!("{head}Transfer-Encoding: chunked\r\n\r\n{size:x}\r\n{chunk}\r\n0\r\n\r\n");
    Reply::read(server.open(&chunked)).refusal(413);
}

#[test]
fn headers_over_64_kib_are_refused() {
    let server = Server::start();
    for (size, status) in [(60_000, 200), (66_000, 431), (100_000, 431), (1_000_000, 431)] {
        let padding = format!("X-Padding: {}", "a".repeat(size));
        assert_eq!(server.ask("GET /", &[&server.host(), &padding], "").status, status, "{size}");
    }
}

#[test]
fn a_file_may_have_a_megabyte_before_base64() {
    let server = Server::start();
    let of_size = |size| server.post("decode", json!({"base64": BASE64_STANDARD.encode("a".repeat(size))}));
    assert_eq!(of_size(LIMIT).json()["text"].as_str().unwrap().len(), LIMIT);
    of_size(LIMIT + 1024).refusal(413);
}

#[test]
fn a_bad_request_is_told_what_is_wrong() {
    let server = Server::start();
    for body in
        ["", "text=abc", r#"["abc"]"#, r#"{"text": "abc""#, r#"{"text": "abc"} x"#, r#"{"text": "\ud800"}"#]
    {
        assert!(
            server.ask("POST /api/solve", &[&server.host()], body).refusal(400).contains("JSON"),
            "{body}"
        );
    }
    let faults = [
        ("text", json!(7), "text: invalid type"),
        ("text", json!(" "), "nothing to decipher"),
        ("text", json!("\0\0\0"), "binary data"),
        ("cipher", json!(7), "cipher: give a name or a list"),
        ("cipher", json!(["caesar", "lorenz"]), "cipher: there is no cipher called \"lorenz\""),
        ("clue", json!("W=t"), "clue: invalid type"),
        ("clue", json!(["W"]), "is not a clue"),
        ("clue", json!(["W=t", "W=a"]), "contradict"),
        ("crib", json!(vec!["the"; 21]), "crib: give at most 20"),
        ("top", json!(0), "top: ask for 1 to 1000"),
        ("time", json!(-1), "time: give a number"),
        ("lang", json!("tlh"), "choose from en"),
        ("spaces", json!("maybe"), "`trust`"),
        ("symbol_width", json!(0), "1 to 64"),
    ];
    for route in ["solve", "solve/stream"] {
        for (field, value, expected) in &faults {
            let mut body = json!({"text": CIPHER});
            body[field] = value.clone();
            let message = server.post(route, body).refusal(400);
            assert!(message.contains(expected), "{message}");
        }
    }
}
