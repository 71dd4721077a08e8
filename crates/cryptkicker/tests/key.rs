//! Keys, through the public interface.

use cryptkicker::{Key, KeyError, languages};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn saved_lines_must_agree() {
    let parse = |text| Key::parse(text, languages::english().alphabet());
    assert_eq!(parse("{\"key\":{}}\n{\"key\":{\"x\":\"A\"}}"), parse("X=a"));
    assert_eq!(parse("{\"key\":{\"X\":\"a\"}}\n{\"key\":{\"X\":\"b\"}}"), Err(KeyError::Several));
    assert!(matches!(parse("{\"key\":{\"X\""), Err(KeyError::Json(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn a_random_key_is_undone(seed: u64, text in "[a-zA-Z0-9 ,.'_\n]{0,80}") {
        let alphabet = languages::english().alphabet();
        let key = Key::random(alphabet, seed);
        prop_assert!(key.iter().all(|(symbol, letter)| symbol.to_lowercase() != letter.to_string()));
        prop_assert_eq!(&Key::parse(&key.rows(alphabet).1, alphabet)?, &key);
        prop_assert_eq!(&Key::parse(&serde_json::to_string(&key)?, alphabet)?, &key);
        prop_assert_eq!(key.decrypt(&key.encrypt(&text, alphabet).text)?.text, text);
    }

    #[test]
    fn any_text_keeps_its_lines(shift: i64, text in "(\\PC|[\n={a]){0,40}") {
        let alphabet = languages::english().alphabet();
        let key = Key::parse(&text, alphabet).unwrap_or_else(|_| Key::shift(shift, alphabet));
        for converted in [key.encrypt(&text, alphabet), key.decrypt(&text)?] {
            prop_assert_eq!(converted.text.matches('\n').count(), text.matches('\n').count());
        }
    }
}
