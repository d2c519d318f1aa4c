//! Writes the built-in server's journal to a file, on the game's own clock.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use files::{Channel, Header, Recorder};
use server::{JournalLine, Server};
use world::Ending;

use crate::{PlayError, SERVER_NAME};

/// A recording opens as an observer's connection does.
pub(crate) const GREETING: &[u8] = b"WELCOME";
pub(crate) const OBSERVER_NAME: &[u8] = b"GRAPHIC";

/// Lines are gathered up to this size before the writing thread is woken for them.
const BATCH_BYTES: usize = 32 * 1024;

/// In a quiet game, they are handed over after this long.
const BATCH_TIME: Duration = Duration::from_millis(100);

/// A recording that is being written. It replays at the time unit, however fast the game ran.
#[derive(Debug)]
pub struct Recording {
    path: PathBuf,
    recorder: Recorder,
    errors: Receiver<io::Error>,
    passed_on_at: Instant,
}

impl Recording {
    /// Makes the file, in place of any that is there.
    pub fn create(path: &Path) -> Result<Self, PlayError> {
        let file = File::create(path).map_err(|cause| failure(path, cause))?;
        files::mark_as_being_recorded(&file);
        let (error_sender, errors) = channel();
        let mut recorder = Recorder::new(&Header::with_bots(SERVER_NAME));
        recorder.start(file, move |error| {
            // Nobody listens once the recording has been given up.
            let _ = error_sender.send(error);
        });
        recorder.add(0, Channel::Received, GREETING);
        recorder.add(0, Channel::Sent, OBSERVER_NAME);
        Ok(Self {
            path: path.to_owned(),
            recorder,
            errors,
            passed_on_at: Instant::now(),
        })
    }

    /// Adds the new lines of a server's journal, which must have been started.
    pub fn add(&mut self, server: &mut Server) -> Result<(), PlayError> {
        server.read_journal(|at, line| match line {
            JournalLine::Observed(line) => self.recorder.add(millis(at), Channel::Received, line),
            JournalLine::Overheard(line) => self.recorder.add(millis(at), Channel::Overheard, line),
        });
        if self.recorder.held() < BATCH_BYTES && self.passed_on_at.elapsed() < BATCH_TIME {
            return Ok(());
        }
        self.recorder.pass_on();
        self.passed_on_at = Instant::now();
        check(&self.path, &self.errors)
    }

    /// Adds the last lines and the ending, and waits until the file is written.
    pub fn finish(mut self, server: &mut Server, ending: Ending) -> Result<(), PlayError> {
        self.add(server)?;
        let at = millis(server.replay_time());
        self.recorder
            .add(at, Channel::Ended, ending.to_string().as_bytes());
        // Dropping the recorder waits for its thread, after which any error has arrived.
        drop(self.recorder);
        check(&self.path, &self.errors)
    }
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn check(path: &Path, errors: &Receiver<io::Error>) -> Result<(), PlayError> {
    match errors.try_recv() {
        Ok(cause) => Err(failure(path, cause)),
        Err(_) => Ok(()),
    }
}

fn failure(path: &Path, cause: io::Error) -> PlayError {
    let path = path.to_owned();
    PlayError::Recording { path, cause }
}
