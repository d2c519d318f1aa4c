//! Writes a recording from a thread of its own, so that a slow disk never holds up the socket.

use std::fs::File;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::{EXTENSION, Header};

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
        Self { batch: header.line().into_bytes(), prefix: Default::default(), writer: None }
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
            self.prefix =
                (Some((millis, channel)), format!("{millis} {} ", char::from(channel as u8)).into_bytes());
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

fn encoder<W: Write>(out: W) -> io::Result<zstd::Encoder<'static, W>> {
    let mut encoder = zstd::Encoder::new(out, LEVEL)?;
    encoder.include_checksum(true).map(|()| encoder)
}

fn write(out: impl Write, batches: &Receiver<Vec<u8>>) -> io::Result<()> {
    let mut encoder = encoder(out)?;
    let mut flush_at: Option<Instant> = None;
    loop {
        match batches
            .recv_timeout(flush_at.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now())))
        {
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

/// A new file in `folder`, named by date and server. Nothing is ever overwritten.
pub fn create_in(folder: &Path, header: &Header) -> io::Result<(PathBuf, File)> {
    std::fs::create_dir_all(folder)?;
    let date = header.started.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d_%H-%M-%S");
    let server: String = header
        .server
        .chars()
        .take(60)
        .map(|it| if it.is_ascii_alphanumeric() || it == '.' { it } else { '-' })
        .collect();
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("_{copy}") };
        let path = folder.join(format!("{date}_{server}{suffix}.{EXTENSION}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            result => return result.map(|file| (path, file)),
        }
    }
}

/// Copies a file, replacing `target` only once the copy is whole. A recording that is still being written,
/// or was cut off, becomes a finished one.
pub fn copy(source: &Path, target: &Path) -> io::Result<()> {
    if target.canonicalize().ok() == Some(source.canonicalize()?) {
        return Err(io::Error::other("it is the file itself"));
    }
    let mut copy = tempfile::NamedTempFile::new_in(std::path::absolute(target)?.parent().unwrap_or(target))?;
    let is_unfinished = |error: io::Error| error.kind() == io::ErrorKind::UnexpectedEof;
    let is_recording = source.extension().is_some_and(|it| it == EXTENSION);
    if is_recording && zstd::stream::copy_decode(File::open(source)?, io::sink()).is_err_and(is_unfinished) {
        let (mut text, mut line) = (io::BufReader::new(zstd::Decoder::new(File::open(source)?)?), Vec::new());
        let mut encoder = encoder(&mut copy)?;
        while text.read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            encoder.write_all(&line)?;
            line.clear();
        }
        encoder.finish()?;
    } else {
        io::copy(&mut File::open(source)?, &mut copy)?;
    }
    copy.as_file().set_permissions(source.metadata()?.permissions())?;
    copy.persist(target).map(drop).map_err(|error| error.error)
}
