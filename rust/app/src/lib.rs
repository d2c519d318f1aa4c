//! The viewer without its engine, and without any file, socket, thread or clock.
//!
//! A front, such as the Godot project, drives an [`App`] in four ways:
//!
//! 1. Every key, button and argument becomes a [`Command`] for [`App::handle`].
//! 2. Once a frame, [`App::update`] moves the playhead and returns the [`Changes`]. The front then
//!    reads the app and its [`panels`], and draws them.
//! 3. What only the window can do, such as playing a sound, comes out as a [`WindowRequest`].
//! 4. What needs the operating system, such as connecting, comes out as a [`SystemRequest`]. A driver
//!    carries it out, and tells what came of it with a [`SystemReport`].

mod actions;
mod app;
mod backdrop;
mod board_view;
mod bookmark;
mod changes;
mod command;
mod director;
pub mod gamepad;
mod games;
pub mod graphics;
mod messages;
pub mod panels;
mod recordings;
mod requests;
mod settings;
pub mod shading;
mod shown_game;
mod signals;
mod sounds;
mod source_state;
pub mod steering;
mod tournament;

pub use actions::{ACTIONS, Action, ActionGroup};
pub use app::{App, Control, Options, is_viewers_key};
pub use bookmark::Bookmark;
pub use changes::Changes;
pub use command::{CameraMove, ChartKind, Command, Menu, Selection, Setting, StyleChange, Tab};
pub use recordings::{DeletionScope, RecordingContents, RecordingFile};
pub use requests::{CopyOf, SourcedGame, SystemReport, SystemRequest, WindowRequest};
pub use session::Status;
pub use settings::{Quality, Settings};
pub use shown_game::ShownGame;
pub use signals::{Listeners, Place, Signal, SignalTracker};
pub use sounds::Sound;

words::messages!(
    "actions",
    "inspector",
    "labels",
    "notices",
    "panels",
    "board",
    "bots-tab",
    "log",
    "match",
    "views"
);
