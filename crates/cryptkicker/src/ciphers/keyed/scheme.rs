//! What a cipher of keyed alphabets tells their search.

use cryptkicker_model::tables::Cost;

use super::Namer;
use crate::ciphers::square::Square;
use crate::ciphers::subject::Subject;
use crate::optimize::anneal::Random;
use crate::score::{PairTable, Progress};

/// A ciphertext, and how `N` alphabets decipher it.
pub(in crate::ciphers) trait Scheme<const N: usize>: Send + Sync {
    /// Its reader guesses the rest of the key, and so may get some letters wrong under the right alphabets.
    const IS_ROUGH: bool = false;

    /// The number of plain letters.
    fn len(&self) -> usize;

    /// The plaintext under a key, a pair of places at a time.
    fn reader<'k>(&'k self, key: &'k [Square; N]) -> impl Fn(usize) -> [u8; 2] + 'k;

    /// The whole key. Unless it has more, that is a word for each alphabet.
    fn write(&self, key: &[Square; N], namer: &mut Namer) -> String {
        namer.names(key)
    }

    /// The first pairs of the plaintext, with no guess left in them.
    fn plain(&self, key: &[Square; N], pairs: usize) -> Vec<u8> {
        (0..pairs).flat_map(self.reader(key)).collect()
    }

    /// The nats that the rest of the key costs.
    fn penalty(&self) -> f64 {
        0.0
    }

    /// Changes a key into another that gives the same plaintext, if there are such.
    fn turn(&self, _key: &mut [Square; N], _side: usize, _random: &mut Random) {}
}

/// The whole plaintext, as places among the cells.
pub(in crate::ciphers) fn plain<const N: usize>(scheme: &impl Scheme<N>, key: &[Square; N]) -> Vec<u8> {
    let mut plain = scheme.plain(key, scheme.len().div_ceil(2));
    plain.truncate(scheme.len());
    plain
}

/// A scheme with its hot loops, which are all of the search that is compiled anew for each cipher.
pub(super) trait Reads<const N: usize>: Send + Sync {
    fn is_rough(&self) -> bool;
    fn len(&self) -> usize;
    fn write(&self, key: &[Square; N], namer: &mut Namer) -> String;
    fn plain(&self, key: &[Square; N], pairs: usize) -> Vec<u8>;
    fn rough_plain(&self, key: &[Square; N], pairs: usize) -> Vec<u8>;
    fn penalty(&self) -> f64;
    fn turn(&self, key: &mut [Square; N], side: usize, random: &mut Random);
    /// See [`PairTable::cost_within`].
    fn cost_within(
        &self,
        table: &PairTable,
        pairs: usize,
        key: &[Square; N],
        limit: Cost,
        present: &mut Progress,
    ) -> Cost;
    /// See [`Subject::glance`]. Each place has one of the `codes`, and a `filler` between doubles is passed over.
    fn glance(
        &self,
        subject: &Subject,
        codes: &[u8],
        filler: Option<u8>,
        key: &[Square; N],
        pairs: usize,
    ) -> Option<f64>;
}

impl<const N: usize, S: Scheme<N>> Reads<N> for S {
    fn is_rough(&self) -> bool {
        S::IS_ROUGH
    }

    fn len(&self) -> usize {
        S::len(self)
    }

    fn write(&self, key: &[Square; N], namer: &mut Namer) -> String {
        S::write(self, key, namer)
    }

    fn plain(&self, key: &[Square; N], pairs: usize) -> Vec<u8> {
        S::plain(self, key, pairs)
    }

    fn rough_plain(&self, key: &[Square; N], pairs: usize) -> Vec<u8> {
        (0..pairs).map(self.reader(key)).collect::<Vec<_>>().into_flattened()
    }

    fn penalty(&self) -> f64 {
        S::penalty(self)
    }

    fn turn(&self, key: &mut [Square; N], side: usize, random: &mut Random) {
        S::turn(self, key, side, random);
    }

    fn cost_within(
        &self,
        table: &PairTable,
        pairs: usize,
        key: &[Square; N],
        limit: Cost,
        present: &mut Progress,
    ) -> Cost {
        table.cost_within(pairs, self.reader(key), limit, present)
    }

    fn glance(
        &self,
        subject: &Subject,
        codes: &[u8],
        filler: Option<u8>,
        key: &[Square; N],
        pairs: usize,
    ) -> Option<f64> {
        let read = self.reader(key);
        let pair = |at: usize| {
            let [first, second] = read(at);
            let is_filler = Some(second) == filler && (at + 1 == pairs || read(at + 1)[0] == first);
            [first, second].into_iter().take(if is_filler { 1 } else { 2 })
        };
        subject.glance((0..pairs).flat_map(pair).map(|place| codes[usize::from(place)]))
    }
}
