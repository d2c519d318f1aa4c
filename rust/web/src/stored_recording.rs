//! The bytes of one recording, which all visitors read at their own pace while it may still grow.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;
use history::PageArchive;
use parking_lot::Mutex;
use sources::DiskArchive;

/// The newest frames go to a temporary file once they are this large together.
const CHUNK_BYTES: usize = 64 * 1024;

/// A recording in chunks of whole frames. Only the newest chunk is in memory.
#[derive(Debug)]
pub(crate) struct StoredRecording {
    archive: DiskArchive,
    layout: Mutex<Layout>,
}

#[derive(Debug, Default)]
struct Layout {
    /// Where each archived chunk ends.
    chunk_ends: Vec<u64>,
    newest_chunk: Vec<u8>,
}

impl Default for StoredRecording {
    fn default() -> Self {
        Self {
            // The frames are compressed already.
            archive: DiskArchive::new(u64::MAX),
            layout: Mutex::default(),
        }
    }
}

impl StoredRecording {
    /// Adds one whole frame.
    pub fn append(&self, frame: &[u8]) {
        let mut layout = self.layout.lock();
        layout.newest_chunk.extend_from_slice(frame);
        if layout.newest_chunk.len() >= CHUNK_BYTES {
            let end = layout.length();
            let chunk = std::mem::take(&mut layout.newest_chunk);
            self.archive.add(Arc::new(chunk));
            layout.chunk_ends.push(end);
        }
    }

    /// Returns how many bytes there are by now.
    pub fn length(&self) -> u64 {
        self.layout.lock().length()
    }

    /// Returns the end of a frame that lies a little past `offset`, or else the length.
    pub fn frame_end_after(&self, offset: u64) -> u64 {
        let layout = self.layout.lock();
        match layout.chunk_ends.get(layout.chunk_at(offset)) {
            Some(end) => *end,
            None => layout.length(),
        }
    }

    /// Goes through a range of the bytes, reading each piece only when it is asked for.
    ///
    /// The range must lie within the length.
    pub fn pieces(
        self: Arc<Self>,
        mut range: Range<u64>,
    ) -> impl Iterator<Item = io::Result<Bytes>> {
        std::iter::from_fn(move || {
            if range.is_empty() {
                return None;
            }
            let piece = self.first_piece_of(&range);
            match &piece {
                Ok(bytes) => range.start += bytes.len() as u64,
                Err(_) => range.start = range.end,
            }
            Some(piece)
        })
    }

    /// Returns the start of a range, up to the end of the chunk in which it begins.
    fn first_piece_of(&self, range: &Range<u64>) -> io::Result<Bytes> {
        let layout = self.layout.lock();
        let number = layout.chunk_at(range.start);
        let chunk_start = layout.chunk_ends[..number].last().copied().unwrap_or(0);
        let cut = |chunk: &[u8]| {
            let start = range.start - chunk_start;
            let end = (range.end - chunk_start).min(chunk.len() as u64);
            Bytes::copy_from_slice(&chunk[start as usize..end as usize])
        };
        if number == layout.chunk_ends.len() {
            return Ok(cut(&layout.newest_chunk));
        }
        // The recorder need not wait while the disk is read.
        drop(layout);
        Ok(cut(&self.archive.try_read(number)?))
    }
}

impl Layout {
    fn length(&self) -> u64 {
        self.chunk_ends.last().unwrap_or(&0) + self.newest_chunk.len() as u64
    }

    /// Returns the number of the chunk that holds a byte. The newest comes after the archived ones.
    fn chunk_at(&self, offset: u64) -> usize {
        self.chunk_ends.partition_point(|end| *end <= offset)
    }
}

/// Each write must be one whole frame, as those of a recorder are.
impl Write for &StoredRecording {
    fn write(&mut self, frame: &[u8]) -> io::Result<usize> {
        self.append(frame);
        Ok(frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
