//! A cipher that keeps positions and one that moves them, in either order, and two that move them.

use cryptkicker::Budget;
use cryptkicker::ciphers::{Step, decipher, encipher};
use cryptkicker::languages::english;
use cryptkicker::solve::{Options, solve};

const FIRST: &str = "theferrywaslateagainsowewalkedalongtheharbourwallandwatchedthesmallboatscomebackwiththemorning\
                     tidebeforetherainbegantofallonthetown";
const SECOND: &str = "bringthegreenlanterntotheoldgateatmidnightandtellnobodywhereyouaregoing";

/// The steps that are found must read the text, and also open a message of another length.
fn check(written: &[(&str, &str)]) -> Vec<Step> {
    let steps: Vec<Step> = written.iter().map(|&(name, key)| Step::new(name, key)).collect();
    let [first, second] = [FIRST, SECOND].map(|plain| encipher(plain, &steps, english()).unwrap().text);
    let answer = solve(&first, &Options::default(), &Budget::unlimited()).unwrap();
    assert_eq!(answer.plaintext.replace(' ', ""), FIRST, "{written:?} was read as {:?}", answer.steps);
    assert!(answer.convincing, "{written:?}");
    assert_eq!(decipher(&second, &answer.steps, english()).unwrap().text, SECOND, "{:?}", answer.steps);
    answer.steps
}

#[test]
fn a_cipher_that_keeps_positions_stacks_with_one_that_moves_them() {
    for keeper in [("caesar", "7"), ("affine", "5,8"), ("vigenere", "LEMON"), ("beaufort", "CASTLE")] {
        for mover in [("railfence", "4"), ("columnar", "GOLD")] {
            check(&[keeper, mover]);
            check(&[mover, keeper, ("base64", "")]);
        }
    }
    check(&[("vigenere", "LEMON"), ("columnar", "12")]);
    check(&[("autokey", "WINTER"), ("railfence", "3")]);
    check(&[("substitution", "QWFPGJLUYARSTDHNEIOZXCVBKM"), ("railfence", "3")]);
}

#[test]
fn two_transpositions_stack() {
    check(&[("railfence", "3"), ("railfence", "4")]);
    check(&[("columnar", "GARDEN"), ("railfence", "3")]);
    check(&[("railfence", "3"), ("columnar", "STORM")]);
    check(&[("columnar", "GOLD"), ("columnar", "STORM")]);
}

#[test]
fn of_two_orders_the_one_whose_key_is_a_word_is_reported() {
    let (word, reversal) = (("vigenere", "LEMON"), ("reverse", ""));
    for order in [[word, reversal], [reversal, word]] {
        assert_eq!(check(&order), order.map(|(name, key)| Step::new(name, key)));
    }
}
