//! Renderables on a grid: what bots draw over a game, and on their own a viewer for any 2D grid game.
//! Nothing here knows of Zappy.

mod bot_line;
mod change;
mod color;
mod file;

mod renderable;
mod scene;
mod template;

pub use bot_line::parse_bot_line;
pub use change::{Change, Id, Kind, Step};
pub use color::Color;
pub use file::{Config, GridGame, GridGameError, Zone};
pub use renderable::{Look, Renderable};
pub use scene::Scene;
pub use template::{Shape, Template, Templates};
