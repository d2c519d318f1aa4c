//! Zappy's observer protocol: bytes to [`Message`]s and [`Request`]s to bytes. No game state, no I/O.

mod framer;
mod geometry;
mod message;
mod parse;
mod request;
mod text;
mod values;

pub use framer::{Framer, MAX_LINE_BYTES};
pub use geometry::{Heading, MapSize, Position};
pub use message::{Ids, Message, RitualReport, Verb};
pub use parse::{ParseError, Parsed, Quirks, parse};
pub use request::{IdForm, Request};
pub use text::printable;
pub use values::{EggId, Facing, Level, PlayerId, Resource, Stock};
