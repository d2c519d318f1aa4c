//! A screen for the engine to draw on.
//!
//! A virtual one comes first, because it has the exact size and no window pops up.

use std::io::{self, BufRead, BufReader, ErrorKind};
use std::process::{Child, Command, Stdio};

use super::engine_run::stop;
use crate::Failure;
use crate::engine::has_display;

/// With these options, Xvfb ends by itself even if this command is killed. The engine connects
/// more than once as it starts, so Xvfb must wait some seconds after a client leaves.
const ENDS_AFTER_LAST_CLIENT: [&str; 2] = ["-terminate", "10"];

/// Xvfb 1.20 and older know no such delay. They are only kept from resetting between clients.
const OUTLIVES_CLIENTS: [&str; 1] = ["-noreset"];

/// Where the engine's window opens.
pub enum Screen {
    /// The user's own display.
    Real,
    /// A display that nobody sees.
    Virtual(Xvfb),
}

impl Screen {
    /// Returns a virtual screen of `size` pixels if one can be had, and otherwise the real one.
    pub fn find(size: [u32; 2]) -> Result<Self, Failure> {
        let xvfb = Xvfb::start(size, &ENDS_AFTER_LAST_CLIENT)
            .or_else(|_| Xvfb::start(size, &OUTLIVES_CLIENTS));
        match xvfb {
            Ok(xvfb) => Ok(Self::Virtual(xvfb)),
            Err(_) if has_display() => Ok(Self::Real),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(
                "there is no display, and no Xvfb to stand in (apt-get install xvfb libgl1)".into(),
            ),
            Err(error) => {
                Err(format!("there is no display, and Xvfb cannot start: {error}").into())
            }
        }
    }

    /// Makes a program open its window on this screen.
    pub fn show_on(&self, command: &mut Command) {
        if let Self::Virtual(xvfb) = self {
            command.env("DISPLAY", &xvfb.display);
            // Without this, the engine starts several processes to look for a graphics card, which Xvfb never has.
            command.env("DRI_PRIME", "0");
        }
    }
}

/// A running virtual X server. Dropping it stops the server.
pub struct Xvfb {
    process: Child,
    /// Its name, such as `:3`.
    display: String,
}

impl Xvfb {
    fn start([width, height]: [u32; 2], options: &[&str]) -> io::Result<Self> {
        // Xvfb picks a free display, and prints its number once it is ready.
        let mut process = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .args(options)
            .args(["-screen", "0", &format!("{width}x{height}x24")])
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let printed = process.stdout.take().expect("standard output is piped");
        let Some(Ok(number)) = BufReader::new(printed).lines().next() else {
            stop(&mut process);
            return Err(io::Error::other("it ended before it had a display"));
        };
        Ok(Self {
            process,
            display: format!(":{number}"),
        })
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        stop(&mut self.process);
    }
}
