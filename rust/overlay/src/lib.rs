//! Renderables on a grid: what bots draw over a game, and the whole of any 2D grid game.
//!
//! A [`Step`] holds [`Change`]s, and applying steps to a [`Scene`] gives the [`Renderable`]s to
//! draw. Steps come from a bot through [`parse_bot_line`], or from a file through [`GridGame`].
//! Nothing here knows of Zappy, or touches a file or a socket.

mod bot_line;
mod color;
mod config;
mod grid_game;
mod image;
mod json;
mod renderable;
mod scene;
mod step;
mod template;

pub use bot_line::parse_bot_line;
pub use color::Color;
pub use config::{Config, Zone, Zones};
pub use grid_game::{GridGame, GridGameError, Storage};
pub use image::{ImageError, ImageFormat};
pub use renderable::{Look, MoveStart, Renderable};
pub use scene::{Overflow, Scene};
pub use step::{Change, Id, Kind, Step};
pub use template::{Shape, Template, Templates};
