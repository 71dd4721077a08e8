//! Results on standard output, messages on standard error, and nothing raw to a terminal.

mod escape;
mod figure;
mod file;
mod messages;
mod results;
mod spinner;
pub mod style;

pub use self::figure::figure;
pub use file::{check_not_fed_back, check_writable, is_input, write_file};
pub use messages::{error, note, usage, warn};
pub use results::{Output, pipe_closed};
pub use spinner::Spinner;
