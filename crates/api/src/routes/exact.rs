//! `exact`: lines decoded into the words of a dictionary.

use anyhow::Result;
use cryptkicker::Budget;
use cryptkicker::exact::Solver;
use serde::{Deserialize, Serialize};

use crate::contest::Problem;
use crate::contest::exact::{Answer, Case, Question, Source};
use crate::fields::{NAME, Text, without_name};
use crate::job::{Job, USUAL_TIME};

/// The fields of `exact`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExactRequest {
    text: Text,
    words: Option<Vec<Text>>,
}

#[derive(Serialize)]
struct Decodings {
    lines: Vec<Answer>,
    warnings: Vec<String>,
}

impl ExactRequest {
    pub(crate) fn job(self) -> Job {
        Job::search(USUAL_TIME, |budget| self.decode(budget))
    }

    fn decode(self, budget: &Budget) -> Result<Decodings> {
        let text = self.text.read()?;
        let words = self.words.map(|words| words.into_iter().map(Text::read).collect::<Result<Vec<_>>>());
        let words = words.transpose()?.map(|words| source("words", &words));
        if words.is_none() {
            Problem::Exact.check(NAME, &text)?;
        }
        let Case { dictionary, ciphertext, warnings, .. } = Case::read(source(NAME, &[text]), words)?;
        let mut solver = Solver::new(&dictionary);
        let answer =
            |line: Result<_>| Ok(Answer::find(&mut solver, line?, Question::Any, true, || budget.clone()));
        Ok(Decodings {
            lines: ciphertext.map(answer).collect::<Result<_>>()?,
            warnings: warnings.iter().map(|warning| without_name(warning)).collect(),
        })
    }
}

fn source(name: &str, texts: &[String]) -> Source {
    let lines: Vec<_> = texts.iter().flat_map(|text| text.lines()).map(|line| Ok(line.to_owned())).collect();
    Source { name: name.into(), lines: Box::new(lines.into_iter()) }
}
