//! Ciphertext is mostly printed in groups of one length, which shows where a letter was missed or is too many.

/// What is at a column of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Between,
    Space,
    Letter,
}

/// The nats against a space that was not seen, one seen amid a group, and a group of another length.
const UNSEEN_SPACE: f32 = 3.0;
const FALSE_SPACE: f32 = 2.0;
const ODD_GROUP: f32 = 13.0;

/// The length that most of some groups have, if there is one.
pub(super) fn usual_length(lengths: &[usize]) -> Option<usize> {
    const FEWEST_GROUPS: usize = 12;
    let count = |length: &usize| lengths.iter().filter(|&own| own == length).count();
    (4..=10).max_by_key(count).filter(|it| 2 * count(it) > lengths.len() && count(it) >= FEWEST_GROUPS)
}

/// The likeliest marks in groups of `length`, given what each kind of mark costs at each column, in their order.
pub(super) fn in_groups(costs: &[[f32; 3]], length: usize) -> Vec<Mark> {
    // A state is the letters of the group so far, twice over, and one more if the last column was in a letter.
    let states = 2 * (length + 1);
    let (mut totals, mut trail) = (vec![f32::INFINITY; states], Vec::new());
    totals[0] = 0.0;
    for &[between, space, letter] in costs {
        let mut next = vec![(f32::INFINITY, 0, Mark::Between); states];
        for (state, total) in totals.iter().enumerate() {
            let (count, is_whole) = (state / 2, [0, length].contains(&(state / 2)));
            let on = match state % 2 {
                1 => (state, letter),
                _ if count < length => (state + 3, letter),
                _ => (3, letter + UNSEEN_SPACE),
            };
            for (to, cost, mark) in [
                (2 * count, between.min(space + FALSE_SPACE), Mark::Between),
                (0, space + if is_whole { 0.0 } else { ODD_GROUP }, Mark::Space),
                (on.0, on.1, Mark::Letter),
            ] {
                if total + cost < next[to].0 {
                    next[to] = (total + cost, state, mark);
                }
            }
        }
        totals = next.iter().map(|it| it.0).collect();
        trail.push(next);
    }
    // The last line may end anywhere.
    let ending =
        |state: usize| totals[state] + if [0, length].contains(&(state / 2)) { 0.0 } else { ODD_GROUP / 2.0 };
    let mut state = (0..states).min_by(|&a, &b| ending(a).total_cmp(&ending(b))).unwrap_or(0);
    let mut marks = Vec::from_iter(trail.iter().rev().map(|column| {
        let (_, from, mark) = column[state];
        state = from;
        mark
    }));
    marks.reverse();
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faint_letter_fills_its_group_and_a_false_one_is_dropped() {
        let cost = |column: char| match column {
            'A' => [9.0, 9.0, 0.0],
            '?' => [0.1, 9.0, 2.0],
            '!' => [3.0, 9.0, 0.1],
            '_' => [9.0, 0.0, 20.0],
            _ => [0.0, 9.0, 20.0],
        };
        let marks = in_groups(&Vec::from_iter("A ? A _ A ! A A _ A A A".chars().map(cost)), 3);
        let written = marks.iter().map(|mark| [' ', '_', 'A'][*mark as usize]);
        assert_eq!(String::from_iter(written), "A A A _ A   A A _ A A A");
    }
}
