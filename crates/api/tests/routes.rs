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
        ("ciphers", json!(null), Lookup, 30, Json),
        ("encrypt", json!({"text": ""}), Lookup, 30, Json),
        ("decrypt", json!({"text": ""}), Lookup, 30, Json),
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
        let job =
            Request::parse(route, body.to_string().as_bytes()).unwrap().accept(&Default::default()).unwrap();
        let expected = (effort, Duration::from_secs(seconds), format);
        assert_eq!((job.effort(), job.time(), job.format()), expected, "{route} {body}");
    }
}

#[test]
fn a_typed_request_reports_progress_and_then_answers() {
    let fields = serde_json::from_value(json!({"text": "Zit atn ol xfrtk zit ysgvtk hgz wn zit wqea rggk."}));
    let job = Request::SolveStream(fields.unwrap()).accept(&Default::default()).unwrap();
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
    let binary =
        "line 3: this is binary data, or UTF-16 with no byte-order mark; save it as plain text in UTF-8";
    assert_eq!(layout("a\r\nb\rc\0\0\0\0").unwrap_err(), binary);
}

#[test]
fn an_unknown_route_is_told_the_known_ones() {
    let message = ask("slove", json!({})).unwrap_err();
    assert!(Request::routes_with_fields().all(|route| message.contains(route)), "{message}");
}

#[test]
fn every_listed_cipher_takes_its_example_there_and_back() {
    let letters = |answer: &Value| {
        answer["text"].as_str().unwrap().to_lowercase().replace(|mark: char| !mark.is_alphabetic(), "")
    };
    let listed = ask("ciphers", json!(null)).unwrap();
    assert_eq!(listed.as_array().unwrap().len(), cryptkicker::ciphers::all().count());
    for cipher in listed.as_array().unwrap() {
        let (name, key) = (&cipher["name"], &cipher["example"]);
        let there = ask("encrypt", json!({"text": "the war has begun", "cipher": name, "key": key})).unwrap();
        assert_eq!(there["text"] == "the war has begun", name == "rot5" || name == "shift-key", "{name}");
        assert_eq!(there["steps"], json!([{"name": name, "key": key}]));
        let mut steps = there["steps"].as_array().unwrap().clone();
        steps.extend((there["is_bytes"] == true).then(|| json!({"name": "hex"})));
        let back = ask("decrypt", json!({"text": there["text"], "steps": steps})).unwrap();
        assert!(letters(&back).starts_with("thewarhasbegun"), "{name}: {back}");
    }
}

#[test]
fn a_step_may_be_written_loosely_and_in_any_language() {
    let answer = ask("encrypt", json!({"text": "Abc я", "cipher": "Caesar", "key": 3})).unwrap();
    let steps = json!([{"name": "caesar", "key": "3"}]);
    assert_eq!(answer, json!({"text": "Def ?", "steps": steps, "missing": ["я"], "notes": []}));
    if cfg!(feature = "all-languages") {
        let answer = ask("decrypt", json!({"text": "ño", "cipher": "caesar", "key": "1", "lang": "es"}));
        assert_eq!(answer.unwrap()["text"], "nñ");
    }
}

#[test]
fn a_last_line_break_is_not_enciphered() {
    let encoded = ask("encrypt", json!({"text": "\u{feff}hello\r\n", "cipher": "base64"})).unwrap();
    assert_eq!(encoded["text"], "aGVsbG8=");
}

#[test]
fn a_bad_step_is_blamed_on_its_field() {
    let reverse = json!({"name": "reverse"});
    let faults = [
        (json!({}), "cipher: ", "or give steps"),
        (json!({"key": "LEMON"}), "cipher: ", "missing"),
        (json!({"cipher": "lorenz"}), "cipher: ", "`kicker ciphers`"),
        (json!({"cipher": "vigenere"}), "key: ", "as in LEMON"),
        (json!({"cipher": "affine", "key": "2,1"}), "key: ", "as in 5,8"),
        (json!({"cipher": "affine", "key": [5, 8]}), "key: give", "a string"),
        (json!({"cipher": "atbash", "steps": []}), "steps: ", "leave out"),
        (json!({"steps": [reverse, {"name": "lorenz"}]}), "steps[1].name: ", "`kicker ciphers`"),
        (json!({"steps": [reverse, {"name": "caesar", "key": "x"}]}), "steps[1].key: ", "as in 3"),
        (json!({"steps": vec![&reverse; 71]}), "steps: ", "at most 70"),
        (json!({"cipher": "atbash", "lang": "tlh"}), "lang: ", "choose from en"),
    ];
    for route in ["encrypt", "decrypt"] {
        for (mut body, field, remedy) in faults.clone() {
            body["text"] = "abc".into();
            let message = ask(route, body).unwrap_err();
            assert!(message.starts_with(field) && message.contains(remedy), "{message}");
        }
    }
    for text in [" ", "not hex"] {
        let message = ask("decrypt", json!({"text": text, "cipher": "hex"})).unwrap_err();
        assert!(message.starts_with("text: "), "{message}");
    }
}

#[test]
fn a_text_that_would_grow_past_the_limit_is_refused() {
    let stacked = json!({"text": "abc", "steps": vec![json!({"name": "binary"}); 20]});
    let long_symbol = json!({"9".repeat(400_000): "a"}).to_string();
    let tabled = json!({"text": "a".repeat(400_000), "cipher": "homophonic", "key": long_symbol});
    for body in [stacked, tabled] {
        let message = ask("encrypt", body).unwrap_err();
        assert!(message.starts_with("text: ") && message.contains("over 10 MB"), "{message:.200}");
    }
}

#[test]
fn solve_tries_only_the_ciphers_that_are_named() {
    let plain = "The keeper of the lighthouse wrote to his daughter every morning.";
    let cipher = ask("encrypt", json!({"text": plain, "cipher": "vigenere", "key": "LEMON"})).unwrap();
    let solve = |names| ask("solve", json!({"text": cipher["text"], "cipher": names, "lang": "en"}));
    for names in [json!("vigenere"), json!("Periodic"), json!(["morse", "Vigenère"]), json!([])] {
        let solution = solve(names).unwrap();
        assert_eq!((&solution["plaintext"], &solution["steps"]), (&json!(plain), &cipher["steps"]));
    }
    assert_ne!(solve(json!("railfence")).unwrap()["plaintext"], plain);
    let message = ask("solve", json!({"text": CIPHER, "cipher": "lorenz", "lines": true})).unwrap_err();
    assert!(message.starts_with("cipher: ") && message.contains("periodic"), "{message}");
}

#[test]
fn an_echoed_line_has_the_fields_of_a_solution() {
    let body = json!({"text": format!("{CIPHER}\n\n"), "lines": true}).to_string();
    let lines = answer("solve", &body, Budget::within, &|_| {}).unwrap();
    let fields = |line| {
        let object: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
        object.keys().cloned().collect::<Vec<_>>()
    };
    let [solved, echoed] = &lines.lines().map(fields).collect::<Vec<_>>()[..] else { panic!("{lines}") };
    assert_eq!(solved, echoed);
}

#[test]
fn contest_messages_name_the_line_at_fault() {
    let contest = |problem, text| ask("contest", json!({"problem": problem, "text": text}));
    let error = contest("jolly", "4 1 4 2 3\n5 1 4 2 -1\n4 1 4 2 3").unwrap_err();
    assert!(error.contains("line 2: the count is 5, but the line has 4"), "{error}");
    for (problem, text, warning) in [
        ("jolly", "1 7\n0\n1 7", "line 2: a count of 0"),
        ("exact", "3\nand\ndick\njane\nyertle\nxsb", "line 5: took this word as ciphertext"),
        ("exact", "1\nsp0t\nxy z", "line 2: a digit is not a letter"),
        ("pangram", "1.\n\nabc", "line 1: skipped this line as the count"),
    ] {
        let warnings = &contest(problem, text).unwrap()["warnings"];
        assert!(warnings[0].as_str().unwrap().starts_with(warning) && warnings[1].is_null(), "{warnings}");
    }
}

#[test]
fn a_file_is_decoded_as_the_command_line_would() {
    let decoded = |body| ask("decode", body);
    assert_eq!(decoded(json!({"base64": "//5hAA0ACgA="})), Ok(json!({"text": "a\n", "guess": null})));
    let (guessed, named) =
        (json!({"base64": "7+jx/Ozu", "lang": "ru"}), json!({"base64": "xME=", "encoding": "koi8-r"}));
    assert_eq!(decoded(guessed), Ok(json!({"text": "письмо", "guess": "windows-1251"})));
    assert_eq!(decoded(named), Ok(json!({"text": "да", "guess": null})));
    assert!(decoded(json!({"base64": "AAAA"})).unwrap_err().starts_with("line 1: this is binary"));
    assert!(decoded(json!({"base64": "?"})).unwrap_err().starts_with("base64: "));
    assert!(decoded(json!({"base64": "", "encoding": "x"})).unwrap_err().starts_with("encoding: "));
}

#[test]
fn a_hint_takes_a_cipher_and_goes_on_from_the_pieces_given() {
    let text = "Ehr usrg wenoij ne mvwrztst. Okmet ehr fegf, lnq micy yoohhp.";
    let body = json!({"text": text, "cipher": "periodic", "level": 3, "after": 1, "lang": "en"});
    let job =
        Request::parse("hint", body.to_string().as_bytes()).unwrap().accept(&Default::default()).unwrap();
    let hint: serde_json::Value =
        serde_json::from_str(&job.run(&Budget::unlimited(), &|_| {}).unwrap()).unwrap();
    let size = json!({"name": "period", "value": 7});
    assert_eq!(
        hint["cipher"],
        json!({"name": "vigenere", "layer": 1, "size": size, "key": "LA_____", "next": 2})
    );
}

#[test]
fn deep_reading_needs_a_host_that_has_the_model() {
    let error = ask("solve", json!({"text": "Jrrg_PruQlqJ", "deep": true})).unwrap_err();
    assert!(error.starts_with("deep: deep reading is not available here"), "{error}");
}

#[test]
fn a_chain_has_each_steps_figures_and_the_text_after_it() {
    let steps =
        json!([{"name": "playfair", "key": "MONARCHY"}, {"name": "columnar", "key": "CAB"}, {"name": "hex"}]);
    let there = ask("encrypt", json!({"text": "hide the gold!", "steps": steps, "chain": true})).unwrap();
    let back = ask("decrypt", json!({"text": there["text"], "steps": steps, "chain": true})).unwrap();
    let first = ask("encrypt", json!({"text": "hide the gold!", "steps": [steps[0]]})).unwrap();
    let chain = &there["chain"];
    assert_eq!(*chain, back["chain"]);
    assert_eq!((&chain[0]["text"], &chain[2]["text"]), (&first["text"], &there["text"]));
    assert_eq!(chain[0]["figures"][0]["rows"][0], json!(["M", "O", "N", "A", "R"]));
    assert_eq!(chain[1]["figures"][0]["head"], json!(["3", "1", "2"]));

    let long = ask("encrypt", json!({"text": "é".repeat(6000), "cipher": "hex", "chain": true})).unwrap();
    let link = &long["chain"][0];
    assert_eq!((link["text"].as_str().unwrap().len(), &link["shortened"]), (10_000, &json!(true)));
}

#[test]
fn a_stream_has_the_chain_and_counts_doubtful_places_in_characters() {
    let wrapped = ask("encrypt", json!({"text": CIPHER, "cipher": "base64"})).unwrap();
    let answer = ask("solve/stream", json!({"text": wrapped["text"], "lang": "en"})).unwrap();
    assert_eq!(
        (&answer["chain"][0]["text"], &answer["chain"][1]["text"]),
        (&json!(CIPHER), &wrapped["text"])
    );

    let body = json!({"text": "“Xigv tf lxv lxtyz ptlx qvnlxvcf.”", "lang": "en", "cipher": "substitution"});
    let answer = ask("solve/stream", body).unwrap();
    let mut doubted = Vec::new();
    let mut at = 0;
    for piece in answer["pieces"].as_array().unwrap() {
        let chance =
            piece["symbol"].as_str().and_then(|symbol| answer["solution"]["letters"][symbol].as_f64());
        doubted.extend(chance.filter(|&chance| chance < 0.9).map(|_| at));
        at += piece["text"].as_str().unwrap().chars().count();
    }
    let ranges: Vec<[usize; 2]> = serde_json::from_value(answer["doubtful"].clone()).unwrap();
    assert!(!doubted.is_empty());
    assert_eq!(ranges.into_iter().flat_map(|[start, end]| start..end).collect::<Vec<_>>(), doubted);
}
