//! Zappy's observer protocol: bytes to [`Message`]s, and [`Request`]s to bytes.
//!
//! A [`Framer`] cuts a stream into lines, and [`parse()`] turns each line into a message. This
//! crate keeps no game state, and touches no socket or file. The module [`bot`] has the other half
//! of the protocol, which bots speak.
//!
//! ```
//! use protocol::{Framer, Message, PlayerId, parse};
//!
//! let mut framer = Framer::default();
//! let mut deaths = Vec::new();
//! for bytes in [b"pdi ", b"#17\n"] {
//!     framer.feed(bytes, |line| {
//!         if let Ok(parsed) = parse(line)
//!             && let Message::Death { id } = parsed.message
//!         {
//!             deaths.push(id);
//!         }
//!     });
//! }
//! assert_eq!(deaths, [PlayerId(17)]);
//! ```

pub mod bot;
mod clock_mark;
mod framer;
mod geometry;
mod message;
mod parse;
mod request;
mod text;
mod values;
mod verb;

pub use clock_mark::ClockMark;
pub use framer::{Framer, MAX_LINE_BYTES};
pub use geometry::{Heading, MapSize, Offset, Position};
pub use message::{Ids, Message, RitualReport};
pub use parse::{ParseError, Parsed, Quirks, parse};
pub use request::{IdForm, Request};
pub use text::printable;
pub use values::{EggId, Facing, Level, PlayerId, Resource, Stock};
pub use verb::Verb;
