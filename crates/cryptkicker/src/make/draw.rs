//! Keys for any cipher, by its recipe.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{MakeError, Options, keys};
use crate::ciphers::names::recipe_of;
use crate::ciphers::recipe::{Ingredient, ingredients};
use crate::ciphers::{Cipher, Step};
use crate::keyword::everyday_words;
use crate::optimize::anneal::Random;
use crate::text::name_of;
use crate::{Key, Model};

/// Hill refuses most words, but not this many in a row.
const DRAWS: usize = 200;

/// Sound keys for a puzzle of so many letters to choose from: the user's, or else some that are drawn.
pub(super) fn steps(
    cipher: &'static Cipher,
    options: &Options,
    number: usize,
    letters: usize,
) -> Result<Box<dyn Iterator<Item = Step>>, MakeError> {
    let (model, name) =
        (options.language.clone(), options.cipher.clone().unwrap_or_else(|| cipher.name.into()));
    let mut recipe = recipe_of(&name).map_or_else(|| ingredients(cipher), Vec::from);
    if let Some(key) = options.key.as_deref().map(str::trim) {
        let form = recipe.iter().find_map(|ingredient| match *ingredient {
            Ingredient::Variant(name, parts) if name.eq_ignore_ascii_case(key) => Some(parts),
            _ => None,
        });
        match form {
            Some(parts) => recipe = parts.to_vec(),
            None => return Ok(Box::new([Step::new(name, key).checked(&model)?].into_iter())),
        }
    }
    let (mut words, (_, mut random)) = (everyday_words(&model), keys::generators(options.seed, number));
    Ok(Box::new((0..DRAWS).filter_map(move |_| {
        words.shuffle(&mut random);
        // No word is taken twice for one key.
        let (mut words, mut parts) = (words.iter(), Vec::new());
        for &ingredient in &recipe {
            parts.extend(parts_for(ingredient, &mut words, &model, letters, &mut random)?);
        }
        Step::new(&name, parts.join(",")).checked(&model).ok()
    })))
}

fn parts_for<'w>(
    ingredient: Ingredient,
    words: &mut impl Iterator<Item = &'w String>,
    model: &Model,
    length: usize,
    random: &mut Random,
) -> Option<Vec<String>> {
    let letters = model.alphabet().letters();
    let mut word = |least: usize, most: usize, suits: fn(&str) -> bool| {
        let word = words.find(|word| (least..=most).contains(&word.chars().count()) && suits(word))?;
        Some(vec![name_of(word)])
    };
    Some(match ingredient {
        Ingredient::Word(least, most) => word(least, most, |_| true)?,
        Ingredient::WordWithRepeat(least, most) => {
            word(least, most, |word| word.chars().any(|letter| word.matches(letter).count() > 1))?
        }
        Ingredient::Number(least, most) => vec![random.random_range(least..=most).to_string()],
        Ingredient::Dealt(characters, sizes) => {
            let mut pack: Vec<char> = characters.chars().collect();
            pack.shuffle(random);
            let mut pack = pack.into_iter();
            sizes.iter().map(|&size| pack.by_ref().take(size).collect()).collect()
        }
        Ingredient::OneOf(choices) => vec![(*choices.choose(random)?).into()],
        Ingredient::Drawn(draw) => vec![draw(random)],
        Ingredient::SplitAlphabet => {
            let (run, first) =
                (*[1, 2, 3, letters.len().div_ceil(2)].choose(random)?, random.random_range(0..2));
            let part = |side: usize| letters.chunks(run).skip(side).step_by(2).flatten().collect::<String>();
            vec![name_of(&part(first)), name_of(&part(1 - first))]
        }
        Ingredient::Homophones => {
            // Half as many symbols again as letters flattens the counts, and leaves a paragraph solvable.
            let key = Key::homophonic(model, letters.len() * 3 / 2, random.random()).ok()?;
            let pairs = key.iter().map(|(symbol, letter)| format!("{symbol:0>2}={letter}"));
            let mut pairs: Vec<String> = pairs.collect();
            pairs.sort_unstable();
            vec![pairs.join(" ")]
        }
        Ingredient::Nulls => vec![(97..100).map(|number| format!(" {number}=-")).collect()],
        Ingredient::Phrase | Ingredient::Text => {
            let is_exact = matches!(ingredient, Ingredient::Phrase);
            let (mut left, mut phrase) = (if is_exact { letters.len() } else { length.max(1) }, Vec::new());
            while left > 0 {
                /// What is left of a phrase must be this long at least, to be a word.
                const SHORTEST: usize = 5;
                let (least, most) = match left {
                    _ if !is_exact => (1, usize::MAX),
                    ..=9 => (left, left),
                    _ => (1, left - SHORTEST),
                };
                // A long text runs out of words, and its key then comes round again.
                let Some(next) = word(least, most, |_| true) else { break };
                left = left.saturating_sub(next[0].chars().count());
                phrase.extend(next);
            }
            vec![phrase.join(" ")]
        }
        Ingredient::KeyGiven | Ingredient::CribGiven | Ingredient::WordBreaks | Ingredient::Variant(..) => {
            Vec::new()
        }
    })
}
