//! A transposition's text in its grid. The shape is found by watching where the cipher sends each letter,
//! so no key is read a second time here.

use cryptkicker::Model;
use cryptkicker::ciphers::{self, Family, Step};

use super::chain::Figure;

/// Bytes. Nobody checks a longer text against a grid.
const LONGEST_TEXT: usize = 20_000;
const MOST_COLUMNS: usize = 40;
const MOST_ROWS: usize = 12;
/// The letters that make up a probe. A filler X is not among them.
const DIGITS: usize = 16;

/// The grid that turns `before` into `after`, if the step is a transposition that has one.
pub(super) fn draw(step: &Step, before: &str, after: &str, model: &Model) -> Option<Figure> {
    let cipher = ciphers::by_name(&step.name).ok()?;
    if cipher.family != Family::Transposition || after.len() > LONGEST_TEXT {
        return None;
    }
    // A key's variant says whether spaces and marks move too.
    let movers: [fn(&char) -> bool; 3] =
        [|it| *it != '\n', |it| !it.is_whitespace(), |it| it.is_alphanumeric()];
    let (letters, places) = movers.into_iter().find_map(|moves| {
        let moved = |text: &str| -> Vec<char> {
            model.alphabet().fold(text).to_uppercase().chars().filter(moves).collect()
        };
        let (before, after) = (moved(before), moved(after));
        let places = places(step, after.len(), model)?;
        let stays_itself =
            before.len() <= after.len() && before.iter().zip(&places).all(|(&it, &to)| after[to] == it);
        stays_itself.then(|| (places.iter().map(|&to| shown(after[to])).collect::<Vec<_>>(), places))
    })?;
    match cipher.name {
        "railfence" => rails(&letters, &passes(&places)),
        "reverse" => None,
        _ => blocks(&letters, &places).or_else(|| columns(&letters, &passes(&places))),
    }
}

fn shown(character: char) -> String {
    if character.is_whitespace() { '␣' } else { character }.into()
}

/// Where each letter of a text of this length goes. Each probe spells one digit of every letter's number.
fn places(step: &Step, length: usize, model: &Model) -> Option<Vec<usize>> {
    let digits = model.alphabet().letters().get(..DIGITS)?;
    let step = [Step::new(&step.name, &step.key)];
    let mut sources = vec![0; length];
    for unit in (0..).map(|power| DIGITS.pow(power)).take_while(|&unit| unit < length) {
        let probe: String = (0..length).map(|at| digits[at / unit % DIGITS]).collect();
        let moved = ciphers::encipher(&probe, &step, model).ok()?.text;
        for (to, letter) in moved.chars().filter(|it| it.is_alphabetic()).enumerate() {
            *sources.get_mut(to)? += unit * digits.iter().position(|&digit| digit == letter)?;
        }
    }
    let mut places = vec![None; length];
    for (to, &source) in sources.iter().enumerate() {
        *places.get_mut(source)? = Some(to);
    }
    places.into_iter().collect()
}

/// For each letter, the pass through the text that reads it off: its column's rank, or its rail.
fn passes(places: &[usize]) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..places.len()).collect();
    sources.sort_by_key(|&source| places[source]);
    let mut passes = vec![0; places.len()];
    for (pass, run) in sources.chunk_by(|a, b| a < b).enumerate() {
        run.iter().for_each(|&source| passes[source] = pass);
    }
    passes
}

fn rails(letters: &[String], passes: &[usize]) -> Option<Figure> {
    let rails = passes.iter().max().map(|last| last + 1).filter(|&rails| rails <= MOST_COLUMNS)?;
    let rail = |rail| {
        let cell =
            |(letter, &pass): (&String, &usize)| if pass == rail { letter.clone() } else { String::new() };
        letters.iter().zip(passes).take(MOST_COLUMNS).map(cell).collect()
    };
    let rows = (0..rails).map(rail).collect();
    Some(Figure { title: "Rails".into(), head: Vec::new(), rows, shortened: letters.len() > MOST_COLUMNS })
}

/// Rows that are each put in the same order.
fn blocks(letters: &[String], places: &[usize]) -> Option<Figure> {
    let width = (2..=MOST_COLUMNS.min(places.len() / 2)).find(|&width| {
        let mut whole = places[..places.len() / width * width].iter().enumerate();
        whole.all(|(at, &to)| places[at % width] < width && to == at / width * width + places[at % width])
    })?;
    Some(grid("Blocks, each read in this order", &places[..width], letters))
}

/// Columns that are read off whole. Neighbours that are read off together share a cell, as in AMSCO.
fn columns(letters: &[String], passes: &[usize]) -> Option<Figure> {
    let mut letters = letters.iter().map(String::as_str);
    let cell = |run: &[usize]| (letters.by_ref().take(run.len()).collect::<String>(), run[0]);
    let (cells, ranks): (Vec<_>, Vec<_>) = passes.chunk_by(|a, b| a == b).map(cell).unzip();
    let repeats = |&width: &usize| ranks.iter().zip(&ranks[width..]).all(|(above, below)| above == below);
    // With under two rows, the end of one column may run on into the next.
    let width = (2..=MOST_COLUMNS.min(ranks.len() / 2)).find(repeats)?;
    Some(grid("Columns, read down in this order", &ranks[..width], &cells))
}

fn grid(title: &str, ranks: &[usize], cells: &[String]) -> Figure {
    Figure {
        title: title.into(),
        head: ranks.iter().map(|rank| (rank + 1).to_string()).collect(),
        rows: cells.chunks(ranks.len()).take(MOST_ROWS).map(<[_]>::to_vec).collect(),
        shortened: cells.len() > ranks.len() * MOST_ROWS,
    }
}

#[cfg(test)]
mod tests {
    use cryptkicker::languages::english;

    use super::*;

    fn drawn(name: &str, key: &str, plain: &str) -> Option<String> {
        let step = Step::new(name, key);
        let cipher = ciphers::encipher(plain, std::slice::from_ref(&step), english()).unwrap().text;
        let figure = draw(&step, plain, &cipher, english())?;
        let rows = [figure.head].into_iter().chain(figure.rows).filter(|row| !row.is_empty());
        Some(rows.map(|row| row.join(",")).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn each_transposition_is_drawn_as_on_paper() {
        for (name, key, plain, expected) in [
            ("columnar", "CAB", "We are found, go", "3,1,2 W,E,A R,E,F O,U,N D,G,O"),
            ("columnar", "CAB,padded", "We are in", "3,1,2 W,E,A R,E,I N,X,X"),
            ("columnar", "CAB,spaces", "We are in", "3,1,2 W,E,␣ A,R,E ␣,I,N"),
            ("columnar", "CAB", "Go at 10, ok", "3,1,2 G,O,A T,1,0 O,K"),
            ("columnar", "CAB,marks", "We are in!", "3,1,2 W,E,A R,E,I N,!"),
            ("myszkowski", "TOTS", "We are found", "3,1,3,2 W,E,A,R E,F,O,U N,D"),
            ("amsco", "2,CAB", "We are found", "3,1,2 WE,A,RE F,OU,N D"),
            ("permutation", "3,1,2", "We are found", "3,1,2 W,E,A R,E,F O,U,N D,X,X"),
            ("railfence", "3", "We are", "W,,,,E ,E,,R, ,,A,,"),
        ] {
            assert_eq!(drawn(name, key, plain).as_deref(), Some(expected), "{name} {key}");
        }
    }

    #[test]
    fn other_steps_and_texts_without_letters_have_no_grid() {
        for (name, key, plain) in
            [("reverse", "", "We are found"), ("caesar", "3", "We are"), ("columnar", "CAB", "?!")]
        {
            assert_eq!(drawn(name, key, plain), None, "{name}");
        }
    }
}
