//! When a plaintext reads, and what the assumptions behind any reading cost. Every attack shares these, in nats.
//!
//! A *fit* is the nats a letter by which a plaintext beats chance, if its key comes free. Prose without word breaks
//! has about 1.4, and another language that is read as this one about half that.

/// Against any language but the first.
pub(crate) const LATER_LANGUAGE: f64 = 5.0;
/// Against spaces that look like word breaks and are not.
pub(crate) const FALSE_SPACES: f64 = 6.0;
/// Gibberish is not fitted with a key to these odds.
pub(crate) const GOOD_ODDS: f64 = 10.0;
/// A plaintext further behind the best than this changes no confidence.
pub(crate) const RELEVANT: f64 = 12.0;

/// The fit that a related language seldom reaches.
pub(crate) fn good_fit(has_word_breaks: bool) -> f64 {
    if has_word_breaks { 1.25 } else { 0.85 }
}

/// Whether a reading is too good for any other theory to be worth trying.
pub(crate) fn reads_well(odds: f64, fit: f64, has_word_breaks: bool) -> bool {
    odds > GOOD_ODDS && fit > good_fit(has_word_breaks)
}
