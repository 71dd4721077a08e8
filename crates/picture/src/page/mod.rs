//! What print and symbols share: the ink, its blots, and the frame in which its lines run level.

mod blots;
mod frame;
mod ink;
mod plane;

pub(crate) use self::blots::{Blot, blots};
pub(crate) use self::frame::Frame;
pub(crate) use self::ink::Ink;
pub(crate) use self::plane::{Plane, Sums};

/// The value under which this share of some weighted values lie.
pub(crate) fn weighted_quantile(values: impl Iterator<Item = (f32, f32)>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = share * values.iter().map(|value| value.1).sum::<f32>();
    let reached = values.iter().find(|(_, weight)| {
        left -= weight;
        left <= 0.0
    });
    reached.or(values.last()).map_or(0.0, |value| value.0)
}

pub(crate) fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values = Vec::from_iter(values);
    let rank = ((values.len() as f32 * share) as usize).min(values.len().saturating_sub(1));
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}

/// Otsu's threshold: the one that parts some values into the two most different groups.
pub(crate) fn parting(values: impl Iterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f32::total_cmp);
    let (total, count) = (values.iter().map(|&value| f64::from(value)).sum::<f64>(), values.len() as f64);
    let (mut below, mut best) = (0.0, (0.0, f32::MAX));
    for (pair, lower) in values.windows(2).zip(1..) {
        below += f64::from(pair[0]);
        let (lower, upper) = (f64::from(lower), count - f64::from(lower));
        let difference = lower * upper * (below / lower - (total - below) / upper).powi(2);
        if difference > best.0 && pair[0] < pair[1] {
            best = (difference, pair[0].midpoint(pair[1]));
        }
    }
    best.1
}

/// The stretches of a profile that have ink, where gaps of up to `bridged` do not count.
pub(crate) fn stretches(profile: &[f32], bridged: usize) -> Vec<std::ops::Range<usize>> {
    let mut stretches: Vec<std::ops::Range<usize>> = Vec::new();
    for at in (0..profile.len()).filter(|&at| profile[at] > 0.0) {
        match stretches.last_mut().filter(|last| at - last.end <= bridged) {
            Some(last) => last.end = at + 1,
            None => stretches.push(at..at + 1),
        }
    }
    stretches
}
