//! Lets a verb finish its files when it is told to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Failure;

/// How often the flag is looked at during a long piece of work.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Whether Ctrl-C has been pressed, or the system has asked the program to end.
pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// Takes over Ctrl-C, which from now on no longer ends the program by itself.
    pub fn watch() -> std::io::Result<Self> {
        let flag = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        Ok(Self(flag))
    }

    /// Returns the flag that is set when the program should end.
    pub fn flag(&self) -> &AtomicBool {
        &self.0
    }

    /// Runs work that leaves nothing to clear away, and stops waiting for it if the program should end.
    pub fn wait_for(
        &self,
        work: impl FnOnce() -> Result<(), Failure> + Send + 'static,
    ) -> Result<(), Failure> {
        let (sender, outcomes) = channel();
        std::thread::spawn(move || sender.send(work().map_err(|failure| failure.to_string())));
        while !self.has_come() {
            match outcomes.recv_timeout(TIME_BETWEEN_LOOKS) {
                Ok(outcome) => return Ok(outcome?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(error @ RecvTimeoutError::Disconnected) => return Err(error.into()),
            }
        }
        Err("interrupted".into())
    }

    /// Returns whether the program should end.
    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
