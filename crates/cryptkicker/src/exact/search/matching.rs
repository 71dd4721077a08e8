//! "All different", as a bipartite matching between cipher letters and plain letters.

use super::set::Set;

/// A plain letter for every cipher letter. Kept between calls, since little changes from one to the next.
pub(super) struct Matching {
    plain: Vec<Option<usize>>,
    owner: Vec<usize>,
}

impl Matching {
    pub fn new(cipher_letters: usize, plain_letters: usize) -> Self {
        Self { plain: vec![None; cipher_letters], owner: vec![0; plain_letters] }
    }

    /// Whether each cipher letter can have a plain letter of its own from its domain.
    pub fn exists<const N: usize>(&mut self, domains: &[Set<N>]) -> bool {
        let (mut taken, mut unmatched) = (Set::<N>::EMPTY, Set::<N>::EMPTY);
        for (cipher, domain) in domains.iter().enumerate() {
            match self.plain[cipher].filter(|&plain| domain.contains(plain)) {
                Some(plain) => taken.insert(plain),
                None => {
                    self.plain[cipher] = None;
                    unmatched.insert(cipher);
                }
            }
        }
        unmatched.iter().all(|cipher| self.augment(cipher, domains, &mut taken, &mut { Set::EMPTY }))
    }

    fn augment<const N: usize>(
        &mut self,
        cipher: usize,
        domains: &[Set<N>],
        taken: &mut Set<N>,
        seen: &mut Set<N>,
    ) -> bool {
        let found = (domains[cipher] - *taken).pop().or_else(|| {
            let rivals = domains[cipher] - *seen;
            *seen |= rivals;
            rivals.iter().find(|&plain| self.augment(self.owner[plain], domains, taken, seen))
        });
        found.is_some_and(|plain| {
            taken.insert(plain);
            (self.plain[cipher], self.owner[plain]) = (Some(plain), cipher);
            true
        })
    }
}
