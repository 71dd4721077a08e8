//! One letter too few or too many puts a periodic key out of step for the rest of the text. So the key is sought in
//! short stretches, and the text is brought back into step with it.

use cryptkicker::ciphers::decipher;
use cryptkicker::solve::{Options, solve};
use cryptkicker::{Budget, Model};

use crate::{Glyph, Transcription};

/// The letters of a stretch, and how many stretches are tried.
const STRETCH: usize = 150;
const TRIES: usize = 4;
/// Two letters of a periodic cipher are the same less often than this, and those of a substitution more often.
const COINCIDENCE: f64 = 0.056;
/// The nats against the key's being out of step by one more letter.
const SLIP: f64 = 11.0;
/// The ciphers whose first part is a keyword that comes round again.
const PERIODIC: [&str; 3] = ["vigenere", "beaufort", "porta"];
/// What stands for a letter that was dropped.
const FILLER: &str = "X";

pub(crate) fn realigned(mut text: Transcription, options: &Options, budget: &Budget) -> Transcription {
    let is_letter = |at: &usize| text.glyphs[*at].name.starts_with(|it: char| it.is_ascii_alphabetic());
    let places: Vec<usize> = (0..text.glyphs.len()).filter(is_letter).collect();
    let letters: String = places.iter().map(|&at| text.glyphs[at].name.to_ascii_uppercase()).collect();
    let same: usize = ('A'..='Z').map(|letter| letters.matches(letter).count().pow(2)).sum();
    if letters.len() < 2 * STRETCH || same as f64 > COINCIDENCE * (letters.len() as f64).powi(2) {
        return text;
    }
    let phases = costs_by_phase(&letters, options, budget).map(|costs| likeliest_phases(&costs));
    let Some((phases, period)) = phases else { return text };
    for at in (1..phases.len()).rev().filter(|&at| phases[at] != phases[at - 1]) {
        let place = places[at];
        if phases[at] == (phases[at - 1] + 1) % period {
            let gap = std::mem::take(&mut text.glyphs[place].gap);
            text.glyphs.insert(place, Glyph { gap, name: FILLER.into(), ..text.glyphs[place].clone() });
        } else {
            let extra = text.glyphs.remove(place);
            text.glyphs
                .iter_mut()
                .skip(place)
                .take(1)
                .filter(|next| next.gap.is_empty())
                .for_each(|next| next.gap.clone_from(&extra.gap));
        }
        // The letters around a slip are still wrong.
        text.sureness = 0.0;
    }
    text
}

/// What each letter costs with the key at each of its places, if some stretch gives one.
fn costs_by_phase(letters: &str, options: &Options, budget: &Budget) -> Option<Vec<Vec<f64>>> {
    let mut periodic = Options::default();
    periodic.ciphers = PERIODIC.map(String::from).into();
    periodic.languages.clone_from(&options.languages);
    let starts = (0..TRIES).map(|number| (letters.len() - STRETCH) * (2 * number + 1) / (2 * TRIES));
    let solutions = starts.filter_map(|start| solve(&letters[start..][..STRETCH], &periodic, budget).ok());
    let solution = solutions
        .filter(|it| it.convincing)
        .max_by(|a, b| a.log_probability.total_cmp(&b.log_probability))?;
    let model: &Model = options.languages.iter().find(|model| model.info().code == solution.language)?;
    let (period, shares) =
        (solution.steps.first()?.key.split(',').next()?.chars().count(), model.letter_frequencies());
    let costs = |phase: usize| {
        let plain = decipher(&(FILLER.repeat(phase) + letters), &solution.steps, model).ok()?.text;
        plain
            .chars()
            .skip(phase)
            .map(|it| Some(-shares[usize::from(model.alphabet().index(it)?)].max(1e-3).ln()))
            .collect()
    };
    (0..period)
        .map(costs)
        .collect::<Option<Vec<Vec<f64>>>>()
        .filter(|all| all.iter().all(|it| it.len() == letters.len()) && period > 1)
}

/// How far the key is out of step at each letter, and its period.
fn likeliest_phases(costs: &[Vec<f64>]) -> (Vec<usize>, usize) {
    let (period, mut totals, mut trail) = (costs.len(), vec![0.0; costs.len()], Vec::new());
    for (at, _) in costs[0].iter().enumerate() {
        let best = |phase: usize| {
            let ways =
                [(0, 0.0), (1, SLIP), (period - 1, SLIP)].map(|(step, cost)| ((phase + step) % period, cost));
            let total = |(from, cost): (usize, f64)| (from, totals[from] + cost + costs[phase][at]);
            ways.into_iter().map(total).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
        };
        let (from, next): (Vec<usize>, Vec<f64>) = (0..period).map(best).unzip();
        totals = next;
        trail.push(from);
    }
    let mut phase = (0..period).min_by(|&a, &b| totals[a].total_cmp(&totals[b])).unwrap_or(0);
    let mut phases = Vec::from_iter(trail.iter().rev().map(|from| {
        let own = phase;
        phase = from[own];
        own
    }));
    phases.reverse();
    (phases, period)
}
