//! Where each node of the tree stands in its text, and which nodes it sees.

use crate::config::Config;
use crate::trie::Trie;

pub struct Places {
    /// For each node, the sine and cosine by which each pair of a head's numbers is turned.
    turns: Vec<Vec<(f32, f32)>>,
    /// For each node, itself and its ancestors.
    seen: Vec<Vec<usize>>,
}

impl Places {
    pub fn new(config: &Config, trie: &Trie) -> Self {
        let pairs = config.head_size() / 2;
        let periods: Vec<_> =
            (0..pairs).map(|pair| config.rope_theta.powf(pair as f64 / pairs as f64)).collect();
        let turns = |depth| periods.iter().map(|period| ((depth as f64 / period) as f32).sin_cos()).collect();
        Self {
            turns: trie.nodes.iter().map(|node| turns(node.depth)).collect(),
            seen: (0..trie.nodes.len()).map(|node| trie.path(node).collect()).collect(),
        }
    }

    /// Turns a query or a key by its node's position.
    pub fn rotate(&self, node: usize, head: &mut [f32]) {
        let (xs, ys) = head.split_at_mut(head.len() / 2);
        for ((x, y), (sin, cos)) in xs.iter_mut().zip(ys).zip(&self.turns[node]) {
            (*x, *y) = (*x * cos - *y * sin, *y * cos + *x * sin);
        }
    }

    /// The node and its ancestors.
    pub fn seen(&self, node: usize) -> &[usize] {
        &self.seen[node]
    }
}
