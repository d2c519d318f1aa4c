//! The keeper: a process that starts one program, and kills it when its own input closes.
//!
//! Its standard output carries its reports, and its standard error all that the program prints.

#[cfg_attr(unix, path = "keeper/unix.rs")]
#[cfg_attr(not(unix), path = "keeper/windows.rs")]
mod system;

use std::io::{self, ErrorKind};

use std::process::{Command, Stdio};

use crate::report::Report;
use system::Guard;
pub(crate) use system::set_apart;

/// Runs a keeper in this process, until the program and all that it has started are gone.
pub fn keep(program: &str, arguments: &[String]) -> io::Result<()> {
    let guard = Guard::new()?;
    let mut command = Command::new(program);
    command.args(arguments);
    // Some programs quit when their input ends, so it is a pipe that stays open.
    command.stdin(Stdio::piped());
    command.stdout(io::stderr());
    set_apart(&mut command);

    match command.spawn() {
        Ok(child) => {
            Report::Started { id: child.id() }.send();
            guard.watch(child);
        }
        Err(error) => {
            let cause = explain(&error);
            Report::FailedToStart { cause }.send();
        }
    }
    Ok(())
}

/// Waits until the process that started the keeper has let go of it, or has died.
fn wait_for_input_to_close() {
    // An error means the same as the end does.
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
}

/// Says why a program that was found did not start.
fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "the interpreter on its first line is missing".into(),
        _ => error.to_string(),
    }
}
