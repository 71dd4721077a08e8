//! Many requests at once, and clients that leave.

use std::io::{BufRead, BufReader, Read};
use std::net::Shutdown;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::{Reply, Server};
use super::{CIPHER, PLAIN};

/// Letters that are no language, which keep every search going to its end.
fn noise(length: usize) -> String {
    let states = std::iter::successors(Some(1u32), |state| Some(state.wrapping_mul(69_069).wrapping_add(1)));
    states.map(|state| char::from(b'a' + ((state >> 16) % 26) as u8)).take(length).collect()
}

/// A request that uses all the time it may have, which is longer than another would wait for its turn.
fn endless() -> Value {
    json!({"text": format!("{}\n", noise(300)).repeat(1000), "lines": true, "time": 0})
}

/// "Busy" is a fair answer while the server has yet to notice who has left, but not after a full wait.
fn assert_free(server: &Server) {
    let mut replies = (0..5).map(|_| {
        thread::sleep(Duration::from_secs(1));
        server.post("solve", json!({"text": CIPHER}))
    });
    assert_eq!(replies.find(|reply| reply.status != 503).expect("still busy").json()["plaintext"], PLAIN);
}

#[test]
fn fifty_requests_at_once_each_get_an_answer_or_busy() {
    let server = Server::start();
    let requests: Vec<_> = (0..50).map(|_| server.begin("solve", &json!({"text": CIPHER}))).collect();
    assert_eq!(server.get("/").status, 200);
    let (answered, busy): (Vec<_>, Vec<_>) =
        requests.into_iter().map(Reply::read).partition(|reply| reply.status == 200);
    assert!(answered.len() >= 2);
    assert!(answered.iter().all(|reply| reply.json()["plaintext"] == PLAIN));
    assert!(busy.iter().all(|reply| reply.refusal(503).contains("busy")));
}

#[test]
fn a_full_queue_starves_nothing_else_and_empties_when_its_clients_leave() {
    let server = Server::start();
    let endless = endless();
    let clients: Vec<_> = (0..20).map(|_| server.begin("solve", &endless)).collect();
    let (sender, replied) = mpsc::channel();
    for (number, client) in clients.iter().enumerate() {
        let (client, sender) = (client.try_clone().unwrap(), sender.clone());
        thread::spawn(move || client.peek(&mut [0]).map(|_| sender.send(number)));
    }
    let refused = Reply::read(clients[replied.recv().unwrap()].try_clone().unwrap());
    assert!(refused.refusal(503).contains("busy"));
    assert_eq!(refused.header("retry-after"), "1");

    assert_eq!(server.get("/").status, 200);
    assert_eq!(server.post("words", json!({"symbols": ["A", "B", "B", "C"]})).status, 200);
    assert_eq!(server.post("analyze", json!({"text": CIPHER})).status, 200);

    for client in clients {
        let _ = client.shutdown(Shutdown::Both);
    }
    assert_free(&server);
}

#[test]
fn a_stream_that_is_left_gives_up_its_turn() {
    let server = Server::start();
    let long = json!({"text": noise(2000), "homophonic": true, "time": 0});
    // Left to run, these would keep the later ones waiting until they were refused.
    for _ in 0..6 {
        let mut lines = BufReader::new(server.begin("solve/stream", &long)).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.starts_with(r#"{"progress""#)));
    }
    assert_free(&server);
}

#[test]
fn a_client_that_half_closes_is_answered() {
    let server = Server::start();
    let half_closed = |route, body| {
        let client = server.begin(route, &body);
        client.shutdown(Shutdown::Write).unwrap();
        Reply::read(client).lines().pop().unwrap()
    };
    assert_eq!(half_closed("solve", json!({"text": CIPHER}))["plaintext"], PLAIN);
    assert_eq!(half_closed("solve/stream", json!({"text": CIPHER}))["solution"]["plaintext"], PLAIN);
    assert_eq!(half_closed("solve", endless())["complete"], false);
}

#[test]
fn an_unread_answer_holds_its_turn_until_it_is_given_up() {
    let server = Server::start();
    let mut unread = server.begin("layout", &json!({"text": noise(950_000)}));
    unread.peek(&mut [0]).unwrap();
    assert_eq!(server.post("layout", json!({"text": CIPHER})).status, 200);
    assert_eq!(server.post("layout", json!({"text": noise(100_000)})).status, 200);
    let mut sent = Vec::new();
    let _ = unread.read_to_end(&mut sent);
    assert!(!sent.ends_with(b"]}"), "the whole answer was kept");
}

#[test]
fn connections_past_the_limit_wait_until_stalled_ones_are_closed() {
    let server = Server::start();
    let head = format!("POST /api/layout HTTP/1.1\r\n{}\r\n", server.host());
    let mut headless: Vec<_> = (0..127).map(|_| server.open(&head)).collect();
    let bodiless = server.open(&format!("{head}Content-Length: 9\r\n\r\n{{"));
    assert_eq!(server.get("/").status, 200);
    headless[0].set_nonblocking(true).unwrap();
    assert_eq!(headless[0].read(&mut [0]).unwrap(), 0, "the page was served beside 128 others");
    assert!(Reply::read(bodiless).refusal(400).contains("stopped arriving"));
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    let server = Server::start();
    assert_eq!(server.post("solve", json!({"text": noise(300), "time": 0.001})).json()["complete"], false);
    assert_eq!(server.post("solve", json!({"text": CIPHER, "time": 1e300})).json()["complete"], true);
    let lines = server.post("solve", json!({"text": "abc\ndef", "lines": true, "time": 1e-9})).lines();
    assert_eq!((lines.len(), &lines[1]["complete"]), (2, &json!(false)));
}
