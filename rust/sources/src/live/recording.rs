//! The recording of one live game, from before it has anywhere to go.

use std::io::{self, Write};

use files::{Audience, Channel, Header, Recorder};
use world::Ending;

/// How much is held of a game whose recording has not been started.
const MOST_HELD_BYTES: usize = 64 << 20;

/// Holds a game's records until it is [started](Self::start). Dropping it finishes the recording.
#[derive(Debug)]
pub struct LiveRecording {
    header: Header,
    recorder: Recorder,
    records: u64,
}

impl LiveRecording {
    pub(super) fn new(header: Header) -> Self {
        let mut recorder = Recorder::new(&header);
        recorder.spare_caller_core();
        Self {
            recorder,
            header,
            records: 0,
        }
    }

    /// Writes the records so far and all later ones to `out`, from a thread of its own.
    ///
    /// After the first error, which goes to `on_error`, nothing more is written.
    pub fn start(
        &mut self,
        out: impl Write + Send + 'static,
        on_error: impl FnOnce(io::Error) + Send + 'static,
    ) {
        self.recorder.start(out, on_error);
    }

    /// Writes the records that `audience` may read to `out` as well, for the visitors of a web page.
    pub(super) fn publish_to(&mut self, out: impl Write + Send + 'static, audience: Audience) {
        self.recorder.publish_to(out, audience);
    }

    /// Returns when and where the game is being recorded.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Returns how many lines, requests, drawings and endings have been added.
    pub(super) fn records(&self) -> u64 {
        self.records
    }

    /// Returns the time of the latest record.
    pub(super) fn latest_millis(&self) -> u64 {
        self.recorder.latest_millis()
    }

    #[inline]
    pub(super) fn add(&mut self, millis: u64, channel: Channel, line: &[u8]) {
        self.recorder.add(millis, channel, line);
        self.records += 1;
    }

    /// Adds one record, whose text may be too long for one line.
    pub(super) fn add_long(&mut self, millis: u64, channel: Channel, text: &[u8]) {
        channel.cut_into_lines(text, |channel, line| {
            self.recorder.add(millis, channel, line);
        });
        self.records += 1;
    }

    pub(super) fn add_ending(&mut self, millis: u64, ending: Ending) {
        self.add(millis, Channel::Ended, ending.to_string().as_bytes());
    }

    /// Hands the records so far to the writing thread, if there is one.
    pub(super) fn pass_on(&mut self) {
        self.recorder.pass_on();
        // A server may talk for ever without telling a map, which must not fill the memory.
        if !self.recorder.is_started() && self.recorder.held() > MOST_HELD_BYTES {
            *self = Self::new(self.header.clone());
        }
    }
}
