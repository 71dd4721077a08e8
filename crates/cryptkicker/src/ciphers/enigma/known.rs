//! What is known of a key, and the keys that fit it.

use super::machine::{
    ARMY_ROTORS, GREEK_WHEELS, Key, Plugs, REFLECTORS, ROTORS, Stepping, THIN_REFLECTORS, UNHEARD, Wheel,
    Wheels, minus, plus,
};

/// The wheels, the rings and the start have a place for the Greek wheel, and then one for each rotor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Known {
    /// Its letter, which a thin one shares with a wide one.
    pub reflector: Option<char>,
    pub is_m4: Option<bool>,
    pub wheels: [Option<&'static Wheel>; 4],
    pub rings: [Option<u8>; 4],
    pub start: [Option<u8>; 4],
    pub plugs: Plugs,
    pub may_have_more_plugs: bool,
}

/// The letters that a place may have.
pub(super) fn choices(place: Option<u8>) -> std::ops::Range<u8> {
    place.map_or(0..UNHEARD, |known| known..known + 1)
}

impl Known {
    pub const NOTHING: Self = Self {
        reflector: None,
        is_m4: None,
        wheels: [None; 4],
        rings: [None; 4],
        start: [None; 4],
        plugs: Plugs::NONE,
        may_have_more_plugs: true,
    };

    /// The wheels that fit: the army's, the other machines of three rotors, and the M4.
    pub fn fleets(&self) -> [Vec<Wheels>; 3] {
        let fitting = |place: usize, all: &'static [Wheel]| {
            // Only a simulator can have a rotor twice, so only a key that says so does.
            let fits = move |wheel: &&Wheel| match self.wheels[place] {
                Some(known) => known == *wheel,
                None => !self.wheels.contains(&Some(wheel)),
            };
            all.iter().filter(fits)
        };
        let mut orders = Vec::new();
        for left in fitting(1, &ROTORS) {
            for middle in fitting(2, &ROTORS).filter(|&it| it != left || self.wheels[2].is_some()) {
                let is_free = |it: &&Wheel| *it != left && *it != middle || self.wheels[3].is_some();
                orders.extend(fitting(3, &ROTORS).filter(is_free).map(|right| [left, middle, right]));
            }
        }
        let mut fleets = <[Vec<Wheels>; 3]>::default();
        let is_named = |it: &&Wheel| self.reflector.is_none_or(|letter| it.name.starts_with(letter));
        for (rank, reflector) in
            REFLECTORS.iter().filter(is_named).enumerate().filter(|_| self.is_m4 != Some(true))
        {
            for &rotors in &orders {
                let is_usual = |(rotor, known): (&Wheel, &Option<&Wheel>)| {
                    known.is_some() || ROTORS[..ARMY_ROTORS].contains(rotor)
                };
                let is_army = rank == 0 && rotors.into_iter().zip(&self.wheels[1..]).all(is_usual);
                fleets[usize::from(!is_army)].push(Wheels { reflector, greek: None, rotors });
            }
        }
        for reflector in THIN_REFLECTORS.iter().filter(is_named).filter(|_| self.is_m4 != Some(false)) {
            for greek in fitting(0, &GREEK_WHEELS) {
                fleets[2].extend(orders.iter().map(|&rotors| Wheels {
                    reflector,
                    greek: Some(greek),
                    rotors,
                }));
            }
        }
        fleets
    }

    /// The offsets of the Greek wheel or the left rotor. Neither carries another, so only its offset matters.
    pub fn offsets(&self, place: usize, wheels: &Wheels) -> std::ops::Range<u8> {
        if place == 0 && wheels.greek.is_none() {
            return 0..1;
        }
        choices(self.start[place].zip(self.rings[place]).map(|(start, ring)| minus(start, ring)))
    }

    /// The offsets of the middle or the right rotor while it shows a letter.
    pub fn offsets_showing(&self, place: usize, shown: u8) -> std::ops::Range<u8> {
        choices(self.rings[place].map(|ring| minus(shown, ring)))
    }

    pub fn steppings(&self) -> impl Iterator<Item = Stepping> {
        choices(self.start[2])
            .flat_map(|middle| choices(self.start[3]).map(move |right| Stepping { middle, right }))
    }

    /// The key with these offsets. A ring that nothing decides is at A.
    pub fn key(&self, wheels: Wheels, offsets: [u8; 4], stepping: Stepping, plugs: Plugs) -> Key {
        let shown =
            |place: usize| self.start[place].unwrap_or(plus(offsets[place], self.rings[place].unwrap_or(0)));
        let start = [shown(0), shown(1), stepping.middle, stepping.right];
        Key { wheels, rings: std::array::from_fn(|place| minus(start[place], offsets[place])), start, plugs }
    }

    /// The keys that fit and that turn the rotors just as `key` does for `length` letters. It is one of them.
    pub fn twins(&self, key: &Key, length: usize) -> Vec<Key> {
        let (wheels, offsets) = (key.wheels, key.offsets());
        let fits = |other: &Stepping| {
            self.offsets_showing(2, other.middle).contains(&offsets[2])
                && self.offsets_showing(3, other.right).contains(&offsets[3])
                && wheels.turns(*other).take(length).eq(wheels.turns(key.stepping()).take(length))
        };
        self.steppings().filter(fits).map(|stepping| self.key(wheels, offsets, stepping, key.plugs)).collect()
    }

    /// How many wheels at the left may have any ring, as long as the start moves with it.
    pub fn free_rings(&self, wheels: &Wheels) -> usize {
        let places = usize::from(wheels.greek.is_none())..2;
        places.filter(|&place| self.rings[place].is_none() && self.start[place].is_none()).count()
    }

    /// The letters whose plugs are open to search.
    pub fn open_letters(&self) -> Vec<u8> {
        (0..UNHEARD).filter(|&letter| self.may_have_more_plugs && self.plugs.of(letter) == letter).collect()
    }
}
