//! Prints what comes from files and servers so that it cannot steer a terminal.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::Failure;

const MAX_MESSAGE_CHARS: usize = 2000;

/// Prints one line on standard error.
pub fn say(message: &str) {
    let message = protocol::printable(message.as_bytes(), MAX_MESSAGE_CHARS);
    // If standard error is closed, there is nowhere left to report that.
    drop(writeln!(io::stderr(), "zappy_gui: {message}"));
}

/// Prints JSON and a newline on standard output.
pub fn print_json(json: serde_json::Result<String>) -> Result<(), Failure> {
    let json = json?;
    let mut out = io::stdout().lock();
    let mut printed = 0;
    for (place, character) in json.char_indices() {
        // serde_json leaves DEL and the C1 controls bare, which a terminal may obey.
        if matches!(character, '\u{7f}'..='\u{9f}') {
            let before = &json[printed..place];
            write!(out, "{before}\\u{:04x}", u32::from(character))?;
            printed = place + character.len_utf8();
        }
    }
    writeln!(out, "{}", &json[printed..])?;
    Ok(())
}

/// Returns whether a failure only means that a reader such as `head` has seen all it wants.
pub fn is_closed_pipe(failure: &Failure) -> bool {
    failure
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Returns the status of a verb that checks something, given how printing its result went.
pub fn verdict(printed: Result<(), Failure>, is_wrong: bool) -> Result<ExitCode, Failure> {
    // The status must still tell of faults when `| head` has closed the pipe.
    if let Err(failure) = printed
        && !is_closed_pipe(&failure)
    {
        return Err(failure);
    }
    Ok(ExitCode::from(u8::from(is_wrong)))
}
