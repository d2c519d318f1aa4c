//! What the user asks of an exam.

use std::collections::BTreeSet;

use crate::Check;

/// What stands for the port in the flags of a server that is started.
pub const PORT_PLACEHOLDER: &str = "{port}";

/// Which server is examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// One that is running already. All scenes are played in its one game.
    Running,
    /// One that is started afresh for each scene, with the subject's flags.
    StartedWithFlags,
    /// One that is started afresh for each scene, by a command that has flags of its own.
    StartedAsGiven,
}

/// What to examine, and how far.
#[derive(Clone, Debug)]
pub struct Options {
    /// The server.
    pub target: Target,
    /// The teams to join, of which the first two are used. Without any, the server is asked.
    pub teams: Vec<String>,
    /// The checks to run, along with those that they need. If there are none, all are run.
    pub only: BTreeSet<Check>,
    /// Whether to play on to level 8 and the win.
    pub is_long: bool,
    /// Whether to do what is known to crash servers.
    pub is_risky: bool,
}

impl Options {
    /// The names of the teams on a server that is started without any being chosen.
    pub const USUAL_TEAMS: [&str; 2] = ["red", "blue"];

    /// Returns the options of the default exam.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            teams: Vec::new(),
            only: BTreeSet::new(),
            is_long: false,
            is_risky: false,
        }
    }

    /// Returns the checks that the user wants a result for.
    pub fn chosen_checks(&self) -> BTreeSet<Check> {
        if self.only.is_empty() {
            return Check::all().collect();
        }
        self.only.clone()
    }

    /// Returns the teams for a server that is started.
    pub fn teams_to_start_with(&self) -> Vec<String> {
        if self.teams.is_empty() {
            return Self::USUAL_TEAMS.map(String::from).to_vec();
        }
        self.teams.clone()
    }
}
