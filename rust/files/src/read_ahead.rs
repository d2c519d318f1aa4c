//! Unpacks a long file on a thread of its own, while the caller works on the lines before.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::counting_reader::Reader;

const PIECE_BYTES: usize = 128 * 1024;
const MOST_WAITING_PIECES: usize = 8;

/// A reader that gives the same bytes and the same error as the one that it wraps.
pub(crate) struct ReadAhead {
    /// Dropping this ends the thread.
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: io::Cursor<Vec<u8>>,
    is_at_end: bool,
}

impl ReadAhead {
    /// Starts to read `source`.
    pub fn new(source: Reader) -> Self {
        let (sender, pieces) = sync_channel(MOST_WAITING_PIECES);
        std::thread::spawn(move || send_pieces(source, &sender));
        Self {
            pieces,
            piece: io::Cursor::default(),
            is_at_end: false,
        }
    }
}

impl Read for ReadAhead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_at_end && self.piece.fill_buf()?.is_empty() {
            // A thread that has gone without sending the end must not pass for a whole file.
            let piece = self.pieces.recv().map_err(io::Error::other)??;
            self.is_at_end = piece.is_empty();
            self.piece = io::Cursor::new(piece);
        }
        self.piece.read(buffer)
    }
}

/// Goes on until the source fails, or nobody wants its bytes any more. An empty piece marks its end.
fn send_pieces(mut source: Reader, sender: &SyncSender<io::Result<Vec<u8>>>) {
    loop {
        let mut piece = Vec::with_capacity(PIECE_BYTES);
        let outcome = (&mut source)
            .take(PIECE_BYTES as u64)
            .read_to_end(&mut piece);
        // What came before an error is good.
        if !piece.is_empty() && sender.send(Ok(piece)).is_err() {
            return;
        }
        let last_word = match outcome {
            Ok(PIECE_BYTES) => continue,
            Ok(_) => Ok(Vec::new()),
            Err(error) => Err(error),
        };
        // The reader may have gone, and then needs no word.
        drop(sender.send(last_word));
        return;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct FailingDisk;

    impl Read for FailingDisk {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }

    #[test]
    fn every_byte_comes_in_order_and_then_the_end_or_the_error() {
        for length in [0, 1, PIECE_BYTES, 20 * PIECE_BYTES + 1] {
            let mut bytes = vec![0; length];
            fastrand::Rng::with_seed(1).fill(&mut bytes);
            let file = || io::Cursor::new(bytes.clone());

            let mut read = Vec::new();
            let mut sound = ReadAhead::new(Box::new(file()));
            sound.read_to_end(&mut read).unwrap();
            assert!(read == bytes);

            read.clear();
            let mut failing = ReadAhead::new(Box::new(file().chain(FailingDisk)));
            let error = failing.read_to_end(&mut read).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
            assert!(read == bytes);
        }
    }
}
