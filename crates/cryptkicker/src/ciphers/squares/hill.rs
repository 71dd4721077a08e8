//! Hill's matrix cipher.
//!
//! Each row of the inverse matrix gives one letter of every block, so rows are ranked alone by letter counts and
//! only the best are tried together.

use cryptkicker_model::tables::Cost;

use super::evidence;
use super::matrix::Matrix;
use crate::Budget;
use crate::ciphers::attack::{Evidence, Finding, Gives, Method, Plan, best_of};
use crate::ciphers::job::{Fault, Job, Way, common_factor};
use crate::ciphers::keys::Kind::Word;
use crate::ciphers::keys::Part;
use crate::ciphers::keys::joined;
use crate::ciphers::merges::{Merges, Spaces};
use crate::ciphers::recipe::Ingredient::{self, KeyGiven, Variant};
use crate::ciphers::subject::Subject;
use crate::ciphers::{Cipher, Family};
use crate::keyword::Keywords;
use crate::parallel;
use crate::rank::Rank;

/// How far a matrix of 2 rows and one of 3 flatten letter counts.
const EVENNESS: [f64; 2] = [12.0, 60.0];
/// The blocks that are searched.
const SAMPLE: usize = 100;
/// For each stage, the rows that are tried in each place. Of the first two rows of three, as many pairs go on.
const ROWS_KEPT: [usize; 3] = [40, 200, 700];
/// Against a constant being added, and against a key that is no word.
const CONSTANT: f64 = 3.0;
const NO_WORD: f64 = 0.7;
/// A crib is tried at each place of a text up to this long. In a longer one the letter counts need no help.
const LONGEST_FOR_CRIB: usize = 120;

pub(in crate::ciphers) static HILL: Cipher = Cipher {
    name: "hill",
    title: "Hill",
    family: Family::Squares,
    summary: "Each block of letters is multiplied by a matrix, A being 0, and a constant block may then be added. \
              Z fills the last block, unless filler=X names another letter.",
    key: &[Part::new("matrix", Word).usually(4, 4), Part::new("constant", Word).optional()],
    key_form: "the matrix as 4 or 9 letters or numbers, row by row, then optionally the letters to add, and filler=X",
    example: "HILL",
    frequency: 50,
    recipe: Some(&[KeyGiven, Variant("3x3", &[Ingredient::Word(9, 9)])]),
    apply,
    method: Method::Search(plans),
    ..Cipher::USUAL
};

fn matrix(job: &mut Job) -> Result<Matrix, Fault> {
    let (size, mut entries) = (job.size(), Vec::new());
    let is_number = |part: &str| part.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    while let Some(part) = job.key.peek().filter(|part| is_number(part)) {
        job.key.next();
        for number in part.split_whitespace() {
            let number: i64 =
                number.parse().map_err(|_| Fault::Key(format!("\"{number}\" is not a whole number")))?;
            entries.push(number.rem_euclid(size as i64) as u8);
        }
    }
    let entries = if entries.is_empty() { job.key.word()? } else { entries };
    let count = entries.len();
    Matrix::new(entries.into_iter(), size)
        .ok_or_else(|| Fault::Key(format!("{count} entries make no square matrix of 2 to 5 rows")))
}

/// What fills the last block. Science Olympiad has Z.
fn filler(job: &mut Job) -> Result<u8, Fault> {
    let Some(named) = job.key.named("filler") else {
        return Ok(job.alphabet.index('z').or(job.alphabet.index('х')).unwrap_or(0));
    };
    job.key.letter(named, "filler")
}

fn apply(job: &mut Job) -> Result<String, Fault> {
    let filler = filler(job)?;
    job.merges = Merges::only(job.alphabet.letters().iter().copied(), &[], Spaces::Dropped);
    job.merges.fillers = vec![job.alphabet.letters()[usize::from(filler)]];
    let (matrix, size) = (matrix(job)?, job.size());
    let inverse = matrix.inverse().ok_or_else(|| {
        let determinant = matrix.determinant();
        Fault::Key(format!(
            "the matrix has no inverse, so no one could decipher the text: its determinant, {determinant}, \
             shares the factor {} with the {size} letters of the alphabet",
            common_factor(determinant as usize, size)
        ))
    })?;
    let order = matrix.order;
    let added = if job.key.len() > 0 { job.key.word()? } else { vec![0; order] };
    if added.len() != order {
        return Err(Fault::Key(format!("the constant has {} letters, and a block has {order}", added.len())));
    }
    job.sketch.size = Some(("size of a block", order));
    job.sketch.draw("Matrix", order, matrix.entries());
    job.sketch.draw("Inverse", order, inverse.entries());
    let mut places: Vec<u8> =
        job.text.chars().filter_map(|character| job.alphabet.index(character)).collect();
    let letter = |place: usize| job.alphabet.letters()[place % size];
    if job.way == Way::Encipher {
        places.resize(places.len().next_multiple_of(order), filler);
        let added = &added;
        let block = |block| (0..order).map(move |row| letter((matrix.times(row, block) + added[row]).into()));
        return Ok(places.chunks(order).flat_map(block).flat_map(char::to_uppercase).collect());
    }
    places.iter_mut().zip(added.iter().cycle()).for_each(|(place, added)| *place += size as u8 - added);
    let block = |block| (0..order).map(move |row| letter(inverse.times(row, block).into()));
    Ok(job.refilled(
        |character| job.alphabet.index(character).is_some(),
        places.chunks_exact(order).flat_map(block).chain(std::iter::repeat('?')),
    ))
}

fn plans<'a>(subject: &'a Subject<'a>) -> Vec<Plan<'a>> {
    let mut plans = Vec::new();
    for order in [2, 3].into_iter().filter(|_| subject.is_varied()) {
        let places: Vec<u8> = subject.places(usize::MAX).into_iter().map(|place| place as u8).collect();
        let blocks = SAMPLE.min(places.len() / order);
        let weight =
            evidence::of_blocks(&places, order) + subject.as_even_as(EVENNESS[order - 2], subject.size());
        let evidence =
            Evidence::new(weight, format!("its letter counts are flat, but its blocks of {order} repeat"));
        let search = move |has_constant: bool| MatrixSearch {
            subject,
            order,
            places: places[..blocks * order].to_vec(),
            has_constant,
        };
        let words = search(false);
        plans.push(Plan::new(evidence.clone(), [1e3, 5e3], move |stage, budget| {
            words.words(stage > 0, budget)
        }));
        for search in [false, true].map(&search) {
            let penalty = if search.has_constant { CONSTANT } else { 0.0 };
            let ranking = subject.size().pow(order as u32) as f64
                * (0.2 + 0.003 * blocks as f64 * if search.has_constant { 10.0 } else { 1.0 });
            let work =
                ROWS_KEPT.map(|kept| ranking + (kept * kept) as f64 * if order == 2 { 0.03 } else { 0.2 });
            // A shorter text has some matrix that reads.
            if blocks * order + subject.cribs.iter().map(Vec::len).sum::<usize>() >= 4 * order * order {
                let by_rows = move |stage: usize, budget: &Budget| search.by_rows(ROWS_KEPT[stage], budget);
                plans.push(Plan::new(evidence.clone(), work, by_rows).penalised(penalty));
            }
        }
    }
    plans
}

/// A row of an inverse matrix, what is added to its products, and the letter that it makes of each block.
struct Row {
    entries: Vec<u8>,
    added: u8,
    letters: Vec<u8>,
}

struct MatrixSearch<'a> {
    subject: &'a Subject<'a>,
    order: usize,
    places: Vec<u8>,
    has_constant: bool,
}

impl MatrixSearch<'_> {
    fn words(&self, is_long: bool, budget: &Budget) -> Vec<Finding> {
        let Self { subject, order, places, .. } = self;
        let place_of = subject.place_of_codes();
        let odds = |word: &[u8]| {
            let entries = (word.len() == order * order)
                .then(|| word.iter().map(|&code| place_of[usize::from(code)] as u8))?;
            let inverse = Matrix::new(entries, subject.size())?.inverse()?;
            let block =
                |block| (0..*order).map(move |row| subject.codes[usize::from(inverse.times(row, block))]);
            let digest = word.iter().fold(0, |digest, &code| digest << 6 | u64::from(code));
            Some((subject.glance(places.chunks(*order).flat_map(block))?, digest))
        };
        let keywords = Keywords::of(subject.model, is_long);
        let finding = |tried: crate::keyword::Tried| Finding {
            key: subject.spell(tried.word),
            cost: tried.cost,
            odds: tried.odds,
            gives: Gives::Letters,
        };
        keywords.best(8, budget, odds).into_iter().map(finding).collect()
    }

    /// Every row that an invertible matrix can have, the likeliest by its letter counts first.
    fn rows(&self) -> Vec<Row> {
        let (subject, size) = (self.subject, self.subject.size());
        let codes: Vec<u8> =
            subject.codes.iter().cycle().take((self.order * size + 1) * size).copied().collect();
        let row = |number: usize| {
            let entries: Vec<u8> =
                (0..self.order as u32).map(|at| (number / size.pow(at) % size) as u8).collect();
            if entries.iter().fold(size, |factor, &entry| common_factor(factor, entry.into())) != 1 {
                return None;
            }
            let product = |block: &[u8]| {
                block.iter().zip(&entries).map(|(&a, &b)| usize::from(a) * usize::from(b)).sum()
            };
            let products: Vec<usize> = self.places.chunks(self.order).map(product).collect();
            let cost = |added: usize| -> Cost {
                products.iter().map(|product| subject.alone[usize::from(codes[product + added])]).sum()
            };
            let (cost, added) =
                (0..if self.has_constant { size } else { 1 }).map(|added| (cost(added), added)).min()?;
            let letters = products.iter().map(|product| codes[product + added]).collect();
            Some((cost, Row { entries, added: added as u8, letters }))
        };
        let mut rows: Vec<(Cost, Row)> =
            parallel::map(0..size.pow(self.order as u32), row).into_iter().flatten().collect();
        rows.lowest_first(|&(cost, _)| cost);
        rows.into_iter().map(|(_, row)| row).collect()
    }

    fn by_rows(&self, kept: usize, budget: &Budget) -> Vec<Finding> {
        let rows = self.rows();
        let best = |fits: &dyn Fn(&Row) -> bool, kept: usize| {
            rows.iter().filter(|row| fits(row)).take(kept).collect()
        };
        let crib = self.subject.cribs.iter().max_by_key(|crib| crib.len());
        let is_placed = |crib: &&Vec<u8>| crib.len() >= self.order && self.subject.length <= LONGEST_FOR_CRIB;
        let mut found = self.together(&vec![best(&|_| true, kept); self.order], kept, budget);
        if let Some(crib) = crib.filter(is_placed).filter(|_| !self.subject.is_backwards()) {
            // Wherever the crib lies, it is some equations for each row.
            for start in 0..(self.places.len() + 1).saturating_sub(crib.len()) {
                let fits = |place: usize, row: &Row| {
                    let mut own = (start..).zip(crib).filter(|(at, _)| at % self.order == place);
                    own.all(|(at, &letter)| row.letters[at / self.order] == letter)
                };
                let choices: Vec<Vec<&Row>> =
                    (0..self.order).map(|place| best(&|row| fits(place, row), kept / 2)).collect();
                found.extend(self.together(&choices, kept, budget));
            }
        }
        let mut keys: Vec<(f64, (String, f64))> =
            found.iter().filter_map(|(odds, rows)| self.key(*odds, rows)).collect();
        keys.sort_by(|a, b| a.1.0.cmp(&b.1.0));
        keys.dedup();
        best_of(keys, |(odds, (key, cost))| Finding { key, cost, odds, gives: Gives::Letters })
    }

    /// The rows that read together, one from each list of choices, with their odds.
    fn together<'r>(
        &self,
        choices: &[Vec<&'r Row>],
        kept: usize,
        budget: &Budget,
    ) -> Vec<(f64, Vec<&'r Row>)> {
        let (subject, blocks) = (self.subject, self.places.len() / self.order);
        let mut heads: Vec<Vec<&Row>> = choices[0].iter().map(|&row| vec![row]).collect();
        if self.order > 2 {
            let size = subject.ngrams.gap();
            let bigrams: Vec<Vec<Cost>> =
                (0..size).map(|a| (0..size).map(|b| subject.cost(&[a, b])).collect()).collect();
            let cost = |&[a, b]: &[&Row; 2]| -> Cost {
                a.letters.iter().zip(&b.letters).map(|(&a, &b)| bigrams[usize::from(a)][usize::from(b)]).sum()
            };
            let pairs = choices[0].iter().flat_map(|&a| choices[1].iter().map(move |&b| [a, b]));
            let mut pairs: Vec<(Cost, [&Row; 2])> = pairs.map(|pair| (cost(&pair), pair)).collect();
            pairs.lowest_first(|&(cost, _)| cost);
            heads = pairs.iter().take(2 * kept).map(|(_, pair)| pair.to_vec()).collect();
        }
        let complete = |head: &Vec<&'r Row>| {
            let lasts = choices[self.order - 1].iter();
            let odds = |&last: &&'r Row| {
                let block = |block: usize| {
                    head.iter().map(move |row| row.letters[block]).chain([last.letters[block]])
                };
                let odds = subject.glance((0..blocks).flat_map(block)).filter(|&odds| odds > 0.0)?;
                Some((odds, [head, &[last][..]].concat()))
            };
            if budget.is_spent() { Vec::new() } else { lasts.filter_map(odds).collect() }
        };
        parallel::map(&heads, complete).concat()
    }

    /// The key whose inverse has these rows, with its cost and its odds after that.
    fn key(&self, odds: f64, rows: &[&Row]) -> Option<(f64, (String, f64))> {
        let (subject, size) = (self.subject, self.subject.size());
        let entries: Vec<u8> = rows.iter().flat_map(|row| &row.entries).copied().collect();
        let matrix = Matrix::new(entries.into_iter(), size)?.inverse()?;
        let taken: Vec<u8> = rows.iter().map(|row| size as u8 - row.added).collect();
        let added: Vec<u8> = (0..self.order).map(|row| matrix.times(row, &taken)).collect();
        let added = if added.iter().any(|&letter| letter > 0) { &added[..] } else { &[] };
        let codes: Vec<u8> = matrix.entries().map(|place| subject.codes[usize::from(place)]).collect();
        let letter = (size as f64).ln();
        let free = NO_WORD + letter * (codes.len() as f64 - 0.4);
        let cost =
            subject.word_cost(&codes).map_or(free, |word| word.min(free)) + letter * added.len() as f64;
        Some((odds - cost, (joined(&[&subject.spell(&codes), &subject.spell_places(added)]), cost)))
    }
}
