//! Joins glyphs into symbols, the nearest first, and finds where it is best to stop.

/// The numbers of symbols that writing may have. Two are enough for a code.
const KINDS: std::ops::RangeInclusive<usize> = 2..=70;
/// From this many to the second, they may be an alphabet's.
const ALPHABET: std::ops::RangeInclusive<usize> = 14..=34;
const LEVELS: usize = 4;
/// Distances under this are all noise, and no jump among them is clear.
const NOISE: f32 = 0.02;

/// The joins, the nearest first: a glyph of each of two clusters, and the mean distance between those clusters.
pub(super) struct Tree(Vec<([usize; 2], f32)>);

pub(super) struct Level {
    /// For each glyph, one that stands for its cluster.
    pub symbols: Vec<usize>,
    /// How many times as far the next join is as the last.
    pub clearness: f32,
}

impl Tree {
    /// Average linkage, by following a chain of nearest neighbours until two are each other's.
    pub fn new(mut distances: Vec<f32>, count: usize) -> Self {
        let (mut sizes, mut chain, mut joins) = (vec![1.0f32; count], Vec::new(), Vec::new());
        while joins.len() + 1 < count {
            chain.extend(chain.is_empty().then(|| sizes.iter().position(|&size| size > 0.0)).flatten());
            let (own, before) = (chain[chain.len() - 1], chain.len().checked_sub(2).map(|at| chain[at]));
            let (row, others) =
                (&distances[own * count..][..count], (0..count).filter(|&it| it != own && sizes[it] > 0.0));
            // Of equals it is the one before, or the chain might go round for ever.
            let Some(nearest) = before.into_iter().chain(others).min_by(|&a, &b| row[a].total_cmp(&row[b]))
            else {
                break;
            };
            if Some(nearest) != before {
                chain.push(nearest);
                continue;
            }
            joins.push(([own, nearest], row[nearest]));
            chain.truncate(chain.len() - 2);
            let share = sizes[own] / (sizes[own] + sizes[nearest]);
            for other in 0..count {
                let mean = share * distances[own * count + other]
                    + (1.0 - share) * distances[nearest * count + other];
                (distances[own * count + other], distances[other * count + own]) = (mean, mean);
            }
            sizes[own] += std::mem::take(&mut sizes[nearest]);
        }
        joins.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self(joins)
    }

    /// The clearest few that an alphabet could have, and the clearest of all.
    pub fn levels(&self) -> Vec<Level> {
        let count = self.0.len() + 1;
        let distance = |joined: usize| NOISE + joined.checked_sub(1).map_or(0.0, |last| self.0[last].1);
        let clearness = |kinds: usize| distance(count - kinds + 1) / distance(count - kinds);
        let mut all: Vec<usize> = KINDS.filter(|&kinds| 10 * kinds <= 8 * count).collect();
        all.sort_by(|&a, &b| clearness(b).total_cmp(&clearness(a)));
        let likely = all.iter().skip(1).filter(|kinds| ALPHABET.contains(kinds)).take(LEVELS - 1);
        let level = |&kinds: &usize| {
            let mut symbols = Vec::from_iter(0..count);
            for (pair, _) in &self.0[..count - kinds] {
                let [kept, dropped] = pair.map(|glyph| symbols[glyph]);
                symbols.iter_mut().filter(|symbol| **symbol == dropped).for_each(|symbol| *symbol = kept);
            }
            Level { symbols, clearness: clearness(kinds) }
        };
        all.first().into_iter().chain(likely).map(level).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clearest_level_is_where_the_groups_are_far_apart() {
        let places = [0.0f32, 5.0, 0.1, 9.0, 5.1, 0.0, 9.1, 0.05, 5.0, 9.0];
        let distances = places.iter().flat_map(|a| places.map(|b| (a - b).abs())).collect();
        let symbols = Tree::new(distances, places.len()).levels().swap_remove(0).symbols;
        for (a, b) in (0..places.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            assert_eq!(symbols[a] == symbols[b], (places[a] - places[b]).abs() < 1.0);
        }
    }
}
