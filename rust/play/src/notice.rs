//! What the user is told of the bots' programs.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use processes::Exit;
use protocol::PlayerId;

/// Something about a game that its recording does not show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The server is listening on this loopback port.
    Listening(u16),
    /// A program that we started has joined the game.
    Joined {
        /// Its team's name.
        team: String,
        /// Its process id, to which a debugger can attach.
        process: u32,
        /// Its player, unless that could also be another program's.
        player: Option<PlayerId>,
    },
    /// A program has failed.
    Failed(BotFailure),
}

/// A bot's program that has crashed, or has not joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotFailure {
    /// Its team's name.
    pub team: String,
    /// Its player, if that is known.
    pub player: Option<PlayerId>,
    /// What it did wrong.
    pub fault: Fault,
    /// The last lines that it printed, made safe to show.
    pub last_lines: Vec<String>,
}

/// What a bot's program did wrong. It is displayed as the end of a sentence about the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It ended before it had joined.
    EndedEarly(Exit),
    /// It had not joined after this long.
    Late(Duration),
    /// It ended with an error after it had joined.
    Crashed(Exit),
}

impl Notice {
    /// Prints it on standard error.
    pub fn print(&self) {
        print(self);
    }
}

/// Prints a message on standard error.
pub(crate) fn print(message: &impl fmt::Display) {
    // If standard error is closed, there is nowhere left to report that.
    let _ = writeln!(io::stderr(), "zappy_gui: {message}");
}

impl BotFailure {
    /// Returns its very last line as the end of a sentence, for where there is room for no more.
    pub fn last_words(&self) -> String {
        match self.last_lines.last() {
            Some(line) => format!(", and last printed: {line}"),
            None => ", and printed nothing".to_owned(),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Listening(port) => write!(f, "the server is on 127.0.0.1:{port}"),
            Self::Joined {
                team,
                process,
                player: Some(player),
            } => {
                write!(f, "process {process} plays {player} of {team}")
            }
            Self::Joined { team, process, .. } => write!(f, "process {process} plays for {team}"),
            Self::Failed(failure) => {
                write!(f, "{failure}")?;
                for line in &failure.last_lines {
                    write!(f, "\n    {line}")?;
                }
                Ok(())
            }
        }
    }
}

impl fmt::Display for BotFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { team, fault, .. } = self;
        match self.player {
            Some(player) => write!(f, "the bot that played {player} of {team} {fault}"),
            None => write!(f, "a bot of {team} {fault}"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndedEarly(exit) => write!(f, "{exit} before joining"),
            Self::Late(wait) => write!(f, "had not joined after {} s", wait.as_secs()),
            Self::Crashed(exit) => exit.fmt(f),
        }
    }
}
