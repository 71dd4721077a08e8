//! Every number that decides what the race tries, in what order, and when it stops.
//!
//! A task's *promise* is the log odds that it finds the answer: the evidence for it, less the doubts. Its
//! *merit* is its promise less the log of its work in microseconds. Taking tasks in order of merit finds the
//! answer soonest on average. All numbers are nats unless they say otherwise.

pub(super) struct Policy {
    /// The merit of a substitution's first search, whatever its work. Most puzzles end there, so only a code
    /// that shows in the text goes before it.
    pub opening: f64,
    /// The paste's later substitution searches are doubted no more than this, since each is the way to the next,
    /// and are favoured by this much: together they outweigh any one of the many other ciphers.
    pub most_stage_doubt: f64,
    pub usual_cipher: f64,
    /// In more bytes, the first search all but always reads a substitution, so the later ones get no favour.
    pub hard_text: usize,
    /// In fewer bytes, letter counts say too little to put that search off.
    pub short_text: usize,
    /// Tasks this close to the best merit run together, so near rivals are compared and the cores are used.
    pub band: f64,
    /// The most that statistics count for. Beyond it they could only keep a cheap search behind a dear one.
    pub most_evidence: f64,
    /// The evidence that each letter may turn out to hold, which makes counting it worth while.
    pub evidence_a_letter: f64,
    /// What the evidence for a code levels off at.
    pub surest_code: f64,
    /// A layer of this weight is surely there, and the paste need not be searched to the end as it stands.
    pub sure_layer: f64,
    /// What each search that failed says against a harder one.
    pub miss: f64,
    /// How much less it says if the search relies on luck.
    pub bad_luck: f64,
    /// A task is dropped when its merit is this far under the odds to beat. At 16, one chance in a thousand
    /// is worth 10 ms.
    pub patience: f64,
    /// The odds to beat when nothing reads.
    pub least_to_beat: f64,
    /// The most that a reading counts for while it does not read well: part of a wrong key can gain any odds.
    pub most_to_beat: f64,
    /// A key that takes more than this share of what its plaintext gains may be another cipher's in disguise,
    /// so tasks this far behind the one that found it still run.
    pub dear_key: f64,
    pub run_off: f64,
    /// Against any language but the first, and against one written in another's alphabet.
    pub later_language: f64,
    pub borrowed_alphabet: f64,
    /// Against a plaintext that was reversed before it was enciphered.
    pub backwards: f64,
    /// Against a layer that a search has uncovered.
    pub found_layer: f64,
    /// The odds that a message needs before it is preferred to the words that it is hidden in.
    pub least_hidden: f64,
    /// Against spaces that look like word breaks and are not.
    pub false_spaces: f64,
    /// The odds that a reading needs to read well, and its nats a letter with word breaks and without.
    pub least_odds: f64,
    pub good_fit: [f64; 2],
    /// A reading that fits by this much more has no wrong letter left in its key.
    pub clean_fit: f64,
    /// With this fit a reading is partly right, so its search goes on and other languages get to see it.
    pub partial_fit: f64,
    /// A key goes to the word model only with these odds by letters, and this close to its search's best.
    pub least_letter_odds: f64,
    pub within_reach: f64,
    /// The most steps that are peeled, the most layers, and the most bytes in them all.
    pub deepest: usize,
    pub most_layers: usize,
    pub most_bytes: usize,
}

pub(super) const POLICY: Policy = Policy {
    opening: -2.5,
    most_stage_doubt: 2.0,
    usual_cipher: 3.0,
    hard_text: 180,
    short_text: 100,
    band: 1.0,
    most_evidence: 6.0,
    evidence_a_letter: 0.05,
    surest_code: 10.0,
    sure_layer: 5.0,
    miss: 2.5,
    bad_luck: 1.7,
    patience: 16.0,
    least_to_beat: -2.5,
    most_to_beat: 3.0,
    dear_key: 0.35,
    run_off: 4.0,
    later_language: 5.0,
    borrowed_alphabet: 0.5,
    backwards: 3.5,
    found_layer: 2.0,
    least_hidden: 0.0,
    false_spaces: 6.0,
    least_odds: 10.0,
    good_fit: [0.85, 1.25],
    clean_fit: 0.3,
    partial_fit: 0.3,
    least_letter_odds: -8.0,
    within_reach: 14.0,
    deepest: 10,
    most_layers: 200,
    most_bytes: 128 << 20,
};

/// The best reading so far, on the scale that all layers share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub odds: f64,
    pub reads_well: bool,
}

impl Policy {
    pub fn merit(&self, promise: f64, work: f64) -> f64 {
        promise - (1.0 + work).ln()
    }

    /// The promise of a search's stage, counted from 0.
    pub fn promise(&self, evidence: f64, doubt: f64, stage: usize) -> f64 {
        evidence.min(self.most_evidence) - doubt - self.miss * stage as f64
    }

    /// The merit of counting something in a text of this length, which may raise a lead. It waits for the opening.
    pub fn merit_of_counting(&self, doubt: f64, length: usize, work: f64) -> f64 {
        let hope = (self.evidence_a_letter * length as f64).min(self.most_evidence);
        self.merit(hope - doubt, work).min(self.opening - 1.1 * self.band)
    }

    pub fn doubt_of_paste_stage(&self, own: f64, bytes: usize) -> f64 {
        if bytes > self.hard_text { own } else { own.min(self.most_stage_doubt) - self.usual_cipher }
    }

    /// What the evidence for a code counts for. It levels off, but of two codes the likelier stays ahead.
    pub fn code_weight(&self, evidence: f64) -> f64 {
        evidence * self.surest_code / (self.surest_code + evidence.max(0.0))
    }

    /// The merit that a task needs. `likeliest` is the weight of the likeliest layer.
    pub fn least_merit(&self, best: Option<Best>, likeliest: f64) -> f64 {
        let to_beat = match best {
            Some(Best { odds, reads_well: true }) => odds,
            Some(Best { odds, .. }) => {
                odds.clamp(likeliest + self.least_to_beat, likeliest + self.most_to_beat)
            }
            None => likeliest + self.least_to_beat,
        };
        to_beat - self.patience
    }

    pub fn reads_well(&self, odds: f64, fit: f64, spaced: bool) -> bool {
        odds > self.least_odds && fit > self.good_fit[usize::from(spaced)]
    }

    /// Whether a reading is partly right, and a harder search or another language might make it wholly so.
    pub fn is_unfinished(&self, fit: f64, spaced: bool) -> bool {
        (self.partial_fit..self.good_fit[usize::from(spaced)] + self.clean_fit).contains(&fit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: f64 = 1000.0;

    #[test]
    fn strong_evidence_goes_first_and_then_cheap_work() {
        let merit = |evidence, work| POLICY.merit(POLICY.promise(evidence, 2.0, 0), work);
        assert!(merit(50.0, 50.0 * MILLISECOND) > merit(0.0, MILLISECOND));
        assert!(merit(50.0, MILLISECOND) > merit(500.0, 100.0 * MILLISECOND));
    }

    #[test]
    fn a_good_reading_ends_the_race_and_a_partial_one_does_not() {
        let strong = POLICY.merit(POLICY.promise(500.0, 2.0, 0), MILLISECOND);
        assert!(strong < POLICY.least_merit(Some(Best { odds: 300.0, reads_well: true }), 0.0));
        assert!(strong > POLICY.least_merit(Some(Best { odds: 300.0, reads_well: false }), 0.0));
    }

    #[test]
    fn with_nothing_read_a_search_without_evidence_gets_less_than_seconds() {
        let merit = |seconds: f64| POLICY.merit(POLICY.promise(0.0, 3.0, 1), seconds * 1e6);
        assert!(merit(0.1) > POLICY.least_merit(None, 0.0) && merit(10.0) < POLICY.least_merit(None, 0.0));
    }

    #[test]
    fn the_weight_of_a_code_levels_off_in_order() {
        let weights = [-3.0, 2.0, 50.0, 5000.0].map(|evidence| POLICY.code_weight(evidence));
        assert!(weights.is_sorted() && weights[0] == -3.0 && weights[3] < POLICY.surest_code);
    }
}
