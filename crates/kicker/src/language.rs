//! The choice of language, which several commands share.

use cryptkicker::{Model, languages};

#[derive(Debug, clap::Args)]
pub struct LanguageArgs {
    /// The language of the plaintext, such as en
    #[arg(long, value_name = "CODE", value_parser = built_in)]
    lang: Option<Model>,
}

impl LanguageArgs {
    /// The language that was asked for, or else English.
    pub fn model(&self) -> &Model {
        self.lang.as_ref().unwrap_or_else(|| languages::english())
    }

    /// The language that was asked for, or else all that are built in.
    pub fn candidates(&self) -> Vec<Model> {
        self.lang.clone().map_or_else(|| languages::all().to_vec(), |model| vec![model])
    }
}

/// Takes a language's code or its name, in either case.
fn built_in(wanted: &str) -> Result<Model, String> {
    let all = languages::all();
    let is_wanted = |model: &&Model| {
        [&model.info().code, &model.info().name].iter().any(|name| name.eq_ignore_ascii_case(wanted))
    };
    all.iter().find(is_wanted).cloned().ok_or_else(|| {
        let names: Vec<_> =
            all.iter().map(|model| format!("{} ({})", model.info().code, model.info().name)).collect();
        format!("no such language is built in; choose from {}", names.join(", "))
    })
}
