//! Renderables on a grid: what bots draw over a game, and the whole of any 2D grid game.
//!
//! A [`Step`] holds [`Change`]s, and applying steps to a [`Scene`] gives the [`Renderable`]s to
//! draw. Steps come from a bot through [`parse_bot_line`], from a file through [`GridGame`], or from
//! a running program through [`LiveGame`]. [`Input`] is what goes back to such a program.
//! Nothing here knows of Zappy, or touches a file or a socket.

mod anchor;
mod bot_line;
mod color;
mod config;
mod grid_game;
mod image;
mod images;
mod input;
mod json;
mod live;
mod renderable;
mod scene;
mod setup;
mod state;
mod step;
mod template;

pub use anchor::{Anchor, BotPlace};
pub use bot_line::{parse_bot_line, parse_bot_line_after};
pub use color::Color;
pub use config::{Config, Zone, Zones};
pub use grid_game::{GridGame, GridGameError, Storage};
pub use image::{ImageError, ImageFormat};
pub use images::{ImageFile, Images};
pub use input::{Button, Input, InputKinds, KeyAction, KeyStroke, Modifiers};
pub use live::{Accepted, LiveGame};
pub use renderable::{Look, MoveStart, Renderable};
pub use scene::{Overflow, STEP_TICKS, Scene};
pub use setup::Setup;
pub use state::{State, StateNames};
pub use step::{Change, Id, Kind, Step};
pub use template::{Shape, Template, Templates};

words::messages!("grid-games");
