//! What the commands and the routes share of the three contest problems: reading them, and what to say.

pub mod exact;
pub mod jolly;
pub mod pangram;
mod problem;

pub use problem::Problem;
