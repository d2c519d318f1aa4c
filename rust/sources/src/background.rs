//! Slow jobs that the window hands over, so that no frame waits for a disk or a thread.

use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use words::text;

/// Runs each job on a thread of its own.
///
/// Dropping it waits for them all, so that quitting leaves no recording or copy unfinished.
#[derive(Debug, Default)]
pub struct Background {
    discards: Vec<JoinHandle<()>>,
    saves: Vec<Save>,
}

#[derive(Debug)]
struct Save {
    chosen: PathBuf,
    thread: JoinHandle<io::Result<PathBuf>>,
}

/// How the saving of a copy went.
#[derive(Debug)]
pub struct SaveReport {
    /// The name that the user chose.
    pub chosen: PathBuf,
    /// Where the copy is, or why there is none.
    pub outcome: io::Result<PathBuf>,
}

impl Background {
    /// Drops something whose drop may take long, such as a connection or a large game.
    pub fn discard(&mut self, value: impl Send + 'static) {
        self.discards.retain(|thread| !thread.is_finished());
        self.discards.push(std::thread::spawn(move || drop(value)));
    }

    /// Returns whether something is still being dropped, so that its recording may be unfinished.
    pub fn is_discarding(&self) -> bool {
        self.discards.iter().any(|thread| !thread.is_finished())
    }

    /// Starts to save a file. `job` is given the name that the user has `chosen`, and returns where
    /// the file is.
    pub fn save(
        &mut self,
        chosen: PathBuf,
        job: impl FnOnce(&Path) -> io::Result<PathBuf> + Send + 'static,
    ) {
        let target = chosen.clone();
        let thread = std::thread::spawn(move || job(&target));
        self.saves.push(Save { chosen, thread });
    }

    /// Returns the report on a copy that has been finished and not yet reported on.
    pub fn take_save_report(&mut self) -> Option<SaveReport> {
        let place = self
            .saves
            .iter()
            .position(|save| save.thread.is_finished())?;
        let Save { chosen, thread } = self.saves.remove(place);
        let outcome = match thread.join() {
            Ok(outcome) => outcome,
            Err(_) => Err(io::Error::other(text!("copy-internal-error"))),
        };
        Some(SaveReport { chosen, outcome })
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // Nobody is left to hear how they went.
        for thread in self.discards.drain(..) {
            let _ = thread.join();
        }
        for save in self.saves.drain(..) {
            let _ = save.thread.join();
        }
    }
}
