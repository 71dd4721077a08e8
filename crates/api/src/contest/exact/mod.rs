//! Crypt Kicker (UVa 843).

mod answer;
mod case;

pub use answer::{Answer, Found, Question};
pub use case::{Case, Source};
