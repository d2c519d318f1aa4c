//! Lets a verb finish its files when it is told to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};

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

    /// Returns whether the program should end.
    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
