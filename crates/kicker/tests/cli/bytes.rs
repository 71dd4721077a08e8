//! Files that are no text, as input and as answers.

use std::fs;
use std::process::Command;

use crate::harness::{BINARY, kicker};

const FLAG: &str = "flag{x0r_1s_n0t_3ncrypt10n}";
const PICTURE: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\r\n";

fn xor(bytes: &[u8], key: &[u8]) -> Vec<u8> {
    bytes.iter().zip(key.iter().cycle()).map(|(byte, key)| byte ^ key).collect()
}

#[test]
fn a_binary_file_is_solved_and_its_answer_opens_it_again() {
    for key in [&b"key"[..], b"\xd1", b"\x77"] {
        let cipher = xor(FLAG.as_bytes(), key);
        let saved = kicker(&["solve", "--json", "flag.enc"]).file("flag.enc", &cipher).run().stdout;
        assert!(saved.contains(r#""kind":"flag""#), "{saved}");
        let opened =
            kicker(&["decrypt", "--key", "saved.json"]).file("saved.json", saved).stdin(cipher).run();
        assert_eq!(opened.success(), format!("{FLAG}\n"));
    }
}

#[test]
fn bytes_pass_through_encrypt_and_decrypt_as_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |command: &str, bytes: &[u8]| {
        fs::write(folder.path().join("in"), bytes).unwrap();
        let arguments = [command, "in", "--cipher", "xor", "--key", "0x0a80"];
        Command::new(BINARY).args(arguments).current_dir(&folder).output().unwrap().stdout
    };
    let cipher = convert("encrypt", PICTURE);
    assert_eq!(cipher, xor(PICTURE, b"\x0a\x80"));
    assert_eq!(convert("decrypt", &cipher), PICTURE);
}

#[test]
fn an_answer_that_is_a_file_is_saved_but_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer.gif");
    let hex: String = PICTURE.iter().map(|byte| format!("{byte:02x}")).collect();
    let told = kicker(&["solve", "-t", &hex]).run();
    assert!(
        told.stderr.contains("a GIF picture of 18 bytes") && told.stderr.contains("--save answer.gif"),
        "{told}"
    );
    let save = |text: &str| kicker(&["solve", "-t", text, "--save", path.to_str().unwrap()]).run();
    assert_eq!(save(&hex).status, 0);
    let again = save("Wkh nhb lv xqghu wkh pdw");
    assert!(again.status == 2 && again.stderr.contains("the file exists"), "{again}");
    assert_eq!(fs::read(&path).unwrap(), PICTURE);
}

#[test]
fn a_flag_s_format_is_a_crib() {
    let flag = "ACME{x0r_1s_n0t_encrypt10n_my_fr13nd}";
    let run = kicker(&["solve", "--flag-format", "ACME"])
        .stdin(xor(flag.as_bytes(), b"\x13\x37\xbe\xef\x99"))
        .run();
    assert_eq!(run.solved(), format!("{flag}\n"));
}
