//! How results look on a terminal.

use anstyle::{AnsiColor, Style};

pub const HEADING: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const CIPHER: Style = AnsiColor::Cyan.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
/// Underlined too, for those who cannot see the colour.
pub const MARKED: Style = DOUBTFUL.underline();

/// A probability in whole percent, never rounded to a certainty that it lacks.
pub fn percent(probability: f64) -> String {
    match (probability * 100.0).round() {
        ..1.0 => "<1%".into(),
        100.0.. if probability < 1.0 => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_is_a_hundred_percent() {
        assert_eq!([0.001, 0.5, 0.999, 1.0].map(percent), ["<1%", "50%", ">99%", "100%"]);
    }
}
