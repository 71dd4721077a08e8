//! Capture-the-flag answers, such as `picoCTF{r0t4t10n_77ab01c4}`.

use std::ops::Range;

use cryptkicker_model::tables::Cost;

/// The usual names before the brace, with their costs. Most others end in `ctf`.
const PREFIXES: [(&str, Cost); 10] = [
    ("flag", 12),
    ("picoCTF", 22),
    ("CTF", 25),
    ("HTB", 32),
    ("THM", 32),
    ("crypto", 40),
    ("key", 45),
    ("sun", 60),
    ("dice", 60),
    ("SEKAI", 60),
];
/// The cost of a name ending in `ctf`, and of each letter before that.
const CONTEST: (Cost, Cost) = (25, 29);

/// The cost of this name before a flag's brace, if it is a usual one.
pub(crate) fn usual_prefix(name: &str) -> Option<Cost> {
    let name = name.to_ascii_lowercase();
    let listed =
        PREFIXES.iter().find(|(prefix, _)| prefix.eq_ignore_ascii_case(&name)).map(|&(_, cost)| cost);
    listed.or_else(|| {
        name.strip_suffix("ctf").map(|contest| CONTEST.0 + CONTEST.1 * contest.len().min(100) as Cost)
    })
}

/// The usual names, as they are written.
pub(crate) fn usual_prefixes() -> impl Iterator<Item = String> {
    PREFIXES.into_iter().map(|(name, _)| name).chain(["FLAG", "Flag", "ctf"]).map(String::from)
}

/// The letters that a digit or a sign may be written for.
pub(crate) fn letters_like(digit: char) -> &'static str {
    const LETTERS: [&str; 10] = ["o", "il", "z", "e", "a", "s", "gb", "t", "b", "g"];
    match digit {
        '@' => "a",
        '$' => "s",
        _ => digit.to_digit(10).map_or("", |digit| LETTERS[digit as usize]),
    }
}

/// The byte range of each flag in a text. One at the very start may have lost its name.
pub(crate) fn flags(text: &str) -> impl Iterator<Item = Range<usize>> {
    /// In bytes.
    const LONGEST: usize = 200;
    text.match_indices('{').filter_map(|(brace, _)| {
        let name = text[..brace].bytes().rev().take(LONGEST).take_while(u8::is_ascii_alphanumeric).count();
        // Only under a usual name is a flag with spaces told from other braces.
        let ends: &[u8] = if usual_prefix(&text[brace - name..brace]).is_some() { b"\n{" } else { b" \n{" };
        let mut rest = text[brace + 1..].bytes().take(LONGEST).take_while(|byte| !ends.contains(byte));
        let length = rest.position(|byte| byte == b'}')?;
        let is_named = name > 0 || brace == 0 && !text[..=length].contains(['"', ':', ',']);
        (is_named && length > 0).then(|| brace - name..brace + length + 2)
    })
}
