//! Playfair.

use rand::Rng;

use super::{Celled, evidence};
use crate::ciphers::attack::{Evidence, Method, Plan};
use crate::ciphers::job::{Fault, Job, Way};
use crate::ciphers::keyed::{Annealing, Difficulty, KeyedSearch, Namer, Scheme};
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::square::{CELLS, SQUARE};
use crate::ciphers::square::{Cells, Square};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::optimize::anneal::Random;

/// How far the cipher flattens letter counts.
pub(super) const EVENNESS: f64 = 3.0;
/// Against double letters being left as they are.
const KEEPS_DOUBLES: f64 = 3.0;
/// What each pair that is no double says for the cipher.
pub(super) const NO_DOUBLE: f64 = 0.05;
pub(super) const DIFFICULTY: Difficulty = Difficulty {
    fewest: (50, 70),
    free: Annealing { steps: 20_000, walks: 12, temperature: 30.0 },
    ..Difficulty::USUAL
};

pub(in crate::ciphers) static PLAYFAIR: Cipher = Cipher {
    name: "playfair",
    title: "Playfair",
    family: Family::Squares,
    summary: "A pair of letters moves right along its row, down its column, or to the other corners of its \
              rectangle. X parts a double letter, unless doubles leaves it as it is. With \
              rightwards, a pair in one column moves right too.",
    key: &[SQUARE, Part::variant(&["doubles"]), Part::variant(&["rightwards"]), CELLS],
    key_form: "a word, then any of doubles, rightwards, and no-k, no-q, no-w, no-z or 6x6",
    example: "MONARCHY",
    frequency: 50,
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

/// For each two cells, the two that they become.
pub(super) type Moves = [[[u8; 2]; 64]; 64];

pub(super) fn moves(side: usize, way: Way, is_rightwards: bool) -> Box<Moves> {
    let step = if way == Way::Encipher { 1 } else { side - 1 };
    let moved = |a: usize, b: usize| {
        let ((row_a, column_a), (row_b, column_b)) = ((a / side, a % side), (b / side, b % side));
        match (row_a == row_b, column_a == column_b) {
            (true, true) => [a, b],
            (true, false) => [column_a, column_b].map(|column| row_a * side + (column + step) % side),
            (false, true) if is_rightwards => [row_a, row_b].map(|row| row * side + (column_a + step) % side),
            (false, true) => [row_a, row_b].map(|row| (row + step) % side * side + column_a),
            (false, false) => [row_a * side + column_b, row_b * side + column_a],
        }
    };
    let mut moves = Box::new([[[0; 2]; 64]; 64]);
    for (a, b) in (0..side * side).flat_map(|a| (0..side * side).map(move |b| (a, b))) {
        moves[a][b] = moved(a, b).map(|cell| cell as u8);
    }
    moves
}

struct Playfair {
    pairs: Vec<[u8; 2]>,
    moves: Box<Moves>,
    keeps_doubles: bool,
}

impl Scheme<1> for Playfair {
    fn len(&self) -> usize {
        2 * self.pairs.len()
    }

    #[inline]
    fn reader<'k>(&'k self, [square]: &'k [Square; 1]) -> impl Fn(usize) -> [u8; 2] + 'k {
        |at| {
            let [a, b] = self.pairs[at].map(|place| square.cell(place));
            self.moves[a][b].map(|cell| square.at(cell.into()))
        }
    }

    fn write(&self, key: &[Square; 1], namer: &mut Namer) -> String {
        joined(&[&namer.names(key), if self.keeps_doubles { "doubles" } else { "" }])
    }

    fn turn(&self, [square]: &mut [Square; 1], side: usize, random: &mut Random) {
        roll(square, side, random);
    }
}

/// The square is a torus.
pub(super) fn roll(square: &mut Square, side: usize, random: &mut Random) {
    let [down, right] = [(); 2].map(|()| random.random_range(0..side));
    square.rearrange(side * side, |cell| (cell / side + down) % side * side + (cell + right) % side);
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let is_rightwards = job.key.option("rightwards");
    let (keeps_doubles, cells) = (job.key.option("doubles"), Cells::of(job));
    let key = [cells.keyed(job)?];
    let (places, moves): (Vec<u8>, _) =
        (cells.places(job.text).collect(), moves(cells.side, job.way, is_rightwards));
    job.ambiguity.parts_doubles = !keeps_doubles;
    cells.declare_fillers(job);
    if job.way == Way::Decipher {
        let playfair = Playfair { pairs: places.as_chunks().0.to_vec(), moves, keeps_doubles };
        return Ok(super::apply(job, &cells, &playfair, &key));
    }
    let (mut pairs, mut places, fillers) = (Vec::new(), places.into_iter().peekable(), cells.fillers());
    while let Some(first) = places.next() {
        let second = places.next_if(|&second| keeps_doubles || second != first);
        pairs.push([first, second.unwrap_or(fillers[usize::from(first == fillers[0])])]);
    }
    let playfair = Playfair { pairs, moves, keeps_doubles };
    Ok(super::apply(job, &cells, &playfair, &key))
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let mut plans = Vec::new();
    for (rank, Celled { cells, places, weight, penalty }) in
        Celled::all(subject, EVENNESS).into_iter().enumerate()
    {
        let pairs = places.as_chunks().0.to_vec();
        let keeps_doubles = pairs.iter().any(|[a, b]| a == b);
        let (doubles, penalty, reason) = match keeps_doubles {
            true => (0.0, penalty + KEEPS_DOUBLES, "its pairs repeat, and it lacks a letter"),
            false => (
                NO_DOUBLE * pairs.len().min(1000) as f64,
                penalty,
                "it lacks a letter, and no pair is a double",
            ),
        };
        let evidence = Evidence::new(weight + doubles + evidence::of_pairs(subject, &places), reason);
        let playfair = Playfair { pairs, moves: moves(cells.side, Way::Decipher, false), keeps_doubles };
        let filler = (!keeps_doubles).then(|| cells.fillers()[0]);
        let mut search = KeyedSearch::new(subject, cells, vec![playfair]);
        search.filler = filler;
        // Other cells than the likeliest get only the search by words.
        let own = search.plans(evidence, DIFFICULTY).into_iter().take(if rank == 0 { usize::MAX } else { 1 });
        plans.extend(own.map(|plan| plan.penalised(penalty)));
    }
    plans
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::ciphers::attack::{Attack, Found, Lead};
    use crate::languages::english;

    #[test]
    fn the_seed_reaches_the_search_for_a_square() {
        // Too short for one round to find its random square.
        let cipher = "DNOQXLLAPUESUHZLPRXTDEQIPUACOSRUXDWNSZZHYMIYUGRUURSHPUSVSZHDSZNCRUYCZYDTBECXKYVMUVDNDNXCXYTXXRIVSOQP";
        let lead = Lead {
            odds: 0.0,
            reads_well: false,
            is_own: false,
            is_hidden: false,
            table: None,
            is_thorough: false,
        };
        let guess = |seed: u64| {
            let subject = Subject { seed, ..Subject::new(cipher, english(), english().alphabet()) };
            let mut free = plans(&subject).swap_remove(2);
            let found = (0..3).flat_map(|_| free.advance(&lead, &Budget::unlimited()));
            Vec::from_iter(found.filter_map(|it| if let Found::Key(it) = it { Some(it.key) } else { None }))
        };
        let first = guess(1);
        assert!(first == guess(1) && (2..5).any(|seed| guess(seed) != first), "{first:?}");
    }
}
