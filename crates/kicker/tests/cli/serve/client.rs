//! A running server, and a client that can also misbehave.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::harness::BINARY;

/// Turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    process: Child,
    /// The first line of its output.
    pub url: String,
    pub port: u16,
}

impl Server {
    pub fn start() -> Self {
        let args = ["serve", "--port", "0", "--no-open"];
        let mut process = Command::new(BINARY).args(args).stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let port = url.rsplit(':').next().unwrap().trim_end_matches(['/', '\n']).parse().unwrap();
        Self { process, url, port }
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    /// Sends `bytes` as they are.
    pub fn open(&self, bytes: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_bytes()).unwrap();
        stream
    }

    /// Sends a request such as `GET /`. In HTTP/1.0 the reply has no chunks, and ends with the connection.
    pub fn send(&self, request: &str, headers: &[&str], body: &str) -> TcpStream {
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        self.open(&format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()))
    }

    pub fn ask(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        Reply::read(self.send(request, headers, body))
    }

    pub fn get(&self, path: &str) -> Reply {
        self.ask(&format!("GET {path}"), &[&self.host()], "")
    }

    pub fn begin(&self, route: &str, body: &Value) -> TcpStream {
        let headers = [&self.host(), "Content-Type: application/json"];
        self.send(&format!("POST /api/{route}"), &headers, &body.to_string())
    }

    pub fn post(&self, route: &str, body: Value) -> Reply {
        Reply::read(self.begin(route, &body))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Self {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    /// The header's value, or nothing.
    pub fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or("")
    }

    /// The values, one a line, of a reply that must have succeeded.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        assert_eq!(self.status, 200, "{self:?}");
        self.body.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.header("content-type"), "application/json");
        self.lines().remove(0)
    }

    /// The message of a reply that must have been refused with `status`.
    #[track_caller]
    pub fn refusal(&self, status: u16) -> String {
        assert_eq!((self.status, self.header("content-type")), (status, "application/json"), "{self:?}");
        serde_json::from_str::<Value>(&self.body).unwrap()["error"].as_str().unwrap().into()
    }
}
