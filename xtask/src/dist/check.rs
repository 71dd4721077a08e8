//! Runs every command of an unpacked program in an empty folder.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::output;
use crate::program;

const PLAIN: &str = "The key is under the flower pot by the back door.";
const CIPHER: &str = "Wkh nhb lv xqghu wkh iorzhu srw eb wkh edfn grru.";
const PATIENCE: Duration = Duration::from_secs(60);

/// Arguments, and something that the output must hold.
const RUNS: &[(&[&str], &str)] = &[
    (&["solve", "-t", CIPHER], PLAIN),
    (&["analyze", "-t", CIPHER], "Index of coincidence"),
    (&["words", "XQQF", "--clue", "X=g"], "good"),
    (&["encrypt", "--shift", "3", "-t", PLAIN], CIPHER),
    (&["decrypt", "--shift", "3", "-t", CIPHER], PLAIN),
    (&["hint", "--json", "--guess", "W=x", "-t", CIPHER], r#""wrong":["W"]"#),
    (&["make", "--format", "html", "-t", PLAIN], "Replacement"),
    (&["exact", "-t", "2\ngood\nday\nxqqf fzy"], "good day"),
    (&["pangram", "-t", "1\n\nuif rvjdl cspxo gpy kvnqt pwfs uif mbaz eph"], "the quick brown fox"),
    (&["jolly", "-t", "4 1 4 2 3"], "Jolly"),
    (&["model", "train", "prose.txt", "--output", "trial.ckm"], ""),
    (&["model", "info", "trial.ckm"], "trial"),
    (&["completions", "bash"], "kicker"),
];

pub fn every_command(kicker: &Path) -> Result<()> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    let help = output(kicker, &["--help"], folder)?;
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help", "serve"].contains(name)) {
        ensure!(RUNS.iter().any(|(args, _)| args[0] == name), "kicker {name} is not tried; add it to RUNS");
    }
    std::fs::write(folder.join("prose.txt"), PLAIN)?;
    for (args, expected) in RUNS {
        let printed = output(kicker, args, folder)?;
        ensure!(printed.contains(expected), "kicker {} printed {printed:?}, without {expected:?}", args[0]);
    }
    serve(kicker, folder)
}

/// A server that is stopped however the check ends.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The server must have every file of the page, and solve.
fn serve(kicker: &Path, folder: &Path) -> Result<()> {
    let mut command = Command::new(kicker);
    command.args(["serve", "--port", "0", "--no-open"]).current_dir(folder).stdout(Stdio::piped());
    let mut server = Server(command.spawn()?);
    let mut url = String::new();
    BufReader::new(server.0.stdout.take().context("no pipe")?).read_line(&mut url)?;
    let host =
        url.trim().strip_prefix("http://").context("kicker serve printed no URL")?.trim_end_matches('/');

    let web = program::root().join("crates/kicker/web");
    for entry in WalkDir::new(&web) {
        let file = entry?.into_path();
        if file.is_file() {
            let path = file.strip_prefix(&web)?.to_string_lossy().replace('\\', "/");
            let served = request(host, &format!("GET /{path}"), "")?;
            ensure!(served.ends_with(&std::fs::read(&file)?), "kicker serve lacks today's {path}");
        }
    }
    let answer = request(host, "POST /api/solve", &serde_json::json!({"text": CIPHER}).to_string())?;
    let answer = String::from_utf8(answer)?;
    ensure!(answer.contains(PLAIN), "kicker serve answered {answer:?}");
    Ok(())
}

fn request(host: &str, line: &str, body: &str) -> Result<Vec<u8>> {
    let mut stream = TcpStream::connect(host)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    write!(stream, "{line} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len())?;
    let mut response = Vec::new();
    stream.read_to_end(&mut response)?;
    Ok(response)
}
