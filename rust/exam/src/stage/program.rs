//! Starts the server's program, and learns how it has ended.

use std::time::Duration;

use protocol::MapSize;

use super::Stage;
use crate::step::{Step, Stop};
use crate::{Check, Connection, Ending, PORT_PLACEHOLDER, Room, Target};

/// A program gets this long to start listening, or to exit.
const START_PATIENCE: Duration = Duration::from_secs(8);
/// A process may be seen to end this long after its connections have closed.
const EXIT_PATIENCE: Duration = Duration::from_millis(1500);
/// How often a process is looked at while it is waited for.
const LOOK_EVERY: Duration = Duration::from_millis(10);

/// The subject's flags, as the exam gives them to a server.
#[derive(Clone, Debug)]
pub(crate) struct Flags {
    pub size: MapSize,
    pub teams: Vec<String>,
    pub slots: u32,
    pub time_unit: Option<u32>,
}

impl Flags {
    /// The time unit of most scenes. Its tick is a whole number of milliseconds, as many servers need.
    pub const QUICK: u32 = 200;

    /// Returns the flags for a scene. The map is not square, so that x and y cannot be mixed up unseen.
    pub fn new(teams: Vec<String>, time_unit: Option<u32>) -> Self {
        Self {
            size: MapSize::new(10, 12).expect("the sides are within the limits"),
            teams,
            slots: 6,
            time_unit,
        }
    }

    /// Returns the flags as the words of a command line.
    pub fn words(&self) -> Vec<String> {
        let mut words = vec!["-p".to_owned(), PORT_PLACEHOLDER.to_owned()];
        words.extend(["-x".to_owned(), self.size.width().to_string()]);
        words.extend(["-y".to_owned(), self.size.height().to_string()]);
        words.push("-n".to_owned());
        words.extend(self.teams.iter().cloned());
        words.extend(["-c".to_owned(), self.slots.to_string()]);
        if let Some(time_unit) = self.time_unit {
            words.extend(["-f".to_owned(), time_unit.to_string()]);
        }
        words
    }
}

/// What a program did with its command line.
pub(crate) enum Reaction {
    Ended(Ending),
    Listens,
    /// It neither exited nor listened.
    Nothing,
}

impl Stage<'_> {
    /// Starts a fresh server, unless the exam is of one that runs already.
    pub fn start_server(&mut self, time_unit: Option<u32>) -> Step {
        match self.options.target {
            Target::Running => Ok(()),
            Target::StartedAsGiven => self.start_program(&[]),
            Target::StartedWithFlags => {
                let flags = Flags::new(self.options.teams_to_start_with(), time_unit);
                self.start_program(&flags.words())?;
                self.flags = Some(flags);
                Ok(())
            }
        }
    }

    /// Starts the server's command with these words added.
    pub fn start_program(&mut self, words: &[String]) -> Step {
        self.system.stop_server();
        self.command = Some(self.system.start_server(words).map_err(Stop::Refused)?);
        Ok(())
    }

    /// Waits until the program that was started has exited or listens.
    pub fn reaction(&mut self) -> Reaction {
        let deadline = self.system.now() + START_PATIENCE;
        while self.system.now() < deadline {
            if let Some(ending) = self.system.server_ending() {
                return Reaction::Ended(ending);
            }
            if let Ok(connection) = self.system.connect(Room::Usual) {
                self.system.close(connection);
                return Reaction::Listens;
            }
            self.sleep();
        }
        Reaction::Nothing
    }

    /// Returns the last lines that the server has printed.
    pub fn server_output(&mut self) -> Vec<String> {
        self.system.server_output()
    }

    /// Returns the processor time that the server has used, where the system can tell.
    pub fn server_processor_time(&mut self) -> Option<Duration> {
        self.system.server_processor_time()
    }

    /// Connects. A server that has only just been started is given time to listen.
    pub(super) fn connect_once_listening(&mut self, room: Room) -> Step<Connection> {
        let is_starting = self.command.is_some() && self.clients.is_empty();
        let deadline = self.system.now() + START_PATIENCE;
        loop {
            let cause = match self.system.connect(room) {
                Ok(connection) => return Ok(connection),
                Err(cause) => cause,
            };
            if !is_starting {
                return Err(self.fail_to_connect(&cause));
            }
            if self.system.server_ending().is_some() || self.system.now() >= deadline {
                return Err(self.lose_server("the server does not listen on its port"));
            }
            self.sleep();
        }
    }

    fn fail_to_connect(&mut self, cause: &str) -> Stop {
        let is_first_try = self.clients.is_empty() && !self.has_passed(Check::Starts);
        if is_first_try {
            return Stop::Refused(cause.to_owned());
        }
        let loss = self.lose_server(&format!("the server takes no connection: {cause}"));
        if self.clients.is_empty() {
            return self.fail_to_reach(loss);
        }
        loss
    }

    /// Returns how a play ends that cannot even begin. Only a server that is started can recover.
    pub(super) fn fail_to_reach(&mut self, stop: Stop) -> Stop {
        if self.options.target != Target::Running {
            return stop;
        }
        let Some(loss) = self.learnt.losses.last() else {
            return Stop::ServerLost("the server no longer greets a new connection".to_owned());
        };
        let reason = format!("the server went down in `{}`", loss.blamed);
        self.learnt.server_gone = Some(reason.clone());
        Stop::NotApplicable(reason)
    }

    /// Returns the loss of the server: how its process has ended, or else the `symptom`.
    pub(super) fn lose_server(&mut self, symptom: &str) -> Stop {
        let deadline = self.system.now() + EXIT_PATIENCE;
        while self.command.is_some() && self.system.now() < deadline {
            if let Some(ending) = self.system.server_ending() {
                return Stop::ServerLost(format!("the server {}", ending.description));
            }
            self.sleep();
        }
        Stop::ServerLost(symptom.to_owned())
    }

    /// Fails if the server's process has ended.
    pub(super) fn ensure_program_runs(&mut self) -> Step {
        if self.flags.is_some() && self.system.server_ending().is_some() {
            return Err(self.lose_server("the server has ended"));
        }
        Ok(())
    }

    fn sleep(&mut self) {
        let until = self.system.now() + LOOK_EVERY;
        for arrival in self.system.wait(until) {
            self.take_arrival(arrival);
        }
    }
}
