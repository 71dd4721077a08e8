//! How effort is spent on a substitution: every threshold, and the decisions that rest on them.
//!
//! Odds and doubts are in nats. A fit is in nats a letter: prose without word breaks scores about 1.4, and
//! another language read as this one about half that.

use cryptkicker_model::tables::Cost;

use super::search::{Effort, Schedule};

/// A number that depends on whether the word breaks are known.
pub(super) struct BySpacing<T> {
    spaced: T,
    unspaced: T,
}

impl<T: Copy> BySpacing<T> {
    fn get(&self, spaced: bool) -> T {
        if spaced { self.spaced } else { self.unspaced }
    }
}

pub(super) struct Policy {
    /// How many attempts may have a second search, a third and a fourth. Each costs several times the last.
    pub places_in_round: [usize; 3],
    /// The doubt that each search without an answer adds, for comparing a stage with other ciphers' stages.
    doubt_a_search: f64,

    /// A reading reads well above both these odds and this fit, which a related language seldom reaches.
    good_odds: f64,
    good_fit: BySpacing<f64>,
    /// Above this fit, a poor reading more likely comes of a short search than of a wrong theory.
    promising_fit: BySpacing<f64>,
    /// A good reading with these odds is all but never bettered by a harder search.
    clear_odds: BySpacing<f64>,
    /// The same for homophones, whose many symbols leave room for a few to be wrong.
    clear_homophonic_odds: f64,
    /// A named key needs no search if no single change wins back this share of its lead over unnamed keys.
    named_lead_at_risk: f64,

    /// From this length on, a text whose pairing is above this is some language, and so is never hopeless
    /// until it has been searched thoroughly.
    long_enough_for_pairing: usize,
    language_pairing: f64,
    /// An attempt is given up below both these odds and the fit for its depth.
    hopeless_odds: f64,
    /// After one search. A first beam without word breaks often misses by far.
    hopeless_first_fit: BySpacing<f64>,
    hopeless_second_fit: f64,
    /// After two, for an attempt that is owed a third.
    hopeless_owed_fit: f64,
    hopeless_later_fit: f64,
    /// Without word breaks, two narrow searches may agree by chance. These odds make them believed.
    confirming_second_odds: f64,
    /// The same for wider ones.
    confirming_later_odds: f64,
    /// The searches after which only a poor reading without word breaks gets another.
    thorough_depth: usize,
    /// The searches after which no key is taken to obey the rules.
    keyless_depth: usize,

    /// Odds above this are not reached by fitting a key to gibberish.
    significant_odds: f64,
    /// Odds above this are not reached by reading one language as another.
    overwhelming_odds: f64,
    /// An attempt this far behind a good reading will not catch up.
    out_of_reach: f64,
    /// About one short text in twenty fits better than this. A theory that would trail the leader even so,
    /// once its key is paid for, is not searched.
    best_fit: BySpacing<f64>,
    /// The same after a first search, which finds the texts that fit best.
    best_later_fit: BySpacing<f64>,

    /// The first beam, which solves most puzzles.
    first_beam: BySpacing<Effort>,
    /// How many times as wide each later beam is, so that the earlier ones cost little beside it.
    beam_growth: usize,
    /// How much further behind each later beam lets a key fall.
    margin_growth: Cost,
    /// The margins suit a text of this length. The right partial key trails the best by so much a letter, so
    /// in a longer text without word breaks they grow in proportion.
    letters_a_margin: usize,
    /// A long text leaves few doubts and makes each partial key dear, so beams narrow with each this many letters.
    letters_a_narrowing: usize,
    /// No beam is narrower, however many places for a crib share it.
    least_width: usize,
    /// The first annealing. Each later one has twice the runs, each twice as long.
    first_restarts: usize,
    first_sweeps: usize,
    /// From this length on, annealing seldom goes astray where a beam without word breaks does.
    long_enough_to_anneal: usize,
    /// A text of this length that fits no better than this is far from read, and no key nearby will mend it.
    long_text: usize,
    nearly_read_fit: f64,
    /// How many more readings each later search polishes.
    polishing_growth: usize,

    /// The microseconds that a first beam takes: to begin with, and for each letter.
    first_work: BySpacing<(f64, f64)>,
    /// How many times as long each later search takes.
    work_growth: f64,
    /// The microseconds that annealing takes for one letter in one sweep.
    sweep_work: f64,
    /// The microseconds that the named keys alone take, for each letter.
    named_work: f64,
}

pub(super) const POLICY: Policy = Policy {
    places_in_round: [8, 3, 1],
    doubt_a_search: 1.5,

    good_odds: 10.0,
    good_fit: BySpacing { spaced: 1.25, unspaced: 0.85 },
    promising_fit: BySpacing { spaced: 1.2, unspaced: 0.4 },
    clear_odds: BySpacing { spaced: 30.0, unspaced: 40.0 },
    clear_homophonic_odds: 100.0,
    named_lead_at_risk: 0.25,

    long_enough_for_pairing: 200,
    language_pairing: 1.3,
    hopeless_odds: -20.0,
    hopeless_first_fit: BySpacing { spaced: -0.5, unspaced: -1.0 },
    hopeless_second_fit: 0.15,
    hopeless_owed_fit: -0.5,
    hopeless_later_fit: 0.3,
    confirming_second_odds: 10.0,
    confirming_later_odds: -3.0,
    thorough_depth: 3,
    keyless_depth: 2,

    significant_odds: 12.0,
    overwhelming_odds: 50.0,
    out_of_reach: 15.0,
    best_fit: BySpacing { spaced: 2.35, unspaced: 1.9 },
    best_later_fit: BySpacing { spaced: 2.1, unspaced: 1.6 },

    first_beam: BySpacing {
        spaced: Effort { width: 64, margin: 150 },
        unspaced: Effort { width: 384, margin: 130 },
    },
    beam_growth: 8,
    margin_growth: 25,
    letters_a_margin: 150,
    letters_a_narrowing: 400,
    least_width: 8,
    first_restarts: 4,
    first_sweeps: 300,
    long_enough_to_anneal: 100,
    long_text: 200,
    nearly_read_fit: 0.4,
    polishing_growth: 3,

    first_work: BySpacing { spaced: (1000.0, 15.0), unspaced: (6000.0, 10.0) },
    work_growth: 5.0,
    sweep_work: 0.12,
    named_work: 2.0,
};

/// All that the policy knows of an attempt.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    pub letters: usize,
    pub spaced: bool,
    pub homophonic: bool,
    /// Whether only named keys may be considered.
    pub named_only: bool,
    pub is_favourite: bool,
    pub doubt: f64,
    /// The nats that a key without a name costs.
    pub key_cost: f64,
    /// See [`pairing`](super::contacts::pairing).
    pub pairing: f64,
    /// How many searches have been run, each harder than the last.
    pub depth: usize,
    /// Whether the last search left the best reading as it was.
    pub is_stable: bool,
    /// Whether the best reading has a named key that no search could better.
    pub is_named: bool,
    /// Of the best reading, after the theory's doubt. Both are minus infinity when there is none.
    pub odds: f64,
    pub fit: f64,
}

/// Why an attempt gets no further search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// A named key reads so well, or there are no others to search.
    Named,
    /// No key obeys the rules.
    Keyless,
    /// The best reading leaves no doubt.
    Clear,
    /// Two searches agree.
    Confirmed,
    /// It has had all the searches that are likely to help.
    Exhausted,
    /// Nothing like the language has turned up.
    Hopeless,
    /// Another theory reads well, and is too far ahead.
    Outrun,
    /// The text is too short for even a fine reading to pay for its key and catch the leader.
    Beaten,
}

impl Policy {
    /// Whether the best reading is too good for any other theory to be worth trying.
    pub fn reads_well(&self, it: &Evidence) -> bool {
        it.odds > self.good_odds && it.fit > self.good_fit.get(it.spaced)
    }

    /// Whether the theory is in doubt more likely because the search was short than because it is wrong.
    pub fn is_promising(&self, it: &Evidence) -> bool {
        // A first beam on a short text without word breaks can miss by any amount.
        let says_little = !it.spaced && it.letters < self.long_enough_to_anneal;
        !self.reads_well(it) && (it.homophonic || says_little || it.fit > self.promising_fit.get(it.spaced))
    }

    /// Whether a named key that reads well is safe from unnamed ones, which start `lead` behind it. The best
    /// single change to it would `gain` so much.
    pub fn is_safe_lead(&self, lead: Cost, gain: Cost) -> bool {
        f64::from(gain) < self.named_lead_at_risk * f64::from(lead)
    }

    /// Whether the leader stands out so far that the favourite no longer goes first.
    pub fn stands_out(&self, leader: &Evidence) -> bool {
        self.reads_well(leader) && leader.odds >= self.overwhelming_odds
    }

    /// Why the attempt should not be searched harder, or `None` if it should.
    pub fn stop(&self, it: &Evidence, leader: Option<&Evidence>) -> Option<Stop> {
        self.own_stop(it).or_else(|| match leader? {
            leader if self.outruns(leader, it) => Some(Stop::Outrun),
            leader => self.is_beaten(it, leader.odds).then_some(Stop::Beaten),
        })
    }

    /// Whether no key that a search might find could reach the odds of the `lead`.
    pub fn is_beaten(&self, it: &Evidence, lead: f64) -> bool {
        let fit = if it.depth == 0 { &self.best_fit } else { &self.best_later_fit }.get(it.spaced);
        let reach = fit * it.letters as f64 - it.key_cost - it.doubt;
        !it.is_favourite && it.odds < lead && reach < lead
    }

    fn own_stop(&self, it: &Evidence) -> Option<Stop> {
        // The theory's doubt has no bearing on whether its own search is done.
        let odds = it.odds + it.doubt;
        if it.is_named || it.named_only {
            return Some(Stop::Named);
        }
        if odds == f64::NEG_INFINITY {
            return (it.depth >= self.keyless_depth).then_some(Stop::Keyless);
        }
        let reads_well = self.reads_well(it);
        let reasons: &[(bool, Stop)] = if it.homophonic {
            &[
                (reads_well && odds > self.clear_homophonic_odds, Stop::Clear),
                (reads_well && it.is_stable, Stop::Confirmed),
            ]
        } else {
            let confirming =
                if it.depth == 2 { self.confirming_second_odds } else { self.confirming_later_odds };
            &[
                (reads_well && odds > self.clear_odds.get(it.spaced), Stop::Clear),
                (
                    odds < self.hopeless_odds && it.fit < self.hopeless_fit(it) && !self.is_language(it),
                    Stop::Hopeless,
                ),
                (it.is_stable && (it.spaced || odds > confirming), Stop::Confirmed),
                (it.depth >= self.thorough_depth && (it.spaced || odds > self.good_odds), Stop::Exhausted),
            ]
        };
        reasons.iter().find(|(applies, _)| *applies).map(|&(_, stop)| stop)
    }

    fn is_language(&self, it: &Evidence) -> bool {
        self.pairs_like_language(it.letters, || it.pairing) && it.depth < self.searches_for_language(it)
    }

    pub fn pairs_like_language(&self, letters: usize, pairing: impl Fn() -> f64) -> bool {
        letters >= self.long_enough_for_pairing && pairing() > self.language_pairing
    }

    fn searches_for_language(&self, it: &Evidence) -> usize {
        if it.is_favourite { self.thorough_depth } else { self.thorough_depth - 1 }
    }

    fn hopeless_fit(&self, it: &Evidence) -> f64 {
        match it.depth {
            1 => self.hopeless_first_fit.get(it.spaced),
            2 if self.is_owed(it) => self.hopeless_owed_fit,
            2 => self.hopeless_second_fit,
            _ => self.hopeless_later_fit,
        }
    }

    /// Without word breaks a narrow search can miss altogether, and leave the lead to a lucky language.
    fn is_owed(&self, it: &Evidence) -> bool {
        it.is_favourite && !it.spaced && it.depth < self.thorough_depth
    }

    fn outruns(&self, leader: &Evidence, it: &Evidence) -> bool {
        let least = if self.is_owed(it) { self.overwhelming_odds } else { self.significant_odds };
        self.reads_well(leader) && leader.odds > least.max(it.odds + self.out_of_reach)
    }

    fn narrowing(&self, it: &Evidence) -> usize {
        1 + it.letters / self.letters_a_narrowing
    }

    /// How far behind the best a whole key of the next beam may be, and still be worth judging.
    pub fn margin(&self, it: &Evidence) -> Cost {
        self.first_beam.get(it.spaced).margin + self.margin_growth * it.depth as Cost
    }

    /// The next beam, when its effort is divided among `share` searches.
    pub fn beam(&self, it: &Evidence, share: usize) -> Effort {
        let first = self.first_beam.get(it.spaced);
        let width = first.width * self.beam_growth.pow(it.depth as u32) / share / self.narrowing(it);
        let margin = self.margin(it);
        let stretched = margin as usize * it.letters.max(self.letters_a_margin) / self.letters_a_margin;
        Effort {
            width: width.max(self.least_width),
            margin: if it.spaced { margin } else { stretched as Cost },
        }
    }

    /// The next annealing of a homophonic key, when its effort is divided among `share` searches.
    pub fn annealing(&self, it: &Evidence, share: usize, seed: u64) -> Schedule {
        let sweeps = (self.first_sweeps << it.depth) / self.narrowing(it).isqrt();
        Schedule { restarts: (self.first_restarts << it.depth).div_ceil(share), sweeps, seed }
    }

    /// The annealing that follows a beam which has not read the text, if any does.
    pub fn fallback(&self, it: &Evidence, seed: u64) -> Option<Schedule> {
        let helps = !it.spaced && !it.homophonic && it.depth > 0 && it.letters >= self.long_enough_to_anneal;
        (helps && !self.reads_well(it)).then_some(Schedule {
            restarts: 1 << it.depth,
            sweeps: self.first_sweeps,
            seed,
        })
    }

    /// Whether the keys like the best one are not worth judging.
    pub fn is_far_from_read(&self, it: &Evidence) -> bool {
        it.letters >= self.long_text && it.fit <= self.nearly_read_fit
    }

    /// How many of the best readings have their neighbours judged after a search.
    pub fn polishing(&self, it: &Evidence) -> usize {
        if self.is_far_from_read(it) {
            return 0;
        }
        if it.homophonic { 1 } else { 1 + self.polishing_growth * it.depth }
    }

    /// Roughly how many microseconds of one core the next search takes.
    pub fn work(&self, it: &Evidence) -> f64 {
        let letters = it.letters as f64;
        if it.named_only {
            return self.named_work * letters;
        }
        if it.homophonic {
            let Schedule { restarts, sweeps, .. } = self.annealing(it, 1, 0);
            return self.sweep_work * letters * (restarts * sweeps) as f64;
        }
        let (start, each) = self.first_work.get(it.spaced);
        (start + each * letters) * self.work_growth.powi(it.depth as i32)
    }

    /// The nats against the next search being the one that finds the answer.
    pub fn doubt(&self, it: &Evidence) -> f64 {
        it.doubt + self.doubt_a_search * it.depth as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The favourite after one search of a text without word breaks.
    fn searched(letters: usize, odds: f64, fit: f64) -> Evidence {
        Evidence {
            letters,
            spaced: false,
            homophonic: false,
            named_only: false,
            is_favourite: true,
            doubt: 0.0,
            key_cost: 50.0,
            pairing: 1.0,
            depth: 1,
            is_stable: false,
            is_named: false,
            odds,
            fit,
        }
    }

    fn outsider(it: Evidence) -> Evidence {
        Evidence { is_favourite: false, doubt: 5.0, ..it }
    }

    #[test]
    fn says_why_a_search_stops() {
        let (fair, poor) = (searched(50, 20.0, 1.4), searched(50, -10.0, 0.8));
        let keyless = searched(50, f64::NEG_INFINITY, f64::NEG_INFINITY);
        for (it, stop) in [
            (fair, None),
            (searched(80, 60.0, 1.4), Some(Stop::Clear)),
            (Evidence { homophonic: true, ..searched(80, 60.0, 1.4) }, None),
            (Evidence { is_named: true, ..fair }, Some(Stop::Named)),
            (Evidence { depth: 2, is_stable: true, ..fair }, Some(Stop::Confirmed)),
            (Evidence { depth: 2, is_stable: true, ..poor }, None),
            (Evidence { depth: 2, is_stable: true, spaced: true, ..poor }, Some(Stop::Confirmed)),
            (Evidence { depth: 3, ..fair }, Some(Stop::Exhausted)),
            (Evidence { depth: 3, ..poor }, None),
            (searched(100, -170.0, -1.2), Some(Stop::Hopeless)),
            (keyless, None),
            (Evidence { depth: 2, ..keyless }, Some(Stop::Keyless)),
        ] {
            assert_eq!(POLICY.stop(&it, None), stop, "{it:?}");
        }
    }

    #[test]
    fn a_text_that_pairs_like_a_language_outlives_a_miss() {
        let missed = searched(1500, -1900.0, -1.2);
        assert_eq!(POLICY.stop(&missed, None), Some(Stop::Hopeless));
        let language = Evidence { pairing: 1.7, ..missed };
        assert_eq!(POLICY.stop(&language, None), None);
        assert!(POLICY.fallback(&language, 0).is_some());
        assert_eq!(POLICY.stop(&Evidence { depth: 3, ..language }, None), Some(Stop::Hopeless));
    }

    #[test]
    fn the_favourite_is_harder_to_outrun() {
        let (behind, leader) = (searched(70, -15.0, 0.5), searched(70, 25.0, 1.1));
        assert_eq!(POLICY.stop(&behind, Some(&leader)), None);
        assert_eq!(POLICY.stop(&outsider(behind), Some(&leader)), Some(Stop::Outrun));
        assert_eq!(POLICY.stop(&behind, Some(&searched(70, 60.0, 1.6))), Some(Stop::Outrun));
    }

    #[test]
    fn a_text_too_short_to_pay_for_its_key_is_beaten() {
        let leader = searched(25, 2.0, 2.0);
        assert_eq!(POLICY.stop(&outsider(searched(25, -20.0, 1.4)), Some(&leader)), Some(Stop::Beaten));
        assert_eq!(POLICY.stop(&outsider(searched(45, -20.0, 0.8)), Some(&leader)), None);
        assert_eq!(POLICY.stop(&searched(25, -20.0, 1.2), Some(&leader)), None);
    }

    #[test]
    fn a_named_key_is_safe_only_if_no_change_gains_much() {
        assert!(POLICY.is_safe_lead(400, 30));
        assert!(!POLICY.is_safe_lead(400, 200));
        assert!(!POLICY.is_safe_lead(0, 0));
    }

    #[test]
    fn each_search_is_harder_and_less_likely_to_pay() {
        let first = searched(100, 0.0, 0.5);
        let second = Evidence { depth: 2, ..first };
        assert!(POLICY.beam(&second, 1).width > POLICY.beam(&first, 1).width);
        assert!(POLICY.work(&second) > POLICY.work(&first));
        assert!(POLICY.doubt(&second) > POLICY.doubt(&first));
    }
}
