//! Turns the growing recordings of a live server into histories.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use app::App;
use files::{FileError, GrowingRecording};
use history::{
    GameConsumer, GameSplitter, GameStart, GridWriter, History, HistoryOptions, HistoryWriter,
    Record,
};
use wasm_bindgen_futures::spawn_local;
use words::tr;

use super::file::offer;
use super::memory::MemoryLimit;
use super::polling::{Answer, Answers, poll};
use crate::dom;

// Lines come ten times a second. To play them at their own pace, the page stays behind the newest
// by between these two times.
const LEAST_DELAY_MILLIS: f64 = 100.0;
const MOST_DELAY_MILLIS: f64 = 250.0;

/// The games of the server that the page came from. Dropping it stops the asking.
pub struct LiveGames {
    answers: Rc<Answers>,
    /// What the server calls the newest game.
    id: String,
    /// That game, until it has ended.
    growing: Option<GrowingGame>,
    /// The recording of each game that the app may still hold. The newest is last.
    recordings: Vec<KeptRecording>,
    /// What the app was last told is wrong. Before the first answer, it has been told nothing.
    told: Option<Option<String>>,
    has_caught_up: bool,
    memory_limit: MemoryLimit,
}

/// What a copy of a live game is saved from.
#[derive(Default)]
struct KeptRecording {
    history: Weak<History>,
    bytes: Vec<u8>,
}

#[derive(Default)]
struct GrowingGame {
    recording: GrowingRecording,
    /// It is made once the header has told what kind of game this is.
    writer: Option<Writer>,
    /// The recording's time, less the browser's.
    clock_offset: f64,
}

type NewGame = fn(GameStart) -> HistoryWriter;

enum Writer {
    Zappy(Box<GameSplitter<HistoryWriter, NewGame>>),
    Grid(Box<GridWriter>),
}

impl LiveGames {
    /// Begins to ask an address for its games.
    pub fn start(url: String) -> Self {
        let answers = Rc::default();
        spawn_local(poll(url, Rc::downgrade(&answers)));
        Self {
            answers,
            id: String::new(),
            growing: None,
            recordings: Vec::new(),
            told: None,
            has_caught_up: false,
            memory_limit: MemoryLimit::starting_now(),
        }
    }

    /// Returns whether the page has read as far as the server had come.
    pub fn has_caught_up(&self) -> bool {
        self.has_caught_up
    }

    /// Returns the recording of one of these games.
    pub fn bytes_of(&self, history: &Arc<History>) -> Option<&[u8]> {
        let is_its_own = |kept: &&KeptRecording| kept.history.as_ptr() == Arc::as_ptr(history);
        Some(&self.recordings.iter().find(is_its_own)?.bytes)
    }

    /// Reads the answers that wait, until `deadline`, and lets the game's time run on.
    pub fn work(&mut self, app: &mut App, deadline: f64) {
        while dom::now() < deadline {
            let Some(answer) = self.answers.borrow_mut().pop_front() else {
                break;
            };
            match answer {
                Err(cause) => self.tell(app, Some(tr!("reconnecting", cause = cause))),
                Ok(answer) => {
                    if let Err(cause) = self.take_in(answer, app) {
                        self.give_up(app, cause);
                    }
                }
            }
        }
        self.advance(app);
    }

    fn take_in(&mut self, answer: Answer, app: &mut App) -> Result<(), String> {
        if answer.is_too_large() || self.memory_limit.is_passed() {
            return Err(tr!("too-large"));
        }
        if answer.game != self.id {
            self.finish_game(app);
            self.id.clone_from(&answer.game);
            self.growing = Some(GrowingGame::default());
            self.recordings
                .retain(|kept| kept.history.strong_count() > 0);
            self.recordings.push(KeptRecording::default());
        }
        if let Some(game) = &mut self.growing
            && let Some(kept) = self.recordings.last_mut()
        {
            kept.bytes.extend_from_slice(&answer.frames);
            game.append(&answer.frames)
                .map_err(|error| error.to_string())?;
        }
        self.advance(app);
        if answer.is_last() {
            self.finish_game(app);
        }
        self.has_caught_up = answer.is_newest();
        self.tell(app, answer.trouble);
        Ok(())
    }

    /// Gives the growing game the lines whose time has come, and offers it once it can be shown.
    fn advance(&mut self, app: &mut App) {
        if let Some(game) = &mut self.growing {
            game.advance();
        }
        self.offer_if_new(app);
    }

    fn offer_if_new(&mut self, app: &mut App) {
        if let Some(game) = &self.growing
            && let Some(header) = game.recording.header()
            && let Some(history) = game.writer.as_ref().and_then(Writer::history_to_show)
            && let Some(kept) = self.recordings.last_mut()
            && kept.history.as_ptr() != Arc::as_ptr(history)
        {
            kept.history = Arc::downgrade(history);
            offer(app, Arc::clone(history), &header.file_name());
        }
    }

    fn finish_game(&mut self, app: &mut App) {
        if let Some(game) = &mut self.growing {
            game.read_until(u64::MAX);
        }
        self.offer_if_new(app);
        self.growing = None;
    }

    /// Keeps what has been read, and asks for no more.
    fn give_up(&mut self, app: &mut App, cause: String) {
        self.finish_game(app);
        self.answers = Rc::default();
        self.has_caught_up = true;
        self.tell(app, Some(cause));
    }

    fn tell(&mut self, app: &mut App, trouble: Option<String>) {
        if self.told.as_ref() != Some(&trouble) {
            app.set_relay_trouble(trouble.as_deref());
            self.told = Some(trouble);
        }
    }
}

impl GrowingGame {
    fn append(&mut self, frames: &[u8]) -> Result<(), FileError> {
        self.recording.append(frames)?;
        if self.writer.is_none() {
            self.writer = self.recording.header().map(Writer::new);
        }
        if !frames.is_empty()
            && let Some(newest) = self.recording.newest_millis()
        {
            let undelayed = newest as f64 - dom::now();
            self.clock_offset = self.clock_offset.clamp(
                undelayed - MOST_DELAY_MILLIS,
                undelayed - LEAST_DELAY_MILLIS,
            );
        }
        Ok(())
    }

    fn advance(&mut self) {
        let millis = (dom::now() + self.clock_offset) as u64;
        self.read_until(millis);
        if let Some(Writer::Zappy(games)) = &mut self.writer {
            let tick = games.tick_at(millis);
            games.current.set_clock(tick);
            games.current.publish();
        }
    }

    fn read_until(&mut self, millis: u64) {
        if let Some(writer) = &mut self.writer {
            self.recording
                .read_until(millis, |record| writer.push(record));
            writer.publish();
        }
    }
}

impl Writer {
    fn new(header: &files::Header) -> Self {
        fn options(start: GameStart) -> HistoryOptions {
            HistoryOptions {
                start,
                is_live: true,
                ..HistoryOptions::default()
            }
        }
        if header.is_grid_game() {
            return Self::Grid(Box::new(GridWriter::new(options(GameStart::FIRST))));
        }
        let new_game: NewGame = |start| HistoryWriter::new(options(start));
        Self::Zappy(Box::new(GameSplitter::new(new_game)))
    }

    fn push(&mut self, record: Record<'_>) {
        match self {
            Self::Zappy(games) => games.push(record, &mut (), |_, _| {}),
            Self::Grid(writer) => writer.push(record),
        }
    }

    fn publish(&mut self) {
        match self {
            Self::Zappy(games) => games.current.publish(),
            Self::Grid(writer) => writer.publish(),
        }
    }

    /// A Zappy game can be shown once it has a map.
    fn history_to_show(&self) -> Option<&Arc<History>> {
        match self {
            Self::Zappy(games) => games
                .current
                .world()
                .size()
                .and(Some(games.current.history())),
            Self::Grid(writer) => Some(writer.history()),
        }
    }
}
