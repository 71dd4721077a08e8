//! Reads the word frequencies of the `wordfreq` package.

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use serde::Deserialize;

use super::sources::{Cache, WORDFREQ};

/// A list is a header, then the words of each frequency, one centibel rarer each time.
#[derive(Deserialize)]
#[serde(untagged)]
enum Item {
    Words(Vec<String>),
    Header { format: String },
}

/// The lower-case words of a language, commonest first, each with its share of running text.
pub fn read(cache: &Cache, code: &str) -> Result<Vec<(String, f64)>> {
    let path = cache.unpacked(&WORDFREQ)?.join(format!("wordfreq/data/large_{code}.msgpack.gz"));
    let items: Vec<Item> = rmp_serde::from_read(GzDecoder::new(&super::read(&path)?[..]))
        .with_context(|| format!("{} is not a list of words", path.display()))?;
    let mut list = Vec::new();
    for (place, item) in items.into_iter().enumerate() {
        match item {
            Item::Header { format } => ensure!(format == "cB", "{} has an unknown format", path.display()),
            Item::Words(words) => {
                let frequency = libm::pow(10.0, (1.0 - place as f64) / 100.0);
                list.extend(words.into_iter().map(|word| (word, frequency)));
            }
        }
    }
    Ok(list)
}
