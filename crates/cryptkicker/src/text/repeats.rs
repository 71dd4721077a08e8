//! A text that only says itself again is no more evidence than its first part.

use foldhash::HashSet;

/// The shortest start of `items` that makes them all when it is repeated, twice at least.
pub(super) fn first_round<T: PartialEq>(items: &[T]) -> &[T] {
    // The longest start that is also an end of each prefix, as Knuth, Morris and Pratt find it.
    let mut borders = vec![0; items.len()];
    for at in 1..items.len() {
        let mut border = borders[at - 1];
        while border > 0 && items[at] != items[border] {
            border = borders[border - 1];
        }
        borders[at] = border + usize::from(items[at] == items[border]);
    }
    let period = items.len() - borders.last().unwrap_or(&0);
    if 2 * period <= items.len() { &items[..period] } else { items }
}

/// The text without the lines and rounds of words that it has had already.
pub(super) fn said_once(text: &str) -> String {
    /// A shorter line may be one symbol of a code.
    const SHORTEST_LINE: usize = 10;
    let mut seen = HashSet::default();
    let lines = text.lines().filter(|line| line.len() < SHORTEST_LINE || seen.insert(line.trim()));
    let text = lines.collect::<Vec<_>>().join("\n");
    let words: Vec<&str> = text.split_whitespace().collect();
    match first_round(&words) {
        round if round.len() < words.len() => round.join(" "),
        _ => text,
    }
}
