//! Recognises a printed key or cipher's name, such as `Key: ORBIT` or `Cipher: Playfair`, and a club's tip.

const KEY_LABELS: [&str; 5] = ["key", "keyword", "keyphrase", "passphrase", "password"];
/// What follows these says something of the puzzle, but `Cipher:` may as well head the ciphertext itself.
const OTHER_LABELS: [&str; 4] = ["cipher", "type", "method", "crib"];
/// The most bytes of a key, and of anything else.
const LONGEST_KEY: usize = 80;
const LONGEST_NAME: usize = 32;

/// Where a labelled value starts that fills a line or ends it in brackets, and the value if it is a key.
/// `text` is the length of the whole paste.
pub(super) fn find(line: &str, text: usize) -> Option<(usize, Option<&str>)> {
    let bracket = line.ends_with([')', ']']).then(|| line.rfind(['(', '['])).flatten();
    let (start, labelled) = bracket.map_or((0, line), |at| (at, &line[at + 1..line.len() - 1]));
    // The club ends its capitals with a full stop, and may print a tip in lower case after it.
    let (cipher, is_small) = (line[..start].trim_end(), |it: char| it.is_lowercase() || " '’-".contains(it));
    let is_tip = (1..=LONGEST_NAME).contains(&labelled.len()) && labelled.chars().all(is_small);
    if is_tip
        && cipher.ends_with('.')
        && !cipher.contains(char::is_lowercase)
        && cipher.contains(char::is_alphanumeric)
    {
        return Some((start, None));
    }
    let (label, value) = labelled.get(..labelled.len().min(2 * LONGEST_KEY))?.split_once([':', '='])?;
    let value = value.trim().trim_end_matches('.').trim_matches(['"', '\'', '“', '”', '‘', '’']);
    let label = label.trim().to_lowercase();
    let label = label.trim_start_matches("the ").trim_end_matches(" is");
    let rest = text - (line.len() - start);
    if KEY_LABELS.contains(&label) && (1..=LONGEST_KEY).contains(&value.len()) && rest > 1 {
        return Some((start, Some(value)));
    }
    let is_name =
        (1..=LONGEST_NAME).contains(&value.len()) && rest > 2 * line.len().min(value.len() + label.len());
    (OTHER_LABELS.contains(&label) && is_name).then_some((start, None))
}
