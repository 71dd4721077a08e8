//! Reads print again once the key of its substitution is roughly known, so that the words settle what the ink leaves open.

mod words;

use cryptkicker::solve::{Options, Spaces, solve};
use cryptkicker::{Budget, Model};
use serde::{Deserialize, Serialize};

use self::words::{Choice, Place};
use crate::{Glyph, Transcription};

/// A key is sought in so many letters, and not in fewer than the first number.
const SAMPLE: (usize, usize) = (80, 700);
/// A page this sure needs no second reading.
const SURE: f64 = 0.9;
/// Each pass has a better key, and knows more of the reader's habits with this type.
const PASSES: usize = 4;
/// The nats a letter, beside random letters, under which a pass may lead somewhere, and under which the last is believed.
/// Any faint page can be bent into words, and these keep that out.
const DEAREST_LETTER: (f64, f64) = (0.1, -0.5);
/// On a page that is less clear, the words know better than the reader where spaces and figures are.
const CLEAR: f64 = 0.95;
/// The reader is surer than it should be, so its chances are raised to this power.
const TEMPER: f32 = 0.75;
/// The share of the printed spaces that fall between words, if those are the text's own.
const TRUE_SPACES: f64 = 0.7;

/// What a place in a line of print may hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Doubt {
    /// Small letters with their chances. What is left is the chance of no letter.
    pub letters: Vec<(char, f32)>,
    /// The chance of a space before it.
    pub space: f32,
    /// A glyph with no name, if nothing was read there. Otherwise the doubt is about the text's next glyph.
    pub missed: Option<Glyph>,
}

fn letter_of(glyph: &Glyph) -> Option<usize> {
    glyph
        .name
        .bytes()
        .next()
        .filter(u8::is_ascii_alphabetic)
        .map(|it| usize::from(it.to_ascii_lowercase() - b'a'))
}

/// The model's code for each cipher letter.
fn key<'o>(glyphs: &[Glyph], options: &'o Options, budget: &Budget) -> Option<(&'o Model, [Option<u8>; 26])> {
    let letters =
        String::from_iter(glyphs.iter().filter_map(letter_of).map(|it| char::from(b'A' + it as u8)));
    let mut tables = Options::default();
    (tables.ciphers, tables.top, tables.spaces) = (vec!["aristocrat".into()], 1, Spaces::Ignore);
    tables.languages.clone_from(&options.languages);
    let from = letters.len().saturating_sub(SAMPLE.1) / 2;
    let sample =
        Some(&letters[from..letters.len().min(from + SAMPLE.1)]).filter(|it| it.len() >= SAMPLE.0)?;
    let solution = solve(sample, &tables, budget).ok()?;
    let model = options.languages.iter().find(|model| model.info().code == solution.language)?;
    let code =
        |at: usize| model.alphabet().index(solution.key.get(&char::from(b'A' + at as u8).to_string())?);
    Some((model, std::array::from_fn(code)))
}

/// For each letter that was read, or none, how often it has turned out to be each letter, or none.
type Habits = [[f32; 27]; 27];
const NONE: usize = 26;

fn place(doubt: &Doubt, glyph: &Glyph, habits: &Habits, unclear: f32) -> Place {
    let (own, mut chances) = (letter_of(glyph), [0.0; 27]);
    for &(letter, chance) in doubt.letters.iter().filter(|it| it.0.is_ascii_lowercase()) {
        chances[letter as usize - 'a' as usize] = chance;
    }
    chances[NONE] = (1.0 - chances.iter().sum::<f32>()).max(0.0);
    // One misreading may be a slip of the words' own, and several are a habit.
    let habit = &habits[own.unwrap_or(NONE)];
    let share = |letter: usize| (habit[letter] - 1.0).max(0.0) / (habit.iter().sum::<f32>() + 1.0);
    let chances: [f32; 27] = std::array::from_fn(|it| chances[it].powf(TEMPER) + share(it) / 2.0 + unclear);
    let total: f32 = chances.iter().sum();
    Place {
        costs: chances.map(|it| -(it / total).ln()),
        space: if glyph.gap.contains('\n') { None } else { Some(doubt.space) },
        is_mark: own.is_none() && doubt.missed.is_none(),
    }
}

/// The glyphs as they were chosen, with spaces between the words if the text is `spaced`.
fn rewritten(
    glyphs: &[Glyph],
    doubts: &[Doubt],
    choices: &[Choice],
    spaced: bool,
    is_clear: bool,
) -> Vec<Glyph> {
    /// On a clear page, a space that is surer than this either way stays as it was read.
    const SURE_SPACE: f32 = 0.98;
    let is_small = |glyph: &&Glyph| glyph.name.starts_with(char::is_lowercase);
    let has_small = glyphs.iter().filter(is_small).count() * 4 > glyphs.len();
    let is_figure = |at: usize| glyphs.get(at).is_some_and(|it| it.name.starts_with(char::is_numeric));
    let (mut all, mut gap) = (Vec::<Glyph>::new(), String::new());
    for (at, ((glyph, doubt), choice)) in glyphs.iter().zip(doubts).zip(choices).enumerate() {
        if gap.is_empty() || glyph.gap.contains('\n') {
            gap.clone_from(&glyph.gap);
        }
        let is_stray = !is_clear && is_figure(at) && !is_figure(at + 1) && !is_figure(at.wrapping_sub(1));
        let is_capital = glyph.name.starts_with(char::is_uppercase) && (is_clear || choice.starts_word);
        let name = match choice.letter.map(|it| char::from(b'a' + it)) {
            Some(letter) if has_small && !is_capital => letter.into(),
            Some(letter) => letter.to_ascii_uppercase().into(),
            None if letter_of(glyph).is_some() || doubt.missed.is_some() || is_stray => continue,
            None => glyph.name.clone(),
        };
        let is_between_letters = choice.letter.and(all.last()).and_then(letter_of).is_some();
        let is_open = !is_clear || (1.0 - SURE_SPACE..SURE_SPACE).contains(&doubt.space);
        if spaced && is_between_letters && is_open && !gap.contains('\n') {
            gap = if choice.starts_word { " " } else { "" }.into();
        }
        all.push(Glyph { gap: std::mem::take(&mut gap), name, ..glyph.clone() });
    }
    all
}

/// Whether the printed spaces are the text's own.
fn has_words(glyphs: &[Glyph], choices: &[Choice]) -> bool {
    let after_spaces =
        || glyphs.iter().zip(choices).filter(|(glyph, it)| glyph.gap == " " && it.letter.is_some());
    after_spaces().filter(|it| it.1.starts_word).count() as f64 > TRUE_SPACES * after_spaces().count() as f64
}

pub(crate) fn proofread(mut text: Transcription, options: &Options, budget: &Budget) -> Transcription {
    let (doubts, mut read) = (std::mem::take(&mut text.doubts), text.glyphs.iter());
    let glyph = |doubt: &Doubt| doubt.missed.as_ref().or_else(|| read.next()).cloned();
    let glyphs = doubts.iter().map(glyph).collect::<Option<Vec<_>>>();
    let Some(glyphs) = glyphs.filter(|_| read.len() == 0 && text.sureness < SURE) else { return text };
    let letters = glyphs.iter().filter_map(letter_of).count() as f64;
    // A page that is hard to read also has letters that the reader never thought of.
    let unclear = (1.0 - text.clarity as f32).clamp(0.0, 1.0).powi(2) / 10.0;
    let (mut habits, mut spaced) = ([[0.0; 27]; 27], false);
    let (mut cost, mut best) = (f64::MAX, text.glyphs.clone());
    for _ in (0..PASSES).take_while(|_| !budget.is_spent()) {
        let Some((model, key)) = key(&best, options, budget) else { break };
        let places =
            Vec::from_iter(doubts.iter().zip(&glyphs).map(|(doubt, it)| place(doubt, it, &habits, unclear)));
        let choices;
        (cost, choices) = words::likeliest(&places, &key, model, spaced);
        tracing::debug!(cost = cost / letters, spaced, "proofread");
        let own = rewritten(&glyphs, &doubts, &choices, spaced, text.clarity > CLEAR);
        let was_spaced = std::mem::replace(&mut spaced, has_words(&glyphs, &choices));
        if std::mem::replace(&mut best, own) == best && spaced == was_spaced
            || cost > DEAREST_LETTER.0 * letters
        {
            break;
        }
        habits = [[0.0; 27]; 27];
        for (glyph, choice) in glyphs.iter().zip(&choices).filter(|(glyph, _)| !glyph.name.is_empty()) {
            habits[letter_of(glyph).unwrap_or(NONE)][choice.letter.map_or(NONE, usize::from)] += 1.0;
        }
    }
    if cost < DEAREST_LETTER.1 * letters { Transcription { glyphs: best, ..text } } else { text }
}
