//! Sorts anything by a number. Equals keep their order.
//!
//! The standard sort is compiled anew for each closure, and a hundred copies were a quarter of the library's build.

pub(crate) trait Rank<T> {
    fn lowest_first<N: Into<f64>>(&mut self, value: impl Fn(&T) -> N);

    fn highest_first<N: Into<f64>>(&mut self, value: impl Fn(&T) -> N) {
        self.lowest_first(|item| -value(item).into());
    }
}

impl<T> Rank<T> for [T] {
    fn lowest_first<N: Into<f64>>(&mut self, value: impl Fn(&T) -> N) {
        let mut values = Vec::with_capacity(self.len());
        for (place, item) in self.iter().enumerate() {
            values.push((value(item).into(), place));
        }
        for (place, other) in swaps(values).into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the later one that it must be swapped with.
fn swaps(mut values: Vec<(f64, usize)>) -> Vec<usize> {
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut swaps: Vec<usize> = Vec::with_capacity(values.len());
    for (place, (_, mut source)) in values.into_iter().enumerate() {
        // What stood at an earlier place has been swapped away from it.
        while source < place {
            source = swaps[source];
        }
        swaps.push(source);
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let items: Vec<(i32, i32)> = (0..200).map(|place| (place * place % 23, place)).collect();
        let (mut own, mut standard) = (items.clone(), items);
        own.highest_first(|item| item.0);
        standard.sort_by_key(|item| -item.0);
        assert_eq!(own, standard);
    }
}
