//! Reads a key, whole or in part, in the ways that key sheets, books and simulators print it.

use super::known::Known;
use super::machine::{GREEK_WHEELS, Key, ROTORS, UNHEARD, Wheel, spell};

const UNKNOWN: &str = "?";

/// The parts of a key in order, each with the starts of the English and German words that label it.
const PARTS: [(&str, &[&str]); 5] = [
    ("reflector", &["REFLECTOR", "UMKEHRWALZE", "UKW"]),
    ("rotors", &["ROTOR", "WHEEL", "WALZEN"]),
    ("rings", &["RING"]),
    ("start", &["START", "POSITION", "GRUNDSTELLUNG", "SPRUCHSCHL", "INITIAL"]),
    ("plugs", &["PLUG", "STECKER"]),
];
/// These only finish a label, as in `ring settings`.
const FILLERS: [&str; 5] = ["SETTING", "ORDER", "BOARD", "PAIRS", "CONNECTIONS"];
const THIN: [&str; 4] = ["THIN", "DÜNN", "DUENN", "DUNN"];

/// The words of each part. A part that is left out has none.
type Parts<'w> = [Vec<&'w str>; 5];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark: char| !mark.is_alphanumeric() && mark != '?').filter(|word| !word.is_empty())
}

/// The parts of a key that names them, in any order.
fn by_labels(written: &str) -> Option<Parts<'_>> {
    let (mut parts, mut part, mut labels) = (Parts::default(), None, 0);
    for word in words(written).filter(|word| !FILLERS.iter().any(|filler| word.starts_with(filler))) {
        let mut labelled = PARTS.iter().map(|(_, labels)| labels.iter().any(|label| word.starts_with(label)));
        match labelled.position(|is_label| is_label).filter(|&number| parts[number].is_empty()) {
            Some(number) => (part, labels) = (Some(number), labels + 1),
            None => parts[part?].push(word),
        }
    }
    (labels > 1 || labels == 1 && parts[0].is_empty()).then_some(parts)
}

/// The parts of a key that has a comma or the like between each two, and no other.
fn by_commas(written: &str) -> Option<Parts<'_>> {
    let pieces: Vec<Vec<&str>> =
        written.split([',', ';', '|', '\n']).map(|piece| words(piece).collect()).collect();
    let is_cut_finer =
        pieces.get(1).is_some_and(|rotors| matches!(rotors[..], [name] if wheel(name).is_some()));
    let is_uncut = pieces[0].len() > 3;
    (!is_cut_finer && !is_uncut && (pieces.len() <= 5 || pieces[2].concat().len() > 2)).then(|| {
        let mut parts = Parts::default();
        pieces.into_iter().enumerate().for_each(|(number, words)| parts[number.min(4)].extend(words));
        parts
    })
}

/// The parts of any other key, each by how many wheels there are.
fn by_counting(written: &str) -> Parts<'_> {
    let (mut parts, mut words) = (Parts::default(), words(written).filter(|&word| word != "UKW").peekable());
    parts[0].extend(words.next());
    parts[0].extend(words.next_if(|word| THIN.contains(word)));
    let is_greek = |name: &&str| wheel(name).is_some_and(|wheel| GREEK_WHEELS.contains(wheel));
    let wheels = 3 + usize::from(words.peek().is_some_and(is_greek));
    let count = |part: usize, words: &[&str]| match part {
        1 => rotor_names(words).len(),
        _ => letters(words).map_or(wheels, |letters| letters.len()),
    };
    for (number, part) in parts.iter_mut().enumerate().skip(1) {
        while let Some(word) =
            words.next_if(|_| number == 4 || *part != [UNKNOWN] && count(number, part) < wheels)
        {
            part.push(word);
        }
    }
    parts
}

fn wheel(name: &str) -> Option<&'static Wheel> {
    let by_number = || ROTORS.get(name.parse::<usize>().ok()?.checked_sub(1)?);
    ROTORS.iter().chain(&GREEK_WHEELS).find(|wheel| wheel.name.eq_ignore_ascii_case(name)).or_else(by_number)
}

/// Three digits in a row are three rotors.
fn rotor_names<'w>(words: &[&'w str]) -> Vec<&'w str> {
    let is_run = |word: &str| word.len() > 2 && word.chars().all(|mark| mark.is_ascii_digit() || mark == '?');
    words.iter().flat_map(|&word| word.split_inclusive(move |_| is_run(word))).collect()
}

/// Letters, or their numbers from 1, with nothing for each `?`.
fn letters(words: &[&str]) -> Result<Vec<Option<u8>>, String> {
    let mut letters = Vec::new();
    for word in words {
        let refusal = || format!("\"{word}\" is neither letters from A to Z nor numbers from 1 to 26");
        if word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'?') {
            letters.extend(word.bytes().map(|byte| byte.checked_sub(b'A')));
            continue;
        }
        for digits in word.as_bytes().chunks(2) {
            let number = str::from_utf8(digits).ok().and_then(|digits| digits.parse::<u8>().ok());
            let is_sound =
                |number: &u8| (1..=UNHEARD).contains(number) && (word.len() == 1 || digits.len() == 2);
            letters.push(Some(number.filter(is_sound).ok_or_else(refusal)? - 1));
        }
    }
    Ok(letters)
}

impl Known {
    /// A part that is `?` or is left out is unknown. Only plugs that are written as `none` or nothing are none.
    pub fn read(written: &str) -> Result<Self, String> {
        let written = written.trim().replace('β', "Beta").replace('γ', "Gamma").to_uppercase();
        let parts =
            by_labels(&written).or_else(|| by_commas(&written)).unwrap_or_else(|| by_counting(&written));
        let [reflector, rotors, rings, start, plugs] = &parts;
        let is_told = |words: &&Vec<&str>| !words.is_empty() && **words != [UNKNOWN];
        let mut known = Self::NOTHING;
        Some(reflector).filter(is_told).map(|words| known.read_reflector(words)).transpose()?;
        Some(rotors).filter(is_told).map(|words| known.read_rotors(words)).transpose()?;
        if is_told(&rings) {
            known.rings = known.by_wheel(letters(rings)?, "rings")?;
        }
        if is_told(&start) {
            known.start = known.by_wheel(letters(start)?, "letters in its start")?;
        }
        if !plugs.is_empty() || written.ends_with(',') && written.matches(',').count() == 4 {
            known.read_plugs(plugs)?;
        }
        Ok(known)
    }

    fn read_reflector(&mut self, words: &[&str]) -> Result<(), String> {
        let name = words.concat();
        let bare = name.trim_start_matches("UKW").trim_start_matches("REFLECTOR");
        let wide = THIN.iter().find_map(|thin| bare.strip_suffix(thin).or(bare.strip_prefix(thin)));
        self.is_m4 = match (wide.unwrap_or(bare), wide.is_some()) {
            ("A", false) => Some(false),
            // Books call an M4's reflector B or C too.
            ("B" | "C", is_thin) => is_thin.then_some(true),
            _ => {
                return Err(format!(
                    "\"{}\" is none of the reflectors A, B, C, B-thin and C-thin",
                    words.join(" ")
                ));
            }
        };
        self.reflector = wide.unwrap_or(bare).chars().next();
        Ok(())
    }

    fn read_rotors(&mut self, words: &[&str]) -> Result<(), String> {
        let names = self.by_wheel(rotor_names(words).into_iter().map(Some).collect(), "rotors")?;
        for (place, name) in names.into_iter().enumerate() {
            let Some(name) = name.filter(|&name| name != UNKNOWN) else { continue };
            let found = wheel(name).filter(|wheel| GREEK_WHEELS.contains(wheel) == (place == 0));
            let kind = if place == 0 { "the Greek wheels Beta and Gamma" } else { "the rotors I to VIII" };
            self.wheels[place] = Some(found.ok_or_else(|| format!("\"{name}\" is none of {kind}"))?);
        }
        Ok(())
    }

    fn read_plugs(&mut self, words: &[&str]) -> Result<(), String> {
        let (open, whole): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.contains(UNKNOWN));
        let ends: Vec<u8> =
            letters(if whole == ["NONE"] { &[] } else { &whole })?.into_iter().flatten().collect();
        if let Some((_, &twice)) = ends.iter().enumerate().find(|(at, letter)| ends[..*at].contains(letter)) {
            return Err(format!("{} is among the plugs twice", spell(&[twice])));
        }
        let (pairs, []) = ends.as_chunks() else { return Err("one of the plugs lacks a letter".into()) };
        pairs.iter().for_each(|&[a, b]| self.plugs.join(a, b));
        self.may_have_more_plugs = !open.is_empty();
        Ok(())
    }

    /// Puts something of each wheel in its place. The first such part says whether the machine is an M4.
    fn by_wheel<T: Copy>(&mut self, items: Vec<Option<T>>, what: &str) -> Result<[Option<T>; 4], String> {
        match (&items[..], *self.is_m4.get_or_insert(items.len() == 4)) {
            (&[left, middle, right], false) => Ok([None, left, middle, right]),
            (&[greek, left, middle, right], true) => Ok([greek, left, middle, right]),
            (_, true) => Err(format!("an M4 has four wheels, and this key has {} {what}", items.len())),
            (_, false) => {
                Err(format!("this machine has three rotors, and the key has {} {what}", items.len()))
            }
        }
    }
}

impl Key {
    /// A key whose plugs are left out has none.
    pub fn read(written: &str) -> Result<Self, String> {
        let known = Known::read(written)?;
        let places = usize::from(known.is_m4 != Some(true))..4;
        let is_whole = [
            known.reflector.is_some(),
            known.wheels[places.clone()].iter().all(Option::is_some),
            known.rings[places.clone()].iter().all(Option::is_some),
            known.start[places].iter().all(Option::is_some),
            !written.contains(UNKNOWN),
        ];
        let lacking = is_whole.iter().position(|is_whole| !is_whole).map(|part| PARTS[part].0);
        let wheels = lacking.is_none().then(|| known.fleets().concat().pop()).flatten();
        let wheels = wheels.ok_or_else(|| {
            format!(
                "this key lacks its {}, in whole or in part, which only solving can find",
                lacking.unwrap_or("rotors")
            )
        })?;
        let whole = |places: [Option<u8>; 4]| places.map(Option::unwrap_or_default);
        Ok(Self { wheels, rings: whole(known.rings), start: whole(known.start), plugs: known.plugs })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_read_as_people_print_it() {
        for written in [
            "B,II IV V,BUL,BLA,AV BS CG",
            "b, ii iv v, 02 21 12, bla, av bs cg",
            "UKW-B; II-IV-V; B-U-L; 2-12-1; A-V B-S C-G",
            "B,245,022112,BLA,1/22 2/19 3/7",
            "B, II, IV, V, 2, 21, 12, B, L, A, AV, BS, CG",
            "B,II IV V,BUL,BLA,AV,BS,CG",
            "UKW B II IV V 02 21 12 BLA AVBSCG",
            "Rotors: II, IV, V\nReflector: UKW B\nRing settings: 2 21 12\nPlugboard: AV BS CG\nStart position: BLA",
            "Umkehrwalze B Walzenlage II IV V Ringstellung 02 21 12 Grundstellung BLA Steckerverbindungen AV BS CG",
        ] {
            assert_eq!(Key::read(written).unwrap().to_string(), "B,II IV V,BUL,BLA,AV BS CG", "{written}");
        }
        for written in [
            "B-thin,Beta II IV I,AAAV,RING",
            "b dünn, β 2 4 1, 1 1 1 22, R I N G, none",
            "B Beta II IV I AAAV RING",
        ] {
            assert_eq!(Key::read(written).unwrap().to_string(), "B-thin,Beta II IV I,AAAV,RING", "{written}");
        }
    }

    #[test]
    fn any_part_may_be_unknown() {
        let known = Known::read("?,II ? V,A??,?,AT ?").unwrap();
        assert_eq!((known.rings, known.plugs.count()), ([None, Some(0), None, None], 1));
        assert_eq!(known.fleets().map(|fleet| fleet.len()), [3, 15, 0]);
        assert_eq!(Known::read("?,?,?,?,?").unwrap().fleets().map(|fleet| fleet.len()), [60, 948, 1344]);
        assert_eq!(Known::read("Rotors: I II III").unwrap(), Known::read("?,I II III").unwrap());
        for (written, has_more) in
            [("B,?,?,?", true), ("B,?,?,?,", false), ("B,?,?,?,AB", false), ("B,?,?,?,A?", true)]
        {
            assert_eq!(Known::read(written).unwrap().may_have_more_plugs, has_more, "{written}");
        }
    }

    #[test]
    fn a_bad_key_is_told_why() {
        for (written, cause) in [
            ("D,I II III,AAA,AAA", "\"D\" is none of the reflectors"),
            ("B,I II IX,AAA,AAA", "\"IX\" is none of the rotors"),
            ("B-thin,I II III,AAA,AAA", "an M4 has four wheels, and this key has 3 rotors"),
            ("B,I II III,AAAA,AAA", "the key has 4 rings"),
            ("B,I II III,1 27 1,AAA", "\"27\" is neither"),
            ("B,I II III,AAA,AAA,AB BC", "B is among the plugs twice"),
            ("B,I II III,AAA,AAA,AB C", "lacks a letter"),
            ("B,I II III,AAA,A?A", "lacks its start"),
            ("", "lacks its reflector"),
        ] {
            let error = Key::read(written).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
