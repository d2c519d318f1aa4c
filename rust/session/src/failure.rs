//! Why a connection failed or ended, in words for the user.

use world::{Ending, Limit};

/// What is wrong with a server, or with the way to it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The host's name could not be looked up. The network or the container may not be up yet.
    #[error("unknown host")]
    UnknownHost,
    /// The machine is there, and the port is shut.
    #[error("connection refused: nothing is listening on this port")]
    Refused,
    /// Connecting failed in another way, which the text names.
    #[error("cannot be reached: {0}")]
    Unreachable(String),
    /// The server has said nothing so far.
    #[error("no greeting: it accepted the connection but did not say WELCOME")]
    NoGreeting,
    /// The server opened with this text, which belongs to another protocol.
    #[error("not a Zappy server: it said \"{0}\" in place of WELCOME")]
    NotZappy(String),
    /// The server gave this answer to `GRAPHIC`.
    #[error("it does not accept observers: it answered GRAPHIC with \"{0}\"")]
    ObserverRefused(String),
    /// The server has sent no `msz` so far.
    #[error("it greeted, but does not tell the map's size")]
    NoMap,
    /// The server sent this `msz`, from which no size can be read.
    #[error("its map's size cannot be understood: it said \"{0}\", and not `msz WIDTH HEIGHT`")]
    UnreadableMap(String),
    /// The server's program closed the connection, or died.
    #[error("the server closed the connection")]
    Closed,
    /// The server's machine no longer acknowledges anything.
    #[error("the connection was lost: the server's machine no longer answers")]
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
