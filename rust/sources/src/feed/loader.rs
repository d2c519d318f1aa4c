//! The thread that reads a file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use files::{FileError, Log, OpenedFile};
use history::{GameConsumer, GameSplitter, GameStart, GridBoard, HistoryOptions, HistoryWriter};
use world::{Ending, Limit, Observer, When, WorldState};

use super::Feed;
use crate::Original;
use crate::disk_archive::archived_on_disk;

/// Reads a file into a [`Feed`] until it is done or dropped.
///
/// A game can be watched while the rest is read.
#[derive(Debug)]
pub struct Loader {
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Loader {
    /// Starts to read. Without `game`, each of the file's games is offered in turn, which leaves
    /// the last.
    pub fn start(path: PathBuf, game: Option<usize>, feed: Feed) -> Self {
        let cancelled = Arc::<AtomicBool>::default();
        let job = Job {
            path,
            wanted_game: game,
            feed,
            cancelled: Arc::clone(&cancelled),
        };
        job.set_progress(0.0);
        Self {
            cancelled,
            thread: Some(std::thread::spawn(move || job.run())),
        }
    }

    /// Waits until the whole file is read.
    pub fn finish(&mut self) {
        if let Some(thread) = self.thread.take() {
            // A thread that panicked has printed why.
            let _ = thread.join();
        }
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

/// What the reading thread works with.
pub(super) struct Job {
    pub path: PathBuf,
    wanted_game: Option<usize>,
    pub feed: Feed,
    cancelled: Arc<AtomicBool>,
}

/// One game of the file, while it is read.
enum Reading {
    /// The game may be shown, so its history is written.
    Kept {
        writer: Box<HistoryWriter>,
        is_offered: bool,
    },
    /// Another game was asked for, so this one is only counted.
    Skimmed(Box<WorldState>),
}

impl Reading {
    fn is_offered(&self) -> bool {
        matches!(
            self,
            Self::Kept {
                is_offered: true,
                ..
            }
        )
    }
}

impl GameConsumer for Reading {
    #[inline]
    fn world(&self) -> &WorldState {
        match self {
            Self::Kept { writer, .. } => writer.world(),
            Self::Skimmed(world) => world,
        }
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        match self {
            Self::Kept { writer, .. } => writer.received(line, when, observer),
            Self::Skimmed(world) => world.received(line, when, observer),
        }
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { writer, .. } = self {
            writer.sent(line, tick);
        }
    }

    fn drawn(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { writer, .. } = self {
            writer.drawn(line, tick);
        }
    }

    fn ended(&mut self, ending: Ending) {
        if let Self::Kept { writer, .. } = self {
            writer.ended(ending);
        }
    }
}

impl Job {
    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn set_progress(&self, share: f32) {
        self.feed.0.lock().progress = Some(share);
    }

    /// Starts the history of one of the file's games.
    pub(super) fn writer(&self, start: GameStart, board: Option<GridBoard>) -> HistoryWriter {
        HistoryWriter::new(HistoryOptions {
            start,
            board,
            ..archived_on_disk()
        })
    }

    fn run(&self) {
        // A pipe cannot be read again, so no copy can be saved of it.
        if self.path.is_file() {
            self.feed.0.lock().file = Some(Original::of_file(self.path.clone()));
        }
        let outcome = self.read();

        let mut contents = self.feed.0.lock();
        if let Err(error) = outcome {
            contents.failure = Some(format!("{}: {error}", self.path.display()));
        }
        contents.progress = None;
    }

    fn read(&self) -> Result<(), FileError> {
        match OpenedFile::open(&self.path)? {
            OpenedFile::Zappy(mut log) => self.read_log(&mut log),
            OpenedFile::Grid(game) => self.read_grid(*game),
        }
    }

    fn read_log(&self, log: &mut Log) -> Result<(), FileError> {
        let mut games = GameSplitter::new(|start| self.start_reading(start));
        let mut has_offered = false;
        while !self.is_cancelled() {
            let has_more = log.read_some(|record| {
                games.push(record, &mut (), |_, mut game| {
                    self.conclude(&mut game);
                    has_offered |= game.is_offered();
                });
            })?;
            self.show(&mut games.current);
            self.set_progress(log.progress());
            if let Reading::Kept { writer, .. } = &games.current
                && let Some(limit @ Limit::MapSide { .. }) = writer.world().exceeded()
            {
                return Err(FileError::TooLarge(limit));
            }
            if !log.goes_on(has_more, games.has_seen_a_game())? {
                break;
            }
        }
        self.conclude(&mut games.current);
        has_offered |= games.current.is_offered();

        if let Some(note) = log.note() {
            let name = self.path.file_name().unwrap_or(self.path.as_os_str());
            self.feed.notify(format!("{}: {note}", name.display()));
        }
        if has_offered {
            return Ok(());
        }
        let found = self.feed.game_count();
        match self.wanted_game {
            Some(wanted) if wanted > found => Err(FileError::NoSuchGame { wanted, found }),
            _ => Err(FileError::no_map()),
        }
    }

    fn start_reading(&self, start: GameStart) -> Reading {
        if self
            .wanted_game
            .is_some_and(|wanted| wanted != start.number)
        {
            return Reading::Skimmed(Box::default());
        }
        Reading::Kept {
            writer: Box::new(self.writer(start, None)),
            is_offered: false,
        }
    }

    /// Publishes what has been read, and gives the game to the window once it has a map.
    fn show(&self, game: &mut Reading) {
        let Reading::Kept { writer, is_offered } = game else {
            return;
        };
        writer.publish();
        if !*is_offered && writer.world().size().is_some() {
            *is_offered = true;
            self.feed.offer(writer.history());
        }
    }

    /// Finishes a game whose last line has been read.
    fn conclude(&self, game: &mut Reading) {
        self.show(game);
        if game.is_offered()
            && let Some(limit) = game.world().exceeded()
        {
            self.feed.notify(format!("Not all is shown: {limit}"));
        }
        if game.world().has_game() {
            self.feed.0.lock().game_count += 1;
        }
    }
}
