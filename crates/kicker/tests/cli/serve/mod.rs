//! `kicker serve`, each test with a server of its own on a free loopback port.

mod client;
mod guards;
mod load;
mod routes;

use std::net::TcpListener;

use crate::harness::kicker;
use client::Server;

const PLAIN: &str = "The key is under the flower pot by the back door.";
const CIPHER: &str = "Wkh nhb lv xqghu wkh iorzhu srw eb wkh edfn grru.";

#[test]
fn the_first_line_is_the_address_of_the_page() {
    let server = Server::start();
    assert_eq!(server.url, format!("http://127.0.0.1:{}/\n", server.port));
    let page = server.get("/");
    assert_eq!((page.status, page.header("content-type")), (200, "text/html; charset=utf-8"));
    assert_eq!(page.body, include_str!("../../../web/index.html"));
}

#[test]
fn a_port_in_use_is_an_error_with_a_remedy() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let run = kicker(&["serve", "--no-open", "--port", &port]).run();
    assert_eq!((run.status, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains(&format!("port {port} is in use")) && run.stderr.contains("--port"), "{run}");
}
