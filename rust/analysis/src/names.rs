//! Shortens a team's name to its room, so that it still differs from the other teams' names.
//!
//! Widths are in ems, where one em is the font's size. They are estimates on the wide side, since
//! only a front knows its font.

use protocol::{MAX_LINE_BYTES, printable};

const ELLIPSIS: char = '…';

/// The share of the room that the name's beginning gets.
const BEGINNING_SHARE: f32 = 0.45;

/// Where a name's middle is shown, it starts this many characters before the one that differs.
const CHARS_BEFORE_DIFFERENCE: usize = 2;

/// Returns a name that is safe to show, and no wider than `room` ems.
///
/// A long name keeps its beginning and its end. If one of `all_names` would then read the same,
/// the part in which the two differ takes the place of the end.
pub fn fitted_name<'a>(name: &str, all_names: impl Iterator<Item = &'a str>, room: f32) -> String {
    let chars = safe_chars(name);
    if width_of(&chars) <= room {
        return chars.into_iter().collect();
    }

    let shortened = without_middle(&chars, room);
    let mut last_difference: Option<usize> = None;
    for other in all_names {
        let other = safe_chars(other);
        if other != chars && without_middle(&other, room) == shortened {
            let shared = chars
                .iter()
                .zip(&other)
                .take_while(|(ours, theirs)| ours == theirs);
            last_difference = last_difference.max(Some(shared.count()));
        }
    }
    match last_difference {
        Some(place) => {
            with_middle_from(&chars, place.saturating_sub(CHARS_BEFORE_DIFFERENCE), room)
        }
        None => shortened,
    }
}

fn safe_chars(name: &str) -> Vec<char> {
    printable(name.as_bytes(), MAX_LINE_BYTES).chars().collect()
}

/// Gives such as `Les in…bles 2`.
fn without_middle(chars: &[char], room: f32) -> String {
    let mut kept = beginning(chars, room);
    let end_room = room - width_of(&kept);
    let end_length = count_fitting(chars.iter().rev(), end_room);
    kept.extend(&chars[chars.len() - end_length..]);
    kept.into_iter().collect()
}

/// Gives such as `Les in…e 2 d…`.
fn with_middle_from(chars: &[char], start: usize, room: f32) -> String {
    let mut kept = beginning(chars, room);
    let middle_room = room - width_of(&kept) - char_width(ELLIPSIS);
    let middle = &chars[start..];
    kept.extend(&middle[..count_fitting(middle.iter(), middle_room)]);
    kept.push(ELLIPSIS);
    kept.into_iter().collect()
}

/// Returns the name's first characters and an ellipsis.
fn beginning(chars: &[char], room: f32) -> Vec<char> {
    let letters_room = (room - char_width(ELLIPSIS)) * BEGINNING_SHARE;
    let mut kept = chars[..count_fitting(chars.iter(), letters_room)].to_vec();
    kept.push(ELLIPSIS);
    kept
}

fn count_fitting<'a>(chars: impl Iterator<Item = &'a char>, room: f32) -> usize {
    let mut width = 0.0;
    let mut count = 0;
    for character in chars {
        width += char_width(*character);
        if width > room {
            break;
        }
        count += 1;
    }
    count
}

fn width_of(chars: &[char]) -> f32 {
    chars.iter().copied().map(char_width).sum()
}

fn char_width(character: char) -> f32 {
    match character {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | '\'' | '!' => 0.32,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.46,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.02,
        'a'..='z' | '0'..='9' | '_' | 'à'..='ÿ' => 0.63,
        '!'..='ß' => 0.76,
        _ => 1.02,
    }
}
