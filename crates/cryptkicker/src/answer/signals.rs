//! Signallers' German as a person would write it.

/// The spellings of each digit.
const DIGITS: [&[&str]; 10] = [
    &["NULL", "NUL"],
    &["EINS"],
    &["ZWO"],
    &["DREI"],
    &["VIER"],
    &["FUENF", "FUNF"],
    &["SEQS", "SECHS"],
    &["SIEBEN"],
    &["AQT", "ACHT"],
    &["NEUN"],
];
const BREAK: &str = "·";

/// A plaintext that has been split into words, with a break for each X, CH for Q, and figures for spelled digits.
pub(crate) fn readable(plaintext: &str) -> String {
    let spaced = plaintext.to_uppercase().replace('X', &format!(" {BREAK} "));
    let mut text = String::new();
    for word in spaced.split_whitespace() {
        let digit = DIGITS.iter().position(|spellings| spellings.contains(&word));
        if word == BREAK && (text.is_empty() || text.ends_with(BREAK)) {
            continue;
        }
        let goes_on =
            text.is_empty() || digit.is_some() && text.ends_with(|last: char| last.is_ascii_digit());
        text += if goes_on { "" } else { " " };
        let spelled =
            || word.split("QU").map(|piece| piece.replace('Q', "CH")).collect::<Vec<_>>().join("QU");
        text += &digit.map_or_else(spelled, |digit| digit.to_string());
    }
    text.trim_end_matches([' ', '·']).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_digits_and_q_are_written_out() {
        let raw = "x quartier in riqtung xx brueggex um null aqt drei null uhr err-iqt x";
        assert_eq!(readable(raw), "QUARTIER IN RICHTUNG · BRUEGGE · UM 0830 UHR ERR-ICHT");
    }
}
