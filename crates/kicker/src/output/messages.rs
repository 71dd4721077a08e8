//! Errors, warnings and notes on standard error.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;

use anstyle::AnsiColor;

use super::escape::escape;

/// Says why the run stopped.
pub fn error(message: impl Display) {
    print("error", AnsiColor::Red, message);
}

/// Says that the result may not be what the user meant.
pub fn warn(message: impl Display) {
    print("warning", AnsiColor::Yellow, message);
}

/// Says something helpful that is not a result.
pub fn note(message: impl Display) {
    print("note", AnsiColor::Cyan, message);
}

/// Prints clap's help, version or usage error.
pub fn usage(usage: &clap::Error, arguments: &[OsString]) {
    // clap quotes arguments as they are, so its colours are kept only when they are all harmless.
    let harmless = arguments.iter().all(|argument| {
        let argument = argument.to_string_lossy();
        escape(&argument) == argument
    });
    if harmless || !usage.use_stderr() {
        let _ = usage.print();
    } else {
        write(&escape(&usage.to_string()));
    }
}

fn print(label: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    write(&format!("{style}{label}:{style:#} {}\n", escape(&message.to_string())));
}

fn write(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = anstream::stderr().write_all(text.as_bytes());
}
