//! Downloads from a mock hub on the loopback address.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use tempfile::TempDir;

use super::*;
use crate::WEIGHTS_FILE;

const BODY: &str = "abc";
const FILES: &[Pinned] = &[Pinned {
    name: WEIGHTS_FILE,
    blob: "blob",
    size: 3,
    sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
}];

/// How the mock answers one request.
#[derive(Clone, Copy, PartialEq)]
enum Reply {
    /// All that was asked for.
    Rest,
    /// From the start, whatever was asked for.
    Whole,
    /// One byte, and then it hangs up.
    Cut,
    /// The head, and then silence.
    Stalled,
    /// Not even the head.
    Mute,
    Wrong,
    Status(u16),
}

struct Mock {
    hub: Hub,
    address: String,
    requests: Receiver<String>,
    _home: TempDir,
}

fn read_request(stream: &TcpStream) -> String {
    let lines = BufReader::new(stream).lines().map(Result::unwrap);
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// A hub, or a proxy to one, that gives these replies in turn and then goes away, with an empty cache.
fn mock(replies: &'static [Reply]) -> Mock {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        for &reply in replies {
            let (mut stream, _) = listener.accept().unwrap();
            let mut request = read_request(&stream);
            if request.starts_with("CONNECT") {
                stream.write_all(b"HTTP/1.1 200 -\r\n\r\n").unwrap();
                request += &read_request(&stream);
            }
            assert!(request.contains(&format!("/{MODEL}/resolve/{REVISION}/{WEIGHTS_FILE}")));
            let from = request.split_once("bytes=").map_or(0, |(_, range)| range[..1].parse().unwrap());
            sender.send(request).ok();
            let (status, length, body) = match (reply, if from > 0 { 206 } else { 200 }) {
                (Reply::Rest, status) => (status, 3 - from, &BODY[from..]),
                (Reply::Cut, status) => (status, 3 - from, &BODY[from..=from]),
                (Reply::Stalled | Reply::Mute, status) => (status, 3 - from, ""),
                (Reply::Whole, _) => (200, 3, BODY),
                (Reply::Wrong, _) => (200, 3, "abd"),
                (Reply::Status(status), _) => (status, 3, "no!"),
            };
            if reply != Reply::Mute {
                write!(
                    stream,
                    "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
                )
                .unwrap();
            }
            if matches!(reply, Reply::Stalled | Reply::Mute) {
                // Until the client gives up.
                stream.read_to_end(&mut Vec::new()).ok();
            }
        }
    });
    let home = TempDir::new().unwrap();
    let cache = Cache { root: home.path().join("hub"), files: FILES };
    let hub = Hub::new(cache, None, |name| (name == "HF_ENDPOINT").then(|| format!("{address}/")));
    Mock { hub, address, requests, _home: home }
}

fn fetched(hub: &Hub) -> Result<String, DeepError> {
    hub.fetch(&mut |_, _, _| ()).map(|folder| fs::read_to_string(folder.join(WEIGHTS_FILE)).unwrap())
}

#[test]
fn a_model_is_fetched_once_and_then_found() {
    let Mock { hub, _home, .. } = mock(&[Reply::Rest]);
    assert!(matches!(hub.cache.find(), Err(DeepError::NotFetched { .. })));
    let mut last = None;
    let folder = hub.fetch(&mut |name, done, size| last = Some((name.to_owned(), done, size))).unwrap();
    assert_eq!(last, Some((WEIGHTS_FILE.to_owned(), 3, 3)));
    assert_eq!(hub.cache.find().unwrap(), folder);
    assert_eq!(fetched(&hub).unwrap(), BODY);
    #[cfg(unix)]
    assert_eq!(fs::read_link(folder.join(WEIGHTS_FILE)).unwrap(), Path::new("../../blobs/blob"));
}

#[test]
fn a_cut_download_goes_on_where_it_stopped() {
    let Mock { hub, requests, _home, .. } = mock(&[Reply::Cut, Reply::Cut, Reply::Status(503), Reply::Rest]);
    assert!(matches!(fetched(&hub), Err(DeepError::Refused { .. })));
    assert!(matches!(hub.cache.find(), Err(DeepError::NotFetched { .. })));
    assert_eq!(fetched(&hub).unwrap(), BODY);
    assert!(requests.try_iter().last().unwrap().contains("bytes=2-"));
}

#[test]
fn a_mirror_that_cannot_resume_starts_again() {
    assert_eq!(fetched(&mock(&[Reply::Cut, Reply::Whole]).hub).unwrap(), BODY);
}

#[test]
fn a_stalled_download_is_given_up() {
    for replies in [&[Reply::Mute][..], &[Reply::Stalled], &[Reply::Cut, Reply::Stalled]] {
        let Mock { hub, _home, .. } = mock(replies);
        let error = fetched(&Hub { patience: Duration::from_millis(500), ..hub }).unwrap_err();
        assert!(error.to_string().contains("was silent"), "{error}");
    }
}

#[test]
fn a_wrong_download_is_not_kept() {
    let Mock { hub, _home, .. } = mock(&[Reply::Wrong, Reply::Rest]);
    assert!(matches!(fetched(&hub), Err(DeepError::Damaged { .. })));
    assert!(matches!(hub.cache.find(), Err(DeepError::NotFetched { .. })));
    assert_eq!(fetched(&hub).unwrap(), BODY);
}

#[test]
fn a_damaged_file_is_fetched_again() {
    let Mock { hub, _home, .. } = mock(&[Reply::Rest; 3]);
    fetched(&hub).unwrap();
    let path = hub.cache.snapshot().join(WEIGHTS_FILE);
    fs::write(&path, "ab").unwrap();
    assert!(matches!(hub.cache.find(), Err(DeepError::Damaged { .. })));
    assert_eq!(fetched(&hub).unwrap(), BODY);
    fs::write(&path, "xbc").unwrap();
    assert_eq!(fetched(&hub).unwrap(), BODY);
}

#[test]
fn a_hub_that_is_gone_or_refuses_is_named_with_the_remedy() {
    for (replies, cause) in [
        (&[][..], "cannot download"),
        (&[Reply::Status(403)], "403 Forbidden"),
        (&[Reply::Status(404)], "404"),
    ] {
        let error = fetched(&mock(replies).hub).unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("--deep-model DIR"), "{error}");
    }
}

#[test]
fn offline_nothing_is_asked_for() {
    let Mock { hub, address, requests, _home } = mock(&[Reply::Rest]);
    let offline = Hub::new(Cache { root: hub.cache.root.clone(), files: FILES }, None, |name| match name {
        "HF_HUB_OFFLINE" => Some("True".into()),
        _ => (name == "HF_ENDPOINT").then(|| address.clone()),
    });
    assert!(matches!(fetched(&offline), Err(DeepError::Offline { .. })));
    assert!(requests.try_recv().is_err());
    fetched(&hub).unwrap();
    assert_eq!(fetched(&offline).unwrap(), BODY);
}

#[test]
fn a_proxy_is_used() {
    let (Mock { hub, requests, _home, .. }, proxy) = (mock(&[Reply::Rest]), mock(&[Reply::Rest]));
    assert_eq!(fetched(&Hub { proxy: Proxy::new(&proxy.address).ok(), ..hub }).unwrap(), BODY);
    assert!(proxy.requests.try_recv().is_ok() && requests.try_recv().is_err());
}

#[test]
fn a_cache_that_cannot_be_written_is_named() {
    let Mock { hub, _home, .. } = mock(&[Reply::Rest]);
    fs::write(&hub.cache.root, "a file").unwrap();
    assert!(matches!(fetched(&hub), Err(DeepError::Unwritable { .. })));
}
