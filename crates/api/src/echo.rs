//! The JSON for a line that was not deciphered, where each line is a puzzle.

use serde_json::{Value, json};

/// The line itself, with the fields of a solution. Without an `error`, it had nothing to decipher.
pub fn json(line: &str, error: Option<String>) -> Value {
    let fine = error.is_none();
    let mut object = json!({
        "plaintext": line, "kind": "text", "language": null, "confidence": f64::from(fine), "steps": [], "key": {},
        "letters": {}, "alternatives": [], "keyword": null, "shift": null, "atbash": false, "homophonic": false,
        "complete": true, "convincing": fine, "notes": [],
    });
    if let Some(error) = error {
        object["error"] = error.into();
    }
    object
}
