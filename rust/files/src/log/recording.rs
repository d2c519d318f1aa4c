//! Turns the lines of a recording into records, and keeps their numbers right across damage.

use history::Record;

use super::BLANK;
use super::losses::{Losses, Unit};
use crate::Channel;
use crate::entry::{Checkpoint, Entry};
use crate::header::HeaderLine;

/// How many missing lines of one file get a blank in their place. A count above this is not believed,
/// so that a few bytes cannot ask for endless work.
const MOST_MISSING_LINES: u64 = 10_000_000;

/// How long a text may be once its pieces are joined. The longest step is shorter.
const MOST_JOINED_BYTES: usize = 256 << 20;

/// The state of reading a recording's text.
#[derive(Debug, Default)]
pub(super) struct RecordedLines {
    /// How many lines from the server there have been, the missing ones included.
    lines: u64,
    /// What `lines` was at the latest header. Recordings that are joined by `cat` each count from 0.
    lines_before_header: u64,
    /// Whether the map's size has been told since the latest header.
    has_map: bool,
    /// Whether the text was unpacked and then saved with CR LF line ends, as its header shows.
    has_crlf: bool,
    /// Whether the format ends a finished file with a `!` line, as format 1 does not.
    expects_ending: bool,
    /// What `lines` was at the latest `!` line.
    ended_after: Option<u64>,
    /// The pieces so far of a text that goes on in the next line.
    pieces: Vec<u8>,
    losses: Losses,
}

impl RecordedLines {
    /// Reads one line of the text, which gives any number of records.
    #[inline]
    pub fn read(&mut self, line: &[u8], on_record: &mut impl FnMut(Record<'_>)) {
        let Some(Entry { millis, mark, text }) = Entry::parse(line) else {
            self.read_unmarked(line);
            return;
        };
        let record = match Channel::from_repr(mark) {
            Some(Channel::Received) => {
                self.lines += 1;
                self.has_map = self.has_map || text.starts_with(b"msz");
                // A line that was taken from a plain log with no clock has no time before its mark.
                let has_time = !line.starts_with(b" ");
                Record::Received {
                    line: text,
                    millis: has_time.then_some(millis),
                }
            }
            Some(Channel::Sent) => Record::Sent { line: text, millis },
            Some(Channel::Drawn) => Record::Drawn { line: text, millis },
            Some(Channel::Overheard) => {
                // A bot's own CR is a mistake to report, and one that an editor has added is not.
                let added = if self.has_crlf { &b"\r"[..] } else { b"" };
                let line = text.strip_suffix(added).unwrap_or(text);
                Record::Overheard { line, millis }
            }
            Some(Channel::GridSetup) => {
                self.read_last_piece(text, &mut |line| {
                    on_record(Record::GridSetup { line, millis });
                });
                return;
            }
            Some(Channel::GridStep) => {
                self.lines += 1;
                self.read_last_piece(text, &mut |line| {
                    on_record(Record::GridStep { line, millis });
                });
                return;
            }
            Some(Channel::Continued) => {
                self.read_piece(text);
                return;
            }
            Some(Channel::Ended) => {
                self.read_ending(text, on_record);
                return;
            }
            None => {
                self.read_checkpoint(line, on_record);
                return;
            }
        };
        on_record(record);
    }

    /// Notes that the text stops in the middle of a line, which is therefore left out.
    pub fn note_unfinished_line(&mut self) {
        self.losses.note_cut(self.lines);
    }

    /// Notes that the text has ended.
    pub fn finish(&mut self) {
        if self.expects_ending && self.ended_after != Some(self.lines) {
            self.losses.note_cut(self.lines);
        }
    }

    /// Returns what is missing, if anything is.
    pub fn note(&self) -> Option<String> {
        self.losses.describe(Unit::LINE)
    }

    /// Returns the same for a grid game, which counts steps.
    pub fn note_on_steps(&self) -> Option<String> {
        self.losses.describe(Unit::STEP)
    }

    #[cold]
    fn read_piece(&mut self, piece: &[u8]) {
        if self.pieces.len() + piece.len() > MOST_JOINED_BYTES {
            self.losses.note_damage(self.lines);
        } else {
            self.pieces.extend_from_slice(piece);
        }
    }

    /// Hands on a whole text, of which `piece` is the last piece or the only one.
    #[cold]
    fn read_last_piece(&mut self, piece: &[u8], on_text: &mut dyn FnMut(&[u8])) {
        if self.pieces.is_empty() {
            on_text(piece);
            return;
        }
        self.read_piece(piece);
        on_text(&std::mem::take(&mut self.pieces));
    }

    /// Reads a line that is a header, or blank, or damaged.
    #[cold]
    fn read_unmarked(&mut self, line: &[u8]) {
        // What comes after damage may belong to another text.
        self.pieces.clear();
        if let Some(header_line) = HeaderLine::parse(line) {
            self.finish();
            self.lines_before_header = self.lines;
            self.has_map = false;
            self.has_crlf = line.ends_with(b"\r");
            self.expects_ending = header_line.version.is_some_and(|version| version > 1);
            if header_line.header.is_none() || header_line.version.is_none() {
                self.losses.note_lost_header();
            }
        } else if !line.trim_ascii().is_empty() {
            self.losses.note_damage(self.lines);
        }
    }

    #[cold]
    fn read_ending(&mut self, name: &[u8], on_record: &mut dyn FnMut(Record<'_>)) {
        self.ended_after = Some(self.lines);
        // The name is empty when the recorder was not told how the game ended.
        if let Ok(ending) = String::from_utf8_lossy(name).trim().parse() {
            on_record(Record::Ended(ending));
        }
    }

    /// Compares the count of lines with the recorder's own, and makes up for those that are missing.
    #[cold]
    fn read_checkpoint(&mut self, line: &[u8], on_record: &mut dyn FnMut(Record<'_>)) {
        let Some(checkpoint) = Checkpoint::parse(line) else {
            self.losses.note_damage(self.lines);
            return;
        };
        self.expects_ending = true;

        let counted = self.lines - self.lines_before_header;
        let allowance = MOST_MISSING_LINES - self.losses.missing_lines();
        match checkpoint.lines_before.checked_sub(counted) {
            Some(missing) if missing <= allowance => {
                self.losses.note_gap(self.lines, missing);
                self.fill_gap(missing, &checkpoint, on_record);
            }
            _ => self.losses.note_miscount(self.lines),
        }
    }

    fn fill_gap(
        &mut self,
        missing: u64,
        checkpoint: &Checkpoint,
        on_record: &mut dyn FnMut(Record<'_>),
    ) {
        self.lines += missing;
        let mut blanks = missing;
        // The map's size may have been in the gap, and then it takes the place of one missing line.
        if blanks > 0 && !self.has_map && !checkpoint.map_line.is_empty() {
            self.has_map = true;
            blanks -= 1;
            on_record(Record::Received {
                line: checkpoint.map_line.as_bytes(),
                millis: None,
            });
        }
        for _ in 0..blanks {
            on_record(BLANK);
        }
    }
}
