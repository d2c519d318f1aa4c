//! Judges a plain log's last line, when it has no newline to show that it is whole.

use protocol::{Message, ParseError, Quirks, Verb};
use strum::VariantArray;

/// What a line's own text shows about its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wholeness {
    /// Nothing that could follow would change what the line does to the game.
    Whole,
    /// The line is a message, but its last field may be the start of a longer one, as `#1` is of `#12`.
    Doubtful,
    /// The line is the start of a message, and lacks the rest.
    CutShort,
}

impl Wholeness {
    /// Judges a line by parsing it. Text that is no message, nor the start of one, counts as whole.
    pub fn of(line: &[u8]) -> Self {
        match protocol::parse(line) {
            Ok(parsed) if parsed.quirks.contains(Quirks::MISSING_FIELD) => Self::CutShort,
            Ok(parsed) if has_closed_end(&parsed.message) && parsed.glued.is_none() => Self::Whole,
            Ok(_) => Self::Doubtful,
            Err(ParseError::Blank | ParseError::TooLong) => Self::Whole,
            Err(ParseError::UnknownMessage) if is_start_of_a_verb(line) => Self::CutShort,
            // This is a prompt or some other text, which changes nothing.
            Err(ParseError::UnknownMessage) => Self::Whole,
            Err(_) => Self::CutShort,
        }
    }
}

/// Returns whether a message ends in a field of one digit, or has no field.
fn has_closed_end(message: &Message<'_>) -> bool {
    matches!(
        message,
        Message::PlayerPosition { .. }
            | Message::PlayerLevel { .. }
            | Message::Take { .. }
            | Message::Drop { .. }
            | Message::Greeting
            | Message::UnknownCommand
            | Message::BadParameter
    )
}

fn is_start_of_a_verb(text: &[u8]) -> bool {
    let starts_with_text = |verb: &Verb| verb.to_string().as_bytes().starts_with(text);
    Verb::VARIANTS.iter().any(starts_with_text)
}
