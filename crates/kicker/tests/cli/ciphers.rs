//! `kicker ciphers`.

use std::path::Path;

use cryptkicker::ciphers;

use crate::harness::kicker;

#[test]
fn lists_every_cipher_with_its_key() {
    let list = kicker(&["ciphers"]).run().success();
    assert!(list.lines().all(|line| line.chars().count() <= 80), "{list}");
    // A line may break at a hyphen too.
    let bare = |text: &str| text.split_whitespace().collect::<String>();
    let words = bare(&list);
    for cipher in ciphers::all() {
        assert!(list.contains(&format!("\n  {} ", cipher.name)), "{}", cipher.name);
        assert!(list.lines().any(|line| line == cipher.family.name()), "{}", cipher.name);
        assert!(
            words.contains(&bare(cipher.key_form)) && words.contains(&bare(cipher.example)),
            "{}",
            cipher.name
        );
    }
}

#[test]
fn lists_only_the_named_ciphers_and_families() {
    let listed = kicker(&["ciphers", "--json", "Rail fence", "periodic"]).run().json();
    let (periodic, others): (Vec<_>, Vec<_>) =
        listed.iter().partition(|cipher| cipher["family"] == "periodic");
    assert_eq!((&periodic[0]["name"], &periodic[0]["example"]), (&"vigenere".into(), &"LEMON".into()));
    assert!(matches!(others[..], [cipher] if cipher["name"] == "railfence"), "{others:?}");
}

#[test]
fn a_named_cipher_has_its_example_drawn() {
    let list = kicker(&["ciphers", "hill", "playfair", "homophonic-rows"]).run().success();
    let rows: Vec<_> = list.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for figure in ["Square M O N A R\nC H Y B D\n", "Matrix 7 8\n11 11\nInverse 25 22\n1 23", "Rows\n"] {
        assert!(rows.join("\n").contains(figure), "{list}");
    }
    assert!(list.lines().all(|line| line.chars().count() <= 80), "{list}");
}

#[test]
fn every_example_goes_there_and_back() {
    let plain = "meet me at the old church before dawn";
    let letters = |text: &str| text.to_lowercase().replace(|mark: char| !mark.is_alphabetic(), "");
    for cipher in kicker(&["ciphers", "--json"]).run().json() {
        let [name, key] = ["name", "example"].map(|field| cipher[field].as_str().unwrap());
        let hex: &[&str] =
            if ciphers::Step::new(name, key).gives_bytes() { &["--cipher", "hex"] } else { &[] };
        let convert = |command: &str| kicker(&[&[command, "--cipher", name, "--key", key], hex].concat());
        let there = convert("encrypt").stdin(plain).run().success();
        let back = convert("decrypt").stdin(&there).run();
        // Some ciphers pad with X.
        assert_eq!(letters(&back.stdout).replace('x', ""), letters(plain), "{name}: {there}{back}");
        assert_eq!(there.trim_end() == plain, ["rot5", "shift-key"].contains(&name), "{name}");
    }
}

#[test]
fn the_manual_names_every_cipher() {
    // A packaged crate has no manual.
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    if docs.is_dir() {
        let page = std::fs::read_to_string(docs.join("ciphers.md")).unwrap();
        let names = ciphers::all().map(|cipher| cipher.name);
        let missing: Vec<_> = names.filter(|name| !page.contains(&format!("`{name}`"))).collect();
        assert!(missing.is_empty(), "docs/ciphers.md lacks {missing:?}");
    }
}
