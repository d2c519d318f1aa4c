//! How lines are stored as bytes. A track is the lines of a game, kept in blocks called pages.
//!
//! A page is a sequence of items, each known by its first byte:
//!
//! | First byte | Then |
//! |---|---|
//! | 0 to 253 | A line of that length |
//! | 254 | A length in eight bytes, and a line of that length |
//! | 255 | A tick in eight bytes, which holds for the lines after it |

const LONG_LINE: u8 = 254;
const TICK: u8 = 255;

/// A line read from a page.
pub(super) struct StoredLine<'a> {
    pub text: &'a [u8],
    /// The line's tick, if it is not that of the line before.
    pub new_tick: Option<f64>,
    /// Where in the page the next line starts.
    pub next_offset: usize,
}

#[inline]
pub(super) fn write_tick(page: &mut Vec<u8>, tick: f64) {
    page.push(TICK);
    page.extend_from_slice(&tick.to_le_bytes());
}

#[inline]
pub(super) fn write_line(page: &mut Vec<u8>, line: &[u8]) {
    if line.len() < usize::from(LONG_LINE) {
        page.push(line.len() as u8);
    } else {
        page.push(LONG_LINE);
        page.extend_from_slice(&(line.len() as u64).to_le_bytes());
    }
    page.extend_from_slice(line);
}

/// Reads the line that starts at `offset`. Returns `None` at the end of the page.
#[inline]
pub(super) fn read_line(page: &[u8], offset: usize) -> Option<StoredLine<'_>> {
    let mut rest = page.get(offset..)?;
    let mut first_byte = *rest.split_off_first()?;

    let mut new_tick = None;
    if first_byte == TICK {
        new_tick = Some(f64::from_le_bytes(take_eight_bytes(&mut rest)?));
        first_byte = *rest.split_off_first()?;
    }
    let length = match first_byte {
        LONG_LINE => u64::from_le_bytes(take_eight_bytes(&mut rest)?) as usize,
        short_length => usize::from(short_length),
    };
    let text = rest.split_off(..length)?;
    Some(StoredLine {
        text,
        new_tick,
        next_offset: page.len() - rest.len(),
    })
}

#[inline]
fn take_eight_bytes(rest: &mut &[u8]) -> Option<[u8; 8]> {
    let (bytes, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(*bytes)
}
