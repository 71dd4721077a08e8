//! Each route's fields, checks and answer: a thin layer over the libraries.

mod contest;
mod convert;
mod decode;
mod exact;
mod hint;
mod lookup;
mod make;
mod score;
mod solve;
mod transcribe;

pub use contest::ContestRequest;
pub use convert::ConvertRequest;
pub use decode::DecodeRequest;
pub use exact::ExactRequest;
pub use hint::HintRequest;
pub use lookup::{AnalyzeRequest, LayoutRequest, WordsRequest};
pub(crate) use lookup::{ciphers, languages};
pub(crate) use make::puzzle_ciphers;
pub use make::{MakeRequest, QuestionsRequest};
pub use score::ScoreRequest;
pub use solve::SolveRequest;
pub use transcribe::TranscribeRequest;
