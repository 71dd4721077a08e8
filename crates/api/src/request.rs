//! The list of routes, and the reading of a request's JSON.

use anyhow::{Result, anyhow, ensure};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::routes::{
    self, AnalyzeRequest, ContestRequest, ConvertRequest, DecodeRequest, ExactRequest, HintRequest,
    LayoutRequest, MakeRequest, QuestionsRequest, ScoreRequest, SolveRequest, TranscribeRequest,
    WordsRequest,
};
use crate::{Error, Host, Job, refusal};

/// A route with its fields. The fields can be deserialized from any format that serde reads.
#[derive(Debug)]
#[non_exhaustive]
pub enum Request {
    /// `languages`: the built-in languages.
    Languages,
    /// `ciphers`: every cipher, with the form of its key.
    Ciphers,
    /// `layout`: a ciphertext taken apart, unsolved.
    Layout(LayoutRequest),
    /// `words`: the words that fit some symbols.
    Words(WordsRequest),
    /// `analyze`: a text's statistics.
    Analyze(AnalyzeRequest),
    /// `solve`: a puzzle, or one on each line.
    Solve(SolveRequest),
    /// `solve/stream`: a puzzle's solution as the page shows it.
    SolveStream(SolveRequest),
    /// `encrypt`: a text enciphered with known keys.
    Encrypt(ConvertRequest),
    /// `decrypt`: a text deciphered with known keys.
    Decrypt(ConvertRequest),
    /// `hint`: the next step, without the solution.
    Hint(HintRequest),
    /// `make`: puzzles and their worksheet.
    Make(MakeRequest),
    /// `contest`: one of the three contest problems.
    Contest(ContestRequest),
    /// `decode`: a file's bytes as text.
    Decode(DecodeRequest),
    /// `make/stream`: a count of the puzzles as they are made, and then their worksheet.
    MakeStream(MakeRequest),
    /// `make/questions`: the cells of a spreadsheet, or the lines of a text.
    Questions(QuestionsRequest),
    /// `make/ciphers`: the names of the ciphers that make puzzles.
    PuzzleCiphers,
    /// `exact`: lines decoded into the words of a dictionary.
    Exact(ExactRequest),
    /// `score`: how much a text reads like a language.
    Score(ScoreRequest),
    /// `transcribe`: a picture as text.
    Transcribe(TranscribeRequest),
}

type Parser = fn(&[u8]) -> Result<Request>;

/// Each route that has fields, with its parser.
const PARSERS: &[(&str, Parser)] = &[
    ("layout", |body| fields(body).map(Request::Layout)),
    ("words", |body| fields(body).map(Request::Words)),
    ("analyze", |body| fields(body).map(Request::Analyze)),
    ("solve", |body| fields(body).map(Request::Solve)),
    ("solve/stream", |body| fields(body).map(Request::SolveStream)),
    ("encrypt", |body| fields(body).map(Request::Encrypt)),
    ("decrypt", |body| fields(body).map(Request::Decrypt)),
    ("hint", |body| fields(body).map(Request::Hint)),
    ("make", |body| fields(body).map(Request::Make)),
    ("make/stream", |body| fields(body).map(Request::MakeStream)),
    ("make/questions", |body| fields(body).map(Request::Questions)),
    ("make/ciphers", |body| fields(body).map(|IgnoredAny| Request::PuzzleCiphers)),
    ("contest", |body| fields(body).map(Request::Contest)),
    ("decode", |body| fields(body).map(Request::Decode)),
    ("exact", |body| fields(body).map(Request::Exact)),
    ("score", |body| fields(body).map(Request::Score)),
    ("transcribe", |body| fields(body).map(Request::Transcribe)),
];

impl Request {
    /// The names of the routes that take a body, which are all but `languages` and `ciphers`.
    pub fn routes_with_fields() -> impl Iterator<Item = &'static str> {
        PARSERS.iter().map(|&(route, _)| route)
    }

    /// Reads the JSON object that was sent to `route`.
    pub fn parse(route: &str, body: &[u8]) -> Result<Self, Error> {
        match PARSERS.iter().find(|&&(name, _)| name == route) {
            Some((_, parse)) => parse(body),
            None if route == "languages" => Ok(Self::Languages),
            None if route == "ciphers" => Ok(Self::Ciphers),
            None => {
                let routes = Self::routes_with_fields().collect::<Vec<_>>().join(", ");
                Err(anyhow!("there is no route {route:?}; choose from languages, ciphers, {routes}"))
            }
        }
        .map_err(Error::new)
    }

    /// Makes the checks that take no time.
    pub fn accept(self, host: &Host) -> Result<Job, Error> {
        let seed = host.seed;
        match self {
            Self::Languages => Ok(routes::languages()),
            Self::Ciphers => Ok(routes::ciphers()),
            Self::Layout(request) => Ok(request.job()),
            Self::Words(request) => request.job(),
            Self::Analyze(request) => request.job(),
            Self::Solve(request) => request.job(host.clone()),
            Self::SolveStream(request) => request.stream(host.clone()),
            Self::Encrypt(request) => request.encrypt(),
            Self::Decrypt(request) => request.decrypt(),
            Self::Hint(request) => request.job(seed),
            Self::Make(request) => request.job(host.seed_for_keys()),
            Self::MakeStream(request) => request.stream(host.seed_for_keys()),
            Self::Questions(request) => Ok(request.job()),
            Self::PuzzleCiphers => Ok(routes::puzzle_ciphers()),
            Self::Decode(request) => request.job(),
            Self::Contest(request) => Ok(request.job()),
            Self::Exact(request) => Ok(request.job()),
            Self::Score(request) => request.job(),
            Self::Transcribe(request) => request.job(),
        }
        .map_err(Error::new)
    }
}

fn fields<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // serde would also fill the fields from an array.
    let is_object = body.trim_ascii_start().starts_with(b"{");
    ensure!(is_object, r#"the body is not a JSON object; send one such as {{"text": "…"}}"#);
    serde_json::from_slice(body).map_err(|error| anyhow!(refusal::explain::<T>(body, &error)))
}
