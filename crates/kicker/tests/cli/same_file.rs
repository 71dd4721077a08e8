//! No output replaces the input, standard output or standard error, by whatever name.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use crate::harness::BINARY;

const TEXT: &str = "A cab\n";

/// Runs `line` where `in.txt`, its hard link `link.txt` and `out.txt` hold `TEXT`. The words `<FILE`,
/// `>>FILE` and `2>>FILE` redirect. Returns the status, the messages, and `out.txt`.
fn shell(line: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    ["in.txt", "out.txt"].into_iter().for_each(|name| fs::write(path(name), TEXT).unwrap());
    fs::hard_link(path("in.txt"), path("link.txt")).unwrap();
    let append = |name| File::options().append(true).open(path(name)).unwrap();
    let mut command = Command::new(BINARY);
    command.current_dir(&folder).stdin(Stdio::null());
    for word in line.split(' ') {
        match (word.strip_prefix('<'), word.split_once(">>")) {
            (Some(name), _) => command.stdin(File::open(path(name)).unwrap()),
            (_, Some(("2", name))) => command.stderr(append(name)),
            (_, Some((_, name))) => command.stdout(append(name)),
            _ => command.arg(word),
        };
    }
    let output = command.output().unwrap();
    assert_eq!(fs::read_to_string(path("in.txt")).unwrap(), TEXT, "{line}");
    let out = fs::read_to_string(path("out.txt")).unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap(), out)
}

#[test]
fn an_output_that_is_another_stream_is_refused() {
    for (line, cause) in [
        ("encrypt in.txt --shift 1 --save-key out.txt >>out.txt", "standard output goes to this file too"),
        #[cfg(unix)]
        (
            "encrypt in.txt --shift 1 --save-key /dev/stdout >>out.txt",
            "standard output goes to this file too",
        ),
        ("encrypt --shift 1 --save-key in.txt <in.txt", "the key would replace the text"),
        ("encrypt in.txt --shift 1 --save-key link.txt", "the key would replace the text"),
        ("model train -o in.txt <in.txt", "one of the texts"),
        ("jolly in.txt >>in.txt", "the file that is being read"),
        ("exact <in.txt >>link.txt", "the file that is being read"),
        ("pangram in.txt >>in.txt", "the file that is being read"),
    ] {
        let (status, messages, out) = shell(line);
        assert!(status == 2 && messages.contains(cause) && out == TEXT, "{line}: {messages}");
    }
}

#[test]
fn a_key_sent_to_standard_error_joins_what_is_there() {
    let (status, _, out) = shell("encrypt in.txt --shift 1 --save-key out.txt 2>>out.txt");
    assert!(status == 0 && out.starts_with(&format!("{TEXT}{{")), "{out}");
}

#[test]
#[cfg(unix)]
fn a_pipe_may_be_shared() {
    assert_eq!(shell("encrypt in.txt --shift 1 --save-key /dev/stdout"), (0, String::new(), TEXT.into()));
}
