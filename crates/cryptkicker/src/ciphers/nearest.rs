//! What to try in place of a name that no cipher has.

use super::{all, bare};

const MOST_SUGGESTED: usize = 3;
/// Two slips in a name of five letters, as a share of the letters that are right.
const LEAST_LIKENESS: f64 = 0.6;
/// A shorter part of a name says too little.
const SHORTEST_PART: usize = 3;

/// The remedy for an unknown name, with the nearest names if any is near.
pub(super) fn remedy(unknown: &str) -> String {
    let unknown = bare(unknown);
    let likeness = |name: &str| {
        let name = bare(name);
        let is_part = |part: &str, whole: &str| part.len() >= SHORTEST_PART && whole.contains(part);
        let overlaps = is_part(&unknown, &name) || is_part(&name, &unknown);
        strsim::normalized_damerau_levenshtein(&unknown, &name).max(if overlaps {
            LEAST_LIKENESS
        } else {
            0.0
        })
    };
    let mut near: Vec<_> = all().map(|it| (likeness(it.name).max(likeness(it.title)), it.name)).collect();
    near.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<_> = near.iter().take(MOST_SUGGESTED).map(|&(_, name)| name).collect();
    let nearest = if names.is_empty() { String::new() } else { format!("try {}, or ", names.join(" or ")) };
    format!("{nearest}choose one that `kicker ciphers` lists")
}

#[cfg(test)]
mod tests {
    use super::remedy;

    #[test]
    fn a_slip_or_a_part_of_a_name_gets_the_nearest() {
        for (typed, meant) in [
            ("vignere", "vigenere"),
            ("César", "caesar"),
            ("ceaser", "caesar"),
            ("rail", "railfence"),
            ("Hill 2x2", "hill"),
        ] {
            assert!(remedy(typed).starts_with(&format!("try {meant}")), "{typed}: {}", remedy(typed));
        }
        for far in ["lorenz", ""] {
            assert_eq!(remedy(far), "choose one that `kicker ciphers` lists");
        }
    }
}
