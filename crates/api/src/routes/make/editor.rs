//! `make/ciphers` and `make/questions`: what an editor of papers needs to know.

use cryptkicker::ciphers;
use cryptkicker::make::{MakeError, Options};
use serde::Deserialize;
use serde_json::json;

use super::check_count;
use crate::Job;
use crate::fields::Text;
use crate::paper::Table;

/// The names of the ciphers that make puzzles.
pub(crate) fn puzzle_ciphers() -> Job {
    let makes_puzzles = |name: &&str| {
        let mut options = Options::default();
        options.cipher = Some((*name).into());
        !matches!(options.check(), Err(MakeError::Encoding(_)))
    };
    Job::lookup(move || {
        Ok(ciphers::all().map(|cipher| cipher.name).filter(makes_puzzles).collect::<Vec<_>>())
    })
}

/// The fields of `make/questions`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuestionsRequest {
    text: Text,
}

impl QuestionsRequest {
    pub(crate) fn job(self) -> Job {
        Job::lookup(|| {
            let text = self.text.read()?;
            let is_table = Table::is_one(&text);
            let Table { rows, warnings } =
                if is_table { Table::parse(&text)? } else { Table::of_lines(&text) };
            check_count(&rows)?;
            Ok(json!({"is_table": is_table, "rows": rows, "warnings": warnings}))
        })
    }
}
