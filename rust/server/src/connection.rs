//! What the server remembers of one client.

use std::collections::VecDeque;
use std::time::Duration;

use protocol::{Framer, PlayerId};

use crate::observing::Asked;
use crate::thinking::Thinking;

/// A longer line is refused. A broadcast of this length still fits in an observer's line.
pub(crate) const LONGEST_LINE_BYTES: usize = 32 * 1024;

/// Names one connection of a server. No other connection of that server ever has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub(crate) u64);

#[derive(Debug)]
pub(crate) struct Connection {
    pub role: Role,
    /// The port of its own machine from which the client has connected.
    pub port: u16,
    pub framer: Framer,
    /// What has not been sent yet.
    pub output: Vec<u8>,
}

/// What a client is to the server.
#[derive(Debug)]
pub(crate) enum Role {
    /// It connected at this real time, and has not named a team that takes it.
    Newcomer { since: Duration },
    /// It has said `GRAPHIC`. These requests wait until it has read the answers to earlier ones.
    Observer { requests: VecDeque<Asked> },
    /// It gives a living player its orders.
    Bot(RemoteBot),
    /// Its player has died, the game is over, or it was dropped. It is only sent what is left.
    Closed,
}

impl Connection {
    /// Makes the connection of a client that has just arrived.
    pub fn new(port: u16, now: Duration) -> Self {
        Self {
            port,
            role: Role::Newcomer { since: now },
            framer: Framer::with_limit(LONGEST_LINE_BYTES),
            output: Vec::new(),
        }
    }

    /// Returns whether the client has said `GRAPHIC`, and has not been dropped.
    pub fn is_observer(&self) -> bool {
        matches!(self.role, Role::Observer { .. })
    }
}

/// The connection through which a player joined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub connection: ConnectionId,
    pub port: u16,
}

/// A bot at the other end of a connection.
#[derive(Debug)]
pub(crate) struct RemoteBot {
    pub player: PlayerId,
    pub thinking: Thinking,
}
