//! The lines of a recording or a plain log, read a little at a time.

use std::io::{self, Read};
use std::sync::atomic::Ordering;

use history::Record;
use protocol::{Framer, MAX_LINE_BYTES, printable};

use super::{Channel, FileError, Header, Progress};

const READ_BYTES: usize = 128 * 1024;
/// Above any overlay's line, which is longer than any server's.
const MAX_RECORD_BYTES: usize = 2 << 20;
/// How far a file is searched for the start of a game.
const MAX_PREAMBLE_BYTES: u64 = 16 << 20;
const CUT_OFF: &str = "the recording is cut off; everything before the cut is here";

pub struct Log {
    text: Box<dyn Read + Send>,
    header: Option<Header>,
    packed: bool,
    progress: Progress,
    framer: Framer,
    buffer: Vec<u8>,
    bytes: u64,
    text_lines: u64,
    /// Why the file would hold no game, from its first bytes.
    looks: String,
    note: Option<&'static str>,
}

impl Log {
    pub(super) fn new(
        mut start: Vec<u8>,
        text: Box<dyn Read + Send>,
        packed: bool,
        progress: Progress,
    ) -> Result<Self, FileError> {
        let first_line = start
            .split(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default();
        let binary = start.contains(&0)
            || str::from_utf8(&start).is_err_and(|error| error.error_len().is_some());
        if !binary
            && first_line.trim_ascii().contains(&b'\r')
            && !start.trim_ascii().contains(&b'\n')
        {
            return Err(FileError::BareCarriageReturns);
        }
        let looks = match binary {
            true => "it is binary data, and not a recording".to_owned(),
            false => format!(
                "no line is a Zappy message such as `msz 10 10`; the first is \"{}\"",
                printable(first_line.trim_ascii(), 60)
            ),
        };
        let header = Header::parse(first_line)?;
        if header.is_some() {
            start.drain(..start.len().min(first_line.len() + 1));
        }
        let framer = Framer::with_limit(if header.is_some() {
            MAX_RECORD_BYTES
        } else {
            MAX_LINE_BYTES
        });
        let text = Box::new(io::Cursor::new(start).chain(text));
        Ok(Self {
            text,
            header,
            packed,
            progress,
            framer,
            buffer: vec![0; READ_BYTES],
            bytes: 0,
            text_lines: 1,
            looks,
            note: None,
        })
    }

    /// `None` for a plain log.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.progress.read.load(Ordering::Relaxed) as f64 / self.progress.total.max(1) as f64)
            .min(1.0) as f32
    }

    /// What the user should know once the file is read.
    pub fn note(&self) -> Option<&'static str> {
        self.note
    }

    /// Reads on. Returns whether there may be more.
    #[inline]
    pub fn read_some(&mut self, mut on_record: impl FnMut(Record<'_>)) -> Result<bool, FileError> {
        let length = match self.text.read(&mut self.buffer) {
            Ok(length) => length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            // The unfinished line goes: half a number would be a wrong one.
            Err(error) if self.packed && error.raw_os_error().is_none() => {
                self.note = Some(match error.kind() {
                    io::ErrorKind::UnexpectedEof => CUT_OFF,
                    _ => {
                        "the recording is damaged; what could be read is here, and its last moments may be wrong"
                    }
                });
                return Ok(false);
            }
            Err(error) => return Err(error.into()),
        };
        self.bytes += length as u64;
        let (recording, text_lines, mut damaged) =
            (self.header.is_some(), &mut self.text_lines, None);
        let mut on_line = |line: &[u8]| {
            *text_lines += 1;
            let record = if recording {
                parse(line)
            } else {
                Ok(Some(Record::Received { line, millis: None }))
            };
            match record {
                Ok(Some(record)) if damaged.is_none() => on_record(record),
                Ok(_) => {}
                Err(()) => damaged = damaged.or(Some(*text_lines)),
            }
        };
        if length == 0 && recording {
            // Every line of a recording has its newline.
            self.framer.finish(|_| self.note = Some(CUT_OFF));
        } else if length == 0 {
            self.framer.finish(&mut on_line);
        }
        self.framer.feed(&self.buffer[..length], on_line);
        damaged.map_or(Ok(length > 0), |line| Err(FileError::DamagedLine(line)))
    }

    /// Whether to read on, or why the file is no use.
    pub fn goes_on(&self, more: bool, has_game: bool) -> Result<bool, FileError> {
        if has_game || more && self.bytes < MAX_PREAMBLE_BYTES {
            return Ok(more);
        }
        Err(FileError::NoGame(if self.header.is_some() {
            "it ends before the server tells its map".into()
        } else {
            self.looks.clone()
        }))
    }
}

/// `None` for a blank line.
#[inline]
fn parse(line: &[u8]) -> Result<Option<Record<'_>>, ()> {
    let (mut millis, mut rest) = (0u64, line);
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        (millis, rest) = (
            millis
                .saturating_mul(10)
                .saturating_add(u64::from(digit - b'0')),
            tail,
        );
    }
    let (channel, line) = match rest {
        [b' ', channel, b' ', line @ ..] => (*channel, line),
        [b' ', channel] => (*channel, &[][..]),
        _ => {
            return if line.trim_ascii().is_empty() {
                Ok(None)
            } else {
                Err(())
            };
        }
    };
    match Channel::from_repr(channel).ok_or(())? {
        Channel::Received => Ok(Some(Record::Received {
            line,
            millis: Some(millis),
        })),
        Channel::Drawn => Ok(Some(Record::Drawn { line, millis })),
        Channel::Ended => {
            let name = str::from_utf8(line).map_err(|_| ())?;
            Ok(name.parse().ok().map(Record::Ended))
        }
        Channel::Sent => Ok(Some(Record::Sent { line, millis })),
    }
}
