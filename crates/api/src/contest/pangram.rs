//! Crypt Kicker II (UVa 850).

use cryptkicker::pangram::Splitter;

/// The answer to a case that lacks the known line.
pub const NO_SOLUTION: &str = "No solution.";

/// What looked wrong in the input called `name`, once `splitter` has cut all of it into `cases`.
pub fn warnings(name: &str, splitter: &Splitter, cases: usize) -> Vec<String> {
    let title = splitter
        .title_line()
        .map(|line| format!("{name}:{line}: skipped this line as a title, since the count follows it"));
    let numbered = splitter.numbered_case_line().map(|line| {
        format!("{name}:{line}: took this line as ciphertext; if it is the count, write the number alone")
    });
    let count = match (splitter.count_line(), splitter.count()) {
        (Some(line), _) if !splitter.is_count_plain() => Some(format!(
            "{name}:{line}: skipped this line as the count of cases, which is not a plain number; write {cases}"
        )),
        (Some(line), Some(count)) if count != cases => Some(format!(
            "{name}:{line}: the count of cases is {count}, but the input has {cases}; \
             check the count and the blank lines between cases"
        )),
        (None, _) if cases == 0 => Some(format!("{name}: there is no ciphertext")),
        _ => None,
    };
    title.into_iter().chain(numbered).chain(count).collect()
}
