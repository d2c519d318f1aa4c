//! Carries what passes the tap to whoever records the game, without ever waiting for them.

use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::Mutex;
use protocol::Framer;
use protocol::bot::{Closer, OBSERVER_TEAM, Traffic, TrafficEvent, trim_blanks};

/// While this much is waiting, a connection that speaks loses the rest of its record.
const MOST_WAITING_BYTES: usize = 64 << 20;

/// What has passed the tap and has not been taken yet. Once it is dropped, nothing more is noted.
#[derive(Debug, Default)]
pub struct TapRecord {
    waiting: Arc<Mutex<Waiting>>,
    /// Swapped with the waiting lines, so that the lock is held for no time.
    taken: Waiting,
}

#[derive(Debug, Default)]
struct Waiting {
    /// Lines of [`Traffic`], each with its newline.
    text: Vec<u8>,
    lines: Vec<LineEnd>,
}

#[derive(Debug)]
struct LineEnd {
    at: Instant,
    /// Where in the text the next line starts.
    offset: usize,
}

impl TapRecord {
    /// Hands over each line of [`Traffic`] since the last call, with when it passed.
    pub fn take(&mut self, mut on_line: impl FnMut(Instant, &[u8])) {
        std::mem::swap(&mut self.taken, &mut self.waiting.lock());
        let mut start = 0;
        for end in self.taken.lines.drain(..) {
            on_line(end.at, &self.taken.text[start..end.offset - 1]);
            start = end.offset;
        }
        self.taken.text.clear();
    }

    pub(super) fn notes(&self) -> Notes {
        Notes(Arc::downgrade(&self.waiting))
    }
}

/// The writing end of a [`TapRecord`].
#[derive(Clone, Debug)]
pub(super) struct Notes(Weak<Mutex<Waiting>>);

/// Cuts one connection's bytes into lines, and notes them.
pub(super) struct ConnectionNotes(Mutex<Lines>);

struct Lines {
    from_bot: Framer,
    from_server: Framer,
    writer: Writer,
}

struct Writer {
    notes: Notes,
    connection: u64,
    has_spoken: bool,
    /// Nothing more is noted once the connection has closed, or has turned out to be an observer's.
    is_over: bool,
}

impl ConnectionNotes {
    pub fn open(notes: Notes, connection: u64, port: u16) -> Self {
        let mut writer = Writer {
            notes,
            connection,
            has_spoken: false,
            is_over: false,
        };
        writer.note(TrafficEvent::Connected(port));
        Self(Mutex::new(Lines {
            from_bot: Framer::default(),
            from_server: Framer::default(),
            writer,
        }))
    }

    /// Notes one read from the bot.
    pub fn sent(&self, bytes: &[u8]) {
        let Lines {
            from_bot, writer, ..
        } = &mut *self.0.lock();
        let mut place = 0;
        from_bot.feed(bytes, |line| {
            writer.note(TrafficEvent::sent(line, place));
            place += 1;
            writer.is_over |= !writer.has_spoken && trim_blanks(line) == OBSERVER_TEAM;
            writer.has_spoken = true;
        });
    }

    /// Notes one read from the server.
    pub fn told(&self, bytes: &[u8]) {
        let Lines {
            from_server,
            writer,
            ..
        } = &mut *self.0.lock();
        from_server.feed(bytes, |line| writer.note(TrafficEvent::Told(line)));
    }

    /// Notes that one side has closed.
    pub fn close(&self, closer: Closer) {
        let Lines {
            from_bot, writer, ..
        } = &mut *self.0.lock();
        from_bot.finish(|text| writer.note(TrafficEvent::Unfinished(text)));
        writer.note(TrafficEvent::Closed(closer));
    }
}

impl Writer {
    fn note(&mut self, mut event: TrafficEvent<'_>) {
        if self.is_over {
            return;
        }
        let Some(waiting) = self.notes.0.upgrade() else {
            return;
        };
        let mut waiting = waiting.lock();
        // A record with a gap would pair replies with the wrong commands, so it ends here instead.
        if waiting.text.len() + size_of_val(&waiting.lines[..]) > MOST_WAITING_BYTES {
            if matches!(event, TrafficEvent::Connected(_)) {
                self.is_over = true;
                return;
            }
            event = TrafficEvent::Closed(Closer::Lost);
        }
        self.is_over = matches!(event, TrafficEvent::Closed(_));

        let connection = self.connection;
        Traffic { connection, event }.write(&mut waiting.text);
        // The time is read under the lock, so that it never goes back from one line to the next.
        let end = LineEnd {
            at: Instant::now(),
            offset: waiting.text.len(),
        };
        waiting.lines.push(end);
    }
}
