//! Carries checked steps from whoever draws to whoever keeps the game, without ever holding either up.

mod listener;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use serde::Deserialize;

use crate::change::one_or_many;
use crate::{Change, Step, Templates};
pub use listener::Listener;

const QUEUED_BYTES: usize = 8 << 20;
const STEPS_AT_ONCE: usize = 1024;

/// The receiving end. Each step comes out as one line of JSON that names its sender.
#[derive(Debug)]
pub struct Inbox {
    steps: Receiver<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

#[derive(Clone, Debug)]
pub struct Postbox {
    steps: Sender<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
}

impl Inbox {
    pub fn new() -> (Self, Postbox) {
        let ((sender, receiver), queued_bytes) = (channel(), Arc::default());
        (
            Self {
                steps: receiver,
                queued_bytes: Arc::clone(&queued_bytes),
            },
            Postbox {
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

impl Postbox {
    /// Takes one line as a bot writes it. The error is for that bot to read.
    pub fn post(&self, sender: &str, line: &[u8]) -> Result<(), String> {
        self.send(Step {
            sender: Some(sender.into()),
            ..parse(line)?
        })
    }

    fn send(&self, step: Step) -> Result<(), String> {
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

/// A line is a change, a list of changes, or an object with any of `changes`, `templates` and `sender`.
fn parse(line: &[u8]) -> Result<Step, String> {
    #[derive(Deserialize)]
    struct Glance {
        id: Option<serde::de::IgnoredAny>,
    }

    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wrapped {
        index: Option<i64>,
        sender: Option<Arc<str>>,
        #[serde(default)]
        templates: Templates,
        #[serde(default, deserialize_with = "one_or_many")]
        changes: Vec<Change>,
    }

    let bare = |changes| Step {
        changes,
        ..Step::default()
    };
    let read = || {
        if line.trim_ascii_start().starts_with(b"[") {
            return serde_json::from_slice(line).map(bare);
        }
        if serde_json::from_slice::<Glance>(line)?.id.is_some() {
            return serde_json::from_slice(line).map(|change| bare(vec![change]));
        }
        match serde_json::from_slice(line) {
            Ok(Wrapped {
                index,
                sender,
                templates,
                changes,
            }) => Ok(Step {
                index,
                sender,
                templates,
                changes,
            }),
            // Most likely a change that forgot its id, which the other error says.
            Err(error) if error.to_string().contains("`sender`") => {
                serde_json::from_slice(line).map(|it| bare(vec![it]))
            }
            Err(error) => Err(error),
        }
    };
    read().map_err(|error| error.to_string().replace(" at line 1 column", " at column"))
}
