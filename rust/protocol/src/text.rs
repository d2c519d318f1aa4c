//! Text from the network, made safe to show.

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// How many combining marks, such as accents, may sit on one letter.
///
/// Pointed Hebrew, Tibetan and Burmese put up to five on theirs, and an emoji has at most two. Each
/// one more is drawn higher or lower, over the neighbouring rows.
const MOST_MARKS: usize = 5;

/// Returns at most `max_chars` characters of `text`, with an ellipsis if there are more.
///
/// Nothing in the result can steer a terminal, reorder a label or draw over other rows. Control
/// characters and direction overrides are spelt out, and a pile of combining marks is cut short.
pub fn printable(text: &[u8], max_chars: usize) -> String {
    // One character more than is shown tells whether the text goes on.
    let max_bytes = max_chars
        .saturating_add(1)
        .saturating_mul(char::MAX_LEN_UTF8);
    let text = String::from_utf8_lossy(&text[..text.len().min(max_bytes)]);

    let mut shown = String::with_capacity(text.len());
    let mut marks_on_letter = 0;
    for (count, character) in text.chars().enumerate() {
        if count == max_chars {
            shown.push('…');
            break;
        }
        match Role::of(character) {
            Role::Steering => {
                marks_on_letter = 0;
                shown.extend(character.escape_default());
            }
            Role::Letter => {
                marks_on_letter = 0;
                shown.push(character);
            }
            Role::Mark if marks_on_letter == MOST_MARKS => {}
            Role::Mark => {
                marks_on_letter += 1;
                shown.push(character);
            }
            Role::Invisible => shown.push(character),
        }
    }
    shown
}

/// What a character does when it is shown.
enum Role {
    /// It steers the terminal, breaks the line or changes the direction of the text.
    Steering,
    /// It takes room of its own.
    Letter,
    /// It is drawn on the letter before it.
    Mark,
    /// It takes no room, as a joiner does, so the marks after it still pile on the same letter.
    Invisible,
}

impl Role {
    fn of(character: char) -> Self {
        // The first range has the line and paragraph separators and the direction overrides. The
        // second has the direction isolates.
        let is_break_or_direction =
            matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || is_break_or_direction {
            return Self::Steering;
        }
        // Nearly all text is ASCII, which needs no search of Unicode's tables.
        if character.is_ascii() {
            return Self::Letter;
        }
        match character.general_category() {
            GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark => Self::Mark,
            GeneralCategory::Format => Self::Invisible,
            _ => Self::Letter,
        }
    }
}
