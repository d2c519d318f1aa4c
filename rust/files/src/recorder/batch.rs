//! Lines on their way to the thread that writes them.

use crate::Channel;

/// Lines in the order of their coming, each with its time and its channel.
#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    /// The lines, each ended by a newline.
    text: Vec<u8>,
    runs: Vec<Run>,
}

/// Lines that follow each other with one time and one channel, as all those of one read do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub millis: u64,
    pub channel: Channel,
    /// Where its first line starts in the batch's text.
    start: usize,
}

impl Batch {
    /// Adds a line, which is given without its newline.
    #[inline]
    pub fn add(&mut self, millis: u64, channel: Channel, line: &[u8]) {
        let goes_on = self
            .runs
            .last()
            .is_some_and(|run| run.millis == millis && run.channel == channel);
        if !goes_on {
            self.runs.push(Run {
                millis,
                channel,
                start: self.text.len(),
            });
        }
        self.text.extend_from_slice(line);
        self.text.push(b'\n');
    }

    /// Returns how much memory the lines take.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(self.runs.as_slice())
    }

    /// Returns the time of the last line, if there is any.
    pub fn latest_millis(&self) -> Option<u64> {
        Some(self.runs.last()?.millis)
    }

    /// Takes the lines out, and leaves room for as many again.
    pub fn take(&mut self) -> Self {
        let next = Self {
            text: Vec::with_capacity(self.text.len()),
            runs: Vec::with_capacity(self.runs.len()),
        };
        std::mem::replace(self, next)
    }

    /// Goes through the runs, each with its lines and their newlines.
    pub fn runs(&self) -> impl Iterator<Item = (Run, &[u8])> {
        self.runs.iter().enumerate().map(|(place, run)| {
            let next = self.runs.get(place + 1);
            let end = next.map_or(self.text.len(), |next| next.start);
            (*run, &self.text[run.start..end])
        })
    }
}
