//! Reads colours out of `assets/palette.svg` while the crate is compiled.
//!
//! A missing or misspelt colour therefore fails the build. XML libraries cannot run at that stage.

use super::{Color, FULL_BYTE};

const PALETTE: &[u8] = include_bytes!("../../../../assets/palette.svg");

/// Returns the fill of the palette's element that has this id.
pub(super) const fn swatch(id: &str) -> Color {
    let mut rest = PALETTE;
    loop {
        rest = after(rest, b" id=\"");
        if starts_with(rest, id.as_bytes()) && rest[id.len()] == b'"' {
            break;
        }
    }
    let digits = after(rest, b"fill=\"#");
    let has_opacity = digits[6] != b'"';
    let opacity = if has_opacity { channel(digits, 3) } else { 1.0 };
    Color::new(
        channel(digits, 0),
        channel(digits, 1),
        channel(digits, 2),
        opacity,
    )
}

/// Reads one pair of hexadecimal digits as a share from 0 to 1.
const fn channel(digits: &[u8], index: usize) -> f32 {
    let (_earlier, rest) = digits.split_at(2 * index);
    let (pair, _later) = rest.split_at(2);
    let Ok(pair) = str::from_utf8(pair) else {
        panic!("a fill in assets/palette.svg is not ASCII");
    };
    match u8::from_str_radix(pair, 16) {
        Ok(byte) => byte as f32 / FULL_BYTE,
        Err(_) => panic!("a fill in assets/palette.svg is neither #rrggbb nor #rrggbbaa"),
    }
}

/// Returns what follows the first `mark` in a text.
const fn after<'a>(mut text: &'a [u8], mark: &[u8]) -> &'a [u8] {
    while let [first, rest @ ..] = text {
        if *first == mark[0] && starts_with(text, mark) {
            return text.split_at(mark.len()).1;
        }
        text = rest;
    }
    panic!("assets/palette.svg has no colour of this name");
}

const fn starts_with(text: &[u8], start: &[u8]) -> bool {
    let mut index = 0;
    while index < start.len() && index < text.len() && text[index] == start[index] {
        index += 1;
    }
    index == start.len()
}
