//! Says why a request's fields could not be read, in the terms of JSON and not those of Rust.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// What serde expects, and what to ask for in its place.
const REMEDIES: &[(&str, &str)] = &[
    ("u64", "a whole number, 0 or more"),
    ("usize", "a whole number, 0 or more"),
    ("u8", "a small whole number"),
    ("f64", "a number"),
    ("a boolean", "true or false"),
    ("a sequence", "a list"),
    ("a map", "an object"),
    ("struct ", "an object"),
    ("string or map", "a string"),
    ("a character", "one letter"),
];

/// serde's words for a value, and plainer ones.
const WORDS: &[(&str, &str)] = &[
    (": integer `", ": the number `"),
    (": floating point `", ": the number `"),
    (": boolean `", ": `"),
    (": string \"", ": the string \""),
    (": sequence", ": a list"),
    (": map", ": an object"),
    ("unknown variant", "there is no choice"),
];

/// The field, the cause and the remedy, for a `body` that gave `error` when it was read as a `T`.
pub fn explain<T: DeserializeOwned>(body: &[u8], error: &serde_json::Error) -> String {
    // A tree tells bad JSON from a bad value, which reading the text does not always do.
    let misfit = serde_json::from_slice::<Value>(body).map(serde_path_to_error::deserialize::<_, T>);
    match misfit {
        Ok(Err(misfit)) => bad_value(&misfit.path().to_string(), &misfit.inner().to_string()),
        Ok(Ok(_)) => format!("cannot read the JSON: {error}; give each field once"),
        Err(error) => {
            format!("cannot read the JSON: {error}; check its quotation marks, commas and brackets")
        }
    }
}

fn bad_value(path: &str, message: &str) -> String {
    let place = if path == "." { String::new() } else { format!("{path}: ") };
    let Some((cause, expected)) = message.rsplit_once(", expected ") else {
        let remedy = if message.starts_with("missing field") { "; add it" } else { "" };
        return format!("{place}{message}{remedy}");
    };
    let plainer = WORDS.iter().find(|(word, _)| cause.contains(word));
    let cause = plainer.map_or_else(|| cause.into(), |(word, plain)| cause.replacen(word, plain, 1));
    let remedy = REMEDIES.iter().find(|(name, _)| expected.starts_with(name));
    format!("{place}{cause}; give {}", remedy.map_or(expected, |(_, remedy)| remedy))
}
