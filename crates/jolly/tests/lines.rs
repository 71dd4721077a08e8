//! What is made of the line breaks: a count of cases, and which line is at fault.

use std::io::{self, BufReader, Read};

use cryptkicker_jolly::{Layout, Records};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

#[test]
fn a_first_number_counts_cases_only_above_whole_records() {
    let table: [(_, _, &[usize]); 9] = [
        ("3\n3 7 5 6\n4 2 5 3 4\n2 9 4", Some((1, 3)), &[3, 4, 2]),
        ("\r\n1 \r\n\r\n1 7\r\n", Some((2, 1)), &[1]),
        ("9\n2 1 2\n1 7\n", Some((1, 9)), &[2, 1]),
        ("2\n1 5\n1 7\n", Some((1, 2)), &[1, 1]),
        ("4\n1 4 2 3\n1 7\n1 7\n1 7\n", None, &[4, 1, 1, 1]),
        ("4\n3 1 2 4\n", None, &[4]),
        ("2\n1 2\n2\n1 2\n", None, &[2, 2]),
        ("5\n1 4\n2 -1 6\n", None, &[5]),
        ("2\n1\n2\n", None, &[2]),
    ];
    for ((text, count, lengths), capacity) in
        table.into_iter().flat_map(|row| [(row, 1), (row, 7), (row, 99)])
    {
        let mut records = Records::new(BufReader::with_capacity(capacity, text.as_bytes()), Layout::Counted);
        let found: Vec<_> = records.by_ref().map(|record| record.unwrap().length).collect();
        assert_eq!((records.case_count(), &found[..]), (count, lengths), "{text:?}");
        assert!(count.is_none() || records.odd_lines().1 == 0, "{text:?}");
    }
}

#[test]
fn neither_a_lone_count_nor_a_final_zero_waits_for_more() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("waited for more input")
        }
    }
    let mut records = Records::new(BufReader::new(b"4\n1 4 2 3\n0\n".chain(Silent)), Layout::Counted);
    assert_eq!(records.by_ref().map(|record| record.unwrap().length).collect::<Vec<_>>(), [4]);
    assert_eq!(records.ignored_line(), None);
}

/// The line of the error, or else the first odd one.
fn blamed(text: &str) -> Option<usize> {
    let mut records = Records::new(text.as_bytes(), Layout::Counted);
    let error = records.by_ref().find_map(Result::err);
    error.map_or(records.odd_lines().0.first().map(|odd| odd.line), |error| error.line())
}

#[test]
fn the_line_that_lost_the_step_is_blamed() {
    for (text, line) in [
        ("4 1 4 2 3\n5 1 4 2 -1\n4 1 4 2 3", Some(2)),
        ("3 1 2\r\n2 -1 5\r\n", Some(1)),
        ("2 1 2 3\n2 1 2\n1 7\n", Some(1)),
        ("2 1 2 0\n2 1 2\n", Some(1)),
        ("1 7\n1 7\n4 1 4\n2 3\n1 7\n0\n", None),
        ("1 7 1 7\n1 7 1 7\n1 7\n", None),
    ] {
        assert_eq!(blamed(text), line, "{text:?}");
    }
}

#[test]
fn a_number_dropped_or_added_is_traced_to_its_line() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let mut right = 0;
    for _ in 0..200 {
        let mut lines: Vec<Vec<i64>> = (0..rng.random_range(3..20))
            .map(|_| {
                let count = rng.random_range(1..10);
                [count].into_iter().chain((0..count).map(|_| rng.random_range(-5..20))).collect()
            })
            .collect();
        let faulty = rng.random_range(0..lines.len());
        let place = rng.random_range(0..lines[faulty].len());
        if rng.random() {
            lines[faulty].remove(place);
        } else {
            lines[faulty].insert(place + 1, rng.random_range(-5..20));
        }
        let text: String =
            lines.iter().map(|line| format!("{line:?}\n").replace(['[', ',', ']'], "")).collect();
        right += usize::from(blamed(&text) == Some(faulty + 1));
    }
    // A dropped count can leave a whole record behind, and a first line can turn into a count of cases.
    assert!(right >= 195, "{right} of 200");
    println!("{right} of 200");
}
