//! A contest input's count, where it was not typed in plain digits.

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety \
    hundred";

/// A count may have its noun, as in `2 cases`.
const MOST_WORDS: usize = 2;

/// Whether a line seems to be meant as a count, as `6x` and `one` do.
pub(crate) fn is_meant_as_count(line: &str) -> bool {
    let is_number = |word: &str| {
        word.contains(|it: char| it.is_ascii_digit())
            || NUMBER_WORDS.split(' ').any(|number| number.eq_ignore_ascii_case(word))
    };
    line.split_whitespace().nth(MOST_WORDS).is_none()
        && line.split(|it: char| !it.is_alphanumeric()).any(is_number)
}
