//! Plaintexts, and ciphers that share no code with the program.

pub const SENTENCE: &str =
    "The keeper of the lighthouse said that nobody had come to visit him since the winter.";

pub const PARAGRAPH: &str = "\
When the rain stopped, the children went down to the river to see how far the water had risen. The old bridge
was still standing, but the path on the other side had gone, and a tree lay across the gate of the mill. They
agreed that it would be better to tell nobody at home, because they would never be allowed to come back. All
afternoon they built a little harbour out of stones and watched the sticks that they threw in sail off to the sea.
";

/// The cipher letters for a to z.
const KEY: &[u8; 26] = b"MZTKWQAYRBVFXEPNJHLDOGUCSI";

/// Replaces each letter, given as a number from 0 to 25, and keeps its case and all else.
pub fn map_letters(text: &str, mut map: impl FnMut(u8) -> u8) -> String {
    let replace = |c: char| match c {
        'a'..='z' => char::from(b'a' + map(c as u8 - b'a')),
        'A'..='Z' => char::from(b'A' + map(c as u8 - b'A')),
        _ => c,
    };
    text.chars().map(replace).collect()
}

pub fn encipher(text: &str) -> String {
    map_letters(text, |letter| KEY[usize::from(letter)] - b'A')
}

pub fn vigenere(text: &str) -> String {
    let mut keyword = b"lighthouse".iter().cycle();
    map_letters(text, |letter| (letter + keyword.next().unwrap() - b'a') % 26)
}

/// The letters alone, in capitals and in groups of five.
pub fn in_fives(text: &str) -> String {
    let letters: Vec<u8> = text.to_uppercase().bytes().filter(u8::is_ascii_alphabetic).collect();
    String::from_utf8(letters.chunks(5).collect::<Vec<_>>().join(&b' ')).unwrap()
}
