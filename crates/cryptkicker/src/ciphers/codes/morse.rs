//! Morse code, in any two marks.

use foldhash::HashMap;

use super::spelling::{self, Gaps, SLASHED};
use super::{is_varied, sample};
use crate::Alphabet;
use crate::ciphers::attack::{Method, Peel};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keys::Kind;
use crate::ciphers::keys::Part;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::{Cipher, Effect, Family};
use crate::rank::Rank;
use crate::text::Tokens;

const LATIN: &str = "a.- b-... c-.-. d-.. e. f..-. g--. h.... i.. j.--- k-.- l.-.. m-- n-. o--- p.--. q--.- r.-. s... t- \
                     u..- v...- w.-- x-..- y-.-- z--.. ñ--.-- ä.-.- ö---. ü..-- é..-..";
const RUSSIAN: &str = "а.- б-... в.-- г--. д-.. е. ж...- з--.. и.. й.--- к-.- л.-.. м-- н-. о--- п.--. р.-. с... т- у..- \
                       ф..-. х.... ц-.-. ч---. ш---- щ--.- ъ--.-- ы-.-- ь-..- э..-.. ю..-- я.-.-";
const SHARED: &str = "0----- 1.---- 2..--- 3...-- 4....- 5..... 6-.... 7--... 8---.. 9----. ..-.-.- ,--..-- ?..--.. '.----. \
                      !-.-.-- /-..-. (-.--. )-.--.- &.-... :---... ;-.-.-. =-...- +.-.-. --....- _..--.- \".-..-. $...-..- @.--.-.";
/// Signals that are letters run together. AR, AS, BT and KN are in the table already, as `+`, `&`, `=` and `(`.
const PROSIGNS: [(&str, &str); 7] = [
    ("<bk>", "-...-.-"),
    ("<cl>", "-.-..-.."),
    ("<hh>", "........"),
    ("<ka>", "-.-.-"),
    ("<sk>", "...-.-"),
    ("<sn>", "...-."),
    ("<sos>", "...---..."),
];
/// While a text is written, each prosign is one of the private characters from here.
const FIRST_PROSIGN: char = '\u{e000}';
/// These have no code and stand as they are, as a flag's braces do.
const UNCODED: &str = "{}[]<>#%£€«»¿¡";
/// Typographers' marks, which are sent as a typewriter's.
const TYPED: [(&str, &str); 4] = [("‘’‚", "'"), ("“”„", "\""), ("‐‑–—―−‒", "-"), ("…", "...")];
/// What people and word processors write for a dot, and for a dash.
const DOTS: &str = ".·•∙⋅*";
const DASHES: &str = "-_–—−‒―";
/// The evidence of dots and dashes, of two other marks, of each code in the table, and of each that is not.
const USUAL_MARKS: f64 = 8.0;
const OTHER_MARKS: f64 = 3.0;
/// Any code of two marks in short groups looks like Morse.
const SUREST_OTHER_MARKS: f64 = 7.0;
const KNOWN_CODE: f64 = 0.2;
const UNKNOWN_CODE: f64 = -4.0;

pub(in crate::ciphers) static MORSE: Cipher = Cipher {
    name: "morse",
    title: "Morse code",
    family: Family::Codes,
    summary: "Letters, digits and punctuation in dots and dashes, with a space between letters and / between words. \
              A prosign is written as in <SK>.",
    key: &[
        Part::new("mark for dot", Kind::Marks).optional(),
        Part::new("mark for dash", Kind::Marks).optional(),
        Part::new("mark for the gap", Kind::Marks).optional(),
    ],
    key_form: "empty, or the marks for dot and dash, and optionally for the gap",
    example: "",
    effect: Effect::Encodes,
    frequency: 135,
    recipe: None,
    apply,
    method: Method::Peel(|it| peel(it.text, it.alphabet)),
    ..Cipher::USUAL
};

/// Each character with its code.
pub(in crate::ciphers) fn table(alphabet: &Alphabet) -> impl Iterator<Item = (char, &'static str)> + use<> {
    let letters = if alphabet.index('я').is_some() { RUSSIAN } else { LATIN };
    let entry = |entry: &'static str| {
        entry.chars().next().map(|character| (character, &entry[character.len_utf8()..]))
    };
    letters.split(' ').chain(SHARED.split(' ')).filter_map(entry)
}

/// The marks for dot and dash, where they are not the usual ones.
#[derive(Clone, Copy)]
struct Marks(Option<(char, char)>);

impl Marks {
    fn read(self, mark: char) -> Option<&'static str> {
        match self.0 {
            Some((dot, dash)) => (mark == dot).then_some(".").or((mark == dash).then_some("-")),
            None if mark == '…' => Some("..."),
            None => DOTS.contains(mark).then_some(".").or(DASHES.contains(mark).then_some("-")),
        }
    }

    fn code(self, token: &str) -> String {
        token.chars().filter_map(|mark| self.read(mark)).collect()
    }
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let mut marks: Vec<char> = Vec::new();
    while let Some(part) = job.key.next() {
        let mark = part.parse().ok().filter(|mark| !marks.contains(mark));
        marks.push(mark.ok_or_else(|| Fault::Key(format!("\"{part}\" is not one character of its own")))?);
    }
    let (pair, gap) = match marks[..] {
        [] => (None, None),
        [dot, dash] => (Some((dot, dash)), None),
        [dot, dash, gap] => (Some((dot, dash)), Some(gap)),
        _ => return Err(Fault::Key("it takes two marks or three".into())),
    };
    let between = gap.map(|gap| (gap.to_string(), format!("{gap}{gap}")));
    let gaps = between.as_ref().map_or(SLASHED, |(letters, words)| Gaps { letters, words });
    let uncoded: Vec<char> = UNCODED.chars().filter(|mark| !marks.contains(mark)).collect();
    if job.way == Way::Encipher {
        return encipher(job, pair.unwrap_or(('.', '-')), gaps, &uncoded);
    }
    let signs = table(job.alphabet).map(|(letter, code)| (code, letter.to_string()));
    let signs: HashMap<&str, String> =
        signs.chain(PROSIGNS.map(|(sign, code)| (code, sign.into()))).collect();
    let marks = Marks(pair);
    let sign = |token: &str| match token.parse() {
        Ok(mark) if uncoded.contains(&mark) => Some(token.to_owned()),
        _ => signs
            .get(&*marks.code(token))
            .filter(|_| token.chars().all(|it| marks.read(it).is_some()))
            .cloned(),
    };
    if let Some(plain) = gaps.read(job.text, sign) {
        return Ok(plain);
    }
    let text = gap.map_or_else(|| job.text.into(), |gap| job.text.replace(gap, "/"));
    let letter = |token: &str| {
        sign(token).unwrap_or_else(|| {
            if !job.missing.iter().any(|known| known == token) {
                job.missing.push(token.into());
            }
            "?".into()
        })
    };
    Ok(Tokens::new(&text, |mark| marks.read(mark).is_some()).rewrite(letter))
}

fn encipher(job: &mut Job, (dot, dash): (char, char), gaps: Gaps, uncoded: &[char]) -> Result<String, Fault> {
    let mut codes: Vec<(char, &str)> = table(job.alphabet).collect();
    let mut merges =
        Merges::only(codes.iter().map(|&(it, _)| it).chain(uncoded.iter().copied()), &[], Spaces::Words);
    merges.spellings =
        TYPED.iter().flat_map(|&(all, typed)| all.chars().map(move |it| (it, typed.into()))).collect();
    let mut text = spelling::lines(job.text, &merges);
    for (stand_in, (sign, code)) in (FIRST_PROSIGN..).zip(PROSIGNS) {
        text = text.replace(sign, &stand_in.to_string());
        codes.push((stand_in, code));
    }
    job.merges = merges;
    let codes: HashMap<char, &str> = codes.into_iter().collect();
    let written = |code: &&str| code.chars().map(|mark| if mark == '.' { dot } else { dash }).collect();
    gaps.write(job, &text, |it| Some(codes.get(&it).map_or_else(|| it.to_string(), written)))
}

fn peel(text: &str, alphabet: &Alphabet) -> Vec<Peel> {
    /// A dot, a dash, a gap, and a few strays.
    const MOST_KINDS: usize = 8;
    const DIGIT_MARKS: usize = 5;
    const FEWEST_OF_OTHER_MARKS: usize = 3;
    let sample = sample(text);
    let mut kinds: Vec<(char, usize)> = Vec::new();
    for mark in sample.chars().filter(|mark| !mark.is_whitespace()) {
        match kinds.iter().position(|&(kind, _)| kind == mark) {
            Some(known) => kinds[known].1 += 1,
            None if kinds.len() == MOST_KINDS => return Vec::new(),
            None => kinds.push((mark, 1)),
        }
    }
    kinds.highest_first(|&(_, count)| count as f64);
    let total: usize = kinds.iter().map(|&(_, count)| count).sum();
    let known: Vec<&str> =
        table(alphabet).map(|(_, code)| code).chain(PROSIGNS.map(|(_, code)| code)).collect();
    let peel = |marks: Marks, gap: Option<char>| {
        let is_accounted =
            |mark: char| marks.read(mark).is_some() || Some(mark) == gap || "/|".contains(mark);
        let strays: usize =
            kinds.iter().filter(|&&(mark, _)| !is_accounted(mark)).map(|&(_, count)| count).sum();
        let text = gap.map_or_else(|| sample.into(), |gap| sample.replace(gap, "/"));
        let tokens = Tokens::new(&text, |mark| marks.read(mark).is_some());
        // A rare code is as likely a sign that dot and dash are the other way round.
        let weigh = |token: &str| match known.iter().position(|&code| code == marks.code(token)) {
            Some(place) if place < alphabet.letters().len() => KNOWN_CODE,
            Some(_) if marks.0.is_none() => 0.0,
            Some(_) => -KNOWN_CODE,
            None => UNKNOWN_CODE,
        };
        let (count, weight) =
            tokens.iter().fold((0, 0.0), |(count, weight), token| (count + 1, weight + weigh(token)));
        let weight = if marks.0.is_none() {
            weight + USUAL_MARKS
        } else {
            (weight + OTHER_MARKS).min(SUREST_OTHER_MARKS)
        };
        let key = marks.0.map_or(String::new(), |(dot, dash)| {
            [dot, dash].into_iter().chain(gap).map(String::from).collect::<Vec<_>>().join(",")
        });
        // A rule such as `* * *` is no message, and nor are a few stray marks.
        let is_message = tokens.iter().any(|token| Some(token) != tokens.iter().next())
            && (marks.0.is_none() || count >= FEWEST_OF_OTHER_MARKS);
        // Bits and other numbers repeat more than letters do.
        let are_digits =
            marks.0.is_none() && tokens.iter().all(|token| marks.code(token).len() == DIGIT_MARKS);
        let weight = if are_digits { weight.max(USUAL_MARKS) + KNOWN_CODE * count as f64 } else { weight };
        (is_message && (are_digits || is_varied(tokens.iter())) && strays * 10 <= total && weight > 0.0)
            .then(|| Peel::new(key, weight, "it is two marks, in groups that are Morse letters"))
    };
    let mut peels: Vec<Peel> = peel(Marks(None), None).into_iter().collect();
    // Beside real dots and dashes, a slash only parts them.
    let has = |marks: &str| kinds.iter().any(|&(mark, _)| marks.contains(mark));
    let idle = if has(DOTS) && has(DASHES) && sample.contains(" / ") { ",/" } else { "," };
    let commonest: Vec<char> =
        kinds.iter().map(|&(mark, _)| mark).filter(|&mark| !idle.contains(mark)).take(3).collect();
    for (&dot, &dash) in commonest.iter().flat_map(|dot| commonest.iter().map(move |dash| (dot, dash))) {
        let gap = commonest.iter().copied().find(|&mark| mark != dot && mark != dash && !"/|".contains(mark));
        if dot != dash && !(DOTS.contains(dot) && DASHES.contains(dash) && gap.is_none()) {
            let is_gap = |&gap: &char| kinds.iter().any(|&(mark, count)| mark == gap && count * 8 > total);
            peels.extend(peel(Marks(Some((dot, dash))), gap.filter(is_gap)));
        }
    }
    peels
}
