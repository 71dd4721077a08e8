//! Keeps text from acting as commands to a terminal.

use std::borrow::Cow;

/// Spells out control characters and bidirectional overrides, except tabs and line feeds.
///
/// The spelling is JSON's (`\u001b`), so escaped JSON still means the same.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            escaped += &format!("\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

fn is_unsafe(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders_text || (c.is_control() && !matches!(c, '\n' | '\t'))
}
