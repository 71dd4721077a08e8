//! Downloads from a mock hub on the loopback address.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use tempfile::TempDir;

use super::*;
use crate::WEIGHTS_FILE;

const BODY: &str = "abc";
const FILES: &[Pinned] = &[Pinned {
    name: WEIGHTS_FILE,
    size: 3,
    sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
}];

/// How the mock answers one download.
#[derive(Clone, Copy)]
enum Reply {
    Whole,
    Cut,
    Stalled,
    Wrong,
    NotFound,
}

/// A hub that serves these downloads in turn and then goes away, with an empty cache.
fn mock(replies: &'static [Reply]) -> (Hub, TempDir) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        // The client first asks for the headers alone.
        for (reply, is_probe) in replies.iter().flat_map(|&reply| [(reply, true), (reply, false)]) {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            assert!(request[0].contains(&format!("/{MODEL}/resolve/{REVISION}/{WEIGHTS_FILE}")));
            let (status, body) = match reply {
                Reply::NotFound => (404, ""),
                _ if is_probe => (200, ""),
                Reply::Whole => (200, BODY),
                Reply::Cut | Reply::Stalled => (200, &BODY[..2]),
                Reply::Wrong => (200, "abd"),
            };
            let head = format!(
                "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: 3\r\n\
                 ETag: \"blob\"\r\nX-Repo-Commit: {REVISION}\r\n\r\n"
            );
            stream.write_all((head + body).as_bytes()).unwrap();
            if matches!(reply, Reply::Stalled) && !is_probe {
                thread::sleep(DEFAULT_PATIENCE);
            }
        }
    });
    let home = TempDir::new().unwrap();
    (
        Hub {
            endpoint,
            cache: Cache { root: home.path().join("hub"), files: FILES },
            patience: DEFAULT_PATIENCE,
        },
        home,
    )
}

fn fetched(hub: &Hub) -> Result<String, DeepError> {
    hub.fetch(&mut |_, _, _| ()).map(|folder| fs::read_to_string(folder.join(WEIGHTS_FILE)).unwrap())
}

#[test]
fn a_model_is_fetched_once_and_then_found() {
    let (hub, _home) = mock(&[Reply::Whole]);
    assert!(matches!(hub.cache.find(), Err(DeepError::NotFetched { .. })));
    let mut last = None;
    let folder = hub.fetch(&mut |name, done, size| last = Some((name.to_owned(), done, size))).unwrap();
    assert_eq!(last, Some((WEIGHTS_FILE.to_owned(), 3, 3)));
    assert_eq!(hub.cache.find().unwrap(), folder);
    assert_eq!(fetched(&hub).unwrap(), BODY);
}

#[test]
fn a_cut_download_is_not_kept() {
    let (hub, _home) = mock(&[Reply::Cut, Reply::Whole]);
    assert!(matches!(fetched(&hub), Err(DeepError::CutDownload { .. })));
    assert!(matches!(hub.cache.find(), Err(DeepError::NotFetched { .. })));
    assert_eq!(fetched(&hub).unwrap(), BODY);
}

#[test]
fn a_stalled_download_is_given_up() {
    let (hub, _home) = mock(&[Reply::Stalled]);
    let error = fetched(&Hub { patience: Duration::from_millis(200), ..hub }).unwrap_err();
    assert!(error.to_string().contains("was silent"), "{error}");
}

#[test]
fn a_wrong_download_is_not_kept() {
    let (hub, _home) = mock(&[Reply::Wrong, Reply::Whole]);
    assert!(matches!(fetched(&hub), Err(DeepError::Damaged { .. })));
    assert!(matches!(hub.cache.find(), Err(DeepError::NotFetched { .. })));
    assert_eq!(fetched(&hub).unwrap(), BODY);
}

#[test]
fn a_damaged_file_is_fetched_again() {
    let (hub, _home) = mock(&[Reply::Whole; 3]);
    fetched(&hub).unwrap();
    let path = hub.cache.snapshot().join(WEIGHTS_FILE);
    fs::write(&path, "ab").unwrap();
    assert!(matches!(hub.cache.find(), Err(DeepError::Damaged { .. })));
    assert_eq!(fetched(&hub).unwrap(), BODY);
    fs::write(&path, "xbc").unwrap();
    assert_eq!(fetched(&hub).unwrap(), BODY);
}

#[test]
fn a_hub_that_is_gone_or_lacks_the_model_gets_the_remedy() {
    for replies in [&[][..], &[Reply::NotFound]] {
        let (hub, _home) = mock(replies);
        let error = fetched(&hub).unwrap_err();
        assert!(matches!(error, DeepError::Unreachable { .. }), "{error}");
        assert!(error.to_string().contains("--deep-model DIR"));
    }
}

#[test]
fn a_cache_that_cannot_be_written_is_named() {
    let (hub, _home) = mock(&[Reply::Whole]);
    fs::write(&hub.cache.root, "a file").unwrap();
    assert!(matches!(fetched(&hub), Err(DeepError::Unwritable { .. })));
}
