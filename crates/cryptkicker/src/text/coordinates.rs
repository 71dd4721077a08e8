//! A place on the globe, in the ways that people write one: `N 51 12.345 W 000 45.678`, `51°12'20.7"N 0°45'40.7"W`
//! or `51.20575, -0.76130`.

use std::ops::{Range, RangeInclusive};

/// The letters and words for each side of the equator, and of Greenwich, in the built-in Latin languages.
const LATITUDES: &str = "n s north south nord süd sued sud norte sur sul noord zuid";
const LONGITUDES: &str = "e w o east west ost est ouest este oeste ovest leste oost";
const BETWEEN: &str = " \t\n°º'′’\"″”,;:/";
/// A pair of bare numbers is a place only with this many decimals in each.
const DECIMALS: RangeInclusive<usize> = 4..=15;

pub(crate) struct Coordinates {
    pub range: Range<usize>,
    /// The letters or words that name the hemispheres, if it has any.
    pub hemispheres: Vec<Range<usize>>,
    /// How many numbers it has, from two to six.
    pub numbers: usize,
}

/// A word, or a number with its decimals.
#[derive(Clone)]
struct Token {
    range: Range<usize>,
    value: Option<f64>,
    decimals: usize,
    /// Only spaces and the marks of angles lie before it.
    follows: bool,
}

/// Those whose degrees, minutes and seconds are all in range.
pub(crate) fn coordinates(text: &str) -> Vec<Coordinates> {
    let (tokens, mut found, mut at) = (tokens(text), Vec::new(), 0);
    while at < tokens.len() {
        let reach = 1 + tokens[at + 1..].iter().take(7).take_while(|token| token.follows).count();
        let near = &tokens[at..at + reach];
        let place = lettered(text, near).or_else(|| decimal(text, near));
        at += place.as_ref().map_or(1, |place| place.numbers + place.hemispheres.len());
        found.extend(place);
    }
    found
}

/// The letters of hemispheres that stand in plain in a ciphertext: those of whole coordinates, or else a pair such as
/// `N48°` and `E011°` whose minutes are enciphered.
pub(crate) fn plain_hemispheres(text: &str) -> Vec<Range<usize>> {
    let whole: Vec<_> = coordinates(text).into_iter().flat_map(|place| place.hemispheres).collect();
    let tokens = if whole.is_empty() && text.contains('°') { tokens(text) } else { Vec::new() };
    let find = |names: &str, most: f64| {
        let is_it = |pair: &&[Token]| {
            is_among(&text[pair[0].range.clone()], names)
                && pair[1].value.is_some_and(|degrees| degrees <= most)
                && text[pair[1].range.end..].starts_with('°')
        };
        tokens.windows(2).find(is_it).map(|pair| pair[0].range.clone())
    };
    let pair =
        find(LATITUDES, 90.0).zip(find(LONGITUDES, 180.0)).filter(|(north, east)| north.end < east.start);
    whole
        .into_iter()
        .chain(pair.into_iter().flat_map(<[_; 2]>::from))
        .filter(|name| name.len() == 1)
        .collect()
}

fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    if text.bytes().filter(u8::is_ascii_digit).nth(3).is_none() {
        return tokens;
    }
    let is_letter = |mark: char| mark.is_alphabetic() && mark != 'º';
    let digits_from = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    while let Some(start) =
        text[end..].find(|it: char| is_letter(it) || it.is_ascii_digit()).map(|at| end + at)
    {
        let follows =
            text[end..start].trim_end_matches(['-', '+']).chars().all(|mark| BETWEEN.contains(mark));
        let (whole, mut decimals) = (digits_from(start), 0);
        end = whole;
        if whole == start {
            end = text[start..].find(|mark| !is_letter(mark)).map_or(text.len(), |length| start + length);
        } else if text[whole..].starts_with(['.', ',']) && digits_from(whole + 1) > whole + 1 {
            end = digits_from(whole + 1);
            decimals = end - whole - 1;
        }
        let is_angle = (1..=3).contains(&(whole - start));
        let value = is_angle.then(|| text[start..end].replace(',', ".").parse().ok()).flatten();
        tokens.push(Token { range: start..end, value, decimals, follows });
    }
    tokens
}

fn is_among(word: &str, names: &str) -> bool {
    word.len() <= "ouest".len() && names.split(' ').any(|name| name == word.to_lowercase())
}

/// Degrees, and perhaps minutes and seconds. Only the last may have decimals.
fn is_angle(numbers: &[Token], most: f64) -> bool {
    let is_sound = |(place, number): (usize, &Token)| {
        let is_in_range =
            number.value.is_some_and(|value| if place == 0 { value <= most } else { value < 60.0 });
        is_in_range && (number.decimals == 0 || place + 1 == numbers.len())
    };
    // Whole degrees or minutes alone are too coarse to be meant as a place.
    (numbers.len() == 3 || numbers[numbers.len() - 1].decimals > 0)
        && numbers.iter().enumerate().all(is_sound)
}

/// Two angles of the same form, each with its hemisphere before it, or each with it after.
fn lettered(text: &str, tokens: &[Token]) -> Option<Coordinates> {
    let read = |count: usize| {
        let tokens = tokens.get(..2 * count + 2)?;
        let half = |tokens: &[Token], names: &str, most: f64| {
            let (name, numbers) =
                if tokens[0].value.is_none() { tokens.split_first()? } else { tokens.split_last()? };
            (is_angle(numbers, most) && is_among(&text[name.range.clone()], names))
                .then(|| name.range.clone())
        };
        let (north, east) = tokens.split_at(count + 1);
        let hemispheres = vec![half(north, LATITUDES, 90.0)?, half(east, LONGITUDES, 180.0)?];
        Some(Coordinates {
            range: tokens[0].range.start..east[count].range.end,
            hemispheres,
            numbers: 2 * count,
        })
    };
    (1..=3).rev().find_map(read)
}

fn decimal(text: &str, tokens: &[Token]) -> Option<Coordinates> {
    let [north, east] = tokens.first_chunk()?;
    let is_fine = |number: &Token, most: f64| {
        DECIMALS.contains(&number.decimals) && number.value.is_some_and(|value| value <= most)
    };
    let start = north.range.start - usize::from(text[..north.range.start].ends_with('-'));
    let are_alike = north.decimals.abs_diff(east.decimals) <= 2
        && !text[north.range.end..east.range.start].contains(['/', ':']);
    (are_alike && is_fine(north, 90.0) && is_fine(east, 180.0)).then(|| Coordinates {
        range: start..east.range.end,
        hemispheres: Vec::new(),
        numbers: 2,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_are_found_within_a_sentence() {
        for place in [
            "N 51 12.345 W 000 45.678",
            "S33° 52.128', E151° 12.558",
            "51°12'20.7\"N 0°45'40.7\"W",
            "Nord 48 07,913 Ost 011 34,206",
            "n 51.20575 w 0.76130",
            "-33.86880, 151.20930",
        ] {
            let text = format!("Dig 2 feet at {place} today");
            let found: Vec<_> = coordinates(&text).into_iter().map(|it| &text[it.range]).collect();
            assert_eq!(found, [place]);
        }
    }

    #[test]
    fn numbers_out_of_range_are_no_place() {
        for text in
            ["N 06 67.890 W 055 40.123", "N 51 12.345 W 555 45.678", "A 51 12.345 J 000 45.678", "3.14 2.71"]
        {
            assert!(coordinates(text).is_empty(), "{text}");
        }
    }
}
