//! How the stream of a game came to its end.

use crate::WorldState;

/// Why there are no more lines of a game. A recording stores it by its name in kebab case.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display, strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Ending {
    /// A team won.
    Won,
    /// The server closed the connection before any team had won, as one that crashes does.
    ClosedByServer,
    /// The user stopped watching or recording before any team had won.
    StoppedByUser,
    /// The server's machine stopped answering, so nobody knows what became of the game.
    ConnectionLost,
    /// The server began another game on the same connection before any team had won.
    Restarted,
    /// The map is too large to follow, so the viewer left.
    MapTooLarge,
    /// This is a copy that was saved while the game went on.
    SavedMidGame,
    /// The program of a grid game said that the game is over.
    EndedByProgram,
    /// The program of a grid game disconnected without saying that the game is over.
    ProgramLeft,
    /// The game that `play` ran reached its last tick before any team had won.
    OutOfTicks,
    /// Every player of the game that `play` ran is dead, and no bot came to take their place.
    AllDead,
}

impl Ending {
    /// Returns [`Self::Won`] if the game has a winner, since nothing after a win changes how it
    /// ended.
    pub fn unless_won(self, world: &WorldState) -> Self {
        if world.winner().is_some() {
            Self::Won
        } else {
            self
        }
    }

    /// Returns whether the game was cut short by something that the user did not choose.
    pub const fn is_failure(self) -> bool {
        match self {
            Self::Won
            | Self::StoppedByUser
            | Self::SavedMidGame
            | Self::EndedByProgram
            | Self::ProgramLeft
            | Self::OutOfTicks
            | Self::AllDead => false,
            Self::ClosedByServer | Self::ConnectionLost | Self::Restarted | Self::MapTooLarge => {
                true
            }
        }
    }

    /// Returns a few words for a list or a heading.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::ClosedByServer => "server closed",
            Self::StoppedByUser => "stopped by user",
            Self::ConnectionLost => "connection lost",
            Self::Restarted => "server restarted",
            Self::MapTooLarge => "map too large",
            Self::SavedMidGame => "saved mid-game",
            Self::EndedByProgram => "game over",
            Self::ProgramLeft => "program left",
            Self::OutOfTicks => "out of ticks",
            Self::AllDead => "all dead",
        }
    }

    /// Returns what happened, as a clause with no capital and no full stop.
    pub const fn explanation(self) -> &'static str {
        match self {
            Self::Won => "a team won the game",
            Self::ClosedByServer => "the server closed the connection before any team had won",
            Self::StoppedByUser => "the user stopped watching before any team had won",
            Self::ConnectionLost => "the connection was lost before any team had won",
            Self::Restarted => "the server began another game before any team had won",
            Self::MapTooLarge => "the map is too large to follow",
            Self::SavedMidGame => "this copy was saved while the game went on",
            Self::EndedByProgram => "the game is over",
            Self::ProgramLeft => "the game's program has disconnected",
            Self::OutOfTicks => "the game reached its last tick before any team had won",
            Self::AllDead => "every player died before any team had won",
        }
    }

    /// Returns the same for a grid game, which has no teams.
    pub const fn explanation_in_grid_game(self) -> &'static str {
        match self {
            Self::StoppedByUser => "the user stopped watching before the game was over",
            other => other.explanation(),
        }
    }
}
