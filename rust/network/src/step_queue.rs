//! Carries checked steps from whoever draws to whoever keeps the game, without holding either up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Instant;

use overlay::{Step, parse_bot_line};

/// Steps are dropped while this much is waiting.
const MOST_QUEUED_BYTES: usize = 8 << 20;
const MOST_STEPS_AT_ONCE: usize = 1024;

const NO_TAKER: &str = "dropped: no game is taking drawings right now";
const NO_PORT: &str = "dropped: to draw from where it stands, a bot must first send `botPort`, the local port of its connection to the game";
const NO_TAP: &str =
    "dropped: where a bot stands is known only under `play`, or when it connects through `--tap`";

/// One step in the queue.
#[derive(Debug)]
pub struct QueuedStep {
    /// The step as one line of JSON that names its sender.
    pub line: Vec<u8>,
    /// When it was queued.
    pub came_at: Instant,
    /// Whether it has places that are given from where a bot stands, and so cannot be stored yet.
    pub is_from_bot: bool,
}

/// The receiving end of the queue.
#[derive(Debug)]
pub struct StepQueue {
    steps: Receiver<QueuedStep>,
    shared: Arc<Shared>,
}

/// A sending end of a [`StepQueue`].
#[derive(Clone, Debug)]
pub struct StepSender {
    steps: Sender<QueuedStep>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    queued_bytes: AtomicUsize,
    has_port: AtomicBool,
    knows_bots: AtomicBool,
}

impl StepQueue {
    /// Makes an empty queue, and returns its two ends.
    pub fn new() -> (Self, StepSender) {
        let (sender, receiver) = channel();
        let queue = Self {
            steps: receiver,
            shared: Arc::default(),
        };
        let step_sender = StepSender {
            steps: sender,
            shared: Arc::clone(&queue.shared),
        };
        (queue, step_sender)
    }

    /// Takes a bounded share of what is waiting, so that the caller gets back to its own work.
    pub fn take(&self) -> impl Iterator<Item = QueuedStep> {
        let steps = self.steps.try_iter().take(MOST_STEPS_AT_ONCE);
        steps.inspect(|step| {
            let queued_bytes = &self.shared.queued_bytes;
            queued_bytes.fetch_sub(step.line.len(), Ordering::Relaxed);
        })
    }

    /// Returns whether an overlay port feeds the queue.
    pub fn has_port(&self) -> bool {
        self.shared.has_port.load(Ordering::Relaxed)
    }

    /// Lets in the steps that are placed from where a bot stands.
    pub fn expect_bots(&self) {
        self.shared.knows_bots.store(true, Ordering::Relaxed);
    }
}

impl StepSender {
    /// Queues one line as a bot writes it. The error is for that bot to read.
    pub fn post(&self, sender: &str, line: &[u8]) -> Result<(), String> {
        let mut step = parse_bot_line(line)?;
        step.sender = Some(sender.into());
        self.send(step)
    }

    pub(crate) fn note_port(&self) {
        self.shared.has_port.store(true, Ordering::Relaxed);
    }

    pub(crate) fn send(&self, mut step: Step) -> Result<(), String> {
        let is_from_bot = step.has_places_from_bot();
        if !is_from_bot {
            step.bot_port = None;
        } else if step.bot_port.is_none() {
            return Err(NO_PORT.to_owned());
        } else if !self.shared.knows_bots.load(Ordering::Relaxed) {
            return Err(NO_TAP.to_owned());
        }

        let line = step.to_json();
        let queued_bytes = &self.shared.queued_bytes;
        let queued_before = queued_bytes.fetch_add(line.len(), Ordering::Relaxed);
        if queued_before + line.len() > MOST_QUEUED_BYTES {
            queued_bytes.fetch_sub(line.len(), Ordering::Relaxed);
            return Err(NO_TAKER.to_owned());
        }
        let step = QueuedStep {
            line,
            came_at: Instant::now(),
            is_from_bot,
        };
        self.steps.send(step).map_err(|_| NO_TAKER.to_owned())
    }
}
