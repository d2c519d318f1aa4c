//! Turns one line into one message, forgiving what can be understood and noting that it did.
//!
//! [`messages`] knows which fields each message has, and [`fields`] reads them from the line.
//!
//! This is the hottest code in the product, and two things keep it fast. The readers of common
//! fields are `#[inline(always)]`, so that the place in the line stays in registers instead of
//! being passed through memory. What only an unusual line needs is `#[cold]`, which moves it out
//! of the way of the rest.

mod fields;
mod gaps;
mod messages;

use bitflags::bitflags;

use crate::{MAX_LINE_BYTES, Message, PlayerId};
use fields::Fields;

/// A line that was understood.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parsed<'a> {
    /// What the line says.
    pub message: Message<'a>,
    /// What had to be forgiven.
    pub quirks: Quirks,
    /// The next message, when the server forgot a newline after a numeric field.
    ///
    /// It has not been parsed yet, and is always shorter than the line.
    pub glued: Option<&'a [u8]>,
}

bitflags! {
    /// The ways in which an understood line differs from the 2025 reference server's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Quirks: u16 {
        /// An id has no `#`.
        const BARE_ID = 1;
        /// A field is left out that the message can do without.
        const MISSING_FIELD = 1 << 1;
        /// Something follows the last field, and is ignored.
        const EXTRA_FIELD = 1 << 2;
        /// There are doubled, leading or trailing spaces, tabs, or NUL bytes.
        const ODD_SPACING = 1 << 3;
        /// The line ends in CR LF.
        const CARRIAGE_RETURN = 1 << 4;
        /// The time unit has a decimal point.
        const FRACTIONAL_TIME_UNIT = 1 << 5;
        /// The greeting is `BIENVENUE`, as in older editions of the game.
        const OLD_GREETING = 1 << 6;
        /// The line says `sdp` for `sbp`.
        const MISSPELT = 1 << 7;
        /// A `#` stands before a number that is not an id.
        const STRAY_HASH = 1 << 8;
    }
}

/// Why a line was not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    /// The line has nothing but spacing.
    #[error("the line is blank")]
    Blank,
    /// The line has more than [`MAX_LINE_BYTES`].
    #[error("the line is longer than 64 KiB")]
    TooLong,
    /// The first word is neither a verb nor a greeting.
    #[error("not a message of the protocol")]
    UnknownMessage,
    /// The line ends before a field that the message needs.
    #[error("a field is missing")]
    MissingField,
    /// A number is negative, fractional, too large or no number at all.
    #[error("a field is not a whole number from 0 to 4294967295")]
    BadNumber,
    /// A coordinate does not fit a [`Position`](crate::Position).
    #[error("the position is outside any map")]
    BadPosition,
    /// A number is no [`Level`](crate::Level).
    #[error("the level is not from 1 to 8")]
    BadLevel,
    /// A number is no [`Facing`](crate::Facing).
    #[error("the orientation is not from 1 to 4")]
    BadOrientation,
    /// A number is no [`Resource`](crate::Resource).
    #[error("the resource is not from 0 to 6")]
    BadResource,
    /// The time unit is zero, negative, out of range or no number at all.
    #[error("the time unit is not a positive number")]
    BadTimeUnit,
}

/// Parses a line that is given without its newline. It never allocates.
///
/// Free text runs to the end of the line and is never split, so a bot cannot forge a message.
#[inline]
pub fn parse(line: &[u8]) -> Result<Parsed<'_>, ParseError> {
    if line.len() > MAX_LINE_BYTES {
        return Err(ParseError::TooLong);
    }
    let mut fields = Fields::new(line);
    let message = match fields.verb() {
        Some(verb) => messages::read_message(verb, &mut fields)?,
        None => messages::read_greeting(&mut fields)?,
    };
    let glued = if fields.rest().is_empty() {
        None
    } else {
        read_leftover(&mut fields)
    };
    Ok(Parsed {
        message,
        quirks: fields.quirks,
        glued,
    })
}

/// Returns what follows a message's last field if that is another message, or notes it as a quirk.
#[cold]
fn read_leftover<'a>(fields: &mut Fields<'a>) -> Option<&'a [u8]> {
    let leftover = gaps::trim_start(fields.rest());
    if starts_with_verb(leftover) {
        return Some(leftover);
    }
    if leftover.is_empty() {
        fields.quirks |= Quirks::ODD_SPACING;
    } else {
        fields.quirks |= Quirks::EXTRA_FIELD;
    }
    None
}

/// Returns whether the first word of `text` is a verb of the protocol.
fn starts_with_verb(text: &[u8]) -> bool {
    let Some(verb) = Fields::new(text).verb() else {
        return false;
    };
    // Reading the verb with no fields spares a second list of verbs. A known one either needs no
    // field or fails for want of one.
    let outcome = messages::read_message(verb, &mut Fields::new(b""));
    outcome != Err(ParseError::UnknownMessage)
}

/// Reads the id at the start of `list`, and moves `list` past it.
pub(crate) fn next_id(list: &mut &[u8]) -> Option<PlayerId> {
    let mut fields = Fields::new(list);
    let id = fields.player().ok()?;
    *list = fields.rest();
    Some(id)
}
