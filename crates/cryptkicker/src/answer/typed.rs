//! What bytes cost as something that a person typed, whatever its language: by their classes, and how those follow
//! one another. The shares are estimates for a mix of prose, flags and numbers.

use std::sync::LazyLock;

/// Small letters, capitals, digits, spaces, the underscore, stops, usual marks, other marks, and bytes past ASCII.
const CLASSES: usize = 9;
const SPACE: usize = 3;
/// The percentage of each class after each.
const FOLLOWERS: [[f64; CLASSES]; CLASSES] = [
    [74.0, 1.5, 2.5, 15.0, 2.5, 2.0, 1.8, 0.1, 0.6],
    [24.0, 54.0, 4.0, 13.0, 2.0, 1.2, 1.5, 0.1, 0.2],
    [16.0, 6.0, 49.0, 13.0, 6.0, 6.0, 3.5, 0.2, 0.3],
    [62.0, 25.0, 8.0, 1.5, 0.05, 0.2, 2.0, 0.25, 1.0],
    [55.0, 17.0, 26.0, 0.5, 0.5, 0.2, 0.5, 0.2, 0.1],
    [8.0, 3.0, 12.0, 72.0, 0.1, 3.0, 1.6, 0.2, 0.1],
    [40.0, 15.0, 15.0, 20.0, 1.0, 2.0, 6.0, 0.7, 0.3],
    [30.0, 20.0, 20.0, 15.0, 2.0, 2.0, 4.0, 6.0, 1.0],
    [20.0, 3.0, 1.0, 8.0, 0.1, 1.0, 1.0, 0.1, 65.8],
];
/// The percentage of each class overall.
const SHARES: [f64; CLASSES] = [58.0, 14.0, 5.0, 16.0, 2.0, 2.2, 1.8, 0.2, 0.8];
/// What a control character costs, besides its class.
const CONTROL: f64 = 10.0;

struct Costs {
    after: [[f64; CLASSES]; CLASSES],
    /// The class of each byte, and its cost within that.
    bytes: [(usize, f64); 256],
}

static COSTS: LazyLock<Costs> = LazyLock::new(|| Costs {
    after: FOLLOWERS.map(|row| row.map(cost_of)),
    bytes: std::array::from_fn(|byte| class(byte as u8)),
});

fn cost_of(percentage: f64) -> f64 {
    (100.0 / percentage).ln()
}

fn class(byte: u8) -> (usize, f64) {
    let among = |count: f64| count.ln();
    match byte {
        b'a'..=b'z' => (0, among(26.0)),
        b'A'..=b'Z' => (1, among(26.0)),
        b'0'..=b'9' => (2, among(10.0)),
        b' ' => (SPACE, 0.0),
        b'\n' => (SPACE, among(30.0)),
        b'\r' | b'\t' => (SPACE, among(300.0)),
        b'_' => (4, 0.0),
        b'.' | b',' => (5, among(2.0)),
        b'\'' | b'"' | b'-' | b'!' | b'?' | b':' | b';' | b'(' | b')' | b'{' | b'}' | b'/' | b'=' => {
            (6, among(13.0))
        }
        b'!'..=b'~' => (7, among(16.0)),
        0x80.. => (8, among(64.0)),
        _ => (7, CONTROL),
    }
}

/// In nats, with every letter as likely as another.
pub(crate) fn cost_as_typed(bytes: &[u8]) -> f64 {
    let (costs, mut last) = (&*COSTS, SPACE);
    let cost = |&byte: &u8| {
        let (class, within) = costs.bytes[usize::from(byte)];
        costs.after[std::mem::replace(&mut last, class)][class] + within
    };
    bytes.iter().map(cost).sum()
}

/// The same for a byte whose neighbours are unknown.
pub(crate) fn cost_alone(byte: u8) -> f64 {
    let (class, within) = class(byte);
    cost_of(SHARES[class]) + within
}
