//! How a connection stands, as the user is told.

use crate::Failure;

/// How an observer stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The first attempt is under way.
    Connecting,
    /// The server has accepted the connection, and has not told its map yet.
    AwaitingWelcome,
    /// A game is being followed.
    Ready,
    /// Something is wrong, and it keeps trying.
    Waiting(Failure),
    /// It has given up.
    Failed(Failure),
}
