//! A file that is not a sound model gets the right error, and never causes a panic.

use std::collections::HashSet;
use std::sync::LazyLock;

use cryptkicker_model::tables::{APOSTROPHE, LONGEST_WORD, Mark, Network};
use cryptkicker_model::train::Corpus;
use cryptkicker_model::{FORMAT_VERSION, Model, ModelError};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A small alphabet keeps the file short enough to damage in every place.
static FILE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut corpus = Corpus::default();
    corpus.add("A bad cab. Dad'd add a dab. A cad, a bad dad; a cab.");
    corpus.train("test", None, |_| {}).unwrap()
});

type Section = ([u8; 4], Vec<u8>);

/// This and `join` follow `docs/model-format.md`, and share no code with the library.
fn split(file: &[u8]) -> Vec<Section> {
    let (entries, mut rest) = file[16..].split_at(12 * usize::from(file[12]));
    let section = |entry: &[[u8; 4]]| {
        (entry[0], rest.split_off(..u32::from_le_bytes(entry[1]) as usize).unwrap().to_vec())
    };
    entries.as_chunks().0.chunks(3).map(section).collect()
}

fn join(sections: &[Section]) -> Vec<u8> {
    let mut file = b"CKMODEL\0\x01\0\0\0".to_vec();
    file.extend((sections.len() as u32).to_le_bytes());
    for (tag, bytes) in sections {
        file.extend(
            [*tag, (bytes.len() as u32).to_le_bytes(), crc32fast::hash(bytes).to_le_bytes()].concat(),
        );
    }
    file.extend(sections.iter().flat_map(|(_, bytes)| bytes));
    file
}

fn error(file: &[u8]) -> ModelError {
    Model::open(file.to_vec()).unwrap_err()
}

#[test]
fn the_layout_is_as_documented() {
    let sections = split(&FILE);
    assert_eq!(
        sections.iter().flat_map(|(tag, _)| *tag).collect::<Vec<_>>(),
        b"INFOTRIEPATTGRM2GRM3FLOWSPEL"
    );
    assert_eq!(join(&sections), *FILE);
}

#[test]
fn every_truncation_is_noticed() {
    for length in 0..FILE.len() {
        let expected =
            if length < 8 { ModelError::NotAModel } else { ModelError::Damaged("it is cut short".into()) };
        assert_eq!(error(&FILE[..length]), expected, "{length}");
    }
    assert_eq!(error(&[&FILE[..], b"\n"].concat()), ModelError::Damaged("its length is wrong".into()));
}

#[test]
fn every_flipped_bit_is_noticed() {
    for (at, bit) in (0..FILE.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let mut file = FILE.clone();
        file[at] ^= 1 << bit;
        let version = u32::from_le_bytes(file.as_chunks().0[2]);
        match error(&file) {
            ModelError::NotAModel => assert!(at < 8),
            ModelError::LaterVersion(later) => assert!(later == version && later > FORMAT_VERSION),
            other => assert!(at >= 8 && version <= FORMAT_VERSION, "{at}: {other}"),
        }
    }
}

#[test]
fn a_later_version_is_named_whatever_follows_it() {
    let file = [&FILE[..8], &(FORMAT_VERSION + 1).to_le_bytes(), b"a new layout"].concat();
    assert_eq!(error(&file), ModelError::LaterVersion(FORMAT_VERSION + 1));
}

#[test]
fn a_missing_section_is_named_and_an_unknown_one_ignored() {
    let mut sections = split(&FILE);
    sections.push((*b"NOTE", b"anything".into()));
    assert!(Model::open(join(&sections)).is_ok());
    sections.remove(2);
    assert_eq!(error(&join(&sections)), ModelError::Damaged("section PATT is missing".into()));
}

/// Makes every kind of lookup that a solver does.
fn exercise(model: &Model, rng: &mut impl Rng) {
    let tables = model.tables();
    assert_eq!(model.letter_frequencies().len(), tables.letters);
    // A walk through the whole trie ends, and meets no node twice.
    let (mut ahead, mut seen) = (vec![tables.lexicon.root()], HashSet::new());
    while let Some(node) = ahead.pop() {
        assert!(seen.insert(node.id()));
        ahead.extend((0..=APOSTROPHE).filter_map(|code| tables.lexicon.child(node, code)));
    }
    let (mut history, mut node) = (tables.sentence_start(), tables.lexicon.root());
    for _ in 0..200 {
        let letter =
            if rng.random_bool(0.1) { APOSTROPHE } else { rng.random_range(0..tables.letters as u8) };
        node = tables.lexicon.child(node, letter).unwrap_or(tables.lexicon.root());
        history = tables.follow(history, node).1;
    }
    for length in 0..=LONGEST_WORD + 1 {
        let word: Vec<u8> = (0..length).map(|_| rng.random_range(0..3)).collect();
        let like = tables.patterns.like(&word).chunks(length + 1).map(|record| &record[..length]);
        let all = tables.patterns.of_length(length).map(|(spelling, _)| spelling);
        assert!(like.chain(all).flatten().all(|&letter| usize::from(letter) < tables.letters));
    }
    for table in [tables.ngrams, tables.spelling] {
        assert!((0..=table.blank()).all(|context| table.row(context).len() == usize::from(table.gap())));
    }
}

#[test]
fn arbitrary_sections_with_right_checksums_never_panic() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let (mut opened, mut refused) = (0, 0);
    for _ in 0..5000 {
        let mut sections = split(&FILE);
        for _ in 0..rng.random_range(1..3) {
            let (_, bytes) = &mut sections[rng.random_range(0..7)];
            let at = rng.random_range(0..=bytes.len()) >> rng.random_range(0..8);
            match rng.random_range(0..4) {
                0 => bytes.truncate(at),
                1 => *bytes = (0..rng.random_range(0..2000)).map(|_| rng.random()).collect(),
                2 => {
                    bytes[at..].iter_mut().take(rng.random_range(1..9)).for_each(|byte| *byte = rng.random())
                }
                _ => bytes[at..].fill([0, 1, 4, 255][rng.random_range(0..4)]),
            }
        }
        match Model::open(join(&sections)) {
            Ok(model) => {
                exercise(&model, &mut rng);
                opened += 1;
            }
            Err(error) => {
                assert!(error.to_string().contains("is malformed"), "{error}");
                refused += 1;
            }
        }
    }
    assert!(opened > 500 && refused > 500, "{opened} opened, {refused} refused");
}

#[test]
fn a_trie_with_any_branch_moved_is_refused_unless_it_is_still_a_tree() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let sound = split(&FILE);
    let slots = sound[1].1.len() / 8;
    let mut refused = 0;
    for (slot, base) in (0..slots).flat_map(|slot| (0..slots).map(move |base| (slot, base))) {
        let mut sections = sound.clone();
        sections[1].1[8 * slot] = base as u8;
        match Model::open(join(&sections)) {
            Ok(model) => exercise(&model, &mut rng),
            Err(error) => refused += usize::from(error.to_string().contains("TRIE is malformed")),
        }
    }
    assert!(refused > slots, "{refused}");
}

#[test]
fn a_word_too_long_and_patterns_out_of_order_are_refused() {
    let sound = split(&FILE);
    let with_one_word = |length: u8| {
        let mut sections = sound.clone();
        let mut info: serde_json::Value = serde_json::from_slice(&sections[0].1).unwrap();
        info["sizes"]["words"] = 1.into();
        sections[0].1 = info.to_string().into();
        let slot = |id| match id {
            0 => [1, 0, 0, 127, 9, 9, 0, 0],
            id if id < length => [id + 1, 0, 0, 0, 255, 255, 9, 0],
            _ => [0, 0, 0, 0, 9, 9, 9, 0],
        };
        sections[1].1 = (0..=length).flat_map(slot).collect();
        Model::open(join(&sections))
    };
    assert!(with_one_word(LONGEST_WORD as u8).is_ok() && with_one_word(LONGEST_WORD as u8 + 1).is_err());

    let mut sections = sound.clone();
    let three_letters = usize::from(sections[2].1[8]);
    sections[2].1[three_letters..][..8].rotate_left(4);
    assert_eq!(error(&join(&sections)), ModelError::Damaged("section PATT is malformed".into()));
}

/// The sections of a model whose network knows two words, and expects each to be said again.
fn with_network() -> Vec<Section> {
    let rows = |weights: &[f32]| weights.iter().map(|&weight| (vec![weight], 0.0)).collect::<Vec<_>>();
    let network = Network {
        spellings: vec![vec![0], vec![1, 0, 3]],
        outside: 0.05,
        tokens: [vec![(vec![0.0], -9.0); Mark::COUNT], vec![(vec![1.0], -5.0), (vec![-1.0], -5.0)]].concat(),
        input: rows(&[0.0, 0.0, 3.0]),
        recurrent: rows(&[0.0; 3]),
        projection: rows(&[8.0]),
    };
    [split(&FILE), split(&network.into_file())].concat()
}

#[test]
fn a_network_is_optional_and_computes_as_documented() {
    assert!(Model::open(FILE.clone()).unwrap().context().is_none());
    let model = Model::open(join(&with_network())).unwrap();
    let context = model.context().unwrap();
    assert_eq!((context.outside, context.word(&[1, 0])), (30, None));
    let [a, bad] = [&[0][..], &[1, 0, 3]].map(|spelling| context.word(spelling).unwrap());
    // Both gates are half open and the unit takes in 1, so the output is 8 / 4.
    let state = context.read(&context.blank(), a);
    assert_eq!([a, bad, Mark::Stop.into()].map(|token| context.cost(&state, token)), [30, 70, 90]);
    // The memory falls from 1/2 to -1/4.
    assert_eq!(context.cost(&context.read(&state, bad), bad), 40);
}

#[test]
fn a_damaged_network_is_refused_or_harmless() {
    let sound = with_network();
    let length = sound[7].1.len();
    for at in 0..length {
        let mut sections = sound.clone();
        sections[7].1.truncate(at);
        assert_eq!(error(&join(&sections)), ModelError::Damaged("section NEXT is malformed".into()));
    }
    for (at, byte) in (0..length).flat_map(|at| [0, 0x7e, 0x7f, 0x80, 0xff].map(|byte| (at, byte))) {
        let mut sections = sound.clone();
        sections[7].1[at] = byte;
        let Ok(model) = Model::open(join(&sections)) else { continue };
        let context = model.context().unwrap();
        let token = context.word(&[0]).unwrap_or(Mark::Unknown.into());
        let state = (0..3).fold(context.blank(), |state, _| context.read(&state, token));
        assert!((0..=1000).contains(&context.cost(&state, token)));
    }
}
