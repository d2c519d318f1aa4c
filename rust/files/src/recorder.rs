//! Writes a recording from a thread of its own, so that a slow disk never holds up the socket.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::Header;

const LEVEL: i32 = 1;
/// A killed process loses no more than this.
const FLUSH_EVERY: Duration = Duration::from_millis(500);
const QUEUED_BATCHES: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Channel {
    Received = b'<',
    Sent = b'>',
    Drawn = b'+',
    /// How the game ended, by the name of a [`world::Ending`].
    Ended = b'!',
}

/// Holds lines until [`Recorder::start`] gives them somewhere to go. Dropping it finishes the file.
#[derive(Debug)]
pub struct Recorder {
    batch: Vec<u8>,
    /// The latest time and channel, as a line begins with them.
    prefix: (Option<(u64, Channel)>, Vec<u8>),
    writer: Option<(SyncSender<Vec<u8>>, JoinHandle<()>)>,
}

impl Recorder {
    pub fn new(header: &Header) -> Self {
        Self {
            batch: header.line().into_bytes(),
            prefix: Default::default(),
            writer: None,
        }
    }

    /// After the first error, which goes to `on_error`, the rest of the game is not written.
    pub fn start(
        &mut self,
        out: impl Write + Send + 'static,
        on_error: impl FnOnce(io::Error) + Send + 'static,
    ) {
        let (sender, batches) = sync_channel(QUEUED_BATCHES);
        let thread = std::thread::spawn(move || write(out, &batches).unwrap_or_else(on_error));
        self.writer = Some((sender, thread));
    }

    pub fn is_started(&self) -> bool {
        self.writer.is_some()
    }

    /// The bytes held since the last [`Recorder::pass_on`].
    pub fn held(&self) -> usize {
        self.batch.len()
    }

    #[inline]
    pub fn add(&mut self, millis: u64, channel: Channel, line: &[u8]) {
        if Some((millis, channel)) != self.prefix.0 {
            self.prefix = (
                Some((millis, channel)),
                format!("{millis} {} ", char::from(channel as u8)).into_bytes(),
            );
        }
        self.batch.extend_from_slice(&self.prefix.1);
        self.batch.extend_from_slice(line);
        self.batch.push(b'\n');
    }

    /// Hands the lines so far to the writing thread.
    pub fn pass_on(&mut self) {
        if let Some((sender, _)) = self.writer.as_ref().filter(|_| !self.batch.is_empty()) {
            let next = Vec::with_capacity(self.batch.len());
            // A thread that has gone has reported why.
            drop(sender.send(std::mem::replace(&mut self.batch, next)));
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.pass_on();
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            drop(thread.join());
        }
    }
}

pub(super) fn encoder<W: Write>(out: W) -> io::Result<zstd::Encoder<'static, W>> {
    let mut encoder = zstd::Encoder::new(out, LEVEL)?;
    encoder.include_checksum(true).map(|()| encoder)
}

fn write(out: impl Write, batches: &Receiver<Vec<u8>>) -> io::Result<()> {
    let mut encoder = encoder(out)?;
    let mut flush_at: Option<Instant> = None;
    loop {
        match batches.recv_timeout(flush_at.map_or(Duration::MAX, |at| {
            at.saturating_duration_since(Instant::now())
        })) {
            Ok(batch) => {
                encoder.write_all(&batch)?;
                flush_at.get_or_insert_with(|| Instant::now() + FLUSH_EVERY);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return encoder.finish()?.flush(),
        }
        if flush_at.take_if(|at| *at <= Instant::now()).is_some() {
            encoder.flush()?;
        }
    }
}
