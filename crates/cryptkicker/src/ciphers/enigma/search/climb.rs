//! From a candidate to the best key near it: its plugs are climbed, and its stepping is mended.

use cryptkicker_model::tables::{Cost, NAT};
use rand::Rng;

use super::scramblers::{Path, Scramblers, Walk, wirings_of};
use super::{Candidate, Task, stepping};
use crate::Budget;
use crate::ciphers::enigma::USUAL_PLUGS;
use crate::ciphers::enigma::known::Known;
use crate::ciphers::enigma::machine::{Key, LETTERS, Plugs, Wiring, follow, plus};
use crate::optimize::anneal::{Random, Schedule, anneal, random};
use crate::rank::Rank;

pub(super) const ANNEALING: Schedule = Schedule { steps: 12_000, hottest: 42.0, coolest: 17.0 };
/// What each letter of a crib gains by being read where the bombe had it.
const CRIB_LETTER: Cost = 30;
/// The nats against the usual number of plugs, against no more than are known, and against each other number.
const PLUG_COUNTS: (f64, f64, f64) = (0.5, 1.9, 3.9);
/// How far a near stepping puts the left and the middle rotor from their true offsets, forwards round the alphabet.
const NEAR_OFFSETS: ([u8; 3], [u8; 5]) = ([0, 1, 25], [0, 1, 25, 2, 24]);
/// The most steppings, and the most plugboards, that are given as rivals to the best.
const RIVALS: usize = 6;

/// The cost of choosing a plugboard, for each number of plugs.
pub(super) fn costs_of_plugs(known: &Known) -> [Cost; LETTERS / 2 + 1] {
    let (least, open) = (known.plugs.count(), known.open_letters().len());
    std::array::from_fn(|count| {
        let ways = |plug: usize| {
            let left = open.saturating_sub(2 * plug).max(2);
            ((left * (left - 1) / 2) as f64 / (plug + 1) as f64).ln()
        };
        let of_count = match count {
            _ if open == 0 => 0.0,
            USUAL_PLUGS => PLUG_COUNTS.0,
            _ if count == least => PLUG_COUNTS.1,
            _ => PLUG_COUNTS.2,
        };
        (NAT * (of_count + (0..count.saturating_sub(least)).map(ways).sum::<f64>())) as Cost
    })
}

#[inline(always)]
pub(super) fn deciphered<'a>(
    cipher: &'a [u8],
    wirings: impl Iterator<Item = &'a Wiring>,
    plugs: &'a Plugs,
) -> impl Iterator<Item = u8> {
    cipher.iter().zip(wirings).map(|(&letter, wiring)| plugs.of(follow(wiring, plugs.of(letter))))
}

/// Pulls the plug between two letters, or puts one in. With `rejoins`, the partners that they leave are joined too.
#[inline]
fn moved(mut plugs: Plugs, [a, b]: [u8; 2], rejoins: bool) -> Plugs {
    let (of_a, of_b) = (plugs.of(a), plugs.of(b));
    plugs.join(a, if of_a == b { a } else { b });
    if rejoins && of_a != a && of_b != b && of_a != b {
        plugs.join(of_a, of_b);
    }
    plugs
}

/// Every plugboard that is one move from some other, by that move.
fn moves(open: &[u8]) -> impl Iterator<Item = ([u8; 2], bool)> {
    let pairs = open.iter().enumerate().flat_map(|(at, &a)| open[..at].iter().map(move |&b| [a, b]));
    pairs.flat_map(|pair| [(pair, false), (pair, true)])
}

fn neighbour(plugs: Plugs, (pair, rejoins): ([u8; 2], bool)) -> Option<Plugs> {
    let other = moved(plugs, pair, rejoins);
    (!rejoins || other != moved(plugs, pair, false)).then_some(other)
}

/// The plugs of one run of annealing, which starts from those that are known.
pub(super) fn annealed(
    task: &Task,
    language: usize,
    cipher: &[u8],
    path: Path,
    run: usize,
    budget: &Budget,
) -> Plugs {
    let (wirings, language): (Vec<Wiring>, _) =
        (path.wirings().copied().collect(), &task.languages[language]);
    let change = |plugs: &mut Plugs, random: &mut Random| {
        let pair = [(); 2].map(|()| task.open[random.random_range(0..task.open.len())]);
        *plugs = moved(*plugs, pair, pair[0] != pair[1] && random.random());
    };
    let cost = |plugs: &Plugs, _| {
        task.cost_of_surplus(plugs) + language.by_trigrams(deciphered(cipher, wirings.iter(), plugs))
    };
    anneal(task.known.plugs, ANNEALING, &mut random(task.subject.seed(run)), change, cost, budget).1
}

/// How closely a text is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Care {
    /// By trigrams, with the usual number of plugs for nothing. A weak start must not be made to pay for them.
    Rough,
    /// By trigrams, paying for the plugs.
    Fair,
    /// The same by the model's whole context.
    Fine,
}

impl Task<'_> {
    fn cost_of_surplus(&self, plugs: &Plugs) -> Cost {
        /// About what a plug can gain by chance in a short message.
        const SURPLUS_PLUG: Cost = 40;
        SURPLUS_PLUG * plugs.count().saturating_sub(USUAL_PLUGS) as Cost
    }
}

impl Candidate {
    #[inline]
    fn cost_of<'a>(
        &self,
        task: &'a Task,
        care: Care,
        wirings: impl Iterator<Item = &'a Wiring> + Clone,
        plugs: &'a Plugs,
    ) -> Cost {
        let (language, plain) =
            (&task.languages[self.language], || deciphered(&task.cipher, wirings.clone(), plugs));
        let read =
            |at: usize| plain().skip(at).zip(&task.crib).filter(|(own, it)| own == *it).count() as Cost;
        let own = match care {
            Care::Rough => task.cost_of_surplus(plugs) + language.by_trigrams(plain()),
            Care::Fair => task.costs_of_plugs[plugs.count()] + language.by_trigrams(plain()),
            Care::Fine => task.costs_of_plugs[plugs.count()] + language.by_ngrams(plain()),
        };
        own - self.crib_at.map_or(0, |at| CRIB_LETTER * read(at))
    }

    /// The log of how much likelier than chance its text is, before paying for the key.
    pub fn gain(&self, task: &Task) -> f64 {
        let plain = task.cipher.iter().copied().map(self.key.machine());
        // Uneven cipher letters are better explained by chance than even ones are.
        let unevenness = ((LETTERS as f64).ln() - task.subject.chance).max(0.0) * task.cipher.len() as f64;
        -f64::from(task.languages[self.language].by_ngrams(plain)) / NAT - unevenness
    }

    /// It with plugs that no one move betters.
    pub fn climbed(mut self, task: &Task, care: Care) -> Self {
        let wirings = wirings_of(&self.key, task.cipher.len());
        self.cost = self.cost_of(task, care, wirings.iter(), &self.key.plugs);
        loop {
            let before = self.cost;
            for change in moves(&task.open) {
                let Some(plugs) = neighbour(self.key.plugs, change) else { continue };
                let cost = self.cost_of(task, care, wirings.iter(), &plugs);
                if cost < self.cost {
                    (self.cost, self.key.plugs) = (cost, plugs);
                }
            }
            if self.cost == before {
                return self;
            }
        }
    }

    /// The best settings that share some of its positions, the best first.
    fn mended(&self, task: &Task) -> Vec<Self> {
        let (Key { wheels, plugs, .. }, known, length) = (self.key, &task.known, task.cipher.len());
        let [greek, left, middle, right] = self.key.offsets();
        let mut steppings = stepping::in_order(known, &wheels, &(0..length), false);
        steppings.retain(|stepping| known.offsets_showing(3, stepping.right).contains(&right));
        let walks: Vec<Walk> =
            steppings.iter().map(|&stepping| Walk::new(&wheels, stepping, length)).collect();
        let mut best: Vec<Self> = Vec::new();
        for left in NEAR_OFFSETS
            .0
            .map(|it| plus(left, it))
            .into_iter()
            .filter(|it| known.offsets(1, &wheels).contains(it))
        {
            let scramblers = Scramblers::new(&wheels, [greek, left], &walks);
            for (&stepping, walk) in steppings.iter().zip(&walks) {
                let fits = |middle: &u8| known.offsets_showing(2, stepping.middle).contains(middle);
                for middle in NEAR_OFFSETS.1.map(|it| plus(middle, it)).into_iter().filter(fits) {
                    let cost = self.cost_of(
                        task,
                        Care::Fair,
                        scramblers.path(walk, middle, right).wirings(),
                        &plugs,
                    );
                    let rank = best.partition_point(|it| it.cost < cost);
                    // Keys of one cost nearly always give one text.
                    if rank < RIVALS && best.get(rank).is_none_or(|it| it.cost != cost) {
                        let key = known.key(wheels, [greek, left, middle, right], stepping, plugs);
                        best.insert(rank, Self { cost, key, ..*self });
                        best.truncate(RIVALS);
                    }
                }
            }
        }
        best
    }

    /// It mended and climbed in turn, until neither helps.
    pub fn settled(self, task: &Task) -> Self {
        let mut best = Self { cost: Cost::MAX, ..self };
        loop {
            let mended = best.mended(task).first().copied().unwrap_or(best);
            let climbed = mended.climbed(task, Care::Rough).climbed(task, Care::Fair);
            let next = if climbed.cost < mended.cost { climbed } else { mended };
            if next.cost >= best.cost {
                return best;
            }
            best = next;
            if best.key.plugs == mended.key.plugs {
                return best;
            }
        }
    }

    /// It at its best in the language that suits it, and then its nearest rivals, which keep the confidence honest.
    pub fn finished(self, task: &Task) -> Vec<Self> {
        let in_language = |language: usize| Self { language, ..self }.climbed(task, Care::Fine);
        let mut languages: Vec<usize> = (0..task.languages.len()).collect();
        languages.highest_first(|&language| Self { language, ..self }.gain(task));
        let best =
            [in_language(self.language), in_language(languages[0])].into_iter().min_by_key(|it| it.cost);
        let best = best.unwrap_or(self);
        let wirings = wirings_of(&best.key, task.cipher.len());
        let with_plugs = |plugs: Plugs| Self {
            cost: best.cost_of(task, Care::Fine, wirings.iter(), &plugs),
            key: Key { plugs, ..best.key },
            ..best
        };
        let mut rivals: Vec<Self> =
            moves(&task.open).filter_map(|it| neighbour(best.key.plugs, it)).map(with_plugs).collect();
        rivals.lowest_first(|rival| rival.cost);
        rivals.truncate(RIVALS);
        [vec![best], best.mended(task), rivals].concat()
    }
}
