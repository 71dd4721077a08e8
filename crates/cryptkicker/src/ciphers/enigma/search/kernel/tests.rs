//! The kernel against the same method written plainly, with no table, no vectors and no rounding.

use pulp::{Arch, Scalar, WithSimd};

use super::super::language::Language;
use super::super::scramblers::wirings_of;
use super::*;
use crate::ciphers::enigma::machine::Key;
use crate::languages::english;

const PLAIN: &str = "the harbour master reports that the channel will be closed from noon until the evening tide while \
    divers look for the anchor that was lost in the storm and he asks every ship that is waiting outside to keep well \
    to the north of the second buoy and to show a light at night since the pilots cannot come out before then";
const KEY: &str = "B,IV I III,AKP,QCF,AZ BY CX DW EV FU GT HS IR JQ";
const ROUNDS: usize = 9;

type Square = [[f64; LETTERS]; LETTERS];

#[derive(Clone)]
struct Case {
    cipher: Vec<u8>,
    wirings: Vec<Wiring>,
    weights: [f32; LETTERS],
    known: Plugs,
    rounds: usize,
}

fn case(tried: &str, known: Plugs, rounds: usize) -> Case {
    let plain = PLAIN.bytes().filter(u8::is_ascii_lowercase).map(|letter| letter - b'a');
    let mut cipher: Vec<u8> = plain.map(Key::read(KEY).unwrap().machine()).collect();
    cipher[17] = UNHEARD;
    let wirings = wirings_of(&Key::read(tried).unwrap(), cipher.len());
    Case { cipher, wirings, weights: Language::new(0, english()).unwrap().weights(), known, rounds }
}

impl WithSimd for Case {
    type Output = Beliefs;

    fn with_simd<S: Simd>(self, simd: S) -> Beliefs {
        let (mut kernel, weights) = (Kernel::new(&self.known, &self.cipher), Ring::new(&self.weights));
        let mut beliefs = kernel.prior(&weights);
        kernel.set(|at| &self.wirings[at]);
        for pressure in Pressure::rounds(ROUNDS).take(self.rounds) {
            kernel.expect(simd, &mut beliefs);
            kernel.improve(simd, &mut beliefs, &weights, pressure);
        }
        beliefs
    }
}

fn shared(gains: &Square, freedom: &mut [f64; LETTERS]) -> Square {
    let odds: Square =
        from_fn(|a| from_fn(|b| gains[a][b].exp() * if a == b { f64::from(UNPLUGGED) } else { 1.0 }));
    let claim = |a: usize, b: usize| odds[a][b] * if a == b { 1.0 } else { freedom[b] };
    let sums: [f64; LETTERS] = from_fn(|a| (0..LETTERS).map(|b| claim(a, b)).sum());
    let beliefs = from_fn(|a| from_fn(|b| (claim(a, b) / sums[a] + claim(b, a) / sums[b]) / 2.0));
    *freedom = from_fn(|a| (freedom[a] / sums[a]).sqrt());
    beliefs
}

fn reference(case: &Case) -> Square {
    let (mut freedom, weights) = ([1.0; LETTERS], case.weights.map(f64::from));
    let mut beliefs = (0..12).fold(Square::default(), |_, _| shared(&Square::default(), &mut freedom));
    let heard =
        || case.cipher.iter().map(|&it| usize::from(it)).zip(&case.wirings).filter(|it| it.0 < LETTERS);
    let mean = heard().count() as f64 / LETTERS as f64;
    for Pressure { unevenness, sharpness } in Pressure::rounds(ROUNDS).take(case.rounds) {
        let mut surplus = [-mean; LETTERS];
        for (letter, wiring) in heard() {
            (0..LETTERS)
                .for_each(|partner| surplus[usize::from(wiring[partner])] += beliefs[letter][partner]);
        }
        let of_partner =
            |letter: usize| (0..LETTERS).map(|it| beliefs[letter][it] * weights[it]).sum::<f64>();
        let worth: [f64; LETTERS] = from_fn(|it| of_partner(it) + f64::from(unevenness) * surplus[it] / mean);
        let average = worth.iter().sum::<f64>() / LETTERS as f64;
        let mut one_way: Square = from_fn(|a| from_fn(|b| surplus[a] * weights[b]));
        for (letter, wiring) in heard() {
            (0..LETTERS).for_each(|it| one_way[letter][it] += worth[usize::from(wiring[it])] - average);
        }
        let gain = |a: usize, b: usize| one_way[a][b] + if a == b { 0.0 } else { one_way[b][a] };
        beliefs = shared(&from_fn(|a| from_fn(|b| f64::from(sharpness) * gain(a, b))), &mut freedom);
    }
    beliefs
}

#[test]
fn it_believes_what_the_plain_method_does() {
    for (tried, rounds) in [(KEY, 1), (KEY, 2), ("C,V II I,AAA,XYZ", 1), ("B,IV I III,AKP,QCG", 2)] {
        let case = case(tried, Plugs::NONE, rounds);
        let (expected, found) = (reference(&case), Arch::new().dispatch(case));
        for (a, b) in (0..LETTERS).flat_map(|a| (0..=a).map(move |b| (a, b))) {
            let found = f64::from(f32::from(found.pairs.0[pair(a, b)]) / CERTAIN);
            assert!(
                (found - expected[a][b]).abs() < 0.06,
                "{tried}, {a} and {b}: {found} for {}",
                expected[a][b]
            );
        }
    }
}

#[test]
fn every_width_gives_the_very_same_beliefs() {
    for tried in [KEY, "C,V II I,AAA,XYZ"] {
        let case = case(tried, Plugs::NONE, ROUNDS);
        let widest = Arch::new().dispatch(case.clone()).pairs.0;
        assert_eq!(case.clone().with_simd(Scalar::new()).pairs.0, widest);
        assert_eq!(case.clone().with_simd(pulp::Scalar128b).pairs.0, widest);
        assert_eq!(case.with_simd(pulp::Scalar512b).pairs.0, widest);
    }
}

#[test]
fn it_finds_most_plugs_and_keeps_to_those_that_are_known() {
    let (truth, mut known) = (Key::read(KEY).unwrap().plugs, Plugs::NONE);
    let found = Arch::new().dispatch(case(KEY, known, ROUNDS)).plugs();
    assert!(found.pairs().filter(|&[a, b]| truth.of(a) == b).count() >= 6, "{found:?}");
    known.join(0, 1);
    assert_eq!(Arch::new().dispatch(case(KEY, known, ROUNDS)).plugs().of(0), 1);
}
