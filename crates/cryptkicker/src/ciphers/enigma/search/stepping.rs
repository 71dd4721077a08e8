//! The ways that the rotors can turn during a message, in the order that finds a key soonest.
//!
//! A stepping that is nearly right reads most of a message, and the rest is mended afterwards. So the first few are
//! spread as widely as they can be, and later ones fill the gaps.

use std::ops::Range;

use crate::ciphers::enigma::known::Known;
use crate::ciphers::enigma::machine::{LETTERS, Stepping, Wheel, Wheels, minus};
use crate::rank::Rank;

/// Each turn of the left rotor starts its right rotor's places this much further round than the last.
const STAGGER: usize = 7;

/// The rank of a place when `size` of them are taken by halves, then quarters, and so on.
fn spread_rank(size: usize, place: usize) -> usize {
    (0..=u8::MAX)
        .position(|rank| (usize::from(rank.reverse_bits()) * size) >> u8::BITS == place)
        .unwrap_or(size)
}

fn period(rotor: &Wheel) -> usize {
    LETTERS / rotor.notches.len()
}

/// How often a rotor turns before it is at its notch.
fn wait(rotor: &Wheel, shown: u8) -> usize {
    rotor.notches.bytes().map(|notch| minus(notch - b'A', shown).into()).min().unwrap_or(0)
}

/// Every stepping that fits what is known and that makes a difference within `span`. For a search that `must_be_exact`
/// they are the likeliest first.
pub(super) fn in_order(
    known: &Known,
    wheels: &Wheels,
    span: &Range<usize>,
    must_be_exact: bool,
) -> Vec<Stepping> {
    let [_, middle, right] = wheels.rotors;
    // Where the rings are free too, steppings that turn the rotors alike give the same texts.
    let folds = known.rings[2..] == [None; 2] && known.offsets(1, wheels).len() == LETTERS;
    let (mut ranked, mut seen) = (Vec::new(), [[false; LETTERS + 1]; LETTERS]);
    for stepping in known.steppings() {
        let (carries, letters) = (wait(middle, stepping.middle), wait(right, stepping.right));
        let first_turn = carries.checked_sub(1).map_or(0, |carries| letters + 1 + carries * period(right));
        // The double step makes the middle rotor's round one carry short.
        let mut left_turns = (first_turn..span.end).step_by((period(middle) - 1) * period(right));
        // At the first letter it is only another offset, unless the right rotor carries just then.
        let left_turn = left_turns.find(|&at| at > span.start || span.start == 0 && letters == 0);
        if folds && std::mem::replace(&mut seen[letters][left_turn.map_or(LETTERS, |_| carries)], true) {
            continue;
        }
        let rounds = span.len().div_ceil(period(right));
        let left = left_turn.map_or(0, |at| match (at - span.start) / period(right) {
            0 => 2 * rounds,
            round => spread_rank(rounds, round),
        } + 1);
        let own = spread_rank(period(right), (letters + STAGGER * left) % period(right));
        let rank = if must_be_exact { left.min(1) * 2 * LETTERS + own } else { (own + 1) * left.max(1) };
        ranked.push((rank as u32, stepping));
    }
    ranked.lowest_first(|it| it.0);
    ranked.into_iter().map(|it| it.1).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_way_of_turning_is_left_out() {
        for (key, span) in
            [("B,I II III", 0..300), ("B,I VI VII", 0..200), ("B,I VIII II", 40..64), ("B,V I VI", 0..9)]
        {
            let known = Known::read(key).unwrap();
            let wheels = known.fleets()[0][0];
            let way = |stepping: Stepping| {
                let turns: Vec<[u8; 3]> = wheels.turns(stepping).take(span.end).skip(span.start).collect();
                turns
                    .iter()
                    .map(|it| [0, 1].map(|rotor| minus(it[rotor], turns[0][rotor])))
                    .collect::<Vec<_>>()
            };
            let listed = in_order(&known, &wheels, &span, false);
            let ways: HashSet<_> = listed.iter().copied().map(way).collect();
            assert!(known.steppings().all(|stepping| ways.contains(&way(stepping))), "{key}");
            assert!(listed.len() < 26 * 26 * 2 / 3, "{key}");
        }
    }
}
