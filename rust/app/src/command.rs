//! Everything that a user can ask for.

use std::path::PathBuf;
use std::sync::Arc;

use analysis::Topic;
use geometry::{Heat, Hills, Rect, Vec2};
use history::{Direction, Transport};
use serde::{Deserialize, Serialize};
use world::{Life, Position, RitualId, TeamId};

use crate::Quality;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// As typed: the port may be anything, and the host may hold it.
    Connect {
        host: String,
        port: String,
    },
    Demo(launch::Demo),
    Open {
        path: PathBuf,
        game: Option<usize>,
    },
    /// Another of the file's games.
    StepGame(Direction),
    /// The game that began while the user was not following live.
    WatchNewGame,
    Leave,
    Quit,

    Transport(Transport),
    /// From the start, playing.
    Replay,
    /// Goes to just after a line, and to what happened in it.
    Reveal {
        line: u32,
        selection: Option<Selection>,
        inspect: bool,
    },
    /// Goes to a line and shows it among the raw ones.
    RevealRaw(u32),

    Camera(CameraMove),
    Follow,
    Hover(Option<Vec2>),
    /// A click on the board.
    Pick(Vec2),
    Select(Option<Selection>),
    StepPlayer(Direction),
    FocusTeam(TeamId),
    Heat(Option<Heat>),
    Hills(Hills),
    ToggleSender(Arc<str>),

    /// Opens a tab, or closes it if it is open.
    Tab(Tab),
    Chart(ChartKind),
    LogTopic(Topic),
    LogRaw,
    /// Keeps to the selected player or tile.
    LogSelection,
    /// Opens the log, ready to type in.
    Search,
    LogSearch(String),
    /// As typed.
    SetTimeUnit(String),
    /// Halves or doubles the server's time unit.
    StepTimeUnit(Direction),

    Menu(Menu),
    /// Closes what is on top, or else opens the menu.
    Back,
    Present,
    Fullscreen,
    Set(Setting),
    DismissEnd,
    Copy(String),
    Notify(String),

    ChooseFile,
    PickRecording(PathBuf),
    OpenRecording,
    /// Asks first, and deletes when asked again.
    DeleteRecording,
    /// Of the game on show, or else of the picked recording.
    SaveCopy,
    /// Saves it under the name that the user gave, exactly as the dialog checked it.
    SaveCopyTo(PathBuf),

    /// The window's size and the part that no panel covers, in interface pixels.
    Screen {
        size: Vec2,
        free: Rect,
    },
    /// A panel has been scrolled or resized, and wants its rows again.
    Refresh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// Drags the board by some pixels.
    Pan(Vec2),
    Zoom {
        factor: f32,
        pointer: Option<Vec2>,
    },
    Turn(f32),
    /// To a point on the board, from 0 to 1 along each side.
    GoTo(Vec2),
    Frame,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Player(Life),
    Tile(Position),
    Ritual(RitualId),
    Broadcast(history::Entry),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    Inspect,
    Log,
    Charts,
    Server,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Pause,
    Settings,
    Help,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    #[default]
    Levels,
    Players,
    Food,
    Ground,
}

/// Those without a value switch on and off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Quality(Quality),
    InterfaceScale(Direction),
    Volume(Direction),
    Muted,
    DayCycle,
    Grid,
    Labels,
    Minimap,
    ReducedMotion,
}
