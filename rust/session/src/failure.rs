//! Why a connection failed or ended, in words for the user.

use words::tr;
use world::{Ending, Limit};

/// What is wrong with a server, or with the way to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The host's name could not be looked up. The network or the container may not be up yet.
    #[error("{}", tr!("failure-unknown-host"))]
    UnknownHost,
    /// The machine is there, and the port is shut.
    #[error("{}", tr!("failure-refused"))]
    Refused,
    /// Connecting failed in another way, which the text names.
    #[error("{}", tr!("failure-unreachable", cause = .0))]
    Unreachable(String),
    /// The server has said nothing so far.
    #[error("{}", tr!("failure-no-greeting"))]
    NoGreeting,
    /// The server opened with this text, which belongs to another protocol.
    #[error("{}", tr!("failure-not-zappy", said = .0))]
    NotZappy(String),
    /// The server gave this answer to `GRAPHIC`.
    #[error("{}", tr!("failure-observer-refused", said = .0))]
    ObserverRefused(String),
    /// The server has sent no `msz` so far.
    #[error("{}", tr!("failure-no-map"))]
    NoMap,
    /// The server sent this `msz`, from which no size can be read.
    #[error("{}", tr!("failure-unreadable-map", said = .0))]
    UnreadableMap(String),
    /// The server's program closed the connection, or died.
    #[error("{}", tr!("failure-closed"))]
    Closed,
    /// The server's machine no longer acknowledges anything.
    #[error("{}", tr!("failure-lost"))]
    Lost,
    /// The game is past this limit.
    #[error("{0}")]
    TooLarge(Limit),
}

impl Failure {
    /// Returns whether trying again cannot help.
    pub fn is_final(&self) -> bool {
        matches!(
            self,
            Self::NotZappy(_) | Self::ObserverRefused(_) | Self::TooLarge(_)
        )
    }

    /// Returns how a game ends when this failure stops its connection.
    pub fn ending(&self) -> Ending {
        match self {
            Self::Lost => Ending::ConnectionLost,
            Self::TooLarge(_) => Ending::MapTooLarge,
            _ => Ending::ClosedByServer,
        }
    }
}
