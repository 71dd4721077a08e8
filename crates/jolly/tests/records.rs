//! The stream of records, against known answers and a definition written the plain way.

use std::io::{self, BufReader, Read};

use cryptkicker_jolly::{Error, Layout, Record, Records, explain, is_jolly};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn counted(text: &str) -> Records<&[u8]> {
    Records::new(text.as_bytes(), Layout::Counted)
}

fn verdicts(records: impl Iterator<Item = Result<Record, Error>>) -> Vec<bool> {
    records.map(|record| record.unwrap().is_jolly).collect()
}

fn by_definition(sequence: &[i64]) -> bool {
    let mut differences: Vec<_> =
        sequence.windows(2).map(|pair| (i128::from(pair[0]) - i128::from(pair[1])).abs()).collect();
    differences.sort();
    differences.into_iter().eq(1..sequence.len() as i128)
}

fn join(sequence: &[i64], gap: &str) -> String {
    sequence.iter().map(i64::to_string).collect::<Vec<_>>().join(gap)
}

#[test]
fn known_answers() {
    let table: [(&str, &[bool]); 11] = [
        ("4 1 4 2 3 5 1 4 2 -1 6", &[true, false]),
        ("4 1 4 3 1\n1 7\n3 10 12 11\n", &[true, true, true]),
        ("4 1 9 2 3\n1 7\n", &[false, true]),
        ("2 -2147483648 2147483647", &[false]),
        ("2 -9223372036854775808 9223372036854775807", &[false]),
        ("2 9223372036854775806 9223372036854775807", &[true]),
        ("2 0 4294967297", &[false]),
        ("1 7\n0\n1 7 and the rest\n", &[true]),
        ("3 −1 +1 002", &[true]),
        ("2 5 5", &[false]),
        (" \n\n", &[]),
    ];
    for (text, expected) in table {
        assert_eq!(verdicts(counted(text)), expected, "{text}");
    }
    assert_eq!(verdicts(Records::new(&b"1 4 2 3\n\n0\r0 2"[..], Layout::Bare)), [true, true, false]);
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let table = [
        ("1 7\r\n\r\n2 1 2x 3 4 5 6 7", 3, "\"2x\" is not a whole number"),
        ("1 7\r1 - 1 1 1 1 1", 2, "\"-\" is not a whole number"),
        ("1 \x1b[2J", 1, "\"\\u{1b}[2J\" is not a whole number"),
        ("1\n9223372036854775808\n", 2, "9223372036854775808 does not fit in 64 bits"),
        ("1 7\n4 1\n2\n", 2, "the record's count is 4, but the input ends after 2 of its numbers"),
        ("-1 2", 1, "a record's count must be from 0 to 100000000, and this one is -1"),
        ("100000001 2", 1, "a record's count must be from 0 to 100000000, and this one is 100000001"),
    ];
    for (text, line, message) in table {
        let error = counted(text).last().unwrap().unwrap_err();
        assert_eq!((error.line(), error.to_string().as_str()), (Some(line), message));
    }
}

#[test]
fn an_endless_word_is_refused() {
    let mut records = Records::new(BufReader::new(io::repeat(b'7')), Layout::Counted);
    assert!(matches!(records.next(), Some(Err(Error::Overflow { line: 1, .. }))));
}

#[test]
fn a_count_is_doubtful_when_its_record_wraps_and_ends_inside_a_line() {
    let doubts = |text| counted(text).map(|record| record.unwrap().has_doubtful_count).collect::<Vec<_>>();
    assert_eq!(doubts("3 1 2\n2 1 2\n"), [true, false]);
    assert_eq!(doubts("3 1 2\n4 \n1 2 1 3\n"), [false, false, false]);
}

#[test]
fn counts_are_suspected_missing_unless_they_have_matched_their_lines() {
    for (text, expected) in [("1 4 2 3", true), ("9 4 2", true), ("1 7\n4 1 2", false)] {
        let mut records = counted(text);
        assert!(records.by_ref().last().unwrap().is_err());
        assert_eq!(records.may_lack_counts(), expected, "{text}");
    }
}

#[test]
fn a_record_is_judged_without_reading_past_its_line() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    for (text, layout) in
        [("2 1 2\n", Layout::Counted), ("2 1\n2\r", Layout::Counted), ("1 2\n", Layout::Bare)]
    {
        let mut records = Records::new(BufReader::new(text.as_bytes().chain(Silent)), layout);
        assert!(records.next().unwrap().unwrap().is_jolly);
    }
}

#[test]
fn long_sequences_survive_compaction() {
    let length = 1_600_000;
    let zigzag: Vec<i64> = (0..length).map(|i| if i % 2 == 0 { i / 2 } else { length - 1 - i / 2 }).collect();
    let line = join(&zigzag, " ");
    assert_eq!(verdicts(counted(&format!("{length} {line}"))), [true]);
    let bare = format!("{line}\n{line} 0\n1 2\n");
    assert_eq!(verdicts(Records::new(bare.as_bytes(), Layout::Bare)), [true, false, true]);
}

#[test]
fn long_explanations_are_cut() {
    let text = explain(&[0; 31]).to_string();
    assert!(text.ends_with("19, 20 and 10 more; repeated 0; out of range 0"), "{text}");
}

/// Jolly sequences of every magnitude, half of them with one number nudged.
fn sequence() -> impl Strategy<Value = Vec<i64>> {
    let steps = (1..140i64).prop_flat_map(|length| Just(Vec::from_iter(1..length)).prop_shuffle());
    (steps, any::<i64>(), 0..64u32, any::<u64>(), any::<Option<(usize, i8)>>()).prop_map(
        |(steps, start, shift, signs, nudge)| {
            let mut sequence = vec![start >> shift];
            for (index, step) in steps.into_iter().enumerate() {
                let is_up = signs >> (index % 64) & 1 == 1;
                sequence.push(sequence[index].wrapping_add(if is_up { step } else { -step }));
            }
            if let Some((place, amount)) = nudge {
                let place = place % sequence.len();
                sequence[place] = sequence[place].wrapping_add(i64::from(amount % 3));
            }
            sequence
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(10038),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_route_agrees_with_the_definition(
        sequences in vec(sequence(), 0..5),
        gap in select(vec![" ", "  ", "\t", "\n", " \r\n"]),
        capacity in 1..200usize,
    ) {
        let expected: Vec<_> = sequences.iter().map(|sequence| by_definition(sequence)).collect();
        let text: String = sequences.iter().map(|s| format!("{}{gap}{}{gap}", s.len(), join(s, gap))).collect();
        let bare: String = sequences.iter().map(|sequence| join(sequence, " ") + "\n").collect();
        for (text, layout) in [(&text, Layout::Counted), (&bare, Layout::Bare)] {
            let reader = BufReader::with_capacity(capacity, text.as_bytes());
            prop_assert_eq!(&verdicts(Records::new(reader, layout)), &expected);
        }
        for ((sequence, record), expected) in sequences.iter().zip(counted(&text).explained()).zip(expected) {
            let record = record.unwrap();
            prop_assert_eq!([is_jolly(sequence), record.is_jolly, explain(sequence).missing.is_empty()], [expected; 3]);
            prop_assert_eq!(record.explanation, Some(explain(sequence)));
        }
    }

    #[test]
    fn numbers_of_every_width_are_read_exactly(number: i64, shift in 0..64u32) {
        let number = number >> shift;
        let record = counted(&format!("2 0 {number}        ")).explained().next().unwrap().unwrap();
        prop_assert_eq!(record.explanation, Some(explain(&[0, number])));
    }

    #[test]
    fn arbitrary_bytes_read_the_same_in_any_buffer(
        bytes in vec(prop_oneof![1 => any::<u8>(), 30 => select(b"01122339-    \n\r".to_vec())], 0..200),
        layout in select(vec![Layout::Counted, Layout::Bare]),
    ) {
        let read = |capacity| {
            let records = Records::new(BufReader::with_capacity(capacity, &bytes[..]), layout);
            format!("{:?}", records.explained().collect::<Vec<_>>())
        };
        prop_assert_eq!(read(1), read(256));
    }
}
