//! Carries checked steps from whoever draws to whoever keeps the game, without ever holding either up.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use overlay::{Step, parse_bot_line};

const QUEUED_BYTES: usize = 8 << 20;
const STEPS_AT_ONCE: usize = 1024;

/// The receiving end. Each step comes out as one line of JSON that names its sender.
#[derive(Debug)]
pub struct StepQueue {
    steps: Receiver<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

#[derive(Clone, Debug)]
pub struct StepSender {
    steps: Sender<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

impl StepQueue {
    pub fn new() -> (Self, StepSender) {
        let ((sender, receiver), queued_bytes) = (channel(), Arc::default());
        (
            Self {
                steps: receiver,
                queued_bytes: Arc::clone(&queued_bytes),
            },
            StepSender {
                steps: sender,
                queued_bytes,
            },
        )
    }

    /// A bounded share of what waits, so that the caller gets back to its own work.
    pub fn take(&self) -> impl Iterator<Item = Vec<u8>> {
        self.steps.try_iter().take(STEPS_AT_ONCE).inspect(|line| {
            self.queued_bytes.fetch_sub(line.len(), Ordering::Relaxed);
        })
    }
}

impl StepSender {
    /// Takes one line as a bot writes it. The error is for that bot to read.
    pub fn post(&self, sender: &str, line: &[u8]) -> Result<(), String> {
        self.send(Step {
            sender: Some(sender.into()),
            ..parse_bot_line(line)?
        })
    }

    pub(crate) fn send(&self, step: Step) -> Result<(), String> {
        let line = serde_json::to_vec(&step).map_err(|error| error.to_string())?;
        let with_it =
            |queued: usize| Some(queued + line.len()).filter(|bytes| *bytes <= QUEUED_BYTES);
        let has_room = self
            .queued_bytes
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, with_it)
            .is_ok();
        (has_room && self.steps.send(line).is_ok())
            .then_some(())
            .ok_or_else(|| "dropped: no game is taking drawings right now".to_owned())
    }
}
