//! Turing's bombe, with Welchman's diagonal board.
//!
//! Each letter of a crib links a plain letter to a cipher letter through the rotors. Suppose one letter's plug, and the
//! links give the plugs of others, until some letter needs two. A supposition that never fails so is a *stop*.

use std::collections::VecDeque;
use std::ops::Range;

use super::scramblers::Path;
use crate::ciphers::enigma::machine::{LETTERS, Plugs, STRAIGHT, UNHEARD, follow};

/// More of a crib adds little, and is likelier to take in a turn of the left rotor.
const LONGEST_MENU: usize = 26;
const UNKNOWN: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq)]
struct Link {
    /// Its place in the message.
    at: usize,
    from: u8,
    to: u8,
}

impl Link {
    fn turned(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// The links of a crib at one place, in the order that refutes a supposition soonest.
pub(super) struct Menu {
    pub span: Range<usize>,
    /// The places of the shortest loop of links, which must bring the first letter's partner back to itself.
    circuit: Vec<usize>,
    links: Vec<Link>,
    /// Roughly its microseconds for each setting.
    pub work: f64,
}

/// The places where a crib meets no letter of its own, as Enigma never does. Its ends are the likeliest.
pub(super) fn places(crib: &[u8], cipher: &[u8]) -> Vec<usize> {
    let fits = |run: &[u8]| run.iter().zip(crib).all(|(cipher, plain)| cipher != plain);
    let mut places: Vec<usize> =
        (0..).zip(cipher.windows(crib.len())).filter(|it| fits(it.1)).map(|it| it.0).collect();
    if let Some(last) = places.pop_if(|last| *last + crib.len() == cipher.len()) {
        places.insert(usize::from(places.first() == Some(&0)), last);
    }
    places
}

/// The fewest links that lead from the end of `closing` back to its start, and then that one.
fn circuit(closing: Link, links: &[Link]) -> Option<Vec<Link>> {
    let (mut routes, mut seen) = (VecDeque::from([vec![closing]]), 1u32 << closing.to);
    while let Some(route) = routes.pop_front() {
        let end = route[route.len() - 1].to;
        if end == closing.from {
            return Some(route);
        }
        for link in links.iter().filter(|link| link.from == end && link.at != closing.at) {
            if seen & 1 << link.to == 0 {
                seen |= 1 << link.to;
                routes.push_back([&route[..], &[*link]].concat());
            }
        }
    }
    None
}

impl Menu {
    pub fn new(crib: &[u8], cipher: &[u8], place: usize) -> Option<Self> {
        let span = place..place + crib.len().min(LONGEST_MENU);
        let links = span.clone().zip(crib).map(|(at, &from)| Link { at, from, to: cipher[at] });
        let mut left: Vec<Link> =
            links.filter(|link| link.to != UNHEARD).flat_map(|it| [it, it.turned()]).collect();
        let shortest = left.iter().filter_map(|&link| circuit(link, &left)).min_by_key(Vec::len);
        let busiest = left.iter().max_by_key(|link| left.iter().filter(|it| it.from == link.from).count())?;
        let mut links = shortest.clone().unwrap_or(vec![*busiest]);
        let mut loops = usize::from(shortest.is_some());
        loop {
            left.retain(|link| links.iter().all(|taken| taken.at != link.at));
            let is_reached = |letter: u8| links.iter().any(|link| [link.from, link.to].contains(&letter));
            let onward = left.iter().filter(|link| is_reached(link.from));
            let Some(&next) = onward.min_by_key(|link| !is_reached(link.to)) else { break };
            loops += usize::from(is_reached(next.to));
            links.push(next);
        }
        let work = work(links.len(), loops);
        // Only the diagonal board can reach the rest.
        links.extend(left);
        Some(Self { span, circuit: shortest.iter().flatten().map(|link| link.at).collect(), links, work })
    }

    /// Calls `stop` with the plugs of each supposition that holds, beside those that are known.
    #[inline]
    pub fn run(&self, path: Path, known: &Plugs, mut stop: impl FnMut(Plugs)) {
        let mut suppositions = (1u32 << LETTERS) - 1;
        if let [first, rest @ ..] = &self.circuit[..] {
            let mut ends = *path.at(*first);
            for wiring in rest.iter().map(|&at| path.at(at)) {
                ends[..LETTERS].iter_mut().for_each(|end| *end = follow(wiring, *end));
            }
            suppositions &= (0..ends.len()).fold(0, |all, at| all | u32::from(ends[at] == at as u8) << at);
        }
        let blank: [u8; 32] =
            std::array::from_fn(|at| if known.0[at] == STRAIGHT[at] { UNKNOWN } else { known.0[at] });
        for partner in crate::optimize::members(suppositions.into()) {
            let mut board = blank;
            let follows = |board: &mut [u8; 32], link: &Link| match follow(board, link.from) {
                UNKNOWN => true,
                partner => plug(board, link.to, follow(path.at(link.at), partner)),
            };
            if plug(&mut board, self.links[0].from, partner)
                && self.links.iter().all(|it| follows(&mut board, it))
            {
                stop(Plugs(std::array::from_fn(
                    |at| if board[at] == UNKNOWN { STRAIGHT[at] } else { board[at] },
                )));
            }
        }
    }
}

/// Whether two letters can be each other's partners. They then are.
#[inline(always)]
fn plug(board: &mut [u8; 32], a: u8, b: u8) -> bool {
    let (of_a, of_b) = (follow(board, a), follow(board, b));
    (board[usize::from(a) % 32], board[usize::from(b) % 32]) = (b, a);
    (of_a == b) | (of_a & of_b == UNKNOWN)
}

fn work(links: usize, loops: usize) -> f64 {
    /// Microseconds to test a loop, to follow a supposition, and to score a stop.
    const WORK: (f64, f64, f64) = (0.03, 0.015, 0.3);
    let (size, letters) = (LETTERS as f64, (links + 1 - loops) as f64);
    // Each two letters of the menu have about two chances in 26 of needing one partner.
    let stops = size.powi(1 - loops as i32) * (-letters * (letters - 1.0) / size).exp();
    WORK.0 + WORK.1 * if loops == 0 { size } else { 1.0 } + WORK.2 * stops
}
