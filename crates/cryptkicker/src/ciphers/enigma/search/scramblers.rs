//! The wiring of all the wheels together at every position, so that a letter passes them in one look.

use std::ops::Range;

use crate::ciphers::enigma::machine::{Key, LETTERS, Stepping, Wheels, Wiring, plus};

/// The middle and the right rotor are listed twice round, so that a walk from any offsets needs no remainder.
const TWICE: usize = 2 * LETTERS;
const LEFT_TURN: usize = TWICE * TWICE;

/// How far on in the list each letter's wiring is.
pub(super) struct Walk(Vec<u32>);

impl Walk {
    pub fn new(wheels: &Wheels, stepping: Stepping, length: usize) -> Self {
        let place =
            |turns: [u8; 3]| turns.iter().fold(0, |place, &turn| place * TWICE as u32 + u32::from(turn));
        Self(wheels.turns(stepping).take(length).map(place).collect())
    }
}

/// For one offset of the left rotor, and the later ones that some walks reach.
pub(super) struct Scramblers(Vec<Wiring>);

impl Scramblers {
    pub fn new(wheels: &Wheels, [greek, left]: [u8; 2], walks: &[Walk]) -> Self {
        let furthest =
            walks.iter().filter_map(|walk| walk.0.last()).max().map_or(0, |&it| it as usize / LEFT_TURN);
        let (middles, rights) = (wheels.rotors[1].revolution(), wheels.rotors[2].revolution());
        let mut wirings = Vec::with_capacity((furthest + 1) * LEFT_TURN);
        for turn in 0..=furthest as u8 {
            let inner = wheels.rotors[0].turned(plus(left, turn)).around(&wheels.reflection(greek));
            for middle in &middles {
                let inner = middle.around(&inner);
                wirings.extend(rights.iter().map(|right| right.around(&inner)));
                wirings.extend_from_within(wirings.len() - LETTERS..);
            }
            wirings.extend_from_within(wirings.len() - LEFT_TURN / 2..);
        }
        Self(wirings)
    }

    #[inline]
    pub fn path<'a>(&'a self, walk: &'a Walk, middle: u8, right: u8) -> Path<'a> {
        Path { wirings: &self.0[usize::from(middle) * TWICE + usize::from(right)..], walk: &walk.0 }
    }
}

/// The wiring at each letter of a message, without the plugboard.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    wirings: &'a [Wiring],
    walk: &'a [u32],
}

impl<'a> Path<'a> {
    #[inline(always)]
    pub fn at(self, letter: usize) -> &'a Wiring {
        &self.wirings[self.walk[letter] as usize]
    }

    #[inline(always)]
    pub fn within(self, letters: Range<usize>) -> Self {
        Self { walk: &self.walk[letters], ..self }
    }

    #[inline(always)]
    pub fn wirings(self) -> impl Iterator<Item = &'a Wiring> + Clone {
        self.walk.iter().map(move |&place| &self.wirings[place as usize])
    }
}

/// The path of one key, side by side.
pub(super) fn wirings_of(key: &Key, length: usize) -> Vec<Wiring> {
    let ([greek, left, middle, right], walks) =
        (key.offsets(), [Walk::new(&key.wheels, key.stepping(), length)]);
    Scramblers::new(&key.wheels, [greek, left], &walks)
        .path(&walks[0], middle, right)
        .wirings()
        .copied()
        .collect()
}
