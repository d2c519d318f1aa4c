//! Turns what a [`GameStore`] holds into a whole recording, and checks it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

use files::{Channel, Log, OpenedFile};
use history::Record;
use words::text;
use world::{Ending, When, WorldState};

use super::{GameStore, LiveRecording};

/// How long a copy waits for the recorder to hand over the newest records.
const RECORDER_PATIENCE: Duration = Duration::from_secs(20);

impl GameStore {
    /// Writes a recording to `draft` that holds at least all that the window has shown by now.
    pub(crate) fn write_copy(&self, draft: &Path) -> io::Result<()> {
        let wanted = self.records_shown();
        loop {
            let extent = self.extent();
            let expected = if extent.is_finished {
                self.write_bytes(extent, draft)?;
                wanted
            } else {
                let folder = draft.parent().unwrap_or(draft);
                let part = tempfile::NamedTempFile::new_in(folder)?;
                self.write_bytes(extent, part.path())?;
                // The recorder holds the newest records back for a moment.
                if !holds_at_least(part.path(), wanted) {
                    if self.wait_for_more(extent, RECORDER_PATIENCE) {
                        continue;
                    }
                    return Err(io::Error::other(text!("copy-slow-disk")));
                }
                self.complete(part.path(), draft)?
            };
            return verify(draft, expected);
        }
    }

    /// Records the `part` of a game that goes on once more, with an end, into `draft`.
    ///
    /// Returns how many records were written.
    fn complete(&self, part: &Path, draft: &Path) -> io::Result<u64> {
        let (error_sender, errors) = channel();
        let mut recording = LiveRecording::new(self.header.clone());
        recording.start(File::create(draft)?, move |error| {
            // The receiver outlives the recording.
            let _ = error_sender.send(error);
        });

        let mut copier = Copier {
            recording,
            world: WorldState::default(),
            millis: 0,
            ending: Ending::SavedMidGame,
        };
        let mut log = open_log(part)?;
        while log
            .read_some(|record| copier.add(record))
            .map_err(io::Error::other)?
        {
            copier.recording.pass_on();
        }
        let records = copier.finish();

        match errors.try_recv() {
            Ok(error) => Err(error),
            Err(_) => Ok(records),
        }
    }
}

/// Writes records into a recording as they were, and one ending after them.
struct Copier {
    recording: LiveRecording,
    /// Followed only to learn whether a team has won.
    world: WorldState,
    /// The time of the latest record.
    millis: u64,
    ending: Ending,
}

impl Copier {
    fn add(&mut self, record: Record<'_>) {
        match record {
            Record::Received { line, millis } => {
                self.world.apply(line, When::Estimated, &mut ());
                self.write(millis.unwrap_or(self.millis), Channel::Received, line);
            }
            Record::Sent { line, millis } => self.write(millis, Channel::Sent, line),
            Record::Drawn { line, millis } => self.write(millis, Channel::Drawn, line),
            Record::Overheard { line, millis } => self.write(millis, Channel::Overheard, line),
            Record::GridSetup { line, millis } => self.write_long(millis, Channel::GridSetup, line),
            Record::GridStep { line, millis } => self.write_long(millis, Channel::GridStep, line),
            Record::Ended(ending) => self.ending = ending,
        }
    }

    fn write(&mut self, millis: u64, channel: Channel, line: &[u8]) {
        self.millis = millis;
        self.recording.add(millis, channel, line);
    }

    fn write_long(&mut self, millis: u64, channel: Channel, text: &[u8]) {
        self.millis = millis;
        self.recording.add_long(millis, channel, text);
    }

    /// Ends the recording, and returns how many records it has.
    fn finish(mut self) -> u64 {
        let ending = self.ending.unless_won(&self.world);
        self.recording.add_ending(self.millis, ending);
        self.recording.records()
    }
}

/// Returns whether so many records can be read from a recording that may stop anywhere.
fn holds_at_least(part: &Path, wanted: u64) -> bool {
    let Ok(mut log) = open_log(part) else {
        return false;
    };
    count_records(&mut log).is_ok_and(|records| records >= wanted)
}

/// Reads a copy back, as the viewer would open it, and fails unless it is whole.
fn verify(draft: &Path, expected: u64) -> io::Result<()> {
    let mut log = open_log(draft)?;
    let records = count_records(&mut log)?;
    if records < expected || log.note().is_some() {
        return Err(io::Error::other(text!("copy-not-whole")));
    }
    Ok(())
}

fn count_records(log: &mut Log) -> io::Result<u64> {
    let mut records = 0;
    while log.read_some(|_| records += 1).map_err(io::Error::other)? {}
    Ok(records)
}

fn open_log(path: &Path) -> io::Result<Box<Log>> {
    match OpenedFile::open(path).map_err(io::Error::other)? {
        OpenedFile::Zappy(log) | OpenedFile::GridRecording(log) => Ok(log),
        OpenedFile::Grid(_) => Err(io::Error::other(text!("copy-no-recording"))),
    }
}
