//! Turns the reader's scores into characters, with what the whole page shows of its habits.

use ndarray::{Array2, ArrayView1};

use super::groups::{self, Mark};
use super::network::{CHARACTERS, NO_LETTER};
use crate::page::quantile;

/// A character of a line.
pub(super) struct Read {
    pub character: char,
    pub column: f32,
    /// The probability that it is that, in either case.
    pub sureness: f64,
}

impl Read {
    pub fn is_glyph(&self) -> bool {
        ![' ', NO_LETTER].contains(&self.character)
    }
}

/// Capitals, small letters, digits, the marks of prose and of Morse, and the rest.
pub(super) fn kind(character: char) -> usize {
    match character {
        'A'..='Z' => 0,
        'a'..='z' => 1,
        '0'..='9' => 2,
        ' ' | '.' | ',' | '\'' | '-' | NO_LETTER => 3,
        _ => 4,
    }
}

/// What each column costs as each [`Mark`]. Among groups, punctuation is a stain.
fn costs_of_marks(scores: &Array2<f32>) -> Vec<[f32; 3]> {
    const STAIN: f32 = 0.1;
    let costs = |scores: ArrayView1<f32>| {
        let best = scores.fold(f32::MIN, |best, &own| best.max(own));
        let mut shares = [(scores[0] - best).exp(), 0.0, 0.0];
        for (character, share) in CHARACTERS.chars().zip(scores.iter().skip(1).map(|it| (it - best).exp())) {
            match character {
                ' ' => shares[1] += share,
                _ if character.is_alphanumeric() => shares[2] += share,
                _ => shares = [shares[0] + share, shares[1], shares[2] + STAIN * share],
            }
        }
        shares.map(|share| -share.max(1e-12).ln())
    };
    scores.rows().into_iter().map(costs).collect()
}

pub(super) fn clarity<'r>(reads: impl Iterator<Item = &'r Read> + Clone) -> f64 {
    let marks = reads.filter(|read| read.character != ' ');
    marks.clone().map(|read| read.sureness).sum::<f64>() / marks.count().max(1) as f64
}

#[derive(Default)]
pub(super) struct Habits {
    /// The nats against each character.
    penalties: Vec<f32>,
    /// The length of its groups.
    group: Option<usize>,
    /// The columns from one letter to the next, if all are as wide.
    step: Option<f32>,
}

/// A page of capitals has no 0 for O, a page of digits no l for 1, and a page of Morse no +.
fn penalties(reads: &[&Read], is_grouped: bool) -> Vec<f32> {
    /// The characters with over the first share are all that a page has, if they are at most so many and have the last.
    const FEW: (f32, usize, f32) = (0.03, 8, 0.92);
    const MISREADING: f32 = 1e-3;
    let share = |is_own: &dyn Fn(char) -> bool| {
        reads.iter().filter(|it| is_own(it.character)).count() as f32 / reads.len().max(1) as f32
    };
    let shares = Vec::from_iter(CHARACTERS.chars().map(|own| share(&|it| it == own)));
    let common = || shares.iter().filter(|&&share| share > FEW.0);
    let has_few = common().count() <= FEW.1 && common().sum::<f32>() > FEW.2 && reads.len() > 100;
    let kinds: [f32; 5] = std::array::from_fn(|own| share(&|it| kind(it) == own));
    let most = kinds[..3].iter().copied().fold(0.0, f32::max);
    let weight = |(character, &own): (char, &f32)| match kind(character) {
        _ if character == ' ' || character == NO_LETTER => 1.0,
        _ if has_few && own < FEW.0 / 2.0 => MISREADING,
        3 => 1.0,
        4 => 30.0 * own + 0.005,
        kind if is_grouped && kinds[kind] < most / 4.0 => MISREADING,
        kind => 10.0 * kinds[kind] + 0.005,
    };
    CHARACTERS.chars().zip(&shares).map(|it| -1.5 * weight(it).min(1.0).ln()).collect()
}

impl Habits {
    pub fn of(scores: &[Array2<f32>]) -> Self {
        /// A step is even within this share, and type is monospaced if the second share of its steps are.
        const EVEN: (f32, f32) = (0.22, 0.85);
        let lines = Vec::from_iter(scores.iter().map(|it| Self::default().read(it)));
        let words = || {
            lines.iter().flat_map(|line| line.split(|read| read.character == ' ')).filter(|it| !it.is_empty())
        };
        let group = groups::usual_length(&Vec::from_iter(words().map(<[Read]>::len)));
        let steps = || words().flat_map(|word| word.windows(2)).map(|pair| pair[1].column - pair[0].column);
        let step = quantile(steps(), 0.5);
        let even = steps().filter(|own| (own - step).abs() <= EVEN.0 * step).count();
        let step = (even as f32 > EVEN.1 * steps().count() as f32).then_some(step);
        Self { penalties: penalties(&Vec::from_iter(words().flatten()), group.is_some()), group, step }
    }

    /// The likeliest character at a column, if that is `mark`.
    fn likeliest(&self, scores: ArrayView1<f32>, column: usize, mark: Option<Mark>) -> Option<Read> {
        let fits = |&(character, _): &(char, f32)| match mark {
            // The penalties say which character it is, and not whether there is one.
            None => true,
            Some(Mark::Between) => false,
            Some(Mark::Space) => character == ' ',
            Some(Mark::Letter) => character.is_alphanumeric(),
        };
        if mark.is_none() && scores.iter().skip(1).map(|score| (score - scores[0]).exp()).sum::<f32>() < 1.0 {
            return None;
        }
        let penalties = self.penalties.iter().chain(std::iter::repeat(&0.0));
        let odds = scores.iter().skip(1).zip(penalties).map(|(score, penalty)| score - penalty);
        let weighed = Vec::from_iter(CHARACTERS.chars().zip(odds).filter(fits));
        let &(character, best) = weighed.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let share = |is_own: &dyn Fn(char) -> bool| {
            weighed.iter().filter(|it| is_own(it.0)).map(|it| f64::from(it.1 - best).exp()).sum::<f64>()
        };
        let sureness = share(&|it| it != NO_LETTER && it.eq_ignore_ascii_case(&character)) / share(&|_| true);
        Some(Read { character, column: column as f32 + 0.5, sureness })
    }

    pub fn read(&self, scores: &Array2<f32>) -> Vec<Read> {
        const FAINT_SPACE: f32 = 0.25;
        let marks = self.group.map(|length| groups::in_groups(&costs_of_marks(scores), length));
        let (mut line, mut last) = (Vec::<Read>::new(), None);
        // A space has no ink, so its chance may be spread over several columns.
        let (costs, mut chance_of_space) = (costs_of_marks(scores), 0.0);
        for (column, scores) in scores.rows().into_iter().enumerate() {
            let own = self.likeliest(scores, column, marks.as_ref().map(|marks| marks[column]));
            let shares = costs[column].map(|cost| (-cost).exp());
            chance_of_space =
                if own.is_some() { 0.0 } else { chance_of_space + shares[1] / shares.iter().sum::<f32>() };
            let is_faint_space = chance_of_space > FAINT_SPACE
                && marks.is_none()
                && line.last().is_some_and(|it| it.character != ' ');
            let own = own.or(is_faint_space.then_some(Read {
                character: ' ',
                column: column as f32,
                sureness: 1.0,
            }));
            let is_space = own.as_ref().map(|own| own.character == ' ');
            let follows_space = line.last().is_some_and(|it| it.character == ' ');
            // Two characters are never as near as neighbouring columns, unless one is a space.
            match (own, line.last_mut().filter(|_| last == is_space)) {
                (Some(own), Some(known)) if own.sureness > known.sureness => *known = own,
                (Some(own), None) if own.character != ' ' || !follows_space => line.push(own),
                _ => {}
            }
            last = is_space;
        }
        self.respaced(line)
    }

    /// Groups end in spaces, and in monospaced type the blank beside a thin letter is none.
    fn respaced(&self, line: Vec<Read>) -> Vec<Read> {
        /// Of a step.
        const LEAST_SPACE: f32 = 1.5;
        let (mut respaced, mut length) = (Vec::<Read>::new(), 0);
        for read in line {
            let is_space = read.character == ' ';
            if let (Some(step), None, [.., before, space]) = (self.step, self.group, &respaced[..])
                && space.character == ' '
                && read.column - before.column < LEAST_SPACE * step
            {
                respaced.pop();
            }
            if !is_space && Some(length) == self.group {
                respaced.push(Read { character: ' ', sureness: 1.0, ..read });
                length = 0;
            }
            length = if is_space { 0 } else { length + 1 };
            respaced.push(read);
        }
        respaced
    }
}
