//! Writes a recording from a thread of its own, so that a slow disk never holds up the socket.

mod batch;
mod cores;
mod frames;

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::audience::Audience;
use crate::{Channel, Header};
use batch::Batch;
use cores::Core;
pub(crate) use frames::{FrameWriter, Framing};

/// A killed process loses no more than this.
const FLUSH_EVERY: Duration = Duration::from_millis(500);
/// The visitors of a web page get a new frame this often.
const PUBLISH_EVERY: Duration = Duration::from_millis(100);
/// How many batches may wait for the disk before the caller has to.
const QUEUED_BATCHES: usize = 1024;
/// A batch this large takes far longer to compress than a thread takes to change cores.
const LARGE_BATCH_BYTES: usize = 32 * 1024;

/// Holds lines until [`Recorder::start`] gives them somewhere to go. Dropping it finishes the file.
#[derive(Debug)]
pub struct Recorder {
    header: Header,
    /// The lines that the writing thread has not been given yet.
    batch: Batch,
    /// The time of the last line that it has been given.
    passed_on_millis: u64,
    writer: Option<WritingThread>,
    /// Writes the copy for the visitors of a web page.
    publisher: Option<WritingThread>,
    spares_caller_core: bool,
}

#[derive(Debug)]
struct WritingThread {
    batches: SyncSender<SentBatch>,
    thread: JoinHandle<()>,
}

#[derive(Clone, Debug)]
struct SentBatch {
    batch: Batch,
    /// The batch is better compressed on any core but this one.
    core_to_spare: Option<Core>,
}

impl Recorder {
    /// Begins a recording in memory.
    pub fn new(header: &Header) -> Self {
        Self {
            header: header.clone(),
            batch: Batch::default(),
            passed_on_millis: 0,
            writer: None,
            publisher: None,
            spares_caller_core: false,
        }
    }

    /// Keeps the compressing of a flood off the caller's core, so that the caller reads faster.
    ///
    /// A series does not call this: each core has a game of its own there, and a move wastes time.
    pub fn spare_caller_core(&mut self) {
        self.spares_caller_core = true;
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
            self.header.clone(),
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
        self.publisher = Some(WritingThread::start(
            out,
            self.header.clone(),
            framing,
            PUBLISH_EVERY,
            |_| {},
        ));
    }

    /// Returns whether the lines have anywhere to go.
    pub fn is_started(&self) -> bool {
        self.writer.is_some() || self.publisher.is_some()
    }

    /// Returns how many bytes are held since the last [`Recorder::pass_on`].
    pub fn held(&self) -> usize {
        self.batch.bytes()
    }

    /// Returns the time of the latest line.
    pub fn latest_millis(&self) -> u64 {
        self.batch.latest_millis().unwrap_or(self.passed_on_millis)
    }

    /// Adds a line, which is given without its newline.
    #[inline]
    pub fn add(&mut self, millis: u64, channel: Channel, line: &[u8]) {
        self.batch.add(millis, channel, line);
    }

    /// Hands the lines so far to the writing threads.
    pub fn pass_on(&mut self) {
        if !self.is_started() || self.held() == 0 {
            return;
        }
        self.passed_on_millis = self.latest_millis();
        let mut sent = SentBatch {
            batch: self.batch.take(),
            core_to_spare: None,
        };
        if self.spares_caller_core && sent.batch.bytes() >= LARGE_BATCH_BYTES {
            sent.core_to_spare = Core::current();
        }
        if let Some(publisher) = &self.publisher {
            publisher.send(sent.clone());
        }
        if let Some(writer) = &self.writer {
            writer.send(sent);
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
        header: Header,
        framing: Framing,
        flush_every: Duration,
        on_error: impl FnOnce(io::Error) + Send + 'static,
    ) -> Self {
        let (batches, receiver) = sync_channel(QUEUED_BATCHES);
        let thread = std::thread::spawn(move || {
            if let Err(error) = write_batches(out, &header, framing, flush_every, &receiver) {
                on_error(error);
            }
        });
        Self { batches, thread }
    }

    fn send(&self, batch: SentBatch) {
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
    header: &Header,
    framing: Framing,
    flush_every: Duration,
    batches: &Receiver<SentBatch>,
) -> io::Result<()> {
    let mut frames = FrameWriter::new(out, header, framing)?;
    let mut flush_at: Option<Instant> = None;
    loop {
        let patience = match flush_at {
            Some(flush_at) => flush_at.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        };
        match batches.recv_timeout(patience) {
            Ok(sent) => {
                if let Some(core) = sent.core_to_spare {
                    core.leave();
                }
                add_batch(&mut frames, &sent.batch)?;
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

fn add_batch(frames: &mut FrameWriter<impl Write>, batch: &Batch) -> io::Result<()> {
    for (run, lines) in batch.runs() {
        let mut start = 0;
        for newline in memchr::memchr_iter(b'\n', lines) {
            frames.add(Some(run.millis), run.channel, &lines[start..newline])?;
            start = newline + 1;
        }
    }
    Ok(())
}
