//! Places that are given from where a bot stands, since a bot knows neither its tile nor its id.

use serde::Serialize;

/// What a renderable's `position` counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    /// The board's top left corner, as when there is no anchor.
    Board,
    /// The player with this id, wherever it goes.
    Player(u32),
    /// A place that is turned into one of the other two before the step is stored.
    #[serde(untagged)]
    FromBot(BotPlace),
}

/// A place as a bot can name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum BotPlace {
    /// The bot's own player, wherever it goes.
    #[serde(rename = "self")]
    Itself,
    /// The tile with this index in the bot's latest answer to `Look`.
    Look(u32),
    /// The tile that is so far from where the bot stands now.
    #[serde(untagged)]
    Offset {
        /// How many tiles ahead of it, or behind it if negative.
        ahead: i32,
        /// How many tiles to its right, or to its left if negative.
        right: i32,
    },
}
