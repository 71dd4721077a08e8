//! Rayon's vocabulary over plain iterators.

#![allow(dead_code, reason = "code that uses any of these must compile with and without threads")]

use std::slice::{Chunks, ChunksMut, Iter, IterMut};

pub(crate) fn current_num_threads() -> usize {
    1
}

pub(crate) trait IntoParallelIterator: IntoIterator + Sized {
    fn into_par_iter(self) -> Serial<Self::IntoIter> {
        Serial(self.into_iter())
    }
}

impl<I: IntoIterator> IntoParallelIterator for I {}

pub(crate) trait ParallelSlice<T> {
    fn par_iter(&self) -> Serial<Iter<'_, T>>;
    fn par_iter_mut(&mut self) -> Serial<IterMut<'_, T>>;
    fn par_chunks(&self, size: usize) -> Serial<Chunks<'_, T>>;
    fn par_chunks_mut(&mut self, size: usize) -> Serial<ChunksMut<'_, T>>;
}

impl<T> ParallelSlice<T> for [T] {
    fn par_iter(&self) -> Serial<Iter<'_, T>> {
        Serial(self.iter())
    }

    fn par_iter_mut(&mut self) -> Serial<IterMut<'_, T>> {
        Serial(self.iter_mut())
    }

    fn par_chunks(&self, size: usize) -> Serial<Chunks<'_, T>> {
        Serial(self.chunks(size))
    }

    fn par_chunks_mut(&mut self, size: usize) -> Serial<ChunksMut<'_, T>> {
        Serial(self.chunks_mut(size))
    }
}

/// An iterator with the methods that rayon adds or spells differently. The adaptors return a `Serial`
/// again, so that those methods can follow them.
pub(crate) struct Serial<I>(I);

impl<I: Iterator> Iterator for Serial<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<I: Iterator> Serial<I> {
    pub fn map<R>(self, map: impl FnMut(I::Item) -> R) -> Serial<impl Iterator<Item = R>> {
        Serial(self.0.map(map))
    }

    pub fn filter(self, keep: impl FnMut(&I::Item) -> bool) -> Serial<impl Iterator<Item = I::Item>> {
        Serial(self.0.filter(keep))
    }

    pub fn filter_map<R>(self, map: impl FnMut(I::Item) -> Option<R>) -> Serial<impl Iterator<Item = R>> {
        Serial(self.0.filter_map(map))
    }

    pub fn enumerate(self) -> Serial<impl Iterator<Item = (usize, I::Item)>> {
        Serial(self.0.enumerate())
    }

    pub fn flat_map_iter<R: IntoIterator>(
        self,
        map: impl FnMut(I::Item) -> R,
    ) -> Serial<impl Iterator<Item = R::Item>> {
        Serial(self.0.flat_map(map))
    }

    pub fn map_init<S, R>(
        self,
        init: impl Fn() -> S,
        map: impl Fn(&mut S, I::Item) -> R,
    ) -> Serial<impl Iterator<Item = R>> {
        let mut state = init();
        self.map(move |item| map(&mut state, item))
    }

    pub fn for_each_init<S>(self, init: impl Fn() -> S, visit: impl Fn(&mut S, I::Item)) {
        self.map_init(init, visit).for_each(drop);
    }

    pub fn reduce(
        self,
        identity: impl Fn() -> I::Item,
        merge: impl Fn(I::Item, I::Item) -> I::Item,
    ) -> I::Item {
        self.0.fold(identity(), merge)
    }
}
