//! Carries checked steps from whoever draws to whoever keeps the game, without ever holding either up.

mod listener;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use serde::Deserialize;

use crate::change::one_or_many;
use crate::{Change, Step, Templates};
pub use listener::Listener;

const QUEUED_STEPS: usize = 8192;

/// The receiving end. Each step comes out as one line of JSON that names its sender.
#[derive(Debug)]
pub struct Inbox(Receiver<Vec<u8>>);

#[derive(Clone, Debug)]
pub struct Postbox(SyncSender<Vec<u8>>);

impl Inbox {
    pub fn new() -> (Self, Postbox) {
        let (sender, receiver) = sync_channel(QUEUED_STEPS);
        (Self(receiver), Postbox(sender))
    }

    /// A bounded share of what waits, so that the caller gets back to its own work.
    pub fn take(&self) -> impl Iterator<Item = Vec<u8>> {
        self.0.try_iter().take(QUEUED_STEPS / 8)
    }
}

impl Postbox {
    /// Takes one line as a bot writes it. The error is for that bot to read.
    pub fn post(&self, sender: &str, line: &[u8]) -> Result<(), String> {
        self.send(Step { sender: Some(sender.into()), ..parse(line)? })
    }

    fn send(&self, step: Step) -> Result<(), String> {
        let line = serde_json::to_vec(&step).map_err(|error| error.to_string())?;
        self.0.try_send(line).map_err(|_| "dropped: no game is taking drawings right now".to_owned())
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

    let bare = |changes| Step { changes, ..Step::default() };
    let read = || {
        if line.trim_ascii_start().starts_with(b"[") {
            return serde_json::from_slice(line).map(bare);
        }
        if serde_json::from_slice::<Glance>(line)?.id.is_some() {
            return serde_json::from_slice(line).map(|change| bare(vec![change]));
        }
        match serde_json::from_slice(line) {
            Ok(Wrapped { index, sender, templates, changes }) => {
                Ok(Step { index, sender, templates, changes })
            }
            // Most likely a change that forgot its id, which the other error says.
            Err(error) if error.to_string().contains("`sender`") => {
                serde_json::from_slice(line).map(|it| bare(vec![it]))
            }
            Err(error) => Err(error),
        }
    };
    read().map_err(|error| error.to_string().replace(" at line 1 column", " at column"))
}
