//! A written key, cut into the pieces that hints give away one at a time.

/// A longer run of digits is a row of symbols, such as Morbit's, and no number.
const LONGEST_NUMBER: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Secret,
    /// Such as `no-q`. It says which cipher this is, so it comes with the first piece.
    Variant,
    Separator,
}

pub(super) struct Pieces<'a>(Vec<(&'a str, Role)>);

impl<'a> Pieces<'a> {
    /// A word goes letter by letter, and a number or a pair such as `41=a` goes whole.
    pub fn of(key: &'a str) -> Self {
        let mut pieces = Vec::new();
        for run in key.split_inclusive([',', ' ', '/']) {
            let (part, separator) = run.split_at(run.trim_end_matches([',', ' ', '/']).len());
            let is_pair =
                part.rsplit_once('=').is_some_and(|(_, letter)| letter.chars().all(char::is_lowercase));
            if is_pair || part.len() <= LONGEST_NUMBER && part.parse::<i32>().is_ok() {
                pieces.push((part, Role::Secret));
            } else if part.starts_with(char::is_alphanumeric) && part.contains(char::is_lowercase) {
                pieces.push((part, Role::Variant));
            } else {
                pieces.extend(part.split_inclusive(|_| true).map(|letter| (letter, Role::Secret)));
            }
            pieces.push((separator, Role::Separator));
        }
        Self(pieces)
    }

    pub fn count(&self) -> usize {
        self.0.iter().filter(|(_, role)| *role == Role::Secret).count()
    }

    pub fn has_variant(&self) -> bool {
        self.0.iter().any(|(_, role)| *role == Role::Variant)
    }

    /// The key with a blank for each piece after the first `shown`.
    pub fn showing(&self, shown: usize) -> String {
        let mut seen = 0;
        let written = |&(piece, role): &(&'a str, Role)| {
            seen += usize::from(role == Role::Secret);
            if role == Role::Secret && seen > shown { "_" } else { piece }
        };
        self.0.iter().map(written).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_go_by_letters_and_numbers_whole() {
        for (key, shown) in [
            ("LEMON,variant", "LE___,variant"),
            ("12,3,1", "12,3,_"),
            ("958427136", "95_______"),
            (",ЛИС,ДУБ", ",ЛИ_,___"),
            ("41=a 77=a 93=b", "41=a 77=a _"),
            ("CAB,rows=5,6x6", "CA_,rows=5,6x6"),
            ("", ""),
        ] {
            assert_eq!(Pieces::of(key).showing(2), shown);
        }
    }
}
