//! The one line that our own server adds to the protocol.

use std::io::Write;
use std::time::Duration;

/// What a mark begins with. To any other viewer, it is free text from the server.
const PREFIX: &str = "smg zappy_gui clock ";

/// Tells when the lines after it happened, as the time since the start of a game with no jumps.
///
/// A server on the fast clock sends these, since nobody could work its ticks out from when its
/// lines arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClockMark(pub Duration);

impl ClockMark {
    /// Reads a line, without its newline. Returns `None` for any other line.
    #[inline]
    pub fn parse(line: &[u8]) -> Option<Self> {
        let digits = line.strip_prefix(PREFIX.as_bytes())?;
        let millis = str::from_utf8(digits).ok()?.parse().ok()?;
        Some(Self(Duration::from_millis(millis)))
    }

    /// Appends the mark and its newline to `out`.
    pub fn write(self, out: &mut Vec<u8>) {
        writeln!(out, "{PREFIX}{}", self.0.as_millis()).expect("a Vec grows as needed");
    }
}
