//! Reads what a program prints, and keeps it until it is asked for.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, Read};
use std::sync::Arc;

use parking_lot::Mutex;
use protocol::Framer;

/// How much of the output's end is kept, to tell of a crash.
const TAIL_BYTES: usize = 8 * 1024;

/// How many lines are given, which is enough for the end of a traceback.
const SHOWN_LINES: usize = 12;

/// A longer line is cut short.
const SHOWN_CHARS: usize = 300;

const READ_BYTES: usize = 8 * 1024;

/// A pipe holds 64 KiB. Whatever comes after so many reads was printed after the first of them.
#[cfg(unix)]
const READS_OF_A_FULL_PIPE: usize = 64 * 1024 / READ_BYTES;

/// A line that is handed on is cut to about this length.
const LONGEST_LINE_BYTES: usize = 2000;

/// No more than this is handed on of one program, so that one which prints in a loop cannot fill
/// the memory or the disk. Each line counts as [`LINE_COST_BYTES`] more than it has.
const MOST_HANDED_ON_MIB: usize = 32;
const LINE_COST_BYTES: usize = 64;

/// A program's standard output and standard error. Its clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Output {
    pipe: Arc<PipeReader>,
    printed: Arc<Mutex<Printed>>,
}

#[derive(Debug)]
struct Printed {
    tail: VecDeque<u8>,
    framer: Framer,
    /// The lines that have not been taken yet.
    new_lines: Vec<Vec<u8>>,
    bytes_left: usize,
}

impl Output {
    /// Takes over the pipe into which a program prints.
    pub fn new(pipe: PipeReader) -> io::Result<Self> {
        #[cfg(unix)]
        rustix::io::ioctl_fionbio(&pipe, true)?;
        let printed = Printed {
            tail: VecDeque::new(),
            framer: Framer::with_limit(LONGEST_LINE_BYTES),
            new_lines: Vec::new(),
            bytes_left: MOST_HANDED_ON_MIB << 20,
        };
        Ok(Self {
            pipe: Arc::new(pipe),
            printed: Arc::new(Mutex::new(printed)),
        })
    }

    /// Reads until the program, and all that it has started, have closed the pipe.
    pub fn read_to_end(&self) {
        loop {
            match self.wait_and_read() {
                Ok(1..) => {}
                Err(error) if is_only_busy(&error) => {}
                // An error ends the output just as its end does.
                Ok(0) | Err(_) => break,
            }
        }
        // A last line counts even without its newline.
        self.printed.lock().cut_into_lines(b"\n");
    }

    /// Reads what is in the pipe now, without waiting for the reading thread to wake.
    pub fn catch_up(&self) {
        #[cfg(unix)]
        {
            let mut printed = self.printed.lock();
            for _ in 0..READS_OF_A_FULL_PIPE {
                // An empty pipe is an error here, and any other is the reading thread's to find.
                let may_hold_more = matches!(printed.read_from(&self.pipe), Ok(READ_BYTES));
                if !may_hold_more {
                    break;
                }
            }
        }
    }

    /// Returns the whole lines that have been printed since the last call.
    pub fn take_lines(&self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.printed.lock().new_lines)
    }

    /// Returns the last lines that are not blank, made safe to show.
    pub fn last_lines(&self) -> Vec<String> {
        let mut printed = self.printed.lock();
        let mut lines = Vec::new();
        for line in printed.tail.make_contiguous().rsplit(|byte| *byte == b'\n') {
            let line = line.trim_ascii_end();
            if !line.is_empty() && lines.len() < SHOWN_LINES {
                lines.push(protocol::printable(line, SHOWN_CHARS));
            }
        }
        lines.reverse();
        lines
    }

    /// The read is made under the lock, so that it keeps its order with those of [`Self::catch_up`].
    #[cfg(unix)]
    fn wait_and_read(&self) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, poll};

        poll(&mut [PollFd::new(&*self.pipe, PollFlags::IN)], None)?;
        self.printed.lock().read_from(&self.pipe)
    }

    /// Here a read waits, and so cannot be made under the lock.
    #[cfg(not(unix))]
    fn wait_and_read(&self) -> io::Result<usize> {
        let mut buffer = [0; READ_BYTES];
        let length = (&*self.pipe).read(&mut buffer)?;
        self.printed.lock().add(&buffer[..length]);
        Ok(length)
    }
}

impl Printed {
    #[cfg(unix)]
    fn read_from(&mut self, mut pipe: &PipeReader) -> io::Result<usize> {
        let mut buffer = [0; READ_BYTES];
        let length = pipe.read(&mut buffer)?;
        self.add(&buffer[..length]);
        Ok(length)
    }

    fn add(&mut self, bytes: &[u8]) {
        self.tail.extend(bytes);
        let excess = self.tail.len().saturating_sub(TAIL_BYTES);
        self.tail.drain(..excess);
        self.cut_into_lines(bytes);
    }

    fn cut_into_lines(&mut self, bytes: &[u8]) {
        self.framer.feed(bytes, |line| {
            let line = line.trim_ascii_end();
            if line.is_empty() || self.bytes_left == 0 {
                return;
            }
            self.new_lines.push(line.to_vec());
            self.bytes_left = self.bytes_left.saturating_sub(line.len() + LINE_COST_BYTES);
            if self.bytes_left == 0 {
                let note =
                    format!("zappy_gui: what is printed past {MOST_HANDED_ON_MIB} MiB is not kept");
                self.new_lines.push(note.into_bytes());
            }
        });
    }
}

fn is_only_busy(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn catching_up_gets_all_that_is_in_the_pipe_from_the_first_line_on() {
        let (reader, mut writer) = io::pipe().unwrap();
        // No thread reads, as on a machine that is too busy to run it.
        let output = Output::new(reader).unwrap();

        writer.write_all(b"first\n").unwrap();
        output.catch_up();
        assert_eq!(output.take_lines(), [b"first"]);

        let line = "a row of a map\n";
        let rows = READ_BYTES * 3 / 2 / line.len();
        writer.write_all(line.repeat(rows).as_bytes()).unwrap();
        output.catch_up();
        assert_eq!(output.take_lines().len(), rows);
    }
}
