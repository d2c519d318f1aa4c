//! How a keeper watches and kills on Linux and macOS.
//!
//! The program leads a process group, which its children join. On Linux the keeper also adopts
//! every orphan among them, so it finds even those that have left the group.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{self as unix, Pid, Signal, WaitOptions};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::wait_for_input_to_close;
use crate::Exit;
use crate::report::Report;

const ADOPTS_ORPHANS: bool = cfg!(target_os = "linux");

/// Makes a command start in a process group of its own.
pub(crate) fn set_apart(command: &mut Command) {
    command.process_group(0);
}

/// Watches over one program.
pub(super) struct Guard {
    signals: Signals,
}

impl Guard {
    /// Gets ready before the program starts, so that no signal and no orphan is missed.
    pub fn new() -> io::Result<Self> {
        // Where a sandbox forbids this, the process group still does most of the work.
        #[cfg(target_os = "linux")]
        let _ = unix::set_child_subreaper(Some(unix::getpid()));

        let signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGTERM])?;
        Ok(Self { signals })
    }

    /// Reports the program's exit, and kills whatever is left once the keeper is told to end.
    pub fn watch(mut self, child: Child) {
        let program = Pid::from_child(&child);
        let handle = self.signals.handle();
        std::thread::spawn(move || {
            wait_for_input_to_close();
            handle.close();
        });

        let mut has_group = true;
        for signal in &mut self.signals {
            if signal != SIGCHLD {
                break;
            }
            let has_children = collect_exits(program);
            // The number of a group that has emptied may be given to a stranger.
            has_group = has_group && unix::test_kill_process_group(program).is_ok();
            if !has_children && !has_group {
                return;
            }
        }

        if has_group {
            // This fails only if the group has just emptied.
            let _ = unix::kill_process_group(program, Signal::KILL);
        }
        if ADOPTS_ORPHANS {
            kill_children();
        }
    }
}

/// Collects the children that have ended, and reports the program if it is one of them.
///
/// Returns whether any child is left.
fn collect_exits(program: Pid) -> bool {
    loop {
        match unix::wait(WaitOptions::NOHANG) {
            Ok(Some((ended, status))) if ended == program => {
                let by_itself = status.exit_status().map(Exit::Status);
                let by_signal = status.terminating_signal().map(Exit::Signal);
                Report::Ended(by_itself.or(by_signal).unwrap_or(Exit::Unknown)).send();
            }
            Ok(Some(_)) => {}
            Ok(None) => return true,
            Err(_) => return false,
        }
    }
}

/// Kills one generation after another, since the children of a killed process become the keeper's.
fn kill_children() {
    let list = format!("/proc/self/task/{}/children", std::process::id());
    loop {
        let ids = std::fs::read_to_string(&list).unwrap_or_default();
        let mut has_killed = false;
        for id in ids.split_ascii_whitespace() {
            if let Some(child) = id.parse().ok().and_then(Pid::from_raw)
                && unix::kill_process(child, Signal::KILL).is_ok()
            {
                has_killed = true;
                // Only the moment of its end matters, and not its status.
                let _ = unix::waitpid(Some(child), WaitOptions::empty());
            }
        }
        if !has_killed {
            return;
        }
    }
}
