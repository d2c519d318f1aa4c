//! Cuts a byte stream into lines, wherever the reads happen to split.

use bytes::BytesMut;

/// The longest line that is understood, without its newline.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// Holds the unfinished line between reads. An endless line costs bounded memory: it is handed
/// on cut to one byte over the limit, which [`parse`](crate::parse) refuses.
#[derive(Debug)]
pub struct Framer {
    unfinished: BytesMut,
    keep: usize,
}

impl Default for Framer {
    fn default() -> Self {
        Self::with_limit(MAX_LINE_BYTES)
    }
}

impl Framer {
    /// For streams whose lines may be longer than the protocol's.
    pub fn with_limit(max_line_bytes: usize) -> Self {
        Self {
            unfinished: BytesMut::new(),
            keep: max_line_bytes + 1,
        }
    }

    /// Calls `on_line` for each line that `bytes` completes, without its newline.
    #[inline]
    pub fn feed(&mut self, bytes: &[u8], mut on_line: impl FnMut(&[u8])) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', bytes) {
            let mut line = &bytes[start..end.min(start + self.keep)];
            let completes_held = !self.unfinished.is_empty();
            if completes_held {
                self.hold(line);
                line = &self.unfinished;
            }
            on_line(line);
            if completes_held {
                self.unfinished.clear();
            }
            start = end + 1;
        }
        self.hold(&bytes[start..]);
    }

    /// Ends the stream, handing on a last line that has no newline.
    pub fn finish(&mut self, on_line: impl FnOnce(&[u8])) {
        if !self.unfinished.is_empty() {
            on_line(&self.unfinished.split());
        }
    }

    fn hold(&mut self, bytes: &[u8]) {
        let room = self.keep - self.unfinished.len();
        self.unfinished
            .extend_from_slice(&bytes[..bytes.len().min(room)]);
    }
}
