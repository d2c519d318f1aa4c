//! The spacing between fields.
//!
//! The protocol has one space there. Any run of spaces, tabs, CRs and NULs is accepted as a *gap*.

/// Returns whether a byte may separate two fields.
#[inline]
pub(super) const fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\0')
}

/// Returns whether the first byte of `text` is part of a gap.
#[inline]
pub(super) fn starts_with_gap(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| is_gap(byte))
}

/// Returns `text` without the gap at its start.
pub(super) fn trim_start(text: &[u8]) -> &[u8] {
    let gap_length = text.iter().take_while(|&&byte| is_gap(byte)).count();
    &text[gap_length..]
}

/// Returns `text` without the gaps at its start and its end.
pub(super) fn trim(text: &[u8]) -> &[u8] {
    let text = trim_start(text);
    let gap_length = text.iter().rev().take_while(|&&byte| is_gap(byte)).count();
    &text[..text.len() - gap_length]
}
