//! The thread that reads a file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use files::{FileError, LoadNews, Log, LogLoader, OpenedFile, WantedGames};
use history::HistoryOptions;
use overlay::Templates;
use words::Text;

use super::Feed;
use crate::Original;
use crate::disk_archive::archived_on_disk;

/// A file is read this far beyond the last wanted line. The moves of that tick are then whole, and
/// the line is not taken for the game's end.
const LINES_READ_BEYOND: u64 = 100_000;

/// Reads a file into a [`Feed`] until it is done or dropped.
///
/// A game can be watched while the rest is read.
#[derive(Debug)]
pub struct Loader {
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// How much of a file to read. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct WantedPart {
    /// The games to offer. Reading stops soon after their last line, always at the same line.
    pub games: WantedGames,
    /// Whether to leave the server's faults unjudged, since they will not be shown.
    pub skips_checks: bool,
}

impl WantedPart {
    fn is_covered_by(self, lines_read: u64) -> bool {
        self.games
            .last_line
            .is_some_and(|line| lines_read >= line.saturating_add(LINES_READ_BEYOND))
    }
}

impl Loader {
    /// Starts to read. Without `game`, each of the file's games is offered in turn, which leaves
    /// the last.
    pub fn start(path: PathBuf, game: Option<usize>, feed: Feed) -> Self {
        let wanted = WantedPart {
            games: WantedGames {
                number: game,
                last_line: None,
            },
            skips_checks: false,
        };
        Self::start_with(path, wanted, Templates::default(), feed)
    }

    /// Starts to read a file that may use the `templates`, if it is a grid game.
    pub fn start_with(path: PathBuf, wanted: WantedPart, templates: Templates, feed: Feed) -> Self {
        let cancelled = Arc::<AtomicBool>::default();
        let job = Job {
            path,
            wanted,
            templates,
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
    wanted: WantedPart,
    templates: Templates,
    pub feed: Feed,
    cancelled: Arc<AtomicBool>,
}

impl Job {
    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn set_progress(&self, share: f32) {
        self.feed.0.lock().progress = Some(share);
    }

    fn run(&self) {
        // A pipe cannot be read again, so no copy can be saved of it.
        if self.path.is_file() {
            self.feed.0.lock().file = Some(Original::of_file(self.path.clone()));
        }
        let outcome = self.read();

        let mut contents = self.feed.0.lock();
        if let Err(error) = outcome {
            contents.failure = Some(Text::of(error).about(self.path.display()));
        }
        contents.progress = None;
    }

    fn read(&self) -> Result<(), FileError> {
        match OpenedFile::open_with(&self.path, &self.templates)? {
            OpenedFile::Zappy(log) => self.read_log(log),
            OpenedFile::Grid(game) => self.read_grid(*game),
            OpenedFile::GridRecording(log) => self.read_grid_recording(log),
        }
    }

    fn read_log(&self, log: Box<Log>) -> Result<(), FileError> {
        let name = self.file_name();
        let skips_checks = self.wanted.skips_checks;
        let new_options = move || HistoryOptions {
            skips_checks,
            ..archived_on_disk()
        };
        let mut loader = LogLoader::new(log, name, self.wanted.games, new_options);
        while !self.is_cancelled() && loader.read_some(&mut |news| self.pass_on(news))? {
            if self.wanted.is_covered_by(loader.lines()) {
                return loader.stop_early(&mut |news| self.pass_on(news));
            }
            self.set_progress(loader.progress());
        }
        Ok(())
    }

    /// Returns what notices call the file.
    pub(super) fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or(self.path.as_os_str());
        name.display().to_string()
    }

    /// Leaves what a loader has brought in the feed.
    pub(super) fn pass_on(&self, news: LoadNews) {
        match news {
            LoadNews::GameBegan(history) => self.feed.offer(&history),
            LoadNews::GamesRead(count) => self.feed.0.lock().game_count = count,
            LoadNews::Notice(text) => self.feed.notify(text),
        }
    }
}
