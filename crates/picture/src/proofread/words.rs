//! A beam that reads doubtful letters as words, through a key.

use cryptkicker::Model;
use cryptkicker_model::tables::{Cost, History, NAT, Node, Tables};

/// The most readings that go on, and how many nats behind the best they may be.
const BEAM: (usize, f32) = (48, 14.0);
/// A letter that costs more is not tried.
const DEAREST: f32 = 10.0;
/// What a word that is not listed costs, and each of its letters beyond what it costs as running text.
const UNLISTED: (f32, f32) = (7.0, 0.6);
/// What a letter costs as chance. The reader has learnt from random letters, so each gains that back.
const CHANCE: f32 = 3.1;
/// No space is surer than this, either way.
const SUREST_SPACE: f32 = 0.995;

/// Where a letter may be.
pub(super) struct Place {
    /// The nats against each cipher letter, and last against there being none.
    pub costs: [f32; 27],
    /// The chance of a space before it, unless it starts a line.
    pub space: Option<f32>,
    /// Where there is no letter, there is punctuation or a digit.
    pub is_mark: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub letter: Option<u8>,
    pub starts_word: bool,
}

#[derive(Clone, Copy)]
struct Reading {
    cost: f32,
    history: History,
    /// The word so far, unless it is not listed.
    word: Option<Node>,
    /// The last plain letters, the nearest first.
    recent: [u8; 4],
    /// The chance of a space since the last letter, if the page tells.
    space: Option<f32>,
    choice: Choice,
    /// The rank of the reading that it continues.
    before: usize,
}

fn nats(cost: Cost) -> f32 {
    cost as f32 / NAT as f32
}

impl Reading {
    /// The same with its word ended, if that is one.
    fn ended(&self, tables: &Tables) -> Option<Self> {
        let (cost, history) = match self.word {
            None => (0, History::NONE),
            Some(word) if !word.is_word() => return None,
            Some(word) => {
                let (cost, history) = tables.follow(self.history, word);
                (cost - word.prefix_cost(), history)
            }
        };
        Some(Self { cost: self.cost + nats(cost), history, ..*self })
    }

    /// The same with one more letter in the `word`, and what that costs.
    fn with(&self, word: Option<Node>, code: u8, tables: &Tables) -> Option<Self> {
        let (cost, word) = match word {
            Some(word) => {
                let longer = tables.lexicon.child(word, code)?;
                (nats(longer.prefix_cost() - word.prefix_cost()), Some(longer))
            }
            None => {
                let values = self.recent.iter().zip(tables.ngrams.place_values());
                let context = values.map(|(&letter, value)| usize::from(letter) * value).sum();
                (nats(tables.ngrams.cost(context, code)) + UNLISTED.1, None)
            }
        };
        let [a, b, c, _] = self.recent;
        Some(Self { cost: self.cost + cost, word, recent: [code, a, b, c], space: Some(0.0), ..*self })
    }
}

/// The nats of the likeliest words beside random letters, and what each place then holds. The `key` has the code of each cipher letter.
pub(super) fn likeliest(
    places: &[Place],
    key: &[Option<u8>; 26],
    model: &Model,
    spaced: bool,
) -> (f64, Vec<Choice>) {
    let (tables, none) = (model.tables(), Choice { letter: None, starts_word: false });
    let (history, recent) = (tables.sentence_start(), [tables.ngrams.gap(); 4]);
    let mut beam =
        vec![Reading { cost: 0.0, history, word: None, recent, space: None, choice: none, before: 0 }];
    let mut trail = Vec::new();
    for place in places {
        let mut next = Vec::new();
        for (before, reading) in beam.iter().enumerate() {
            let space = reading.space.zip(place.space).map(|(a, b)| a.max(b)).filter(|_| spaced);
            let cost = reading.cost + place.costs[26].min(2.0 * DEAREST);
            next.push(Reading {
                cost,
                space: space.filter(|_| !place.is_mark),
                choice: none,
                before,
                ..*reading
            });
            let chance = space.map(|it| it.clamp(1.0 - SUREST_SPACE, SUREST_SPACE));
            let [parted, joined] = chance.map_or([0.0; 2], |it| [-it.ln(), -(1.0 - it).ln()]);
            let ended = reading.ended(&tables);
            let ways = [
                Some((reading, reading.word, joined, false)),
                reading.word.map(|_| (reading, None, joined + 2.0 * UNLISTED.0, false)),
                ended.as_ref().map(|it| (it, Some(tables.lexicon.root()), parted, true)),
                ended.as_ref().map(|it| (it, None, parted + UNLISTED.0, true)),
            ];
            for (letter, (&code, own)) in (0..).zip(key.iter().zip(place.costs)).filter(|it| it.1.1 < DEAREST)
            {
                for (from, word, cost, starts_word) in ways.into_iter().flatten() {
                    // A letter that the key lacks is a rare one.
                    let Some(longer) = from.with(word, code.unwrap_or(tables.ngrams.gap() - 1), &tables)
                    else {
                        continue;
                    };
                    let choice = Choice { letter: Some(letter), starts_word };
                    next.push(Reading { cost: longer.cost + cost + own - CHANCE, choice, before, ..longer });
                }
            }
        }
        let best = next.iter().map(|it| it.cost).fold(f32::MAX, f32::min);
        next.retain(|it| it.cost <= best + BEAM.1);
        next.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut seen = std::collections::HashSet::new();
        let is_new =
            |it: &Reading| seen.insert((it.word.map(Node::id), it.recent, it.choice.letter.is_some()));
        beam = next.into_iter().filter(is_new).take(BEAM.0).collect();
        trail.push(Vec::from_iter(beam.iter().map(|it| (it.choice, it.before))));
    }
    let mut rank = 0;
    let step = |step: &Vec<(Choice, usize)>| {
        let choice;
        (choice, rank) = *step.get(rank)?;
        Some(choice)
    };
    let mut choices = Vec::from_iter(trail.iter().rev().map_while(step));
    choices.reverse();
    (beam.first().map_or(f64::MAX, |it| it.cost.into()), choices)
}
