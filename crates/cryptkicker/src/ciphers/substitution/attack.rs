//! One theory of a substitution as an attack: when another search is worth while, and what it has found.
//!
//! Odds are in nats, and a [fit](crate::score::fit) in nats a letter. A pair of numbers is for a text with word
//! breaks and for one without.

use cryptkicker_model::tables::Cost;

use super::attempt::{Attempt, LONG_ENOUGH_TO_ANNEAL};
use super::effort::MOST_SEARCHES;
use super::named::Name;
use super::theory::{self, Theory};
use super::{affine, simple};
use crate::ciphers::Step;
use crate::ciphers::attack::{Attack, Duty, Found, Lead, Round};
use crate::ciphers::given::{Given, Objection};
use crate::score::fit::{GOOD_ODDS, RELEVANT};
use crate::text::{Ciphertext, Excerpt};
use crate::{Budget, Key, Keyword};

/// What each search without an answer says against the next.
const MISS: f64 = 1.5;
/// Above this fit, a poor reading more likely comes of a short search than of a wrong theory, by so many nats.
const PROMISING_FIT: [f64; 2] = [1.2, 0.4];
const PROMISE: f64 = 4.0;
/// Each nat by which a searched theory trails the leader counts for this much, since the next search may make it up.
const TRAILING: f64 = 0.3;

/// A good reading with these odds is all but never bettered. Homophones leave more room for a few to be wrong.
const CLEAR_ODDS: [f64; 2] = [30.0, 40.0];
const CLEAR_HOMOPHONIC_ODDS: f64 = 100.0;
/// Without word breaks two searches may agree by chance. These odds make narrow ones believed, and wider ones.
const CONFIRMING_ODDS: (f64, f64) = (10.0, -3.0);
/// After this many searches, only a poor reading without word breaks gets another.
const USUAL_SEARCHES: usize = 3;
/// After this many, no key is taken to obey the clues and cribs.
const KEYLESS_SEARCHES: usize = 2;
/// A theory is given up under these odds and a fit that rises with each search. A first beam often misses by far.
const HOPELESS_ODDS: f64 = -20.0;
const HOPELESS_FIRST_FIT: [f64; 2] = [-0.5, -1.0];
const HOPELESS_LATER_FITS: (f64, f64) = (0.15, 0.3);
/// Odds above this are not reached by reading one language as another.
const OVERWHELMING_ODDS: f64 = 50.0;

/// A table of symbols, and how its plaintext reads.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub theory: Theory<'a>,
    /// The model's code for each symbol.
    pub codes: Box<[u8]>,
    pub name: Option<Name>,
    /// A symbol that is taken for a slip of the encipherer's.
    pub slip: Option<usize>,
    pub text_cost: Cost,
    pub key_cost: Cost,
    pub odds: f64,
    pub fit: f64,
}

impl Table<'_> {
    /// The letter for each symbol.
    pub fn letters(&self) -> Vec<char> {
        self.codes.iter().map(|&code| self.theory.model.alphabet().letters()[usize::from(code)]).collect()
    }

    pub fn key(&self) -> Key {
        let text = self.theory.text;
        let space = text.space.iter().map(|symbol| (symbol.clone(), ' '));
        text.names.iter().cloned().zip(self.letters()).chain(space).collect()
    }

    pub fn keyword(&self) -> Option<&Keyword> {
        if let Some(Name::Keyed(keyword)) = &self.name { Some(keyword) } else { None }
    }

    /// The shortest way to write it.
    pub fn steps(&self) -> Vec<Step> {
        let (key, alphabet) = (self.key(), self.theory.model.alphabet());
        affine::steps_for(&key, alphabet)
            .unwrap_or_else(|| vec![simple::table_step(&key, self.keyword(), alphabet)])
    }
}

/// An attack for each theory about each way of cutting a text into symbols. The letter counts give `evidence`.
pub(crate) fn attacks<'a>(
    cuts: &'a [(Ciphertext<'a>, Excerpt)],
    given: &'a Given<'a>,
    evidence: f64,
) -> Result<Vec<Box<dyn Attack<'a> + 'a>>, Objection> {
    let theories = theory::all(cuts, given);
    // Without homophones, a text can have too many symbols for every language.
    let found = cuts.iter().map(|(text, _)| text.names.len()).min();
    let most = given.languages.iter().map(|model| model.alphabet().letters().len()).max();
    if let Some((found, most)) = found.zip(most).filter(|_| theories.is_empty()) {
        return Err(Objection::TooManySymbols { found, most });
    }
    let attack =
        |theory| Box::new(TableSearch { theory, given, evidence, state: State::Waiting, tried: Vec::new() });
    Ok(theories.into_iter().map(|theory| attack(theory) as Box<dyn Attack>).collect())
}

enum State<'a> {
    Waiting,
    RuledOut,
    Searched(Box<Attempt<'a>>),
}

struct TableSearch<'a> {
    theory: Theory<'a>,
    given: &'a Given<'a>,
    evidence: f64,
    state: State<'a>,
    /// The last key of another language's that has been tried in this one.
    tried: Vec<char>,
}

impl TableSearch<'_> {
    /// Related languages half read each other, so the leader's key may be nearly right for one whose search missed.
    fn borrowed_key(&self, lead: &Lead) -> Option<Vec<char>> {
        let table =
            lead.table.filter(|table| table.odds > 0.0 && table.theory.is_sibling_of(&self.theory))?;
        Some(table.letters()).filter(|key| *key != self.tried)
    }

    /// Without word breaks a narrow search can miss altogether, and leave the lead to a lucky language.
    fn is_owed_more(&self, attempt: &Attempt) -> bool {
        self.theory.is_favourite() && !self.theory.spaced && attempt.depth < USUAL_SEARCHES
    }

    /// Whether the best reading leaves nothing for a harder search to find.
    fn is_settled(&self, attempt: &Attempt) -> bool {
        let Theory { spaced, homophonic, .. } = self.theory;
        // The theory's penalty has no bearing on whether its own search is done.
        let (odds, depth, reads_well) =
            (attempt.odds() + self.theory.penalty, attempt.depth, attempt.reads_well());
        let confirming = if depth == 2 { CONFIRMING_ODDS.0 } else { CONFIRMING_ODDS.1 };
        match attempt.best() {
            _ if attempt.has_safe_name || self.theory.named_only => true,
            None => depth >= KEYLESS_SEARCHES,
            Some(_) if homophonic => reads_well && (odds > CLEAR_HOMOPHONIC_ODDS || attempt.is_stable),
            Some(_) => {
                reads_well && odds > self.theory.pick(CLEAR_ODDS)
                    || attempt.is_stable && (spaced || odds > confirming)
                    || depth >= USUAL_SEARCHES && (spaced || odds > GOOD_ODDS)
            }
        }
    }

    /// Whether nothing like the language has turned up. A long text whose pairs are a language's gets more tries.
    fn is_hopeless(&self, attempt: &Attempt) -> bool {
        let least_fit = match attempt.depth {
            1 => self.theory.pick(HOPELESS_FIRST_FIT),
            2 if self.is_owed_more(attempt) => HOPELESS_FIRST_FIT[0],
            2 => HOPELESS_LATER_FITS.0,
            _ => HOPELESS_LATER_FITS.1,
        };
        let tries = USUAL_SEARCHES - usize::from(!self.theory.is_favourite());
        let is_poor = attempt.odds() + self.theory.penalty < HOPELESS_ODDS && attempt.fit() < least_fit;
        let is_language = attempt.depth < tries && attempt.pairs_like_language;
        is_poor && !self.theory.homophonic && attempt.best().is_some() && !is_language
    }

    fn later_round(&self, attempt: &Attempt, lead: &Lead) -> Option<Round> {
        let theory = &self.theory;
        let is_spent = attempt.depth >= MOST_SEARCHES && !(theory.homophonic && lead.is_thorough);
        let is_lost = self.is_hopeless(attempt) && !lead.is_thorough || attempt.is_beaten(lead.odds);
        if is_spent || is_lost || self.is_settled(attempt) {
            return None;
        }
        // A first beam on a short text without word breaks can miss by any amount.
        let says_little = theory.homophonic || !theory.spaced && theory.excerpt.len() < LONG_ENOUGH_TO_ANNEAL;
        let is_promising = says_little || attempt.fit() > theory.pick(PROMISING_FIT);
        let promise = if is_promising && theory.is_favourite() && attempt.depth == 1 { PROMISE } else { 0.0 };
        // Where every first annealing has failed, the lead has gone to the language that is easiest to mimic.
        let is_open = theory.homophonic && attempt.depth == 1 && lead.odds < 0.0;
        let behind = if is_open { 0.0 } else { lead.odds - attempt.odds() };
        let trailing = (TRAILING * behind).clamp(0.0, theory.penalty);
        let may_be_lucky = lead.table.is_some() && lead.odds < OVERWHELMING_ODDS;
        let duty = match theory.is_favourite() {
            _ if lead.is_own || may_be_lucky && self.is_owed_more(attempt) => Duty::Always,
            // An annealing that has failed is no sign of the language, since a wrong one often gets further.
            true if attempt.depth < USUAL_SEARCHES + usize::from(theory.homophonic) => Duty::UntilRead,
            _ => Duty::Never,
        };
        let misses = attempt.depth.min(MOST_SEARCHES) as f64
            + (attempt.depth.saturating_sub(MOST_SEARCHES) as f64).ln_1p();
        let penalty = trailing + MISS * (1.0 + misses) - promise;
        Some(Round { evidence: self.evidence, penalty, work: theory.work(attempt.depth), duty })
    }
}

impl<'a> Attack<'a> for TableSearch<'a> {
    fn next_round(&self, lead: &Lead) -> Option<Round> {
        let at_once = |duty| Round { evidence: 0.0, penalty: 0.0, work: 0.0, duty };
        match &self.state {
            State::RuledOut => None,
            // Most puzzles end with this search, and cutting the text has waited its turn already.
            State::Waiting if self.theory.is_favourite() => Some(at_once(Duty::UntilRead)),
            State::Waiting => {
                let Theory { penalty, .. } = self.theory;
                Some(Round {
                    evidence: self.evidence,
                    penalty,
                    work: self.theory.work(0),
                    duty: Duty::UntilRead,
                })
            }
            State::Searched(_) if self.borrowed_key(lead).is_some() => Some(at_once(Duty::Always)),
            State::Searched(attempt) => self.later_round(attempt, lead),
        }
    }

    fn advance(&mut self, lead: &Lead, budget: &Budget) -> Vec<Found<'a>> {
        let borrowed = self.borrowed_key(lead).filter(|_| matches!(self.state, State::Searched(_)));
        if matches!(self.state, State::Waiting) {
            match Attempt::new(self.theory, self.given) {
                Ok(attempt) => self.state = State::Searched(Box::new(attempt)),
                Err(objection) => {
                    self.state = State::RuledOut;
                    return self
                        .theory
                        .is_favourite()
                        .then_some(Found::Objection(objection))
                        .into_iter()
                        .collect();
                }
            }
        }
        let State::Searched(attempt) = &mut self.state else { return Vec::new() };
        match borrowed {
            Some(letters) => {
                let alphabet = self.theory.model.alphabet();
                let key: Option<Vec<u8>> = letters.iter().map(|&letter| alphabet.index(letter)).collect();
                key.iter().for_each(|key| attempt.consider(key, budget));
                self.tried = letters;
            }
            None => attempt.deepen(lead.odds, budget),
        }
        attempt.tables().take(1).map(Found::Table).collect()
    }

    fn conclude(&mut self, may_win: bool, budget: &Budget) -> Vec<Found<'a>> {
        let State::Searched(attempt) = &mut self.state else { return Vec::new() };
        if may_win {
            attempt.settle(self.given.readings, budget);
        }
        let (least, wanted) = (attempt.odds() - RELEVANT, self.given.readings);
        let tables = attempt.tables().enumerate().take_while(|(rank, it)| *rank < wanted || it.odds > least);
        tables.map(|(_, table)| Found::Table(table)).collect()
    }

    fn theory(&self) -> Option<String> {
        Some(self.theory.to_string())
    }
}
