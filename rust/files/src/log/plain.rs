//! Turns the lines of a plain log into records, without what a terminal or a logger has added.

use anstream::adapter::StripBytes;
use history::Record;
use protocol::{Message, ParseError, Quirks, Request, printable};
use words::{Text, text, tr};

use super::clock::LogClock;
use super::last_line::Wholeness;
use super::prefix::{Prefix, find_message};
use super::{BLANK, QUOTED_CHARS};

/// The byte with which a terminal's codes begin, such as those for colours.
const ESCAPE: u8 = 0x1b;
/// What a line opens with when a shell has the terminal back: a prompt's codes, Ctrl-C, or the last
/// words of `script`.
const SHELL_SIGNS: [&[u8]; 3] = [&[ESCAPE], b"^C", b"Script done"];

/// The state of reading a plain log.
#[derive(Debug, Default)]
pub(super) struct PlainLines {
    layout: Layout,
    /// The latest line that had a terminal's codes in it, without them.
    cleaned: Vec<u8>,
    /// Whether the connection has ended, and no message of another has come yet.
    is_in_shell: bool,
    last_line_note: Option<Text>,
}

/// How the server's lines stand in the log.
///
/// This is learnt from the lines up to the map's size, which comes before any bot can speak. After
/// that it never changes, so nothing that a bot says can pass for a line of the server's.
#[derive(Debug, Default)]
struct Layout {
    /// What stands before each of the server's lines, if anything does.
    prefix: Option<Prefix>,
    is_settled: bool,
    clock: LogClock,
    lines: u64,
    /// How many lines looked like the server's but had another prefix.
    strays: u64,
    first_stray: u64,
}

impl PlainLines {
    /// Reads one line, which always gives one record, so that line numbers stay the file's own.
    #[inline]
    pub fn read<'a>(&'a mut self, line: &'a [u8]) -> Record<'a> {
        self.layout.lines += 1;
        let opens_like_a_message = line.first().is_some_and(u8::is_ascii_lowercase);
        if opens_like_a_message && self.layout.is_bare() && !self.is_in_shell {
            return Record::Received { line, millis: None };
        }
        self.read_decorated(line)
    }

    /// Reads a last line that has no newline, and so may have been cut short.
    pub fn read_last<'a>(&'a mut self, line: &'a [u8]) -> Record<'a> {
        // The first half of a CR LF is proof enough that the line is whole.
        if line.ends_with(b"\r") {
            return self.read(line);
        }
        self.layout.lines += 1;
        let record = self.layout.read(without_codes(line, &mut self.cleaned));
        let Record::Received { line, .. } = record else {
            return record;
        };
        let quoted = printable(line, QUOTED_CHARS);
        match Wholeness::of(line) {
            Wholeness::Whole => record,
            Wholeness::Doubtful => {
                self.last_line_note = Some(text!("note-last-line-doubtful", quoted = &quoted));
                record
            }
            Wholeness::CutShort => {
                self.last_line_note = Some(text!("note-last-line-cut", quoted = &quoted));
                BLANK
            }
        }
    }

    /// Returns which lines are left out or in doubt, if any are.
    pub fn note(&self) -> Option<String> {
        let mut clauses = Vec::new();
        if self.layout.strays > 0 {
            clauses.push(tr!(
                "note-strays",
                count = self.layout.strays,
                line = self.layout.first_stray
            ));
        }
        clauses.extend(self.last_line_note.as_ref().map(Text::to_string));
        if clauses.is_empty() {
            return None;
        }
        Some(clauses.join(&tr!("note-separator")))
    }

    /// This is kept out of line, so that the loop over a bare log stays small.
    #[inline(never)]
    fn read_decorated<'a>(&'a mut self, line: &'a [u8]) -> Record<'a> {
        let text = without_codes(line, &mut self.cleaned);
        let record = self.layout.read(text);
        if self.layout.prefix.is_some() {
            return record;
        }
        // What a shell prints between two games is not the server's fault.
        let has_sign = SHELL_SIGNS.iter().any(|sign| line.starts_with(sign));
        self.is_in_shell = (self.is_in_shell || has_sign) && !is_of_the_protocol(text);
        if self.is_in_shell {
            return BLANK;
        }
        record
    }
}

impl Layout {
    #[inline]
    fn is_bare(&self) -> bool {
        self.is_settled && self.prefix.is_none()
    }

    fn read<'a>(&mut self, line: &'a [u8]) -> Record<'a> {
        if !self.is_settled {
            self.learn_from(line);
        }
        let Some(prefix) = &mut self.prefix else {
            return Record::Received { line, millis: None };
        };

        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if let Some(text) = prefix.strip_from(line) {
            // A typed request gets no time, which lets the game pass over it as in a bare log.
            let mut millis = None;
            if protocol::parse(text).is_ok() {
                millis = self.clock.time_of(prefix.latest());
            }
            return Record::Received { line: text, millis };
        }
        // A logger that is handed several lines at once puts its prefix before the first only.
        if protocol::parse(line).is_ok() {
            let millis = self.clock.time_of(prefix.latest());
            return Record::Received { line, millis };
        }
        self.count_if_stray(line);
        BLANK
    }

    fn learn_from(&mut self, line: &[u8]) {
        let Some(found) = find_message(line) else {
            return;
        };
        // A word such as `tna` or `seg` makes a message of whatever follows, even in a prompt.
        let is_unmistakable = matches!(
            found.parsed.message,
            Message::Greeting
                | Message::MapSize { .. }
                | Message::Tile { .. }
                | Message::TimeUnit { .. }
                | Message::PlayerJoined { .. }
                | Message::EggLaid { .. }
                | Message::Broadcast { .. }
        );
        let has_prefix = !found.before.trim_ascii().is_empty();
        let is_in_a_sentence = has_prefix && found.parsed.quirks.contains(Quirks::EXTRA_FIELD);
        if !is_unmistakable || is_in_a_sentence {
            return;
        }
        // A bare line after a prefixed one may be the rest of what the logger was handed.
        if has_prefix {
            self.prefix = Some(Prefix::like(found.before));
        }
        self.is_settled = matches!(
            found.parsed.message,
            Message::MapSize { .. } | Message::Broadcast { .. }
        );
    }

    fn count_if_stray(&mut self, line: &[u8]) {
        let Some(found) = find_message(line) else {
            return;
        };
        // `sst` is also a request, which a logger rightly gives another prefix.
        if matches!(found.parsed.message, Message::TimeUnitSet { .. }) {
            return;
        }
        if self.strays == 0 {
            self.first_stray = self.lines;
        }
        self.strays += 1;
    }
}

/// Returns whether a line is a request or a message, even a faulty one.
fn is_of_the_protocol(line: &[u8]) -> bool {
    match protocol::parse(line) {
        Err(ParseError::Blank | ParseError::UnknownMessage) => Request::parse(line).is_some(),
        _ => true,
    }
}

/// Returns a line without a terminal's codes. `cleaned` is the room in which to write it.
fn without_codes<'a>(line: &'a [u8], cleaned: &'a mut Vec<u8>) -> &'a [u8] {
    // In a line that opens with a message, such a byte belongs to a name or a broadcast.
    if memchr::memchr(ESCAPE, line).is_none() || protocol::parse(line).is_ok() {
        return line;
    }
    cleaned.clear();
    for text in StripBytes::new().strip_next(line) {
        cleaned.extend_from_slice(text);
    }
    // A shell follows its codes with a CR, to go back to the left edge.
    cleaned.trim_ascii_start()
}
