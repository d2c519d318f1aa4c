//! What the user is told of the bots' programs.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use processes::Exit;
use protocol::PlayerId;
use words::{Text, tr};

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

/// Prints a message on standard error, in English even if the window speaks another language.
pub(crate) fn print(message: &impl fmt::Display) {
    let message = Text::of(message);
    // If standard error is closed, there is nowhere left to report that.
    let _ = writeln!(io::stderr(), "zappy_gui: {}", message.english());
}

impl BotFailure {
    /// Returns its very last line as the end of a sentence, for where there is room for no more.
    pub fn last_words(&self) -> String {
        match self.last_lines.last() {
            Some(line) => tr!("bot-last-line", line = line),
            None => tr!("bot-silent"),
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
            Some(player) => f.write_str(&tr!(
                "bot-of-player",
                player = player.to_string(),
                team = team,
                fault = fault.to_string()
            )),
            None => f.write_str(&tr!("bot-of-team", team = team, fault = fault.to_string())),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EndedEarly(exit) => f.write_str(&tr!("bot-ended-early", exit = exit.to_string())),
            Self::Late(wait) => f.write_str(&tr!("bot-late", seconds = wait.as_secs())),
            Self::Crashed(exit) => exit.fmt(f),
        }
    }
}
