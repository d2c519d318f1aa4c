//! The lines of a recording or a plain log, read a little at a time.

mod clock;
mod growing;
mod last_line;
mod losses;
mod plain;
mod prefix;
mod recording;

use std::io::{self, Read};

use history::Record;
use protocol::{Framer, Message, printable};
use words::tr;

use crate::counting_reader::{Progress, Reader};
use crate::entry::Entry;
use crate::header::HeaderLine;
use crate::read_ahead::ReadAhead;
use crate::unpack::{Fault, Integrity, Packing, Text, is_binary};
use crate::{Channel, FileError, Header};
pub use growing::GrowingRecording;
use plain::PlainLines;
use recording::RecordedLines;

const READ_BYTES: usize = 128 * 1024;
/// This is above any overlay's line, which is longer than any server's.
const MAX_RECORD_BYTES: usize = 2 << 20;
/// How far a file is searched for the start of a game.
const MAX_PREAMBLE_BYTES: u64 = 16 << 20;
/// Once this much text has been read, the rest is unpacked ahead of its use. Most looks into a
/// file end sooner, and start no thread.
const BYTES_BEFORE_READING_AHEAD: u64 = 1 << 20;
/// How much of a line a message quotes.
const QUOTED_CHARS: usize = 60;

/// A record that takes up a line's number and changes nothing. It stands for a line that is missing
/// or is not the server's, so that the lines after it keep their numbers.
pub(crate) const BLANK: Record<'static> = Record::Received {
    line: b"",
    millis: None,
};

/// A recording or a plain log that is being read.
pub struct Log {
    text: Reader,
    is_verified_last: bool,
    integrity: Integrity,
    progress: Progress,
    header: Option<Header>,
    is_grid_game: bool,
    framer: Framer,
    lines: Lines,
    buffer: Vec<u8>,
    text_bytes: u64,
    /// Whether a thread may still be started to read ahead.
    may_read_ahead: bool,
    /// What to tell the user if no game turns up.
    why_no_game: words::Text,
}

/// What turns each line of the text into a record.
enum Lines {
    Recorded(RecordedLines),
    Plain(PlainLines),
}

impl Log {
    pub(crate) fn new(text: Text, progress: Progress) -> Result<Self, FileError> {
        check_start(&text)?;
        let header_line = HeaderLine::parse(first_line(&text.start));
        if let Some(header_line) = &header_line {
            header_line.check_version()?;
        }

        // A recording whose header is lost is still known by its frames.
        let is_recording = header_line.is_some() || text.packing == Packing::RecordingFrames;
        let mut framer = Framer::default();
        let mut lines = Lines::Plain(PlainLines::default());
        if is_recording {
            framer = Framer::with_limit(MAX_RECORD_BYTES);
            lines = Lines::Recorded(RecordedLines::default());
        }
        let header = header_line.and_then(|line| line.header);
        let is_grid_game = match &header {
            Some(header) => header.is_grid_game(),
            None => is_recording && has_grid_marks(&text.start),
        };
        // A browser has no threads, and a pipe's lines must be passed on as soon as they come.
        let may_read_ahead = cfg!(not(target_family = "wasm")) && progress.total_bytes() > 0;
        Ok(Self {
            may_read_ahead,
            why_no_game: words::Text::new(|| why_no_game(&text.start, is_recording)),
            text: Box::new(io::Cursor::new(text.start).chain(text.rest)),
            is_verified_last: text.is_verified_last,
            integrity: text.integrity,
            progress,
            header,
            is_grid_game,
            framer,
            lines,
            buffer: vec![0; READ_BYTES],
            text_bytes: 0,
        })
    }

    /// Returns a recording's header. A plain log has none, and a damaged recording may have lost it.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    pub(crate) fn is_grid_game(&self) -> bool {
        self.is_grid_game
    }

    /// Returns how much of the file has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress.share()
    }

    /// Returns what the user must know of the lines so far: which are missing, and which are in doubt.
    pub fn note(&self) -> Option<String> {
        let about_lines = match &self.lines {
            Lines::Recorded(lines) if self.is_grid_game => lines.note_on_steps(),
            Lines::Recorded(lines) => lines.note(),
            Lines::Plain(lines) => lines.note(),
        };
        let about_packing = match self.integrity.fault() {
            None => return about_lines,
            Some(Fault::CutOff) => {
                tr!("note-cut-off")
            }
            Some(Fault::Damaged) => {
                tr!("note-damaged")
            }
        };
        Some(match about_lines {
            Some(about_lines) => tr!("note-both", first = about_packing, second = about_lines),
            None => about_packing,
        })
    }

    /// Returns the same in every language, for another thread to show.
    pub fn kept_note(&self) -> Option<words::Text> {
        self.note()?;
        Some(words::Text::new(|| self.note().unwrap_or_default()))
    }

    /// Reads on, and hands each record to `on_record`. Returns whether there may be more.
    #[inline]
    pub fn read_some(&mut self, mut on_record: impl FnMut(Record<'_>)) -> Result<bool, FileError> {
        let length = match self.text.read(&mut self.buffer) {
            Ok(length) => length,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(error.into()),
        };
        if length == 0 {
            self.finish(&mut on_record);
            return Ok(false);
        }
        self.text_bytes += length as u64;
        if self.text_bytes > BYTES_BEFORE_READING_AHEAD && self.may_read_ahead {
            self.start_reading_ahead();
        }

        let text = &self.buffer[..length];
        match &mut self.lines {
            Lines::Recorded(lines) => self
                .framer
                .feed(text, |line| lines.read(line, &mut on_record)),
            Lines::Plain(lines) => self.framer.feed(text, |line| on_record(lines.read(line))),
        }
        Ok(true)
    }

    /// Reads the rest without using it, so that [`Log::note`] covers the whole file.
    pub fn skip_to_end(&mut self) -> Result<(), FileError> {
        let mut has_more = true;
        while has_more {
            has_more = self.read_some(|_| {})?;
        }
        Ok(())
    }

    /// Returns whether to read on, or why the file is of no use.
    ///
    /// `more` is what [`Log::read_some`] returned, and `has_game` says whether a game has begun.
    pub fn goes_on(&self, more: bool, has_game: bool) -> Result<bool, FileError> {
        let may_still_begin = more && self.text_bytes < MAX_PREAMBLE_BYTES;
        if has_game || may_still_begin {
            return Ok(more);
        }
        Err(FileError::NoGame(match self.kept_note() {
            Some(note) => words::Text::new(|| format!("{} ({note})", self.why_no_game)),
            None => self.why_no_game.clone(),
        }))
    }

    /// Ends the reading before the file's end, and makes sure that [`Log::note`] covers what was read.
    ///
    /// Where the only checksum comes after all the text, the rest has to be unpacked to reach it.
    pub(crate) fn stop_early(&mut self) -> io::Result<()> {
        if self.is_verified_last {
            io::copy(&mut self.text, &mut io::sink())?;
        }
        Ok(())
    }

    #[cold]
    fn start_reading_ahead(&mut self) {
        self.may_read_ahead = false;
        let rest = std::mem::replace(&mut self.text, Box::new(io::empty()));
        self.text = Box::new(ReadAhead::new(rest));
    }

    /// Deals with the end of the text, where a line may lack its newline.
    #[cold]
    fn finish(&mut self, on_record: &mut dyn FnMut(Record<'_>)) {
        // A line that a fault cut short goes, since half a number would be a wrong one.
        if self.integrity.fault().is_some() {
            return;
        }
        match &mut self.lines {
            Lines::Recorded(lines) => {
                self.framer.finish(|_| lines.note_unfinished_line());
                lines.finish();
            }
            Lines::Plain(lines) => self.framer.finish(|line| on_record(lines.read_last(line))),
        }
    }
}

fn first_line(start: &[u8]) -> &[u8] {
    let length = memchr::memchr(b'\n', start).unwrap_or(start.len());
    &start[..length]
}

/// Tells a grid game's recording by its lines, for when its header is lost.
fn has_grid_marks(start: &[u8]) -> bool {
    let mut entries = start.split(|byte| *byte == b'\n').filter_map(Entry::parse);
    entries.any(|entry| {
        matches!(
            Channel::from_repr(entry.mark),
            Some(Channel::GridSetup | Channel::GridStep | Channel::Continued)
        )
    })
}

/// Refuses a text whose start shows that it has no lines to read.
fn check_start(text: &Text) -> Result<(), FileError> {
    let start = text.start.trim_ascii();
    if text.start.is_empty() && text.integrity.fault().is_some() {
        return Err(FileError::Damaged);
    }
    if start.is_empty() && text.is_all_in_start() {
        return Err(FileError::Empty);
    }
    if !is_binary(start) && start.contains(&b'\r') && !start.contains(&b'\n') {
        return Err(FileError::BareCarriageReturns);
    }
    Ok(())
}

fn why_no_game(start: &[u8], is_recording: bool) -> String {
    if is_recording {
        return tr!("no-game-ends-early");
    }
    if is_binary(start) {
        return tr!("no-game-binary");
    }
    let first_line = first_line(start).trim_ascii();
    if protocol::parse(first_line).is_ok_and(|parsed| parsed.message == Message::Greeting) {
        return tr!("no-game-after-greeting");
    }
    let first_line = printable(first_line, QUOTED_CHARS);
    tr!("no-game-no-message", first_line = first_line)
}
