//! Writes a recording from a thread of its own, so that a slow disk never holds up the socket.

mod frames;

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::audience::Audience;
use crate::entry::Entry;
use crate::{Channel, Header};
pub(crate) use frames::{FrameWriter, Framing};

/// A killed process loses no more than this.
const FLUSH_EVERY: Duration = Duration::from_millis(500);
/// The visitors of a web page get a new frame this often.
const PUBLISH_EVERY: Duration = Duration::from_millis(100);
/// How many batches may wait for the disk before the caller has to.
const QUEUED_BATCHES: usize = 1024;

/// Holds lines until [`Recorder::start`] gives them somewhere to go. Dropping it finishes the file.
#[derive(Debug)]
pub struct Recorder {
    /// The text that the writing thread has not been given yet.
    batch: Vec<u8>,
    /// Many lines arrive in one millisecond, so the start of the latest is kept for the next.
    latest_prefix: Option<LineStart>,
    writer: Option<WritingThread>,
    /// Writes the copy for the visitors of a web page.
    publisher: Option<WritingThread>,
}

/// A time and a channel, and the text with which their lines begin.
#[derive(Debug)]
struct LineStart {
    millis: u64,
    channel: Channel,
    text: String,
}

#[derive(Debug)]
struct WritingThread {
    batches: SyncSender<Vec<u8>>,
    thread: JoinHandle<()>,
}

impl Recorder {
    /// Begins a recording in memory.
    pub fn new(header: &Header) -> Self {
        Self {
            batch: header.line().into_bytes(),
            latest_prefix: None,
            writer: None,
            publisher: None,
        }
    }

    /// Starts writing to `out`, which gets one whole frame in each call of `write_all`.
    ///
    /// After the first error, which goes to `on_error`, the rest of the game is not written.
    pub fn start(
        &mut self,
        out: impl Write + Send + 'static,
        on_error: impl FnOnce(io::Error) + Send + 'static,
    ) {
        self.writer = Some(WritingThread::start(
            out,
            Framing::FILE,
            FLUSH_EVERY,
            on_error,
        ));
    }

    /// Starts writing a second recording to `out`, for the visitors of a web page. It has only what
    /// `audience` may read, and gets a frame ten times a second. After an error, nothing more is written.
    ///
    /// Call it before the [`Recorder::pass_on`] that follows [`Recorder::start`], or it misses the
    /// game's opening.
    pub fn publish_to(&mut self, out: impl Write + Send + 'static, audience: Audience) {
        let framing = Framing {
            audience,
            ..Framing::FILE
        };
        self.publisher = Some(WritingThread::start(out, framing, PUBLISH_EVERY, |_| {}));
    }

    /// Returns whether the lines have anywhere to go.
    pub fn is_started(&self) -> bool {
        self.writer.is_some() || self.publisher.is_some()
    }

    /// Returns how many bytes are held since the last [`Recorder::pass_on`].
    pub fn held(&self) -> usize {
        self.batch.len()
    }

    /// Returns the time of the latest line.
    pub fn latest_millis(&self) -> u64 {
        self.latest_prefix.as_ref().map_or(0, |start| start.millis)
    }

    /// Adds a line, which is given without its newline.
    #[inline]
    pub fn add(&mut self, millis: u64, channel: Channel, line: &[u8]) {
        let prefix = match &mut self.latest_prefix {
            Some(prefix) if prefix.millis == millis && prefix.channel == channel => prefix,
            outdated => outdated.insert(LineStart {
                millis,
                channel,
                text: Entry::prefix(millis, channel as u8),
            }),
        };
        self.batch.extend_from_slice(prefix.text.as_bytes());
        self.batch.extend_from_slice(line);
        self.batch.push(b'\n');
    }

    /// Hands the lines so far to the writing threads.
    pub fn pass_on(&mut self) {
        if !self.is_started() || self.batch.is_empty() {
            return;
        }
        let next = Vec::with_capacity(self.batch.len());
        let batch = std::mem::replace(&mut self.batch, next);
        if let Some(publisher) = &self.publisher {
            publisher.send(batch.clone());
        }
        if let Some(writer) = &self.writer {
            writer.send(batch);
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.pass_on();
        for thread in [self.publisher.take(), self.writer.take()]
            .into_iter()
            .flatten()
        {
            thread.finish();
        }
    }
}

impl WritingThread {
    fn start(
        out: impl Write + Send + 'static,
        framing: Framing,
        flush_every: Duration,
        on_error: impl FnOnce(io::Error) + Send + 'static,
    ) -> Self {
        let (batches, receiver) = sync_channel(QUEUED_BATCHES);
        let thread = std::thread::spawn(move || {
            if let Err(error) = write_batches(out, framing, flush_every, &receiver) {
                on_error(error);
            }
        });
        Self { batches, thread }
    }

    fn send(&self, batch: Vec<u8>) {
        // This fails only if the thread has ended, and then it has reported why.
        drop(self.batches.send(batch));
    }

    fn finish(self) {
        // Closing the channel tells the thread to finish the file.
        drop(self.batches);
        // A panic in the thread has been printed already.
        drop(self.thread.join());
    }
}

fn write_batches(
    out: impl Write,
    framing: Framing,
    flush_every: Duration,
    batches: &Receiver<Vec<u8>>,
) -> io::Result<()> {
    let mut frames = FrameWriter::new(out, framing)?;
    let mut flush_at: Option<Instant> = None;
    loop {
        let patience = match flush_at {
            Some(flush_at) => flush_at.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        match batches.recv_timeout(patience) {
            Ok(batch) => {
                frames.add(&batch)?;
                flush_at.get_or_insert_with(|| Instant::now() + flush_every);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return frames.finish(),
        }
        if flush_at.is_some_and(|flush_at| flush_at <= Instant::now()) {
            flush_at = None;
            frames.flush()?;
        }
    }
}
