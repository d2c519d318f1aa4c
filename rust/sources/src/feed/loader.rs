//! The thread that reads a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use files::{FileError, Log, OpenedFile};
use history::{
    GameConsumer, GameSplitter, GameStart, GridBoard, HistoryOptions, HistoryWriter, Summarizer,
};
use world::{Observer, When, WorldState};

use super::Feed;
use crate::disk_archive::archived_on_disk;

/// Reads a file into a [`Feed`] until it is done or dropped. A game can be watched while the rest is read.
#[derive(Debug)]
pub struct Loader {
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Loader {
    /// Without `game`, each of the file's games is offered in turn, which leaves the last.
    pub fn start(path: PathBuf, game: Option<usize>, feed: Feed) -> Self {
        let cancelled = Arc::<AtomicBool>::default();
        let job = Job {
            path,
            game,
            feed,
            cancelled: Arc::clone(&cancelled),
        };
        job.feed.0.lock().progress = Some(0.0);
        Self {
            cancelled,
            thread: Some(std::thread::spawn(move || job.run())),
        }
    }

    /// Waits until the whole file is read.
    pub fn finish(&mut self) {
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

pub(super) struct Job {
    pub path: PathBuf,
    game: Option<usize>,
    pub feed: Feed,
    cancelled: Arc<AtomicBool>,
}

/// A game that was not asked for is only summed up.
enum Reading {
    Kept {
        writer: Box<HistoryWriter>,
        offered: bool,
    },
    Skimmed(Box<Summarizer>),
}

impl GameConsumer for Reading {
    #[inline]
    fn world(&self) -> &WorldState {
        match self {
            Self::Kept { writer, .. } => writer.world(),
            Self::Skimmed(skim) => skim.world(),
        }
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        match self {
            Self::Kept { writer, .. } => writer.received(line, when, observer),
            Self::Skimmed(skim) => skim.received(line, when, observer),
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
}

impl Job {
    fn run(&self) {
        let read = OpenedFile::open(&self.path).and_then(|source| match source {
            OpenedFile::Zappy(mut log) => self.read_log(&mut log),
            OpenedFile::Grid(game) => self.read_grid(*game),
        });
        let mut contents = self.feed.0.lock();
        contents.failure = read
            .err()
            .map(|error| format!("{}: {error}", self.path.display()));
        contents.progress = None;
    }

    fn read_log(&self, log: &mut Log) -> Result<(), FileError> {
        let mut games = GameSplitter::new(|start: GameStart| match self.game {
            Some(wanted) if wanted != start.number => Reading::Skimmed(Box::default()),
            _ => Reading::Kept {
                writer: Box::new(self.writer(start, None)),
                offered: false,
            },
        });
        let mut shown = false;
        while !self.cancelled.load(Ordering::Relaxed) {
            let more = log.read_some(|record| {
                games.push(record, &mut (), |_, game| shown |= self.conclude(game))
            })?;
            self.show(&mut games.current);
            self.feed.0.lock().progress = Some(log.progress());
            if let (Reading::Kept { .. }, Some(limit @ world::Limit::MapSide { .. })) =
                (&games.current, games.current.world().exceeded())
            {
                return Err(FileError::TooLarge(limit));
            }
            if !log.goes_on(
                more,
                games.start.number > 1 || games.current.world().has_game(),
            )? {
                break;
            }
        }
        shown |= self.conclude(games.current);
        log.note()
            .into_iter()
            .for_each(|note| self.feed.notify(format!("{}: {note}", name_of(&self.path))));
        let found = self.feed.game_count();
        match self.game {
            _ if shown => Ok(()),
            Some(wanted) if wanted > found => Err(FileError::NoSuchGame { wanted, found }),
            _ => Err(FileError::no_map()),
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn set_progress(&self, share: f32) {
        self.feed.0.lock().progress = Some(share);
    }

    pub(super) fn writer(&self, start: GameStart, board: Option<GridBoard>) -> HistoryWriter {
        let writer = HistoryWriter::new(HistoryOptions {
            start,
            board,
            ..archived_on_disk()
        });
        writer.history().file.get_or_init(|| self.path.clone());
        writer
    }

    /// Returns whether the game is one that the window has been given.
    fn show(&self, game: &mut Reading) -> bool {
        let Reading::Kept { writer, offered } = game else {
            return false;
        };
        writer.publish();
        if !*offered && writer.world().size().is_some() {
            *offered = true;
            self.feed.offer(writer.history());
        }
        *offered
    }

    fn conclude(&self, mut game: Reading) -> bool {
        let shown = self.show(&mut game);
        let summary = match &game {
            Reading::Kept { writer, .. } => writer.summary(),
            Reading::Skimmed(skim) => skim.summary(),
        };
        if let Some(limit) = game.world().exceeded().filter(|_| shown) {
            self.feed.notify(format!("Not all is shown: {limit}"));
        }
        if game.world().has_game() {
            self.feed.0.lock().summaries.push(summary);
        }
        shown
    }
}

fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
}
