//! What a keeper tells the process that started it. Each report is a line of JSON.

use std::fmt;
use std::io::{self, BufRead, Write};

use serde::{Deserialize, Serialize};
use words::tr;

/// How a program ended. It is displayed as the end of a sentence about the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    /// It exited by itself, with this status.
    Status(i32),
    /// This signal killed it.
    Signal(i32),
    /// Its keeper was killed, so nobody knows.
    Unknown,
}

impl Exit {
    /// Returns whether the program exited by itself with status 0.
    pub fn is_success(self) -> bool {
        self == Self::Status(0)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Status(status) => f.write_str(&tr!("exit-status", status = status)),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => f.write_str(&tr!("exit-named-signal", signal = signal, name = name)),
                None => f.write_str(&tr!("exit-signal", signal = signal)),
            },
            Self::Unknown => f.write_str(&tr!("exit-unknown")),
        }
    }
}

/// A keeper first says whether the program has started, and later how it has ended.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Report {
    Started { id: u32 },
    FailedToStart { cause: String },
    Ended(Exit),
}

impl Report {
    /// Writes the report on standard output.
    pub fn send(&self) {
        // If the reader has died, the keeper must still go on, and kill the program.
        let _ = writeln!(io::stdout(), "{}", serde_json::json!(self));
    }

    /// Waits for the next report. Returns `None` if the keeper has ended without one.
    pub fn receive(reports: &mut impl BufRead) -> Option<Self> {
        let mut line = String::new();
        reports.read_line(&mut line).ok()?;
        serde_json::from_str(&line).ok()
    }
}
