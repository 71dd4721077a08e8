//! `kicker make`.

use crate::harness::kicker;
use crate::samples::SENTENCE;

const QUOTATIONS: &str = include_str!("../../../../examples/quotations.txt");

#[test]
fn solve_reads_back_the_puzzles_with_their_clues() {
    let plain = format!("{QUOTATIONS}My cat is big.\n");
    let puzzles = kicker(&["make", "--seed", "0"]).stdin(&plain).run().success();
    assert!(puzzles.contains("(Clue: "), "{puzzles}");
    let solved = kicker(&["solve", "--lines"]).stdin(puzzles).run().stdout;
    let readings: Vec<&str> = solved.lines().map(|line| line.split("  (").next().unwrap()).collect();
    assert_eq!(readings, plain.to_uppercase().lines().collect::<Vec<_>>());
}

#[test]
fn the_seed_alone_decides_the_output() {
    let make = |args: &[&str], gap: &str| {
        kicker(&[&["make", "--json"], args].concat()).stdin([SENTENCE; 3].join(gap)).run().success()
    };
    let first = make(&["--seed", "7", "--threads", "1"], "\n");
    assert_eq!(first, make(&["--seed", "7", "--threads", "3"], "\r\n \r\n"));
    assert_ne!(first, make(&["--seed", "8"], "\n"));
}

#[test]
fn without_a_seed_the_keys_are_new_and_the_seed_is_shown() {
    let make = |args: &[&str]| kicker(&[&["make", "--format", "html", "-t", SENTENCE], args].concat()).run();
    let (first, second) = (make(&["--no-answers"]), make(&["--no-answers"]));
    assert_ne!(first.stdout, second.stdout);
    let seed = first.stderr.strip_prefix("note: --seed ").unwrap().split(' ').next().unwrap();
    assert_eq!(make(&["--no-answers", "--seed", seed]).success(), first.stdout);
    assert!(!first.stdout.contains("seed"));
    assert!(make(&["--seed", seed]).success().contains(&format!("The seed {seed} ")));
}

#[test]
fn json_has_what_decrypt_needs() {
    let args = [
        "make",
        "--json",
        "--scheme",
        "k4",
        "--keyword",
        "night owl",
        "--keyword",
        "harbour",
        "-t",
        SENTENCE,
    ];
    let run = kicker(&args).run();
    let puzzle = &run.json()[0];
    assert_eq!((puzzle["plain"].as_str(), puzzle["clues"].is_string()), (Some(SENTENCE), true));
    assert!((1..=5).contains(&puzzle["difficulty"].as_u64().unwrap()));
    let decrypt = kicker(&["decrypt", "--key", "key.json", "-t", puzzle["cipher"].as_str().unwrap()]);
    assert_eq!(decrypt.file("key.json", &run.stdout).run().success().trim_end(), SENTENCE.to_uppercase());
}

#[test]
fn a_worksheet_has_its_title_and_answers() {
    let args =
        ["make", "--seed", "0", "--format", "html", "--no-spaces", "--title", "<script>", "-t", SENTENCE];
    let html = kicker(&args).run().success();
    assert!(html.contains("<h1>&lt;script&gt;</h1>") && !html.contains("<script"));
    assert!(html.find("class=\"answers\"").unwrap() < html.find(SENTENCE).unwrap());
}

#[test]
fn a_bad_line_is_named_and_the_others_are_made() {
    let run = kicker(&["make", "in.txt"]).file("in.txt", format!("\nПривет\n{SENTENCE}\n1234\n")).run();
    assert_eq!((run.status, run.stdout.lines().count()), (2, 1), "{run}");
    assert!(run.stderr.contains("in.txt:2: the English alphabet lacks"), "{run}");
    assert!(run.stderr.contains("in.txt:4: there are no letters"), "{run}");
}

#[test]
fn a_puzzle_with_nothing_left_to_find_gets_a_warning() {
    let run = kicker(&["make", "-t", "Q"]).run();
    assert!(run.status == 0 && run.stderr.contains("<text>:1: the clues give every letter away"), "{run}");
}

#[test]
fn errors() {
    let runs = [
        &[][..],
        &["--scheme", "K5"],
        &["--keyword", "harbour"],
        &["--scheme", "K4", "--keyword", "harbour"],
        &["--json", "--format", "html"],
        &["--cipher", "hill", "--key", "AAAA"],
        &["--cipher", "porta", "--scheme", "K1"],
        &["--table", "-"],
    ];
    insta::assert_snapshot!(
        runs.map(|args| kicker(&[&["make"], args].concat()).run().to_string()).join("\n")
    );
}

#[test]
fn the_example_paper_solves_back_from_what_its_solver_is_told() {
    let paper = include_str!("../../../../examples/paper.csv");
    let puzzles =
        kicker(&["make", "--table", "-", "--json", "--time", "0", "--seed", "0"]).stdin(paper).run().json();
    assert_eq!(puzzles.len(), 20);
    for puzzle in puzzles {
        let field =
            |path: &str| puzzle.pointer(path).and_then(|value| value.as_str()).filter(|it| !it.is_empty());
        let mut args = match field("/given/key") {
            Some(key) => vec!["decrypt", "--key", key],
            None => vec!["solve", "--time", "0"],
        };
        let told = [
            ("--cipher", "/steps/0/name"),
            ("--lang", "/language"),
            ("--crib", "/given/crib"),
            ("--clue", "/clues"),
            ("--text", "/cipher"),
        ];
        args.extend(told.into_iter().filter_map(|(flag, path)| Some([flag, field(path)?])).flatten());
        // Squares have no J, and blocks are filled out.
        let letters =
            |text: &str| text.to_uppercase().replace('J', "I").replace(|it: char| !it.is_alphabetic(), "");
        let run = kicker(&args).run();
        assert!(letters(&run.stdout).starts_with(&letters(field("/plain").unwrap())), "{puzzle}\n{run}");
        assert!(field("/question").unwrap().contains(field("/author").unwrap()));
    }
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    let make =
        |file: &[u8]| kicker(&["make", "--table", "in.csv", "--json"]).file("in.csv", file).run().json();
    let usual = make("text,cipher,key,points\n\"Déjà vu, once more.\",porta,LEMON,250\n".as_bytes());
    assert_eq!((&usual[0]["answer"], &usual[0]["points"]), (&"Déjà vu, once more.".into(), &250.into()));
    let semicolons = "\u{feff}Round 1;;;\r\n Points ;TEXT;Cipher;Key\r\n;;;\r\n250,00;\"Déjà vu,\r\nonce more.\";Porta;LEMON\r\n250;Total;;\r\n";
    assert_eq!(make(semicolons.as_bytes()), usual);
    let tabs = "\u{feff}text\tcipher\tkey\tpoints\r\nDéjà vu, once more.\tporta\tLEMON\t250";
    assert_eq!(make(&tabs.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), usual);
}

#[test]
fn a_table_is_a_paper_without_the_flag_too() {
    let make = |args: &[&str]| {
        let table = format!("Quotes\tAuthor\tCipher\n{SENTENCE}\tAnon\tporta\n");
        kicker(&[&["make", "--seed", "1"], args].concat()).stdin(table).run().success()
    };
    assert!(make(&[]).starts_with("1. [200 points] Decipher this quotation from Anon"));
    assert_eq!(make(&[]), make(&["--table", "-"]));
}

#[test]
fn a_bad_row_is_named_and_the_others_are_made() {
    let table = "text,cipher,key,lang,points,notes\n\"Two\nlines\",atbash\n\n,porta\nHello,lorenz\nHello,hill,AAAA\n\
                 Hello,porta,,tlh\nHello,porta,,,lots\nOh, no,porta,,,,x\nHello,porta,LEMON\n\"Open,atbash\nShut,atbash\n";
    let run = kicker(&["make", "--table", "in.csv"]).file("in.csv", table).run();
    assert_eq!((run.status, run.stdout.matches("Decipher").count()), (2, 3), "{run}");
    let causes = [
        "the column \"notes\" is passed over",
        "row 4: the text is empty",
        "row 5: there is no cipher called \"lorenz\"",
        "row 6: the matrix",
        "row 7: there is no language \"tlh\"",
        "row 8: the points are \"lots\"",
        "row 9: there are more cells",
        "row 11: a quotation mark is not closed",
    ];
    for cause in causes {
        assert!(run.stderr.contains(&format!("in.csv: {cause}")), "{cause}\n{run}");
    }
}
