//! The attack that any cipher has for nothing: decipher with each key of a list, and see whether it reads.
//!
//! It serves a cipher with few keys, a key that is partly known, and the keys that the user thinks likely.

use super::attack::{Attack, Duty, Finding, Found, Gives, Lead, Method, Round, best_of};
use super::given::Given;
use super::keys::{KeySpace, Kind};
use super::subject::{Order, Subject};
use super::substitution::affine::CAESAR;
use super::{Cipher, Effect, Step, moving_digits, stems};
use crate::{Budget, parallel};

/// The keys of the first round, how many times as many each later one has, and the most.
const FIRST_BATCH: usize = 128;
const BATCH_GROWTH: usize = 4;
const LARGEST_BATCH: usize = 32_768;
/// The keys that one thread tries between looks at the clock.
const KEYS_A_TASK: usize = 256;
/// The letters that show whether a key reads, and the bytes that are deciphered where a start can be.
const LETTERS_READ: usize = 200;
const SAMPLE: usize = 600;
/// A plaintext has at least this many letters for each mark that its ciphertext lacks.
const LETTERS_A_STRAY: usize = 6;
/// Microseconds for each key, and for each byte that it deciphers.
const WORK: (f64, f64) = (4.0, 0.02);
/// What speaks for a key that the user gives in part.
const KNOWN: f64 = 6.0;

/// Every attack on one cipher in one view of a text, but for the search for a table.
pub(crate) fn attacks<'a>(
    cipher: &'static Cipher,
    subject: &'a Subject<'a>,
    given: &Given<'a>,
) -> Vec<Box<dyn Attack<'a> + 'a>> {
    let trial = |keys: KeySpace<'a>, evidence: f64| Trial::new(cipher, subject, keys, evidence);
    let (mut trials, mut is_whole) = (Vec::new(), false);
    for pattern in given.patterns_of(cipher).filter(|_| !matches!(cipher.method, Method::Machine(_))) {
        trials.push(trial(KeySpace::of_pattern(pattern, false, subject), KNOWN));
        let by_letters =
            || Trial { climbs: true, ..trial(KeySpace::of_pattern(pattern, true, subject), KNOWN) };
        trials.extend(pattern.has_half_known_word().then(by_letters));
        is_whole = !pattern.has_unknowns();
    }
    // A cipher that writes its own symbols passes over any others, and would read a few letters of any text.
    let fits_symbols = || cipher.effect != Effect::Rewrites || cipher.evidence(subject).is_some();
    if !given.likely_keys.is_empty() && fits_symbols() {
        let keys = given.likely_keys.iter().filter(|(key, _)| !key.chars().all(char::is_alphabetic)).cloned();
        let spaces =
            [Some(KeySpace::of_keys(keys, subject)), KeySpace::of_words(cipher, &given.likely_keys, subject)];
        trials.extend(spaces.into_iter().flatten().map(|keys| trial(keys, given.evidence_of_likely_keys)));
    }
    let (mut plans, mut own) = (Vec::new(), Vec::new());
    if subject.may_be_no_prose() && !is_whole {
        trials.extend(
            keys_for_no_prose(cipher, subject).into_iter().map(|(keys, evidence)| trial(keys, evidence)),
        );
        plans.extend(stems::plan(cipher, subject));
    }
    match cipher.method {
        _ if is_whole => {}
        Method::Search(survey) | Method::Hidden(survey) => plans.extend(survey(subject)),
        Method::Machine(machine) => own = (machine.attacks)(subject, given),
        Method::EveryKey => trials.push(trial(KeySpace::of(cipher, subject), 0.0)),
        // The search for a table needs the letters in order. A key that is only numbers shows in their counts.
        Method::Table(weigh) if subject.order == Order::Shuffled => {
            let evidence = weigh(subject).filter(|_| is_shift(cipher));
            trials.extend(evidence.map(|evidence| trial(KeySpace::of(cipher, subject), evidence.weight)));
        }
        Method::Table(_) | Method::Peel(_) | Method::Amendment(_) => {}
    }
    let trials = trials.into_iter().map(|trial| Box::new(trial) as Box<dyn Attack>);
    trials.chain(plans.into_iter().map(|plan| Box::new(plan) as Box<dyn Attack>)).chain(own).collect()
}

/// The search for a table reads prose, and may settle on a wrong flag that a mere shift would put right.
pub(crate) fn is_owed_a_trial(cipher: &Cipher, subject: &Subject) -> bool {
    *cipher == CAESAR && subject.may_be_no_prose()
}

fn is_shift(cipher: &Cipher) -> bool {
    cipher.key.iter().all(|part| matches!(part.kind, Kind::Shift | Kind::Variant(_)))
}

/// The keys that a cipher's own attack may miss, since that reads running letters, each list with its evidence.
fn keys_for_no_prose<'a>(cipher: &Cipher, subject: &'a Subject<'a>) -> Vec<(KeySpace<'a>, f64)> {
    /// What speaks for a transposition where the braces of a flag are out of place.
    const MOVED_BRACES: f64 = 4.0;
    /// The places in a ring of letters and digits.
    const RING: usize = 36;
    match cipher.method {
        Method::Table(_) if is_shift(cipher) => {
            let others =
                (1..RING).flat_map(|shift| moving_digits(&Step::new(cipher.name, shift.to_string())));
            let others = others
                .filter(|(step, _)| step.name == cipher.name && subject.text.contains(char::is_numeric));
            let others =
                KeySpace::of_keys(others.map(|(step, cost)| (step.key, cost + (RING as f64).ln())), subject);
            vec![(KeySpace::of(cipher, subject), 0.0), (others, MOVED_BRACES)]
        }
        Method::Search(_) if cipher.effect == Effect::Moves && subject.may_have_flag() => {
            let evidence = if subject.parts(subject.text).shape > 0.0 { 0.0 } else { MOVED_BRACES };
            vec![(KeySpace::in_any_variant(cipher, subject), evidence)]
        }
        _ => Vec::new(),
    }
}

/// The odds of a plaintext by its flags, coordinates and links, with what is left as running letters.
pub(super) fn odds_by_parts(subject: &Subject, plain: &str) -> Option<f64> {
    let parts = Some(subject.parts(plain)).filter(|parts| !parts.is_empty())?;
    Some(parts.odds() + subject.odds(&subject.codes_in(&parts.rest(plain), LETTERS_READ)))
}

/// How many keys the round with this number tries.
pub(crate) fn batch(round: usize) -> usize {
    FIRST_BATCH.saturating_mul(BATCH_GROWTH.saturating_pow(round as u32)).min(LARGEST_BATCH)
}

/// A round that lists `count` keys, each of which deciphers `bytes` and takes `work` more.
pub(crate) fn round_of(
    keys: &KeySpace,
    count: usize,
    bytes: usize,
    work: f64,
    evidence: f64,
) -> Option<Round> {
    let count = count.min(keys.left()).max(1) as f64;
    // The chance that the key is among them.
    let penalty = (keys.next_cost()? - count.ln()).max(0.0);
    Some(Round {
        evidence,
        penalty,
        work: count * (WORK.0 + WORK.1 * bytes as f64 + work),
        duty: Duty::Never,
    })
}

/// What `weigh` makes of each key, on all threads, while there is time.
pub(crate) fn weigh_all(
    keys: Vec<(String, f64)>,
    budget: &Budget,
    weigh: &(dyn Fn(&str) -> Option<f64> + Sync),
) -> Vec<(f64, (String, f64))> {
    let task = |keys: &[(String, f64)]| -> Vec<_> {
        let keys = keys.iter().enumerate().take_while(|(done, _)| *done == 0 || !budget.is_spent());
        keys.filter_map(|(_, key)| Some((weigh(&key.0)?, key.clone()))).collect()
    };
    parallel::map(keys.chunks(KEYS_A_TASK), task).concat()
}

struct Trial<'a> {
    cipher: &'static Cipher,
    subject: &'a Subject<'a>,
    /// As much of the text as must be deciphered.
    sample: &'a str,
    keys: KeySpace<'a>,
    evidence: f64,
    /// The first round also climbs towards the best key.
    climbs: bool,
    may_be_no_prose: bool,
    rounds: usize,
}

impl<'a> Trial<'a> {
    fn new(cipher: &'static Cipher, subject: &'a Subject<'a>, keys: KeySpace<'a>, evidence: f64) -> Self {
        let text = subject.text;
        let end = text.char_indices().nth(SAMPLE).filter(|_| cipher.effect == Effect::Replaces);
        let sample = end.map_or(text, |(end, _)| &text[..end]);
        Self {
            cipher,
            subject,
            sample,
            keys,
            evidence,
            climbs: false,
            may_be_no_prose: subject.may_be_no_prose(),
            rounds: 0,
        }
    }

    /// The odds of the letters that a key gives, and what they cost as chance if the text had others.
    fn odds(&self, key: &str) -> Option<f64> {
        let Subject { alphabet, model, .. } = self.subject;
        let plain = self.cipher.decipher(self.sample, key, alphabet, model)?;
        if self.may_be_no_prose && plain == self.sample {
            return None;
        }
        let letters = self.subject.codes_in(&plain, LETTERS_READ);
        let chance =
            if self.subject.is_lettered { self.subject.chance } else { (self.subject.size() as f64).ln() };
        let gain = (chance - self.subject.chance) * letters.len() as f64;
        // Under a wrong key, a cipher of Morse gives marks for much of the text, and they would cost nothing.
        let marks =
            |text: &str| text.matches(|it: char| !it.is_whitespace() && alphabet.index(it).is_none()).count();
        let strays = marks(&plain).saturating_sub(marks(self.sample))
            * usize::from(self.cipher.effect == Effect::Rewrites);
        let odds = (letters.len() > LETTERS_A_STRAY * strays).then(|| self.subject.odds(&letters) + gain)?;
        let by_parts = self.may_be_no_prose.then(|| odds_by_parts(self.subject, &plain)).flatten();
        Some(by_parts.map_or(odds, |own| own.max(odds)))
    }
}

impl<'a> Attack<'a> for Trial<'a> {
    fn next_round(&self, _: &Lead) -> Option<Round> {
        let round = round_of(&self.keys, batch(self.rounds), self.sample.len(), 0.0, self.evidence)?;
        let is_owed = self.rounds == 0 && is_owed_a_trial(self.cipher, self.subject);
        let round = if is_owed { Round { duty: Duty::Always, ..round } } else { round };
        Some(if self.climbs && self.rounds == 0 { Round { penalty: 0.0, ..round } } else { round })
    }

    fn advance(&mut self, _: &Lead, budget: &Budget) -> Vec<Found<'a>> {
        let mut keys = self.keys.take(batch(self.rounds));
        if self.climbs && self.rounds == 0 {
            let odds = |key: &str| (!budget.is_spent()).then(|| self.odds(key)).flatten();
            keys.extend(self.keys.climb(|key| odds(key).unwrap_or(f64::NEG_INFINITY)));
        }
        self.rounds += 1;
        let mut tried = weigh_all(keys, budget, &|key| self.odds(key));
        tried.iter_mut().for_each(|(odds, (_, cost))| *odds -= *cost);
        let finding = |(odds, (key, cost))| Finding { key, cost, odds, gives: Gives::Letters };
        best_of(tried, finding).into_iter().map(Found::Key).collect()
    }
}
