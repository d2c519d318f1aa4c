//! Carries checked steps from whoever draws to whoever keeps the game, without holding either up.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use overlay::{Step, parse_bot_line};

/// Steps are dropped while this much is waiting.
const MOST_QUEUED_BYTES: usize = 8 << 20;
const MOST_STEPS_AT_ONCE: usize = 1024;

const NO_TAKER: &str = "dropped: no game is taking drawings right now";

/// The receiving end of the queue. Each step comes out as one line of JSON that names its sender.
#[derive(Debug)]
pub struct StepQueue {
    lines: Receiver<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

/// A sending end of a [`StepQueue`].
#[derive(Clone, Debug)]
pub struct StepSender {
    lines: Sender<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

impl StepQueue {
    /// Makes an empty queue, and returns its two ends.
    pub fn new() -> (Self, StepSender) {
        let (sender, receiver) = channel();
        let queue = Self {
            lines: receiver,
            queued_bytes: Arc::default(),
        };
        let step_sender = StepSender {
            lines: sender,
            queued_bytes: Arc::clone(&queue.queued_bytes),
        };
        (queue, step_sender)
    }

    /// Takes a bounded share of what is waiting, so that the caller gets back to its own work.
    pub fn take(&self) -> impl Iterator<Item = Vec<u8>> {
        let lines = self.lines.try_iter().take(MOST_STEPS_AT_ONCE);
        lines.inspect(|line| {
            self.queued_bytes.fetch_sub(line.len(), Ordering::Relaxed);
        })
    }
}

impl StepSender {
    /// Queues one line as a bot writes it. The error is for that bot to read.
    pub fn post(&self, sender: &str, line: &[u8]) -> Result<(), String> {
        let mut step = parse_bot_line(line)?;
        step.sender = Some(sender.into());
        self.send(&step)
    }

    pub(crate) fn send(&self, step: &Step) -> Result<(), String> {
        let line = serde_json::to_vec(step).map_err(|error| error.to_string())?;
        let queued_before = self.queued_bytes.fetch_add(line.len(), Ordering::Relaxed);
        if queued_before + line.len() > MOST_QUEUED_BYTES {
            self.queued_bytes.fetch_sub(line.len(), Ordering::Relaxed);
            return Err(NO_TAKER.to_owned());
        }
        self.lines.send(line).map_err(|_| NO_TAKER.to_owned())
    }
}
