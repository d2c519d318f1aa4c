//! Everything that a user can ask for.

use std::path::PathBuf;
use std::sync::Arc;

use analysis::Topic;
use geometry::{BoardShape, Color, Heat, Hills, Rect, Vec2};
use history::{Direction, Entry, MarkerKind, RefusalId, Transport};
use overlay::{Button, KeyStroke, Modifiers};
use serde::{Deserialize, Serialize};
use transcript::BotId;
use words::Language;
use world::{Life, Position, RitualId, TeamId};

use crate::Quality;

/// One wish of the user's, from a key, a button, a script or the command line.
///
/// [`App::handle`](crate::App::handle) carries it out. Pixels are interface pixels from the
/// window's top left corner.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Watches a server. Both fields are as the user typed them.
    Connect {
        /// The server's name or address, perhaps with its port.
        host: String,
        /// Its port, unless `host` holds it.
        port: String,
    },
    /// Watches a built-in game.
    Demo(launch::Demo),
    /// Opens a recording, a plain log or a grid game.
    Open {
        /// The file.
        path: PathBuf,
        /// Which of its games, counted from 1. The default is the last.
        game: Option<usize>,
    },
    /// Opens the file's previous or next game.
    StepGame(Direction),
    /// Switches to the game that began while the user was not following live.
    WatchNewGame,
    /// Stops watching, and goes back to the start menu.
    Leave,
    /// Asks the server for the time unit that the user typed.
    SetTimeUnit(String),
    /// Asks the server to halve or double its time unit.
    StepTimeUnit(Direction),
    /// Steers the clock of a game that `play` runs.
    Steer(server::Steering),

    /// Moves the playhead.
    Transport(Transport),
    /// Plays the game again from its start.
    Replay,
    /// Goes to a moment, and to what happened in it.
    Reveal {
        /// The playhead pauses just after this line.
        line: u32,
        /// What to select and bring the camera to. With `None`, the selection stays.
        selection: Option<Selection>,
        /// Whether to open the inspector on it.
        inspect: bool,
    },
    /// Goes to a line, and shows it in the log among the server's other lines.
    RevealRaw(u32),
    /// Selects a bot, and shows its transcript.
    RevealBot {
        /// The bot.
        bot: BotId,
        /// The playhead pauses at this tick. With `None`, it stays where it is.
        tick: Option<f64>,
    },

    /// Moves the camera.
    Camera(CameraMove),
    /// Starts or stops following the selected player with the camera.
    Follow,
    /// Starts or stops seeing the game as the selected player does.
    Ride,
    /// Gives the board a shape, or makes it an island again if it has that shape.
    Shape(BoardShape),
    /// Gives the board its next shape.
    StepShape,
    /// Points at what the camera is aimed at, for a user who has no pointer.
    Aim,
    /// Selects what the camera is aimed at.
    PickAimed,
    /// The pointer is at this pixel of the board, or has left the board.
    Hover(Option<Vec2>),
    /// Selects what is at this pixel of the board.
    Pick(Vec2),
    /// Selects something and opens the inspector on it, or clears the selection.
    Select(Option<Selection>),
    /// Selects the previous or the next living player.
    StepPlayer(Direction),
    /// Singles out a team, or stops doing so.
    FocusTeam(TeamId),
    /// Shows or hides a heat map.
    Heat(Option<Heat>),
    /// Changes the look of the board.
    Restyle(StyleChange),
    /// Hides or shows the drawings of the bot with this name.
    ToggleSender(Arc<str>),

    /// Tells the program of a live grid game of a click on the board, if it has asked for clicks.
    GameClick {
        /// Where the click was.
        pixel: Vec2,
        /// Which button it was.
        button: Button,
        /// The keys that were held.
        modifiers: Modifiers,
    },
    /// Tells that program of a key, if it has asked for keys.
    GameKey(KeyStroke),
    /// Tells that program that every held key has come up, because the window has lost the keyboard.
    ReleaseGameKeys,
    /// Takes the keyboard from that program for the viewer's own keys, or gives it back.
    ToggleGameKeys,

    /// Opens a tab, or closes it if it is open.
    Tab(Tab),
    /// Picks the chart that the Charts tab shows.
    Chart(ChartKind),
    /// Adds a topic to those that the log keeps to, or removes it.
    LogTopic(Topic),
    /// Switches the log between events and the server's own lines.
    LogRaw,
    /// Switches whether the log keeps to the selected player or tile.
    LogSelection,
    /// Opens the log, ready to type in its search field.
    Search,
    /// Keeps the log to the rows that hold this text.
    LogSearch(String),
    /// Keeps the selected bot's transcript to the lines that hold this text.
    TranscriptSearch(String),
    /// Has the panels filled again, because one was scrolled or resized.
    Refresh,

    /// Opens a menu, or closes it if it is on top.
    Menu(Menu),
    /// Switches the list of keys between the keyboard and the gamepad.
    ListGamepad,
    /// Closes whatever is on top, or else opens the menu.
    Back,
    /// Enters or leaves presentation mode.
    Present,
    /// Enters or leaves full screen.
    Fullscreen,
    /// Changes a setting.
    Set(Setting),
    /// Closes the end screen, to show the board.
    DismissEnd,
    /// Puts text on the clipboard.
    Copy(String),
    /// Shows a message for a few seconds.
    Notify(String),
    /// The window or its panels have changed size.
    Screen {
        /// The window's size.
        size: Vec2,
        /// The part of it that no panel covers, in which the board is framed.
        free: Rect,
    },
    /// So many of the screen's own pixels now make one interface pixel.
    ScreenScale(f32),
    /// Closes the window.
    Quit,

    /// Asks which file to open.
    ChooseFile,
    /// Picks a row of the start menu's list of recordings.
    PickRecording(PathBuf),
    /// Opens the picked recording.
    OpenRecording,
    /// Asks whether to delete the picked recording, and deletes it when given again.
    DeleteRecording,
    /// Asks whether to delete these recordings.
    ProposeDeletion(crate::DeletionScope),
    /// Deletes the recordings that the user is being asked about.
    ConfirmDeletion,
    /// Ends that question, and deletes nothing.
    CancelDeletion,
    /// Asks where to save a copy of the game on show, or else of the picked recording.
    SaveCopy,
    /// Saves that copy under the name that the user gave, exactly as the dialog checked it.
    SaveCopyTo(PathBuf),
    /// Asks where to save a web page that replays the game on show, or else the picked recording.
    Share,
    /// Saves that page under the name that the user gave.
    ShareTo(PathBuf),
}

/// A way to move the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    /// Drags the board by so many pixels.
    Pan(Vec2),
    /// Zooms in or out.
    Zoom {
        /// How many times larger the board gets.
        factor: f32,
        /// The pixel that stays where it is. With `None`, the middle does.
        pointer: Option<Vec2>,
    },
    /// Turns round the board by so many radians.
    Turn(f32),
    /// Goes to a point on the board, given from 0 to 1 along each side.
    GoTo(Vec2),
    /// Shows the whole board.
    Frame,
}

/// A new value for one field of the [`BoardStyle`](geometry::BoardStyle).
#[derive(Clone, Debug, PartialEq)]
pub enum StyleChange {
    /// The shape of the ground.
    Hills(Hills),
    /// How large a tile is beside what stands on it.
    TileSize(f32),
    /// The camera's angle below the horizon, in radians.
    CameraPitch(f32),
    /// The colours of the first teams.
    TeamColors(Vec<Color>),
}

/// What the inspector can describe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// A player, alive or not.
    Player(Life),
    /// A tile.
    Tile(Position),
    /// A ritual, under way or not.
    Ritual(RitualId),
    /// One broadcast.
    Broadcast(Entry),
    /// A ritual that the server refused to begin.
    Refusal(RefusalId),
    /// A bot that has no certain player. Any other is selected by its player.
    Bot(BotId),
}

impl Selection {
    /// Returns what explains a marker of the timeline. The end screen explains a win.
    pub fn of(marker: MarkerKind) -> Option<Self> {
        match marker {
            MarkerKind::FirstAtLevel { life, .. } | MarkerKind::Death(life) => {
                Some(Self::Player(life))
            }
            MarkerKind::FailedRitual(ritual) => Some(Self::Ritual(ritual)),
            MarkerKind::RefusedRitual(refusal) => Some(Self::Refusal(refusal)),
            MarkerKind::Win(_) => None,
        }
    }
}

/// A tab of the side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tab {
    /// The list of players, or all about the selection.
    Inspect,
    /// The event log.
    Log,
    /// The charts and the heat maps.
    Charts,
    /// What the server does wrong, and its time unit.
    Server,
    /// What the bots do wrong, and the selected bot's transcript.
    Bots,
}

/// A menu that opens over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    /// The menu that Esc opens.
    Pause,
    /// The settings.
    Settings,
    /// The list of keys.
    Help,
}

/// What a chart shows over time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ChartKind {
    /// Each team's highest level.
    #[default]
    Levels,
    /// Each team's living players.
    Players,
    /// The food that each team holds.
    Food,
    /// Each resource on the ground.
    Ground,
}

/// A change to one of the [`Settings`](crate::Settings).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    /// Picks a language, or with `None` follows the system.
    Language(Option<Language>),
    /// Picks the quality.
    Quality(Quality),
    /// Makes the interface a step smaller or larger.
    InterfaceScale(Direction),
    /// Makes the sounds a step quieter or louder.
    Volume(Direction),
    /// Switches the sounds off or on.
    Muted,
    /// Switches day and night off or on.
    DayCycle,
    /// Hides or shows the grid.
    Grid,
    /// Hides or shows the level badges.
    Labels,
    /// Hides or shows the ids of players who are far from the camera.
    Ids,

    /// Hides or shows the minimap.
    Minimap,
    /// Switches hops, sparks and camera glides off or on.
    ReducedMotion,
}
