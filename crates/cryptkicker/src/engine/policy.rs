//! The numbers that decide what is tried, in what order, when to stop, and what to believe.
//!
//! A task's *promise* is the log odds that it finds the answer: the evidence for it, less the penalties. Its
//! *merit* is its promise less the log of its work in microseconds. Taking tasks in order of merit finds the
//! answer soonest on average. All numbers are nats unless they say otherwise.

use crate::ciphers::attack::Round;
use crate::score::fit::good_fit;

pub(super) struct Policy {
    /// The probability that a text is in none of the ciphers that may be tried.
    pub no_cipher: f64,
    /// What a cipher's frequency gains when the paste names it, which makes it as likely as a substitution.
    pub named_frequency: f64,
    /// Against a language that was enciphered in another's alphabet.
    pub borrowed_alphabet: f64,
    /// Against a setter adding a second keyed cipher, beyond that cipher's own penalty.
    pub stack: f64,
    /// Against a code that only a search could find.
    pub found_code: f64,

    /// The merit of cutting a text into symbols for a substitution, whatever its work. Most puzzles end there, so
    /// only a code that shows in the text goes before it.
    pub opening: f64,
    /// In fewer bytes, letter counts say too little to put that off.
    pub short_text: usize,
    /// In this many bytes or fewer the first search often misses a substitution. A round that is a duty then keeps
    /// only this share of its penalty, and gains this much, to go before the many other ciphers.
    pub hard_text: usize,
    pub favour: (f64, f64),
    /// Tasks this close to the best merit run together, so near rivals are compared and the cores are used.
    pub band: f64,
    /// The most that statistics count for. Beyond it they could only keep a cheap search behind a dear one.
    pub most_evidence: f64,
    /// A round of more microseconds than the first number waits for those with stronger evidence: by the second
    /// number's share of their lead, up to the third. Evidence of different kinds compares only roughly.
    pub outshone: (f64, f64, f64),
    /// The evidence that each letter may turn out to hold, which makes counting it worth while.
    pub evidence_a_letter: f64,
    /// What the evidence for a code levels off at.
    pub surest_code: f64,
    /// A code of this weight is undone before all else, and if it cannot be, the user is told.
    pub plain_code: f64,
    /// A layer of this promise is surely there, and the paste need not be searched to the end as it stands.
    pub sure_layer: f64,

    /// A task is dropped when its merit is this far under the odds to beat. At 16, one chance in a thousand is
    /// worth 10 ms.
    pub patience: f64,
    /// A paste of fewer bytes can pay for fewer keys, and gets less work in proportion.
    pub full_text: f64,
    /// Among so many languages, orders and stacks, some always have a little evidence by chance. Such a round is
    /// dropped this much sooner.
    pub by_chance: f64,
    /// Stacks are endless, and among their many layers some look like anything. They get this many microseconds for a
    /// text of this many letters or fewer, and each such share more costs their tasks the last number.
    pub share_of_stacks: (f64, usize, f64),
    /// Setters stack the commonest ciphers. In a stack, what a cipher's penalty has over the first number counts again,
    /// times the second.
    pub rare_in_stack: (f64, f64),
    /// The odds to beat when nothing reads, and the most while nothing reads well: half a key can gain any odds.
    pub to_beat: (f64, f64),
    /// A key that takes more than this share of what its plaintext gains may be another cipher's in disguise, so
    /// tasks this far behind the one that found it still run.
    pub dear_key: f64,
    pub run_off: f64,
    /// A reading of this many letters that is not clean may be a near miss. Its family then gets every first round
    /// of fewer microseconds than the second number.
    pub near_miss: (usize, f64),
    /// So may a transposition whose key takes this share of what its plaintext gains.
    pub loose_key: f64,
    /// With the first fit a reading is partly right. The second, on top of a good fit, leaves no wrong letter.
    pub partial_fit: f64,
    pub clean_fit: f64,
    /// A key goes to the word model only with these odds by letters, and this close to its search's best.
    pub least_letter_odds: f64,
    pub within_reach: f64,
    /// The most steps that are peeled, the most layers, and the most bytes in them all.
    pub deepest: usize,
    pub most_layers: usize,
    pub most_bytes: usize,

    /// The odds at which the right plaintext is as likely among those found as not, and the nats that make it e
    /// times likelier. Short puzzles rarely beat chance by much, and what people paste is rarely chance.
    pub even_odds: f64,
    pub spread_of_odds: f64,
    /// A search through the other ciphers has had far more tries than one for a table, and must do this much better.
    pub many_tries: f64,
    /// A long text beats chance by far under a key that is half right. Such a reading has about the first fit, give
    /// or take the second.
    pub half_right_fit: (f64, f64),
    /// Against a message being garbled, and what words would add to the fit of its letters if it were not.
    pub garbled: (f64, f64),
    /// The chance that what a code holds is the answer, where it is nothing that is known.
    pub trust_in_no_language: f64,
    /// An answer convinces if it is right in the main with this chance.
    pub convincing: f64,
    /// The model is this much surer of itself than it deserves to be, and more so under the second number's fit.
    pub temperature: (f64, f64),
}

pub(super) const POLICY: Policy = Policy {
    no_cipher: 0.205,
    named_frequency: 1000.0,
    borrowed_alphabet: 0.5,
    stack: 1.5,
    found_code: 2.0,

    opening: -2.5,
    short_text: 100,
    hard_text: 180,
    favour: (0.4, 1.0),
    band: 1.0,
    most_evidence: 6.0,
    outshone: (2e4, 0.25, 3.0),
    evidence_a_letter: 0.05,
    surest_code: 10.0,
    plain_code: 2.5,
    sure_layer: 5.0,

    patience: 16.0,
    full_text: 64.0,
    by_chance: 1.0,
    share_of_stacks: (400e3, 150, 5.0),
    rare_in_stack: (2.8, 4.0),
    to_beat: (-2.5, 3.0),
    dear_key: 0.35,
    run_off: 4.0,
    near_miss: (50, 3e4),
    loose_key: 0.2,
    partial_fit: 0.3,
    clean_fit: 0.3,
    least_letter_odds: -8.0,
    within_reach: 14.0,
    deepest: 64,
    most_layers: 300,
    most_bytes: 128 << 20,

    even_odds: -10.0,
    spread_of_odds: 4.0,
    many_tries: 11.0,
    half_right_fit: (0.4, 0.1),
    garbled: (2.0, 0.25),
    trust_in_no_language: 0.3,
    convincing: 0.7,
    temperature: (1.05, 0.9),
};

impl Policy {
    pub fn merit(&self, promise: f64, work: f64) -> f64 {
        promise - work.ln_1p()
    }

    pub fn merit_of_round(&self, round: &Round, is_favoured: bool) -> f64 {
        let penalty = if is_favoured { self.favour.0 * round.penalty - self.favour.1 } else { round.penalty };
        self.merit(round.evidence.min(self.most_evidence) - penalty, round.work)
    }

    /// What puts a round off, when another has the `strongest` evidence. It never drops one.
    pub fn delay(&self, round: &Round, strongest: f64) -> f64 {
        let (dear, share, most) = self.outshone;
        let lead = strongest - round.evidence.max(self.most_evidence);
        if round.work > dear { (share * lead).clamp(0.0, most) } else { 0.0 }
    }

    /// The merit of counting something in a text of this length, which may raise a search. It waits for the opening.
    pub fn merit_of_counting(&self, penalty: f64, length: usize, work: f64) -> f64 {
        let hope = (self.evidence_a_letter * length as f64).min(self.most_evidence);
        self.merit(hope - penalty, work).min(self.opening - 1.1 * self.band)
    }

    /// Against more work on stacks, when it comes to `spent` in all.
    pub fn weariness(&self, spent: f64, letters: usize) -> f64 {
        let (work, usual, cost) = self.share_of_stacks;
        cost * (spent / work / (letters as f64 / usual as f64).max(1.0) - 1.0).max(0.0)
    }

    pub fn rarity_in_stack(&self, penalty: f64) -> f64 {
        self.rare_in_stack.1 * (penalty - self.rare_in_stack.0).max(0.0)
    }

    /// What the evidence for a code counts for. It levels off, but of two codes the likelier stays ahead.
    pub fn code_weight(&self, evidence: f64) -> f64 {
        evidence * self.surest_code / (self.surest_code + evidence.max(0.0))
    }

    /// The merit that a task needs, given the leader's odds, the promise of the likeliest layer and the paste's bytes.
    pub fn least_merit(&self, odds: f64, reads_well: bool, likeliest: f64, bytes: usize) -> f64 {
        let to_beat = if reads_well {
            odds
        } else {
            odds.clamp(likeliest + self.to_beat.0, likeliest + self.to_beat.1)
        };
        to_beat - self.patience + (self.full_text / bytes.max(1) as f64).ln().max(0.0)
    }

    /// Whether a reading is partly right, and a harder search or another language might make it wholly so.
    pub fn is_unfinished(&self, fit: f64, spaced: bool) -> bool {
        (self.partial_fit..good_fit(spaced) + self.clean_fit).contains(&fit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ciphers::attack::Duty;

    fn merit(evidence: f64, penalty: f64, milliseconds: f64) -> f64 {
        POLICY
            .merit_of_round(&Round { evidence, penalty, work: 1e3 * milliseconds, duty: Duty::Never }, false)
    }

    #[test]
    fn strong_evidence_goes_first_and_then_cheap_work() {
        assert!(merit(50.0, 2.0, 50.0) > merit(0.0, 2.0, 1.0));
        assert!(merit(50.0, 2.0, 1.0) > merit(500.0, 2.0, 100.0));
    }

    #[test]
    fn a_good_reading_ends_the_search_and_a_partial_one_does_not() {
        let strong = merit(500.0, 2.0, 1.0);
        assert!(
            POLICY.least_merit(300.0, false, 0.0, 200) < strong
                && strong < POLICY.least_merit(300.0, true, 0.0, 200)
        );
    }

    #[test]
    fn with_nothing_read_a_search_without_evidence_gets_less_than_seconds() {
        let least = POLICY.least_merit(f64::NEG_INFINITY, false, 0.0, 200);
        assert!(merit(0.0, 5.5, 100.0) > least && merit(0.0, 5.5, 10_000.0) < least);
    }

    #[test]
    fn the_weight_of_a_code_levels_off_in_order() {
        let weights = [-3.0, 2.0, 50.0, 5000.0].map(|evidence| POLICY.code_weight(evidence));
        assert!(weights.is_sorted() && weights[0] == -3.0 && weights[3] < POLICY.surest_code);
    }
}
