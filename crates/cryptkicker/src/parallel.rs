//! Work on many threads. Without the `threads` feature it runs in order on the caller's.

use std::sync::{Mutex, PoisonError};

/// What `work` makes of each item, in the items' order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_number(slots.len(), &|number| {
        let mut slot = slots[number].lock().unwrap_or_else(PoisonError::into_inner);
        slot.1 = slot.0.take().map(&work);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1).collect()
}

/// It is not generic, since each copy of rayon's machinery adds seconds to the build.
fn for_each_number(count: usize, visit: &(dyn Fn(usize) + Sync)) {
    #[cfg(feature = "threads")]
    if count > 1 {
        use rayon::prelude::*;
        return (0..count).into_par_iter().for_each(visit);
    }
    (0..count).for_each(visit);
}

#[cfg(feature = "threads")]
pub(crate) use rayon::current_num_threads as threads;

#[cfg(not(feature = "threads"))]
pub(crate) fn threads() -> usize {
    1
}
