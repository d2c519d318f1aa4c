//! The viewer without its engine.
//!
//! Every key, button and argument becomes a [`Command`] for [`App::handle`]. Once a frame, [`App::update`]
//! moves the playhead and says what changed; nodes then read the [`App`] and draw it.

mod actions;
mod app;
mod command;
mod cues;
mod director;
mod library;
pub mod panels;
mod settings;
mod signals;
mod watch;

pub use actions::{ACTIONS, Action};
pub use app::{App, Changes, Control, Folders, Request, ShownGame};
pub use command::{CameraMove, ChartKind, Command, Menu, Selection, Setting, Tab};
pub use cues::Cue;
pub use settings::{Quality, Settings};
#[cfg(feature = "mirror")]
pub use signals::Mirror;
pub use signals::{Announcer, Listeners, Signal};
