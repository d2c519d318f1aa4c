//! The server's command, and its process while it runs.

use std::path::PathBuf;
use std::time::Duration;

use exam::{Ending, PORT_PLACEHOLDER};
use processes::{Exit, Process};

use crate::LOOPBACK;

/// A word of the command that stands for the names of the teams, each as a word of its own.
const TEAM_PLACEHOLDER: &str = "{team}";
/// What stands for the address on which the server is reached.
const HOST_PLACEHOLDER: &str = "{host}";

/// A command that starts a server.
#[derive(Debug)]
pub struct Program {
    /// The path of the `zappy_gui` command, which sees to it that the server ends when we do.
    keeper: PathBuf,
    words: Vec<String>,
    teams: Vec<String>,
    process: Option<Process>,
}

impl Program {
    /// Keeps a command, without starting it. `teams` are the names that `{team}` stands for.
    pub fn new(keeper: PathBuf, words: Vec<String>, teams: Vec<String>) -> Self {
        Self {
            keeper,
            words,
            teams,
            process: None,
        }
    }

    /// Returns whether the command says where its port goes, and so takes no flags from the exam.
    pub fn places_port(&self) -> bool {
        self.words
            .iter()
            .any(|word| word.contains(PORT_PLACEHOLDER))
    }

    /// Returns whether the command has a placeholder of any kind.
    pub fn has_placeholder(&self) -> bool {
        let placeholders = [PORT_PLACEHOLDER, HOST_PLACEHOLDER, TEAM_PLACEHOLDER];
        processes::fill(
            &self.words,
            &placeholders.map(|placeholder| (placeholder, "")),
        )
        .is_some()
    }

    /// Starts the server, and returns its command line.
    pub(crate) fn start(&mut self, port: u16, flags: &[String]) -> Result<String, String> {
        let mut words = Vec::new();
        for word in &self.words {
            if word.contains(TEAM_PLACEHOLDER) {
                words.extend(
                    self.teams
                        .iter()
                        .map(|team| word.replace(TEAM_PLACEHOLDER, team)),
                );
            } else {
                words.push(word.clone());
            }
        }
        words.extend_from_slice(flags);

        let port = port.to_string();
        let values = [
            (PORT_PLACEHOLDER, port.as_str()),
            (HOST_PLACEHOLDER, LOOPBACK),
        ];
        let words = processes::fill(&words, &values).unwrap_or(words);
        let process = Process::start(&self.keeper, &words).map_err(|error| error.to_string())?;
        self.process = Some(process);
        Ok(words.join(" "))
    }

    pub(crate) fn stop(&mut self) {
        self.process = None;
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        let exit = self.process.as_ref()?.exit()?;
        let status = match exit {
            Exit::Status(status) => Some(status),
            Exit::Signal(_) | Exit::Unknown => None,
        };
        let description = exit.to_string();
        Some(Ending {
            status,
            description,
        })
    }

    pub(crate) fn last_lines(&self) -> Vec<String> {
        self.process
            .as_ref()
            .map(Process::last_lines)
            .unwrap_or_default()
    }

    /// Returns the processor time of the server's process group, since a script may have started it.
    #[cfg(target_os = "linux")]
    pub(crate) fn processor_time(&self) -> Option<Duration> {
        let group = i32::try_from(self.process.as_ref()?.id()).ok()?;
        let mut ticks = 0;
        // A process that ends while the list is read is left out.
        for process in procfs::process::all_processes().ok()?.flatten() {
            if let Ok(stat) = process.stat()
                && stat.pgrp == group
            {
                ticks += stat.utime + stat.stime;
            }
        }
        Some(Duration::from_secs_f64(
            ticks as f64 / procfs::ticks_per_second() as f64,
        ))
    }

    /// Returns `None`, since only Linux tells another program's processor time so simply.
    #[cfg(not(target_os = "linux"))]
    pub(crate) fn processor_time(&self) -> Option<Duration> {
        None
    }
}
