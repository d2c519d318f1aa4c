//! Live games. Each is compressed once, and every visitor asks for the bytes that it lacks.
//!
//! Nothing is kept for a visitor between its requests, so a slow one holds up nobody.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use files::Effort;
use hyper::header::HeaderValue;
use overlay::Templates;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use session::Status;
use sources::Publisher;
use tokio::sync::watch;
use words::{Language, Text, text};

use crate::GameFile;
use crate::answer::{self, Answer};
use crate::stored_recording::StoredRecording;

/// A request is answered after this long even if there is nothing new, to show that we are here.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// A request does not say which status its visitor knows, and a change may fall between two requests.
/// So for this long after a change, requests wait only briefly.
const RECENT: Duration = Duration::from_secs(2);
const BRIEF_WAIT: Duration = Duration::from_millis(250);
/// About how much one answer holds for a visitor who is catching up.
const ANSWER_BYTES: u64 = 192 * 1024;

/// The game that visitors are shown, which gives way to the next. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct LiveGames(watch::Sender<Shown>);

#[derive(Debug, Default)]
struct Shown {
    current: Option<Arc<Game>>,
    /// It is kept for the visitors who have not seen its end yet. Older games are forgotten.
    previous: Option<Arc<Game>>,
    /// A sentence about what is wrong with the game's source. It is empty while all is well.
    status: Text,
    /// When the status last changed, or a game ended.
    changed_at: Option<Instant>,
}

#[derive(Debug, Default)]
struct Game {
    /// It differs from that of every other game, also after the program is restarted.
    id: String,
    recording: Arc<StoredRecording>,
    has_ended: AtomicBool,
}

/// How much a visitor has: so many bytes of this game.
#[derive(Debug, Deserialize)]
pub(crate) struct Place {
    #[serde(default)]
    game: String,
    from: Option<u64>,
    /// The language in which to tell it how the game's source stands.
    #[serde(default)]
    language: Language,
}

/// What a visitor is to be sent: a game, from this byte on.
#[derive(Default)]
struct Remainder {
    game: Arc<Game>,
    from: u64,
}

/// Takes the frames of one game. Dropping it ends that game.
struct GameWriter {
    /// It is weak, so that the writer learns when the game has been forgotten.
    game: Weak<Game>,
    games: LiveGames,
}

impl LiveGames {
    /// Tells visitors how the connection to the game's server stands.
    pub fn set_status(&self, status: &Status) {
        let text = match status {
            Status::Connecting | Status::AwaitingWelcome | Status::Ready => Text::default(),
            Status::Waiting(cause) => text!("live-waiting", cause = cause.to_string()),
            Status::Failed(cause) => text!("live-given-up", cause = cause.to_string()),
        };
        self.0.send_modify(|shown| {
            shown.status = text;
            shown.note_change();
        });
    }

    /// Shows a file as the next game. It is read on a thread of its own.
    pub fn show_file(&self, path: PathBuf, templates: Templates) {
        // What is read from a named pipe here would be missing in the window.
        if !path.is_file() && !files::is_standard_input(&path) {
            return;
        }
        let writer = self.begin_game();
        std::thread::spawn(move || {
            // The window opens the same file, and tells its user what is wrong with it.
            let _ = GameFile::open(&path, &templates)
                .and_then(|file| file.repack(Effort::Quick, writer));
        });
    }

    fn wake_visitors(&self) {
        self.0.send_modify(|_| {});
    }

    /// Answers with what a visitor lacks. If it lacks nothing, this first waits for a change.
    pub(crate) async fn answer(&self, place: Place) -> Answer {
        let mut changes = self.0.subscribe();
        // A request that names no place is a visitor's first, and is told how things stand at once.
        let has_place = place.from.is_some();
        if has_place && changes.borrow().remainder_after(&place).is_empty() {
            let wait = changes.borrow().longest_wait(Instant::now());
            // The answer is the same whether a change came or the time ran out.
            let _ = tokio::time::timeout(wait, changes.changed()).await;
        }
        let shown = changes.borrow();
        let status = shown.status.get(place.language);
        shown.remainder_after(&place).into_answer(status)
    }
}

impl Publisher for LiveGames {
    fn begin_game(&self) -> Box<dyn Write + Send> {
        let game = Arc::new(Game {
            id: format!("{:x}", jiff::Timestamp::now().as_nanosecond()),
            ..Game::default()
        });
        let writer = GameWriter {
            game: Arc::downgrade(&game),
            games: self.clone(),
        };
        self.0.send_modify(|shown| {
            shown.previous = shown.current.replace(game);
            shown.status = Text::default();
        });
        Box::new(writer)
    }
}

impl Shown {
    fn note_change(&mut self) {
        self.changed_at = Some(Instant::now());
    }

    fn longest_wait(&self, now: Instant) -> Duration {
        match self.changed_at {
            Some(changed_at) if now < changed_at + RECENT => BRIEF_WAIT,
            _ => LONGEST_WAIT,
        }
    }

    fn remainder_after(&self, place: &Place) -> Remainder {
        let received = place.from.unwrap_or(0);
        if let Some(previous) = &self.previous
            && previous.id == place.game
            && received < previous.recording.length()
        {
            return Remainder {
                game: Arc::clone(previous),
                from: received,
            };
        }
        let Some(current) = &self.current else {
            return Remainder::default();
        };
        let mut from = 0;
        if current.id == place.game {
            from = received.min(current.recording.length());
        }
        Remainder {
            game: Arc::clone(current),
            from,
        }
    }
}

impl Remainder {
    fn is_empty(&self) -> bool {
        self.from == self.game.recording.length()
    }

    fn into_answer(self, status: &str) -> Answer {
        let recording = &self.game.recording;
        // This is read before the length, so that the length of an ended game is final.
        let state = self.game.state();
        let next = recording.frame_end_after(self.from + ANSWER_BYTES);
        let mut answer = answer::recording(Arc::clone(recording), self.from..next);

        let headers = answer.headers_mut();
        headers.insert("zappy-game", ascii_header(&self.game.id));
        headers.insert("zappy-next", next.into());
        headers.insert("zappy-length", recording.length().into());
        headers.insert("zappy-state", ascii_header(state));
        headers.insert("zappy-status", ascii_header(status));
        answer
    }
}

impl Game {
    fn state(&self) -> &'static str {
        if self.id.is_empty() {
            "waiting"
        } else if self.has_ended.load(Ordering::Acquire) {
            "ended"
        } else {
            "live"
        }
    }
}

fn ascii_header(text: &str) -> HeaderValue {
    let encoded = utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    HeaderValue::try_from(encoded).expect("letters, digits and % may stand in a header")
}

impl Write for GameWriter {
    fn write(&mut self, frame: &[u8]) -> io::Result<usize> {
        let game = self.game.upgrade().ok_or(io::ErrorKind::BrokenPipe)?;
        game.recording.append(frame);
        self.games.wake_visitors();
        Ok(frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for GameWriter {
    fn drop(&mut self) {
        if let Some(game) = self.game.upgrade() {
            game.has_ended.store(true, Ordering::Release);
            self.games.0.send_modify(Shown::note_change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visitor_who_just_missed_a_change_is_not_kept_waiting_for_it() {
        let end_a_game = |games: &LiveGames| drop(games.begin_game());
        let lose_the_server =
            |games: &LiveGames| games.set_status(&Status::Waiting(session::Failure::Closed));
        for change in [end_a_game, lose_the_server] {
            let games = LiveGames::default();
            let before = Instant::now();
            change(&games);
            let shown = games.0.borrow();
            assert_eq!(shown.longest_wait(before), BRIEF_WAIT);
            assert_eq!(shown.longest_wait(Instant::now() + RECENT), LONGEST_WAIT);
        }
    }
}
