//! How a keeper watches and kills on Windows.
//!
//! The keeper puts itself into a *job*, which the program and all its descendants then belong to.
//! Windows kills them when the keeper ends, however it ends.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use win32job::{ExtendedLimitInfo, Job};

use super::wait_for_input_to_close;
use crate::Exit;
use crate::report::Report;

const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(10);
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// Makes a command start where Ctrl-C does not reach it.
pub(crate) fn set_apart(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// Watches over one program.
pub(super) struct Guard {
    job: Job,
    input_watcher: JoinHandle<()>,
}

impl Guard {
    /// Gets ready before the program starts, so that none of its children is missed.
    pub fn new() -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        job.assign_current_process()?;
        let input_watcher = thread::Builder::new().spawn(wait_for_input_to_close)?;
        Ok(Self { job, input_watcher })
    }

    /// Reports the program's exit, and kills whatever is left once the keeper is told to end.
    pub fn watch(self, mut child: Child) {
        let mut has_ended = false;
        while !self.input_watcher.is_finished() {
            if !has_ended && let Ok(Some(status)) = child.try_wait() {
                Report::Ended(status.code().map_or(Exit::Unknown, Exit::Status)).send();
                has_ended = true;
            }
            if has_ended && self.is_keeper_alone() {
                break;
            }
            thread::sleep(TIME_BETWEEN_LOOKS);
        }

        // The job would kill the program too, but its port must be free before the keeper is gone.
        if child.kill().is_ok() {
            // Only the moment of its end matters, and not its status.
            let _ = child.wait();
        }
        // Closing the job here would kill the keeper in the middle of that call. Its exit closes the job.
        self.job.into_handle();
    }

    fn is_keeper_alone(&self) -> bool {
        let members = self.job.query_process_id_list();
        members.is_ok_and(|members| members.len() <= 1)
    }
}
