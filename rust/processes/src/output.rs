//! Keeps the end of what a program prints.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use parking_lot::Mutex;

/// How much of the output is kept.
const KEPT_BYTES: usize = 8 * 1024;

/// How many lines are given, which is enough for the end of a traceback.
const SHOWN_LINES: usize = 12;

/// A longer line is cut short.
const SHOWN_CHARS: usize = 300;

/// The latest bytes that a program has printed. Its clones share those bytes.
#[derive(Clone, Debug, Default)]
pub(crate) struct OutputTail(Arc<Mutex<VecDeque<u8>>>);

impl OutputTail {
    /// Returns the last lines that are not blank, made safe to show.
    pub fn lines(&self) -> Vec<String> {
        let mut bytes = self.0.lock();
        let mut lines = Vec::new();
        for line in bytes.make_contiguous().rsplit(|byte| *byte == b'\n') {
            let line = line.trim_ascii_end();
            if !line.is_empty() && lines.len() < SHOWN_LINES {
                lines.push(protocol::printable(line, SHOWN_CHARS));
            }
        }
        lines.reverse();
        lines
    }
}

impl Write for OutputTail {
    fn write(&mut self, printed: &[u8]) -> io::Result<usize> {
        let mut bytes = self.0.lock();
        bytes.extend(printed);
        let excess = bytes.len().saturating_sub(KEPT_BYTES);
        bytes.drain(..excess);
        Ok(printed.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        // Nothing is held back here.
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_end_of_a_long_output_is_kept() {
        let mut tail = OutputTail::default();
        for number in 0..10_000 {
            writeln!(tail, "line {number}").unwrap();
        }
        write!(tail, "unfinished \x1b[2J").unwrap();

        let lines = tail.lines();
        assert_eq!(lines.len(), SHOWN_LINES);
        assert_eq!(lines[SHOWN_LINES - 2], "line 9999");
        assert_eq!(lines[SHOWN_LINES - 1], "unfinished \\u{1b}[2J");
        assert_eq!(tail.0.lock().len(), KEPT_BYTES);
    }
}
