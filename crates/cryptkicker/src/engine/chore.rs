//! The work that is done once for a layer: undoing codes, counting letters, and raising attacks.

use std::fmt;

use super::claim::Claim;
use super::layer::{Belief, Layer, View};
use super::peel::{self, Candidate};
use super::policy::POLICY;
use super::reading::Reading;
use super::stack;
use crate::bytes::is_binary;
use crate::ciphers::attack::{Attack, Method};
use crate::ciphers::given::Objection;
use crate::ciphers::subject::Order;
use crate::ciphers::{self, Cipher, CipherError, Effect, Family, REVERSE, Step, substitution, trial};
use crate::score::Ambiguity;
use crate::text::MOST_SYMBOLS;

/// Microseconds for each byte of a text that is deciphered, and for a glance at a sample.
const WORK_A_BYTE: f64 = 0.02;
const GLANCE: f64 = 30.0;
/// Microseconds for listing the keys of a transposition.
const LISTING: f64 = 3000.0;
/// Counting takes no longer for more letters than this.
const MOST_COUNTED: usize = 1000;

pub(super) enum Job {
    /// Looks for codes in the alphabet of a language.
    Look(usize),
    /// Undoes a step to uncover a layer.
    Peel(Candidate),
    /// Cuts the text into symbols, and raises an attack for each theory of a table.
    Cut(&'static Cipher),
    /// Counts the letters, and sees whether they are plain already.
    Count(View),
    /// Raises the attacks on one cipher.
    Survey(&'static Cipher, View),
    /// Raises the attacks on a transposition that has another cipher under it.
    Stack(&'static Cipher, View),
}

pub(super) struct Chore<'a> {
    pub layer: &'a Layer<'a>,
    pub job: Job,
    pub merit: f64,
}

/// An attack, and what it is an attack on.
pub(super) struct Search<'a> {
    pub layer: &'a Layer<'a>,
    pub cipher: &'static Cipher,
    pub view: View,
    /// Against the cipher in that view.
    pub penalty: f64,
    pub attack: Box<dyn Attack<'a> + 'a>,
    /// It looks for a transposition with another cipher under it.
    seeks_outer_key: bool,
    pub rounds: usize,
    /// It has just found part of a key, and so is the likeliest to find the rest.
    pub is_hurried: bool,
}

/// A layer's text, before it has a place in the schedule.
pub(super) struct Uncovered<'a> {
    pub outer: &'a Layer<'a>,
    pub step: Step,
    pub text: String,
    pub ambiguity: Ambiguity,
    pub belief: Belief,
    pub is_wrapped: bool,
    pub family: Option<Family>,
}

impl<'a> Uncovered<'a> {
    pub fn new(outer: &'a Layer<'a>, step: Step, belief: Belief) -> Result<Self, CipherError> {
        let (text, ambiguity) =
            ciphers::undo(outer.text, &outer.ambiguity, &step, outer.puzzle.languages[0].model)?;
        Ok(Self { outer, step, text, ambiguity, belief, is_wrapped: false, family: None })
    }
}

/// What comes of a task.
#[derive(Default)]
pub(super) struct Yield<'a> {
    pub readings: Vec<Reading<'a>>,
    pub layers: Vec<Uncovered<'a>>,
    pub chores: Vec<Chore<'a>>,
    pub searches: Vec<Search<'a>>,
    pub objection: Option<Objection>,
    /// Why a code that plainly shows could not be undone.
    pub obstacle: Option<(Step, CipherError)>,
}

impl<'a> Chore<'a> {
    fn new(layer: &'a Layer<'a>, job: Job, promise: f64, work: f64) -> Self {
        Self { layer, job, merit: POLICY.merit(layer.belief.promise + promise, work) }
    }

    fn counting(layer: &'a Layer<'a>, job: Job, penalty: f64, work: f64) -> Self {
        Self {
            layer,
            job,
            merit: layer.belief.promise + POLICY.merit_of_counting(penalty, layer.text.len(), work),
        }
    }

    /// All that can be done with a new layer.
    pub fn first(layer: &'a Layer<'a>) -> Vec<Self> {
        let (puzzle, mut chores) = (layer.puzzle, Self::peels(layer, 0));
        if is_binary(layer.text) {
            chores.push(Self::new(layer, Job::Count(View::USUAL), 0.0, 0.0));
            return chores;
        }
        // A printed clue is one of the paste's own table, and must not be escaped by moving the letters.
        let escapes_clues = puzzle.frame.has_clues
            && layer.ciphers().all(|it| it.effect == Effect::Moves)
            && !layer.is_paste();
        if let Some(cipher) = puzzle.table_cipher().filter(|cipher| layer.may_hold(cipher) && !escapes_clues)
        {
            let evidence = evidence_of_table(layer);
            let is_likely = evidence > POLICY.opening || layer.text.len() < POLICY.short_text;
            let (promise, work) = match layer.belief.promise >= 0.0 && is_likely {
                true => (POLICY.opening, 0.0),
                false => (evidence, GLANCE * layer.text.len().min(MOST_COUNTED) as f64),
            };
            chores.push(Self::new(layer, Job::Cut(cipher), promise, work));
        }
        if puzzle.has_only_tables()
            && puzzle.given.likely_keys.is_empty()
            && !layer.subject(View::USUAL).may_be_no_prose()
        {
            return chores;
        }
        for &cipher in
            puzzle.given.ciphers.iter().filter(|it| goes_first(it, layer, View::USUAL) && layer.may_hold(it))
        {
            chores.push(Self::counting(
                layer,
                Job::Survey(cipher, View::USUAL),
                puzzle.penalty(cipher),
                GLANCE,
            ));
        }
        let may_move = puzzle.given.ciphers.iter().any(|cipher| stack::is_keyed_transposition(cipher));
        let is_single = !layer.is_stacked() && !layer.is_reversed();
        let orders = [
            (Order::Forwards, true),
            (Order::Backwards, puzzle.given.allows(&REVERSE) && is_single),
            (Order::Shuffled, may_move && is_single),
        ];
        for (number, language) in puzzle.languages.iter().enumerate() {
            let earlier = &puzzle.languages[..number];
            if number > 0
                && earlier.iter().all(|other| other.alphabet.letters() != language.alphabet.letters())
            {
                chores.push(Self::new(layer, Job::Look(number), -language.penalty, GLANCE));
            }
            for (order, _) in orders.into_iter().filter(|&(_, is_possible)| is_possible) {
                let view = View { language: number, order };
                chores.push(Self::counting(layer, Job::Count(view), rarity(layer, view), GLANCE));
            }
        }
        chores
    }

    /// The steps that may uncover another layer.
    pub fn peels(layer: &'a Layer<'a>, language: usize) -> Vec<Self> {
        let chore = |candidate: Candidate| {
            // However long a code takes to undo, nothing else is worth doing first.
            let work = if candidate.is_plain() { 0.0 } else { WORK_A_BYTE * layer.text.len() as f64 };
            let promise = candidate.promise;
            Self::new(layer, Job::Peel(candidate), promise, work)
        };
        peel::candidates(layer, language).into_iter().map(chore).collect()
    }

    /// Whether it undoes a code that shows in the text.
    pub fn undoes_code(&self) -> bool {
        matches!(&self.job, Job::Peel(candidate) if candidate.belief.promise > 0.0)
    }

    /// Whether no reading makes it needless.
    pub fn is_owed(&self) -> bool {
        matches!(self.job, Job::Survey(cipher, view) if goes_first(cipher, self.layer, view))
    }

    pub fn run(self) -> Yield<'a> {
        let (layer, puzzle, mut done) = (self.layer, self.layer.puzzle, Yield::default());
        let seeks_outer_key = matches!(self.job, Job::Stack(..));
        let searches = |cipher, view, attacks: Vec<Box<dyn Attack<'a> + 'a>>| {
            let penalty = puzzle.penalty(cipher) + view_penalty(layer, view);
            let search = |attack| Search {
                layer,
                cipher,
                view,
                penalty,
                attack,
                seeks_outer_key,
                rounds: 0,
                is_hurried: false,
            };
            attacks.into_iter().map(search).collect::<Vec<_>>()
        };
        match self.job {
            Job::Look(language) => done.chores = Self::peels(layer, language),
            Job::Peel(candidate) => match Uncovered::new(layer, candidate.step.clone(), candidate.belief) {
                Ok(inner) => done.layers.push(Uncovered { is_wrapped: candidate.is_wrapper, ..inner }),
                Err(error)
                    if candidate.is_plain() && layer.belief.promise >= 0.0 && !candidate.is_in_braces() =>
                {
                    done.obstacle = Some((candidate.step, error));
                }
                Err(_) => {}
            },
            Job::Cut(cipher) => {
                let too_many = |found| Objection::TooManySymbols { found, most: MOST_SYMBOLS };
                let cuts = layer.cuts().as_ref().map_err(|many| too_many(many.found));
                match cuts
                    .and_then(|cuts| substitution::attacks(cuts, &puzzle.given, evidence_of_table(layer)))
                {
                    Ok(attacks) => done.searches = searches(cipher, View::USUAL, attacks),
                    Err(objection) => done.objection = layer.is_paste().then_some(objection),
                }
                for &cipher in puzzle.given.ciphers.iter().filter(|it| layer.may_hold(it)) {
                    if let (Method::Amendment(attack), Ok(cuts)) = (cipher.method, layer.cuts()) {
                        done.searches.extend(searches(
                            cipher,
                            View::USUAL,
                            vec![attack(cuts, &puzzle.given)],
                        ));
                    }
                }
            }
            Job::Count(view) => return Self::count(layer, view),
            Job::Survey(cipher, view) => {
                done.searches =
                    searches(cipher, view, trial::attacks(cipher, layer.subject(view), &puzzle.given));
            }
            Job::Stack(cipher, view) => {
                done.searches = searches(cipher, view, stack::attacks(cipher, layer, view))
            }
        }
        done
    }

    fn count(layer: &'a Layer<'a>, view: View) -> Yield<'a> {
        let (puzzle, subject, mut done) = (layer.puzzle, layer.subject(view), Yield::default());
        if is_binary(layer.text) {
            done.readings.extend((layer.is_paste() || layer.is_decoded()).then(|| Reading::of_bytes(layer)));
            return done;
        }
        // The search for a table reads a plain paste, and a code's contents count even if they are no language.
        let may_be_plain = || {
            layer.belief.promise > 0.0 && view.language == 0 && !layer.is_stacked()
                || !subject.letters.is_empty() && subject.odds(&subject.letters) > POLICY.least_letter_odds
        };
        let has_parts = || view.language == 0 && subject.parts(layer.text).gain() > 0.0;
        if view.order == Order::Forwards && (!layer.is_paste() && may_be_plain() || has_parts()) {
            done.readings.extend(Claim::as_it_stands(layer).judge(puzzle.languages[view.language].rank));
        }
        let is_told =
            |cipher| !puzzle.given.likely_keys.is_empty() || puzzle.given.patterns_of(cipher).count() > 0;
        let work = GLANCE + subject.letters.len().min(MOST_COUNTED) as f64;
        for &cipher in
            puzzle.given.ciphers.iter().filter(|it| !goes_first(it, layer, view) && layer.may_hold(it))
        {
            let penalty = puzzle.penalty(cipher) + rarity(layer, view);
            let has_attacks = match cipher.method {
                _ if view.order == Order::Shuffled => {
                    cipher.effect == Effect::Replaces && subject.is_lettered
                }
                Method::Table(_) if subject.may_be_no_prose() => true,
                Method::Table(_) | Method::Peel(_) | Method::Amendment(_) => {
                    is_told(cipher) && view.order == Order::Forwards
                }
                Method::EveryKey | Method::Search(_) | Method::Hidden(_) | Method::Machine(_) => true,
            };
            done.chores
                .extend(has_attacks.then(|| Self::counting(layer, Job::Survey(cipher, view), penalty, work)));
            if view.order == Order::Forwards && stack::may_cover(cipher, layer, subject) {
                let penalty = penalty + POLICY.stack + puzzle.languages[view.language].penalty;
                done.chores.push(Self::counting(layer, Job::Stack(cipher, view), penalty, work + LISTING));
            }
        }
        done
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Look(_) => f.write_str("the look of the text"),
            Self::Peel(candidate) => candidate.step.fmt(f),
            Self::Cut(_) => f.write_str("ways to cut the text"),
            Self::Count(view) => write!(f, "letter counts, {view:?}"),
            Self::Survey(cipher, view) => write!(f, "counts for {}, {view:?}", cipher.title),
            Self::Stack(cipher, view) => write!(f, "counts under {}, {view:?}", cipher.title),
        }
    }
}

impl Search<'_> {
    /// Whether it supposes two keyed ciphers.
    pub fn is_of_stack(&self) -> bool {
        self.seeks_outer_key || self.view.order == Order::Shuffled || self.layer.is_stacked()
    }

    /// What it tries, in words.
    pub fn describe(&self) -> String {
        let own = self.attack.theory().unwrap_or_else(|| {
            let language = &self.layer.puzzle.languages[self.view.language].model.info().name;
            let order = match self.view.order {
                Order::Forwards => "",
                Order::Backwards => ", reversed",
                Order::Shuffled => ", transposed",
            };
            format!("{}, {language}{order}, search {}", self.cipher.title, self.rounds + 1)
        });
        self.layer.steps.iter().fold(own, |own, step| format!("{own}, under {}", step.name))
    }
}

/// Whether a cipher is surveyed without waiting for the counts, since it may better a text that reads.
fn goes_first(cipher: &Cipher, layer: &Layer, view: View) -> bool {
    view == View::USUAL
        && (matches!(cipher.method, Method::Hidden(_)) || trial::is_owed_a_trial(cipher, layer.subject(view)))
}

fn evidence_of_table(layer: &Layer) -> f64 {
    substitution::evidence(layer.subject(View::USUAL), POLICY.most_evidence)
}

fn view_penalty(layer: &Layer, view: View) -> f64 {
    let order = match view.order {
        Order::Forwards => 0.0,
        Order::Backwards => layer.puzzle.penalty(&REVERSE),
        Order::Shuffled => POLICY.stack,
    };
    order + layer.puzzle.languages[view.language].penalty
}

/// Against counting in a view. A stack in a later language is doubly rare, and there are too many such to count.
fn rarity(layer: &Layer, view: View) -> f64 {
    let is_stack = view.order == Order::Shuffled || layer.is_stacked();
    view_penalty(layer, view)
        + if is_stack { POLICY.stack + layer.puzzle.languages[view.language].penalty } else { 0.0 }
}
