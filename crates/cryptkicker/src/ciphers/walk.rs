//! The attack on a cipher whose key is a short list, such as an order, in one of several shapes: annealing in each.

use super::Cipher;
use super::attack::{Evidence, Finding, Gives, Plan, at_stage, best_of};
use super::subject::Subject;
use crate::optimize::anneal::{self, Random, Schedule};
use crate::rank::Rank;
use crate::{Budget, parallel};

/// The letters that a walk reads, and that a written key is weighed on.
pub(super) const SAMPLE: usize = 300;
const WEIGHED: usize = 1200;
/// For each stage: the walks in each shape, and how many times as long they are as the shape says.
const STAGES: [(usize, usize); 3] = [(2, 1), (6, 2), (24, 4)];
/// The temperatures between which a text of 100 letters takes shape. They grow with the root of the length.
const TEMPERATURES: (f32, f32) = (45.0, 15.0);
/// The walks whose keys are written out.
const WRITTEN: usize = 3;

/// The keys of one size or form.
pub(super) trait Shape: Sync {
    /// Whether a walk may end far from the right key by bad luck alone.
    fn is_rugged(&self) -> bool {
        false
    }

    /// Any key. A walk takes it apart at once.
    fn start(&self) -> Vec<u8>;

    fn change(&self, key: &mut [u8], random: &mut Random) {
        anneal::reorder(key, random);
    }

    /// Appends the codes of about the first [`SAMPLE`] plain letters.
    fn read(&self, key: &[u8], plain: &mut Vec<u8>);

    /// Of a first walk.
    fn steps(&self) -> usize;

    /// The key in writing, and any that read nearly alike, each with its nats.
    fn keys(&self, key: &[u8]) -> Vec<(String, f64)>;
}

pub(super) fn plan<'a>(
    cipher: &'static Cipher,
    subject: &'a Subject<'a>,
    evidence: Evidence,
    shapes: Vec<impl Shape + Send + 'a>,
) -> Plan<'a> {
    let step = 0.1 + 0.006 * subject.letters.len().min(SAMPLE) as f64;
    let steps = shapes.iter().map(Shape::steps).sum::<usize>() as f64;
    let is_rugged = shapes.iter().any(Shape::is_rugged);
    let stage = move |stage: usize, budget: &Budget| {
        search(
            cipher,
            subject,
            &Vec::from_iter(shapes.iter().map(|shape| shape as &dyn Shape)),
            stage,
            budget,
        )
    };
    let work = STAGES.map(|(walks, longer)| (walks * longer) as f64 * steps * step);
    match is_rugged {
        true => Plan::new(evidence, work, stage).by_luck().endless(),
        false => Plan::new(evidence, &work[..2], stage),
    }
}

fn search(
    cipher: &Cipher,
    subject: &Subject,
    shapes: &[&dyn Shape],
    stage: usize,
    budget: &Budget,
) -> Vec<Finding> {
    let (walks, longer) = at_stage(&STAGES, stage);
    let warming = (subject.letters.len().min(SAMPLE) as f32 / 100.0).sqrt();
    let walk = |number: usize| {
        let (shape, mut plain) = (shapes[number / walks], Vec::new());
        let cost = |key: &Vec<u8>, _| {
            plain.clear();
            shape.read(key, &mut plain);
            plain.truncate(SAMPLE);
            unpad(subject, &mut plain);
            subject.cost(&plain)
        };
        let (hottest, coolest) = (warming * TEMPERATURES.0, warming * TEMPERATURES.1);
        let schedule = Schedule { steps: longer * shape.steps(), hottest, coolest };
        let random = &mut anneal::random(subject.seed(stage << 16 | number));
        let (cost, key) = anneal::anneal(
            shape.start(),
            schedule,
            random,
            |key, random| shape.change(key, random),
            cost,
            budget,
        );
        // Of keys that read alike, the shorter is the likelier.
        (cost + 10 * key.len() as i32, number / walks, key)
    };
    let mut walked = parallel::map(0..shapes.len() * walks, walk);
    walked.sort_unstable();
    walked.dedup();
    let mut keys: Vec<_> =
        walked.iter().take(WRITTEN).flat_map(|(_, shape, key)| shapes[*shape].keys(key)).collect();
    keys.lowest_first(|key| key.1);
    let mut seen = foldhash::HashSet::default();
    keys.retain(|key| seen.insert(key.0.clone()));
    weigh(cipher, subject, keys, budget)
}

/// A grid may be half full of X. A run of them then costs as one does.
fn unpad(subject: &Subject, plain: &mut Vec<u8>) {
    const FEWEST: usize = 6;
    let filler = subject.code('x');
    if subject.counts[usize::from(filler)] >= FEWEST {
        plain.dedup_by(|a, b| *a == filler && *b == filler);
    }
}

/// The best of some keys, by deciphering with each.
fn weigh(cipher: &Cipher, subject: &Subject, keys: Vec<(String, f64)>, budget: &Budget) -> Vec<Finding> {
    let odds = |key: &str| {
        let plain = cipher.decipher(subject.text, key, subject.alphabet, subject.model)?;
        let mut plain = subject.codes_in(&plain, WEIGHED);
        unpad(subject, &mut plain);
        Some(subject.odds(&plain))
    };
    let weighed =
        super::trial::weigh_all(keys, budget, &odds).into_iter().map(|(odds, key)| (odds - key.1, key));
    best_of(weighed.collect(), |(odds, (key, cost))| Finding { key, cost, odds, gives: Gives::Letters })
}
