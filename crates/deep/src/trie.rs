//! The texts' tokens as a tree, in which a shared beginning appears once.

use std::collections::HashMap;
use std::iter;

pub struct Node {
    pub token: u32,
    pub parent: Option<usize>,
    /// The token's position in its texts.
    pub depth: usize,
}

/// A parent always comes before its children.
pub struct Trie {
    pub nodes: Vec<Node>,
    children: HashMap<(usize, u32), usize>,
}

impl Trie {
    pub fn new(root: u32) -> Self {
        Self { nodes: vec![Node { token: root, parent: None, depth: 0 }], children: HashMap::new() }
    }

    /// Adds a text, and gives the node at which it ends.
    pub fn insert(&mut self, tokens: &[u32]) -> usize {
        tokens.iter().fold(0, |parent, &token| {
            *self.children.entry((parent, token)).or_insert_with(|| {
                self.nodes.push(Node { token, parent: Some(parent), depth: self.nodes[parent].depth + 1 });
                self.nodes.len() - 1
            })
        })
    }

    /// The node and its ancestors, up to the root.
    pub fn path(&self, node: usize) -> impl Iterator<Item = usize> {
        iter::successors(Some(node), |&node| self.nodes[node].parent)
    }
}
