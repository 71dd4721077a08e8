//! What a layer over this crate relies on. The program's tests check each route's answer over HTTP.

use std::sync::Mutex;
use std::time::Duration;

use cryptkicker::Budget;
use cryptkicker_api::{Effort, Format, Request, answer};
use serde_json::{Value, json};

const CIPHER: &str = "Wkh nhb lv xqghu wkh pdw.";

fn ask(route: &str, body: Value) -> Result<Value, String> {
    let json =
        answer(route, &body.to_string(), Budget::within, &|_| {}).map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&json).unwrap())
}

#[test]
fn a_job_tells_its_effort_time_and_format() {
    use {Effort::*, Format::*};
    let cases = [
        ("languages", json!(null), Lookup, 30, Json),
        ("layout", json!({"text": ""}), Lookup, 30, Json),
        ("analyze", json!({"text": ""}), Lookup, 30, Json),
        ("words", json!({"symbols": []}), Lookup, 30, Json),
        ("contest", json!({"text": "", "problem": "jolly"}), Lookup, 30, Json),
        ("contest", json!({"text": "", "problem": "exact"}), Search, 30, Json),
        ("hint", json!({"text": ""}), Search, 30, Json),
        ("make", json!({"text": ""}), Search, 60, Json),
        ("solve", json!({"text": "", "time": 2}), Search, 2, Json),
        ("solve", json!({"text": "", "time": 0, "lines": true}), Search, 60, Lines),
        ("solve/stream", json!({"text": "", "time": 1e300}), Search, 60, Stream),
    ];
    for (route, body, effort, seconds, format) in cases {
        let job = Request::parse(route, body.to_string().as_bytes()).unwrap().accept(0).unwrap();
        let expected = (effort, Duration::from_secs(seconds), format);
        assert_eq!((job.effort(), job.time(), job.format()), expected, "{route} {body}");
    }
}

#[test]
fn a_typed_request_reports_progress_and_then_answers() {
    let fields = serde_json::from_value(json!({"text": "Zit atn ol xfrtk zit ysgvtk hgz wn zit wqea rggk."}));
    let job = Request::SolveStream(fields.unwrap()).accept(0).unwrap();
    let lines = Mutex::new(Vec::new());
    let last = job.run(&Budget::unlimited(), &|line| lines.lock().unwrap().push(line.to_owned())).unwrap();
    let lines = lines.into_inner().unwrap();
    assert!(!lines.is_empty() && lines.iter().all(|line| line.starts_with(r#"{"progress":"#)), "{lines:?}");
    assert!(last.contains("The key is under the"), "{last}");
}

#[test]
fn the_callers_budget_is_the_one_that_counts() {
    let body = json!({"text": CIPHER, "lines": true}).to_string();
    let line = answer("solve", &body, |_| Budget::within(Duration::ZERO), &|_| {}).unwrap();
    assert!(line.contains("time ran out before this line"), "{line}");
}

#[test]
fn a_text_is_read_as_a_file_is() {
    let layout = |text| ask("layout", json!({"text": text}));
    assert_eq!(
        layout("\u{feff}Ab\u{a0}ce\u{301}\r\nde\u{200b}f\r").unwrap(),
        layout("Ab cé\ndef\n").unwrap()
    );
    assert_eq!(layout("a\0b\0c\0").unwrap(), layout("abc").unwrap());
    let binary = "line 3: this is binary data, not text; save it as plain text in UTF-8";
    assert_eq!(layout("a\r\nb\rc\0\0\0\0").unwrap_err(), binary);
}

#[test]
fn an_unknown_route_is_told_the_known_ones() {
    let message = ask("slove", json!({})).unwrap_err();
    assert!(Request::routes_with_fields().all(|route| message.contains(route)), "{message}");
}
