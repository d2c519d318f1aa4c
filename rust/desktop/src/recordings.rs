//! Reads the folder of recordings for the start menu, on a thread of its own.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SendError, Sender, channel};
use std::time::Duration;

use app::{RecordingContents, RecordingFile, SystemReport};
use files::{EXTENSION, FileError, Log, OpenedFile};
use history::{Summarizer, Summary};
use sources::FileResults;
use words::{Text, text};

use crate::deletion;

/// Lists the recordings, and then sums up each in turn. Dropping it stops after the current one.
#[derive(Debug)]
pub(crate) struct RecordingScan {
    reports: Receiver<SystemReport>,
}

/// The scan ends with this once nobody listens to its reports.
type Unwanted = Box<SendError<SystemReport>>;

impl RecordingScan {
    /// Starts the thread and returns at once. A folder that cannot be read gives an empty list.
    pub fn start(folder: PathBuf) -> Self {
        Self::spawn(folder, scan)
    }

    /// Starts to list the games of any folder, in order of name, and then gives their standings.
    pub fn with_standings(folder: PathBuf) -> Self {
        Self::spawn(folder, scan_with_standings)
    }

    fn spawn(
        folder: PathBuf,
        scan: fn(&Path, &Sender<SystemReport>) -> Result<(), Unwanted>,
    ) -> Self {
        let (sender, reports) = channel();
        std::thread::spawn(move || {
            // An error only means that nobody wants the rest.
            let _ = scan(&folder, &sender);
        });
        Self { reports }
    }

    /// Goes through the reports that have come since the last call, and never waits for more.
    pub fn take_reports(&self) -> impl Iterator<Item = SystemReport> {
        self.reports.try_iter()
    }
}

fn scan(folder: &Path, reports: &Sender<SystemReport>) -> Result<(), Unwanted> {
    let paths = recordings_in(folder);
    let mut found = Vec::new();
    for path in &paths {
        found.push(RecordingFile {
            is_disposable: deletion::is_disposable(path),
            ..describe(path)
        });
    }
    reports.send(SystemReport::RecordingsFound(found))?;
    for path in paths {
        let contents = read(&path);
        reports.send(SystemReport::RecordingRead { path, contents })?;
    }
    Ok(())
}

fn scan_with_standings(folder: &Path, reports: &Sender<SystemReport>) -> Result<(), Unwanted> {
    let mut paths = files::logs_in(folder).unwrap_or_default();
    paths.retain(|path| files::original_of(path).is_none());
    let found = paths.iter().map(|path| describe(path)).collect();
    reports.send(SystemReport::RecordingsFound(found))?;

    let mut games = Vec::new();
    for path in paths {
        let results = FileResults::of_file(&path).map_err(Text::of);
        if let Ok(results) = &results {
            games.extend_from_slice(results.games_that_count());
        }
        let contents = results.and_then(last_game_of);
        reports.send(SystemReport::RecordingRead { path, contents })?;
    }
    let standings = Box::new(series::Summary::of(&games));
    reports.send(SystemReport::StandingsRead(standings))?;
    Ok(())
}

/// Describes a file that may be deleted only by itself. What cannot be found out counts as 0.
fn describe(path: &Path) -> RecordingFile {
    let mut file = RecordingFile {
        path: path.to_owned(),
        bytes: 0,
        age: Duration::ZERO,
        is_disposable: false,
    };
    // Deleting a link would not free the room of the file that it leads to.
    if let Ok(metadata) = path.symlink_metadata() {
        file.bytes = metadata.len();
        if let Ok(modified) = metadata.modified() {
            file.age = modified.elapsed().unwrap_or_default();
        }
    }
    file
}

fn last_game_of(mut results: FileResults) -> Result<RecordingContents, Text> {
    let game = results
        .games
        .pop()
        .ok_or_else(|| text!("recording-no-game"))?;
    Ok(RecordingContents::Ranked(game))
}

/// Returns the latest first. Their names begin with the date.
fn recordings_in(folder: &Path) -> Vec<PathBuf> {
    // The folder is made with the first recording.
    let Ok(entries) = folder.read_dir() else {
        return Vec::new();
    };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == EXTENSION));
    paths.sort();
    paths.reverse();
    paths
}

/// The error is for the user to read.
fn read(path: &Path) -> Result<RecordingContents, Text> {
    let opened = OpenedFile::open(path).map_err(Text::of)?;
    let summarized = match opened {
        OpenedFile::Zappy(mut log) => summarize(&mut log).map(|summary| contents(&log, summary)),
        OpenedFile::GridRecording(mut log) => log
            .summarize_grid_game()
            .map(|summary| contents(&log, summary)),
        OpenedFile::Grid(_) => return Err(text!("recording-grid-game")),
    };
    summarized.map_err(Text::of)
}

/// Sums up the last game of a log.
fn summarize(log: &mut Log) -> Result<Summary, FileError> {
    let mut summary = Summary::default();
    let keep_summary = |_, game: Summarizer| {
        summary = game.summary();
        ControlFlow::Continue(())
    };
    log.read_games(|_| Summarizer::default(), None, keep_summary)?;
    Ok(summary)
}

fn contents(log: &Log, summary: Summary) -> RecordingContents {
    let time_zone = jiff::tz::TimeZone::system();
    let started = log
        .header()
        .map(|header| time_zone.to_datetime(header.started));
    RecordingContents::Dated { started, summary }
}
