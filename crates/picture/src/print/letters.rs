//! Tells the letters of the main text from headings, ornaments and the picture behind them.

use crate::page::{Blot, Plane, blots};

/// Letters of one size differ in height by up to this factor.
const ALIKE: f32 = 1.65;
/// A neighbour is within so many times a blot's height.
const NEAR: f32 = 1.1;
/// A blot is a word of joined letters only up to so many times as wide as it is high.
const WIDEST: f32 = 25.0;
/// More blots are a texture.
const MOST_BLOTS: usize = 40_000;

pub(super) struct Letters {
    /// Those of the commonest size that have such neighbours.
    pub sure: Vec<Blot>,
    /// Those that are no taller, and may be marks or lone letters.
    pub others: Vec<Blot>,
    /// That of the taller letters.
    pub height: f32,
}

/// How many neighbours of about its height each blot has beside it.
fn neighbours(blots: &[Blot]) -> Vec<usize> {
    let mut counts = vec![0; blots.len()];
    // They come from the top down.
    for (own, blot) in blots.iter().enumerate() {
        let height = blot.size[1];
        let later = blots.iter().enumerate().skip(own + 1);
        for (other, it) in later.take_while(|(_, it)| it.corner[1] < blot.corner[1] + 0.8 * height + 1.0) {
            let gap = (it.corner[0] - blot.corner[0] - blot.size[0])
                .max(blot.corner[0] - it.corner[0] - it.size[0]);
            if gap < NEAR * height + 3.0
                && (1.0 / ALIKE..ALIKE).contains(&((it.size[1] + 1.0) / (height + 1.0)))
            {
                counts[own] += 1;
                counts[other] += 1;
            }
        }
    }
    counts
}

impl Letters {
    pub fn of(strength: &Plane<1>) -> Self {
        /// Up to this height, a blot is as likely a speck.
        const SPECK: f32 = 6.0;
        let mut blots = blots(strength, strength.thresholds().0);
        blots.retain(|it| it.pixels.len() > 1 && it.size[0] < WIDEST * it.size[1].max(4.0));
        blots.truncate(MOST_BLOTS);
        let counts = neighbours(&blots);
        let mut weights = vec![0.0; strength.height + 1];
        for (blot, &count) in blots.iter().zip(&counts) {
            let letters = (blot.size[0] / blot.size[1]).clamp(1.0, 4.0) * count.min(2) as f32;
            weights[blot.size[1] as usize] +=
                letters * blot.strongest.powi(2) * (blot.size[1] / SPECK).min(1.0).powi(2);
        }
        let band = |top: usize| (top as f32 / ALIKE).ceil() as usize..=top;
        let weight = |top: usize| weights[band(top)].iter().sum::<f32>();
        let tops = (1..weights.len()).filter(|&top| weights[top] > 0.0);
        let top = tops.max_by(|&a, &b| weight(a).total_cmp(&weight(b))).unwrap_or(0);
        let height = crate::page::weighted_quantile(band(top).map(|it| (it as f32, weights[it])), 0.7);
        let (mut sure, mut others) = (Vec::new(), Vec::new());
        for (blot, count) in blots.into_iter().zip(counts) {
            match blot.size[1] / height {
                share if count > 0 && (0.55..1.6).contains(&share) => sure.push(blot),
                _ if blot.size[1] <= 2.2 * height.max(4.0) => others.push(blot),
                _ => {}
            }
        }
        Self { sure, others, height }
    }
}
