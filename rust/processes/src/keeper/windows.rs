//! How a keeper watches and kills on Windows, where it reaches the program but not its children.

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

use super::wait_for_input_to_close;
use crate::Exit;
use crate::report::Report;

const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Makes a command start where Ctrl-C does not reach it.
pub(crate) fn set_apart(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
}

/// Watches over one program.
pub(super) struct Guard {
    input_watcher: std::thread::JoinHandle<()>,
}

impl Guard {
    /// Begins to watch the keeper's input.
    pub fn new() -> io::Result<Self> {
        let input_watcher = std::thread::Builder::new().spawn(wait_for_input_to_close)?;
        Ok(Self { input_watcher })
    }

    /// Reports the program's exit, or kills it once the keeper is told to end.
    pub fn watch(self, mut child: Child) {
        while !self.input_watcher.is_finished() {
            if let Ok(Some(status)) = child.try_wait() {
                Report::Ended(status.code().map_or(Exit::Unknown, Exit::Status)).send();
                return;
            }
            std::thread::sleep(TIME_BETWEEN_LOOKS);
        }
        // This fails only if the program has just ended.
        let _ = child.kill();
    }
}
