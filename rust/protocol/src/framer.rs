//! Cuts a byte stream into lines, wherever the reads happen to split.

use bytes::BytesMut;

/// The longest line that is understood, without its newline.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// Turns the pieces of a stream into whole lines, and holds the unfinished line between pieces.
///
/// An endless line costs bounded memory. It is handed on cut to one byte over the limit, so that
/// the receiver can tell that it was too long. [`parse`](crate::parse()) refuses such a line.
#[derive(Debug)]
pub struct Framer {
    /// The start of a line whose newline has not come yet.
    unfinished: BytesMut,
    /// How many bytes of a line are handed on at most.
    kept_bytes: usize,
}

impl Default for Framer {
    fn default() -> Self {
        Self::with_limit(MAX_LINE_BYTES)
    }
}

impl Framer {
    /// Makes a framer for a stream whose lines may be longer than the protocol's.
    pub fn with_limit(max_line_bytes: usize) -> Self {
        Self {
            unfinished: BytesMut::new(),
            kept_bytes: max_line_bytes + 1,
        }
    }

    /// Calls `on_line` for each line that `bytes` completes, without its newline.
    ///
    /// A line that lies wholly within `bytes` is not copied.
    #[inline]
    pub fn feed(&mut self, bytes: &[u8], mut on_line: impl FnMut(&[u8])) {
        let mut start = 0;
        for newline in memchr::memchr_iter(b'\n', bytes) {
            let end = newline.min(start + self.kept_bytes);
            let mut line = &bytes[start..end];

            // Both cases share one call of `on_line`, so that the compiler inlines it. It usually
            // holds the whole parser, which is too large to be inlined twice.
            let ends_unfinished_line = !self.unfinished.is_empty();
            if ends_unfinished_line {
                self.hold(line);
                line = &self.unfinished;
            }
            on_line(line);
            if ends_unfinished_line {
                self.unfinished.clear();
            }
            start = newline + 1;
        }
        self.hold(&bytes[start..]);
    }

    /// Ends the stream, and hands on a last line that has no newline.
    pub fn finish(&mut self, on_line: impl FnOnce(&[u8])) {
        if !self.unfinished.is_empty() {
            on_line(&self.unfinished);
            self.unfinished.clear();
        }
    }

    /// Adds as much of `bytes` to the unfinished line as it has room for.
    fn hold(&mut self, bytes: &[u8]) {
        let room = self.kept_bytes - self.unfinished.len();
        let kept = &bytes[..bytes.len().min(room)];
        self.unfinished.extend_from_slice(kept);
    }
}
