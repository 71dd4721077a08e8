//! Each route's fields, checks and answer: a thin layer over the libraries.

mod contest;
mod hint;
mod lookup;
mod make;
mod solve;

pub use contest::ContestRequest;
pub use hint::HintRequest;
pub(crate) use lookup::languages;
pub use lookup::{AnalyzeRequest, LayoutRequest, WordsRequest};
pub use make::MakeRequest;
pub use solve::SolveRequest;
