//! What a player can do.

use protocol::Resource;

/// One of the commands of the bot's protocol.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Moves one tile the way that the player faces.
    Forward,
    /// Makes a quarter turn clockwise.
    Right,
    /// Makes a quarter turn counter-clockwise.
    Left,
    /// Looks around, which takes time and changes nothing.
    Look,
    /// Picks up one of a resource from the player's tile, if there is any.
    Take(Resource),
    /// Puts one of a resource down on the player's tile, if the player holds any.
    Set(Resource),
    /// Says something to everyone.
    Broadcast(String),
    /// Pushes the other players off the tile, and destroys its eggs.
    Eject,
    /// Lays an egg, from which another player of the team can join.
    Fork,
    /// Begins a ritual with every player of the same level on the tile.
    Incantation,
}

/// Why an action was not accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SubmitError {
    /// The player has died, or never joined.
    #[error("there is no such player")]
    UnknownPlayer,
    /// The player has [too many](crate::rules::MOST_PENDING_ACTIONS) actions pending.
    #[error("the player's queue is full")]
    QueueFull,
}
