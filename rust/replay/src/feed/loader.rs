//! The thread that reads a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use sketch::GridGame;
use world::{Observer, When, WorldState};

use super::Feed;
use crate::file::{FileError, Log, Source};
use crate::history::Historian;
use crate::{Board, Follower, GameStart, Games, Skim};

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

struct Job {
    path: PathBuf,
    game: Option<usize>,
    feed: Feed,
    cancelled: Arc<AtomicBool>,
}

/// A game that was not asked for is only summed up.
enum Reading {
    Kept {
        historian: Box<Historian>,
        offered: bool,
    },
    Skimmed(Box<Skim>),
}

impl Follower for Reading {
    #[inline]
    fn world(&self) -> &WorldState {
        match self {
            Self::Kept { historian, .. } => historian.world(),
            Self::Skimmed(skim) => skim.world(),
        }
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        match self {
            Self::Kept { historian, .. } => historian.received(line, when, observer),
            Self::Skimmed(skim) => skim.received(line, when, observer),
        }
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { historian, .. } = self {
            historian.sent(line, tick);
        }
    }

    fn drawn(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { historian, .. } = self {
            historian.drawn(line, tick);
        }
    }
}

impl Job {
    fn run(&self) {
        let read = Source::open(&self.path).and_then(|source| match source {
            Source::Zappy(mut log) => self.read_log(&mut log),
            Source::Grid(game) => self.read_grid(*game),
        });
        let mut contents = self.feed.0.lock();
        contents.failure = read
            .err()
            .map(|error| format!("{}: {error}", self.path.display()));
        contents.progress = None;
    }

    fn read_log(&self, log: &mut Log) -> Result<(), FileError> {
        let mut games = Games::new(|start: GameStart| match self.game {
            Some(wanted) if wanted != start.number => Reading::Skimmed(Box::default()),
            _ => Reading::Kept {
                historian: Box::new(self.historian(start, None)),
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

    fn read_grid(&self, game: GridGame) -> Result<(), FileError> {
        let ((zone, whole), count) = (game.zones(), game.steps.len());
        let folder = std::path::absolute(&self.path)?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        let mut historian = self.historian(
            GameStart::FIRST,
            Some(Board {
                game: zone,
                whole,
                folder,
            }),
        );
        self.feed.offer(historian.history());
        for (number, step) in game
            .steps
            .into_iter()
            .enumerate()
            .take_while(|_| !self.cancelled.load(Ordering::Relaxed))
        {
            historian.step(number, step)?;
            if number % 1024 == 0 {
                historian.publish();
                self.feed.0.lock().progress = Some(number as f32 / count as f32);
            }
        }
        Ok(())
    }

    fn historian(&self, start: GameStart, board: Option<Board>) -> Historian {
        let historian = Historian::new(start, board, false);
        historian.history().index().file = Some(self.path.clone());
        historian
    }

    /// Returns whether the game is one that the window has been given.
    fn show(&self, game: &mut Reading) -> bool {
        let Reading::Kept { historian, offered } = game else {
            return false;
        };
        historian.publish();
        if !*offered && historian.world().size().is_some() {
            *offered = true;
            self.feed.offer(historian.history());
        }
        *offered
    }

    fn conclude(&self, mut game: Reading) -> bool {
        let shown = self.show(&mut game);
        let summary = match &game {
            Reading::Kept { historian, .. } => historian.summary(),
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
