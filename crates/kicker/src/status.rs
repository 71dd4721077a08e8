//! The exit statuses.

/// How a run ended. Ordered from best to worst, so `max` combines the statuses of several puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The question was answered, even if the answer is that there is no solution.
    #[default]
    Done = 0,
    /// No convincing answer, a search cut short, or an answer that failed `--verify`.
    Unsolved = 1,
    /// Bad input or usage. A command reports it by returning an error.
    BadInput = 2,
}
