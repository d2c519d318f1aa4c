//! How a track's lines lie in a page: each behind its length, with a stamp wherever the tick changes.

const LONG_LINE: u8 = 254;
const STAMP: u8 = 255;

#[inline]
pub(super) fn write_stamp(page: &mut Vec<u8>, tick: f64) {
    page.push(STAMP);
    page.extend_from_slice(&tick.to_le_bytes());
}

#[inline]
pub(super) fn write_line(page: &mut Vec<u8>, line: &[u8]) {
    match u8::try_from(line.len()) {
        Ok(length) if length < LONG_LINE => page.push(length),
        _ => {
            page.push(LONG_LINE);
            page.extend_from_slice(&(line.len() as u64).to_le_bytes());
        }
    }
    page.extend_from_slice(line);
}

/// The line at `offset`, its tick if that has changed, and the offset after it.
#[inline]
pub(super) fn read_line(page: &[u8], mut offset: usize) -> Option<(&[u8], Option<f64>, usize)> {
    let eight = |offset: usize| page.get(offset + 1..)?.first_chunk::<8>().copied();
    let mut tick = None;
    if *page.get(offset)? == STAMP {
        tick = Some(f64::from_le_bytes(eight(offset)?));
        offset += 9;
    }
    let (start, length) = match *page.get(offset)? {
        LONG_LINE => (offset + 9, u64::from_le_bytes(eight(offset)?) as usize),
        length => (offset + 1, length.into()),
    };
    Some((page.get(start..start + length)?, tick, start + length))
}
