//! Enigma. `search/` breaks it, with any part of the key unknown.

mod known;
mod machine;
mod notation;
mod search;

use rand::Rng;
use rand::seq::SliceRandom;

use self::known::Known;
use self::machine::{Key, Plugs, UNHEARD, spell};
use super::attack::{Machine, Method};
use super::job::{Fault, Job};
use super::keys::{Kind, Part};
use super::recipe::Ingredient::{Drawn, KeyGiven};
use super::{Cipher, Family};
use crate::optimize::anneal::Random;

/// The number that the operators used from 1939 on.
const USUAL_PLUGS: usize = 10;

pub(super) static ENIGMA: Cipher = Cipher {
    name: "enigma",
    title: "Enigma",
    family: Family::Machines,
    summary: "Each letter passes through a plugboard and turning rotors, and back. It is the Enigma I, M3 or M4.",
    key: &[Part::new("key", Kind::Marks)],
    key_form: "the reflector, the rotors from the left, the rings, the start and any plugs",
    example: "B,II IV V,BUL,BLA,AV BS CG DL FU HZ IN KM OW RX",
    recipe: Some(&[Drawn(army_key), KeyGiven]),
    apply,
    method: Method::Machine(Machine {
        check: |known| Known::read(known).map(drop).map_err(Fault::Key),
        weigh: search::evidence,
        attacks: search::attacks,
    }),
    ..Cipher::USUAL
};

fn apply(job: &mut Job) -> Result<String, Fault> {
    let key = Key::read(job.key.whole()).map_err(Fault::Key)?;
    draw(job, &key);
    // Its keyboard has only A to Z, and no other letter may be left in plain.
    if let Some(other) = job.text.chars().find(|&it| !it.is_ascii() && job.alphabet.index(it).is_some()) {
        return Err(Fault::Limit(format!("it has no key for {other:?}; spell that in the letters A to Z")));
    }
    let (mut machine, keypress) = (key.machine(), keypresses(job.text));
    let press = |character: char| match keypress(character).map(&mut machine) {
        None | Some(UNHEARD) => character,
        Some(letter) => char::from(letter + if character.is_ascii_lowercase() { b'a' } else { b'A' }),
    };
    Ok(job.text.chars().map(press).collect())
}

/// The key that each character of a text presses, if any.
fn keypresses(text: &str) -> impl Fn(char) -> Option<u8> + use<> {
    /// So many groups of one length between hyphens are no chance.
    const GROUPS: usize = 3;
    let groups: Vec<usize> =
        text.split_whitespace().take(100).flat_map(|it| it.split('-')).map(str::len).collect();
    let has_hyphens_for_spaces = !text.trim().contains(' ')
        && groups.split_last().is_some_and(|(last, whole)| {
            whole.len() >= GROUPS
                && [4, 5].iter().any(|size| last <= size && whole.iter().all(|it| it == size))
        });
    move |character| match character {
        'A'..='Z' | 'a'..='z' => Some(character.to_ascii_uppercase() as u8 - b'A'),
        '-' if has_hyphens_for_spaces => None,
        '-' | '?' => Some(UNHEARD),
        _ => None,
    }
}

fn draw(job: &mut Job, key: &Key) {
    let names = key.wheels.names();
    let row =
        |label: &str, first: &str, cells: Vec<String>| [vec![label.into(), first.into()], cells].concat();
    let letters = |places| key.spell(places).chars().map(String::from).collect();
    let rows = [
        row("wheel", key.wheels.reflector.name, names.iter().map(|&name| name.into()).collect()),
        row("ring", "", letters(key.rings)),
        row("start", "", letters(key.start)),
    ];
    job.sketch.draw("Rotors", names.len() + 2, rows.concat());
    if key.plugs != Plugs::NONE {
        job.sketch.draw("Plugboard", key.plugs.count(), key.plugs.pairs().map(|pair| spell(&pair)));
    }
}

fn army_key(random: &mut Random) -> String {
    let [army, ..] = Known::NOTHING.fleets();
    let (mut letters, mut plugs): (Vec<u8>, _) = ((0..UNHEARD).collect(), Plugs::NONE);
    letters.shuffle(random);
    letters.as_chunks().0.iter().take(USUAL_PLUGS).for_each(|&[a, b]| plugs.join(a, b));
    let [rings, start] = [(); 2].map(|()| [(); 4].map(|()| random.random_range(0..UNHEARD)));
    Key { wheels: army[random.random_range(0..army.len())], rings, start, plugs }.to_string()
}
