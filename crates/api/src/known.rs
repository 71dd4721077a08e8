//! A key that `solve` is told of, by any of its doors.

use anyhow::{Result, ensure};
use cryptkicker::ciphers::{self, Step};
use cryptkicker::solve::Options;

/// The key of a cipher may be partly unknown. One that comes without a cipher is tried first with them all.
pub fn add_key(options: &mut Options, cipher: Option<String>, key: String) -> Result<()> {
    match cipher.filter(|name| ciphers::by_name(name).is_ok()) {
        Some(name) => options.known_keys.push(Step::new(name, key)),
        None => {
            ensure!(!key.contains('?'), "a key with a ? in it needs its cipher; name one, and not a family");
            options.keywords.insert(0, key);
        }
    }
    Ok(())
}
