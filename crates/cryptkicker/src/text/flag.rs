//! Capture-the-flag answers, such as `picoCTF{r0t4t10n_77ab01c4}`.

use std::ops::Range;

use cryptkicker_model::tables::Cost;

/// The usual names before the brace, with their costs. Most others end in `ctf`.
const PREFIXES: [(&str, Cost); 10] = [
    ("flag", 12),
    ("picoctf", 22),
    ("ctf", 25),
    ("htb", 32),
    ("thm", 32),
    ("crypto", 40),
    ("key", 45),
    ("sun", 60),
    ("dice", 60),
    ("sekai", 60),
];
/// The cost of a name ending in `ctf`, and of each letter before that.
const CONTEST: (Cost, Cost) = (25, 29);

/// The cost of this name before a flag's brace, if it is a usual one.
pub(crate) fn usual_prefix(name: &str) -> Option<Cost> {
    let name = name.to_ascii_lowercase();
    let listed = PREFIXES.iter().find(|(prefix, _)| *prefix == name).map(|&(_, cost)| cost);
    listed.or_else(|| {
        name.strip_suffix("ctf").map(|contest| CONTEST.0 + CONTEST.1 * contest.len().min(100) as Cost)
    })
}

/// The letters that a digit may be written for.
pub(crate) fn letters_like(digit: char) -> &'static str {
    const LETTERS: [&str; 10] = ["o", "il", "z", "e", "a", "s", "gb", "t", "b", "g"];
    digit.to_digit(10).map_or("", |digit| LETTERS[digit as usize])
}

/// The byte range of each flag in a text.
pub(crate) fn flags(text: &str) -> impl Iterator<Item = Range<usize>> {
    /// In bytes.
    const LONGEST: usize = 200;
    text.match_indices('{').filter_map(|(brace, _)| {
        let name = text[..brace].bytes().rev().take(LONGEST).take_while(u8::is_ascii_alphanumeric).count();
        let rest = text[brace + 1..].bytes().take(LONGEST).take_while(|byte| !b" \n{".contains(byte));
        let length = rest.into_iter().position(|byte| byte == b'}')?;
        (name > 0 && length > 0).then(|| brace - name..brace + length + 2)
    })
}
