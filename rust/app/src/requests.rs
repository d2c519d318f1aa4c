//! What the app asks of the world outside it, and what it is told in return.

use std::path::PathBuf;
use std::sync::Arc;

use geometry::Vec2;
use history::History;
use launch::Source;
use overlay::{Input, InputKinds};
use session::{Area, Status};
use words::Text;
use world::PlayerId;

use crate::{RecordingContents, RecordingFile, Settings, Sound};

/// Something that only the window can do.
#[derive(Clone, Debug, PartialEq)]
pub enum WindowRequest {
    /// Close the window.
    Quit,
    /// Ask the user which file to open.
    ChooseFile,
    /// Ask the user where to save a copy, and suggest this name.
    ChooseCopyPath(String),
    /// Ask the user where to save a web page, and suggest this name.
    ChoosePagePath(String),
    /// Give the keyboard to the log's search field.
    FocusSearch,
    /// Put this text on the clipboard.
    Copy(String),
    /// Give the window this size, in the screen's own pixels, as far as the screen has room.
    Resize(Vec2),
    /// Play this sound.
    Play(Sound),
    /// Tell scripts that a server or a file has failed, and why. They are told in English.
    ConnectionError(String),
    /// Tell scripts that a click on the board hit this player, or nobody.
    Picked(Option<PlayerId>),
}

/// Something that needs a socket, a file or a thread.
#[derive(Clone, Debug)]
pub enum SystemRequest {
    /// Begin to bring games from this source. The app has already stopped any earlier source.
    Start(Source),
    /// Stop bringing games, and finish their recording.
    Stop,
    /// Ask the server to run at this many ticks a second.
    SetTimeUnit(u32),
    /// Steer the clock of the game that `play` runs.
    Steer(server::Steering),
    /// These tiles are on screen, so on a large map the server is asked for them most often.
    FocusOn(Area),
    /// Tell the programs of a live grid game what the user has done.
    SendInput(Input),
    /// Keep these settings for the next run.
    SaveSettings(Settings),
    /// Find the user's recordings, and read each for its summary.
    ListRecordings,
    /// Delete these recordings, except any that is still being written.
    DeleteRecordings(Vec<PathBuf>),
    /// Save a copy of a game, and say how that went.
    SaveCopy {
        /// What to copy.
        of: CopyOf,
        /// The name that the user chose.
        to: PathBuf,
    },
    /// Save a web page that replays a game, and say how that went.
    SavePage {
        /// What it replays.
        of: CopyOf,
        /// The name that the user chose.
        to: PathBuf,
    },
    /// Free the memory of a game that is no longer shown. The app does not drop the game itself,
    /// because for a long one that takes longer than a frame.
    Free(Arc<History>),
}

/// What a copy is saved from.
#[derive(Clone, Debug)]
pub enum CopyOf {
    /// A game that came in a [`SystemReport::GameBegan`].
    Game(Arc<History>),
    /// One of the user's recordings.
    Recording(PathBuf),
}

/// Something that has happened outside the app.
#[derive(Clone, Debug)]
pub enum SystemReport {
    /// The source could not be started, for this reason.
    StartFailed(Text),
    /// The connection to the server has changed.
    ConnectionChanged(Status),
    /// The clock of the game that `play` runs is in this state, or the game is over.
    GameClockChanged(Option<server::ClockState>),
    /// The programs of a live grid game want these kinds of input from now on.
    InputWanted(InputKinds),
    /// The source has a new game, whose map is known.
    GameBegan(SourcedGame),
    /// More of the file has been read.
    FileProgress {
        /// How much, from 0 to 1. It is `None` once reading has ended.
        share: Option<f32>,
        /// How many of its games have been read to their end.
        game_count: usize,
    },
    /// The file could not be read to its end, for this reason.
    FileFailed(Text),
    /// A live game is not being written to the folder of recordings.
    NotRecording {
        /// The game.
        history: Arc<History>,
        /// Why not.
        cause: String,
    },
    /// The user should be told this.
    Notice(Text),
    /// These are the user's recordings, the latest first.
    RecordingsFound(Vec<RecordingFile>),
    /// One of the user's recordings has been read.
    RecordingRead {
        /// The recording's file.
        path: PathBuf,
        /// What it holds, or why it cannot be read.
        contents: Result<RecordingContents, Text>,
    },
    /// All the games of the folder that the user opened have been read, and these are its standings.
    StandingsRead(Box<series::Summary>),
    /// These recordings have been deleted.
    RecordingsDeleted(Vec<PathBuf>),
}

/// A game, with what its source knows of where it is kept.
#[derive(Clone, Debug)]
pub struct SourcedGame {
    /// The game itself, which may still be growing.
    pub history: Arc<History>,
    /// The name to suggest for a copy. A game that was read from a pipe has none, and no copy.
    pub copy_name: Option<String>,
    /// Why it is not being recorded, if it should be and is not.
    pub why_not_recorded: Option<String>,
}
