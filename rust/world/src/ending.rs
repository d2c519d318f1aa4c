//! How the stream of a game came to its end.

use words::tr;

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
    pub fn label(self) -> String {
        match self {
            Self::Won => tr!("ending-won"),
            Self::ClosedByServer => tr!("ending-closed"),
            Self::StoppedByUser => tr!("ending-stopped"),
            Self::ConnectionLost => tr!("ending-lost"),
            Self::Restarted => tr!("ending-restarted"),
            Self::MapTooLarge => tr!("ending-too-large"),
            Self::SavedMidGame => tr!("ending-saved"),
            Self::EndedByProgram => tr!("ending-over"),
            Self::ProgramLeft => tr!("ending-left"),
            Self::OutOfTicks => tr!("ending-out-of-ticks"),
            Self::AllDead => tr!("ending-all-dead"),
        }
    }

    /// Returns what happened, as a clause with no capital and no full stop.
    pub fn explanation(self) -> String {
        match self {
            Self::Won => tr!("ending-won-explained"),
            Self::ClosedByServer => tr!("ending-closed-explained"),
            Self::StoppedByUser => tr!("ending-stopped-explained"),
            Self::ConnectionLost => tr!("ending-lost-explained"),
            Self::Restarted => tr!("ending-restarted-explained"),
            Self::MapTooLarge => tr!("ending-too-large-explained"),
            Self::SavedMidGame => tr!("ending-saved-explained"),
            Self::EndedByProgram => tr!("ending-over-explained"),
            Self::ProgramLeft => tr!("ending-left-explained"),
            Self::OutOfTicks => tr!("ending-out-of-ticks-explained"),
            Self::AllDead => tr!("ending-all-dead-explained"),
        }
    }

    /// Returns the same for a grid game, which has no teams.
    pub fn explanation_in_grid_game(self) -> String {
        match self {
            Self::StoppedByUser => tr!("ending-stopped-grid-game"),
            other => other.explanation(),
        }
    }
}
