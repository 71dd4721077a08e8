//! The Enigma I, M3 and M4: their wheels, how they turn, and a whole key.

use std::fmt;

pub(super) const LETTERS: usize = 26;
/// A letter that the operator did not hear. The rotors step over it, and every wiring leaves it as it is.
pub(super) const UNHEARD: u8 = LETTERS as u8;

/// What each letter becomes, padded to the width of a vector.
pub(super) type Wiring = [u8; 32];

pub(super) const STRAIGHT: Wiring = wiring("ABCDEFGHIJKLMNOPQRSTUVWXYZ");

const fn wiring(letters: &str) -> Wiring {
    let (mut wiring, mut contact) = ([UNHEARD; 32], 0);
    while contact < LETTERS {
        wiring[contact] = letters.as_bytes()[contact] - b'A';
        contact += 1;
    }
    wiring
}

/// A rotor, a Greek wheel or a reflector.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Wheel {
    pub name: &'static str,
    inwards: Wiring,
    /// The letters that show when it carries the next rotor.
    pub notches: &'static str,
}

const fn wheel(name: &'static str, inwards: &str, notches: &'static str) -> Wheel {
    Wheel { name, inwards: wiring(inwards), notches }
}

/// The army had the first five.
pub(super) static ROTORS: [Wheel; 8] = [
    wheel("I", "EKMFLGDQVZNTOWYHXUSPAIBRCJ", "Q"),
    wheel("II", "AJDKSIRUXBLHWTMCQGZNPYFVOE", "E"),
    wheel("III", "BDFHJLCPRTXVZNYEIWGAKMUSQO", "V"),
    wheel("IV", "ESOVPZJAYQUIRHXLNFTGKDCMWB", "J"),
    wheel("V", "VZBRGITYUPSDNHLXAWMJQOFECK", "Z"),
    wheel("VI", "JPGVOUMFYQBENHZRDKASXLICTW", "ZM"),
    wheel("VII", "NZJHGRCXMYSWBOUFAIVLPEKQDT", "ZM"),
    wheel("VIII", "FKQHTLXOCBJSPDZRAMEWNIUYGV", "ZM"),
];
pub(super) const ARMY_ROTORS: usize = 5;
pub(super) static GREEK_WHEELS: [Wheel; 2] =
    [wheel("Beta", "LEYJVCNIXWPBQMDRTAKZGFUHOS", ""), wheel("Gamma", "FSOKANUERHMBTIYCWLQPZXVGJD", "")];
/// The commonest first.
pub(super) static REFLECTORS: [Wheel; 3] = [
    wheel("B", "YRUHQSLDPXNGOKMIEBFZCWVJAT", ""),
    wheel("C", "FVPJIAOYEDRZXWGCTKUQSBNMHL", ""),
    wheel("A", "EJMZALYXVBWFCRQUONTSPIKHGD", ""),
];
/// The M4's, which leave room for its Greek wheel.
pub(super) static THIN_REFLECTORS: [Wheel; 2] =
    [wheel("B-thin", "ENKQAUYWJICOPBLMDXZVFTHRGS", ""), wheel("C-thin", "RDOBJNTKVEHMLFCWZAXGYIPSUQ", "")];

/// The sum of two places round the alphabet.
pub(super) fn plus(a: u8, b: u8) -> u8 {
    let sum = a + b;
    if sum < UNHEARD { sum } else { sum - UNHEARD }
}

pub(super) fn minus(a: u8, b: u8) -> u8 {
    plus(a, UNHEARD - b)
}

/// A wheel's wiring at some offset, each way.
#[derive(Clone, Copy)]
pub(super) struct Turned {
    inwards: Wiring,
    outwards: Wiring,
}

impl Turned {
    /// The wiring through this wheel, round all that is left of it, and back.
    #[inline]
    pub fn around(&self, inner: &Wiring) -> Wiring {
        let mut wiring = STRAIGHT;
        for (end, &contact) in wiring.iter_mut().zip(&self.inwards[..LETTERS]) {
            *end = follow(&self.outwards, follow(inner, contact));
        }
        wiring
    }
}

#[inline(always)]
pub(super) fn follow(wiring: &Wiring, contact: u8) -> u8 {
    wiring[usize::from(contact) % wiring.len()]
}

impl Wheel {
    pub fn turned(&self, offset: u8) -> Turned {
        let (mut inwards, mut outwards) = (STRAIGHT, STRAIGHT);
        for contact in 0..UNHEARD {
            let end = minus(follow(&self.inwards, plus(contact, offset)), offset);
            (inwards[usize::from(contact)], outwards[usize::from(end)]) = (end, contact);
        }
        Turned { inwards, outwards }
    }

    /// It at each of its offsets.
    pub fn revolution(&self) -> [Turned; LETTERS] {
        std::array::from_fn(|offset| self.turned(offset as u8))
    }

    pub fn carries_at(&self, shown: u8) -> bool {
        self.notches.bytes().any(|notch| notch - b'A' == shown)
    }
}

/// What is put into the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wheels {
    pub reflector: &'static Wheel,
    pub greek: Option<&'static Wheel>,
    /// Left, middle and right.
    pub rotors: [&'static Wheel; 3],
}

/// The letters that the middle and the right rotor show at the start. They alone decide when each rotor turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stepping {
    pub middle: u8,
    pub right: u8,
}

impl Wheels {
    /// The reflector with any Greek wheel, neither of which turns.
    pub fn reflection(&self, greek_offset: u8) -> Wiring {
        let reflector = self.reflector.inwards;
        self.greek.map_or(reflector, |greek| greek.turned(greek_offset).around(&reflector))
    }

    /// How far round the left, the middle and the right rotor have gone when each letter passes.
    pub fn turns(&self, start: Stepping) -> impl Iterator<Item = [u8; 3]> + use<> {
        let ([_, middle, right], mut turns) = (self.rotors, [0; 3]);
        std::iter::repeat_with(move || {
            // A middle rotor at its notch goes along with the left one, which is the double step.
            let carries_left = middle.carries_at(plus(start.middle, turns[1]));
            let carries_middle = carries_left || right.carries_at(plus(start.right, turns[2]));
            turns = [
                plus(turns[0], carries_left.into()),
                plus(turns[1], carries_middle.into()),
                plus(turns[2], 1),
            ];
            turns
        })
    }

    /// From left to right, without the reflector.
    pub fn names(&self) -> Vec<&'static str> {
        self.greek.iter().chain(&self.rotors).map(|wheel| wheel.name).collect()
    }
}

/// The plugboard: each letter's partner, which is itself if it has no plug.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plugs(pub Wiring);

impl Plugs {
    pub const NONE: Self = Self(STRAIGHT);

    #[inline(always)]
    pub fn of(&self, letter: u8) -> u8 {
        follow(&self.0, letter)
    }

    /// Joins two letters, and frees their former partners. A letter that is joined to itself has no plug.
    #[inline]
    pub fn join(&mut self, a: u8, b: u8) {
        for letter in [self.of(a), self.of(b)] {
            self.0[usize::from(letter)] = letter;
        }
        (self.0[usize::from(a)], self.0[usize::from(b)]) = (b, a);
    }

    pub fn pairs(&self) -> impl Iterator<Item = [u8; 2]> {
        (0..UNHEARD).map(|letter| [letter, self.of(letter)]).filter(|[a, b]| a < b)
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().zip(STRAIGHT).map(|(&partner, letter)| u8::from(partner > letter)).sum::<u8>().into()
    }
}

/// The rings and the start have a place for the Greek wheel, and then one for each rotor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub wheels: Wheels,
    pub rings: [u8; 4],
    pub start: [u8; 4],
    pub plugs: Plugs,
}

impl Key {
    pub fn stepping(&self) -> Stepping {
        Stepping { middle: self.start[2], right: self.start[3] }
    }

    /// How far each wheel's wiring is turned at the start.
    pub fn offsets(&self) -> [u8; 4] {
        std::array::from_fn(|place| minus(self.start[place], self.rings[place]))
    }

    /// The machine, as what it makes of each letter in turn.
    pub fn machine(&self) -> impl FnMut(u8) -> u8 + use<> {
        let ([greek, offsets @ ..], plugs) = (self.offsets(), self.plugs);
        let (reflection, rotors) = (self.wheels.reflection(greek), self.wheels.rotors.map(Wheel::revolution));
        let mut turns = self.wheels.turns(self.stepping());
        move |letter| {
            let turns = turns.next().unwrap_or_default();
            let turned =
                [0, 1, 2].map(|place| &rotors[place][usize::from(plus(offsets[place], turns[place]))]);
            let inwards = turned.iter().rfold(plugs.of(letter), |contact, it| follow(&it.inwards, contact));
            let reflected = follow(&reflection, inwards);
            plugs.of(turned.iter().fold(reflected, |contact, it| follow(&it.outwards, contact)))
        }
    }

    /// Its rings or its start, as a key writes them.
    pub fn spell(&self, places: [u8; 4]) -> String {
        spell(&places[usize::from(self.wheels.greek.is_none())..])
    }
}

pub(super) fn spell(letters: &[u8]) -> String {
    letters.iter().map(|&letter| char::from(b'A' + letter)).collect()
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reflector, rotors) = (self.wheels.reflector.name, self.wheels.names().join(" "));
        write!(f, "{reflector},{rotors},{},{}", self.spell(self.rings), self.spell(self.start))?;
        let plugs: Vec<String> = self.plugs.pairs().map(|pair| spell(&pair)).collect();
        if plugs.is_empty() { Ok(()) } else { write!(f, ",{}", plugs.join(" ")) }
    }
}
