//! What is known of one bot over the whole game.

use std::sync::Arc;

use imbl::Vector;
use protocol::bot::{Closer, CommandName};
use protocol::{Level, MapSize};
use world::told::Viewpoint;
use world::{Compass, Life, Moment};

use crate::walk::Origin;
use crate::{BotCode, BotFinding, TimeUse, Walk};

/// A bot's place in the order of connecting, from 0. A *bot* is one connection to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BotId(pub u32);

impl BotId {
    /// Returns the bot that the user knows by this number.
    pub fn numbered(number: u32) -> Option<Self> {
        number.checked_sub(1).map(Self)
    }

    /// Returns the number by which the user knows the connection, which counts from 1.
    pub fn number(self) -> u32 {
        self.0 + 1
    }
}

/// Which player a bot is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Identity {
    /// It has not joined a team, or has only just done so.
    #[default]
    NoPlayer,
    /// It is one of these, and nothing so far tells which. The observer may have been told of none.
    Uncertain(Vec<Life>),
    /// It is this one.
    Player(Life),
}

/// How often a bot has sent one command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct CommandCount {
    /// How many it has sent.
    pub sent: u64,
    /// How many of those the server answered with `ko`. A ritual that began and failed is not one.
    pub refused: u64,
}

/// How the record of a connection ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    /// When it did.
    pub tick: f64,
    /// Who ended it.
    pub closer: Closer,
}

/// An `Incantation` that the server refused at once, of which observers are told nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Refusal {
    /// The bot that sent it.
    pub bot: BotId,
    /// The observer's latest line, and the tick of the `ko`.
    pub at: Moment,
    /// The level that the bot had been told.
    pub level: Level,
    /// Where the bot had got to.
    pub walk: Walk,
}

/// What is known of one bot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BotRecord {
    /// The team that it last named, as it spelt it.
    pub team: Option<Arc<[u8]>>,
    /// Which player it is.
    pub identity: Identity,
    /// Whether the server itself kept its record, which is then in step with the observer's lines.
    pub is_from_server: bool,
    /// When it connected.
    pub connected_at: f64,
    /// When it last sent a command, if it ever has.
    pub last_sent_at: Option<f64>,
    /// How its record ended, once it has.
    pub end: Option<End>,
    /// Its commands, in the order of [`CommandName::ALL`].
    pub commands: [CommandCount; CommandName::ALL.len()],
    /// Its lines that were no command.
    pub unknown_commands: CommandCount,
    /// How many of its commands the server dropped from a full queue.
    pub dropped: u64,
    /// The place of its first refused ritual among those of the game.
    pub first_refusal: Option<u32>,
    /// Where its time has gone.
    pub time_use: TimeUse,
    /// Its mistakes, from the earliest.
    pub findings: Vec<BotFinding>,

    /// In order of time. There is more than one if its player has moved in a way that the bot was
    /// not told of, as when an operator moves it.
    pub(crate) origins: Vector<Origin>,
}

impl BotRecord {
    /// Returns its player, once that is certain.
    pub fn life(&self) -> Option<Life> {
        match self.identity {
            Identity::Player(life) => Some(life),
            Identity::NoPlayer | Identity::Uncertain(_) => None,
        }
    }

    /// Returns whether this is the team that it asked to join.
    pub fn has_named(&self, team: &str) -> bool {
        self.team
            .as_deref()
            .is_some_and(|named| named.trim_ascii() == team.as_bytes())
    }

    /// Returns how many commands it has sent, the unknown ones too.
    pub fn commands_sent(&self) -> u64 {
        let known: u64 = self.commands.iter().map(|count| count.sent).sum();
        known + self.unknown_commands.sent
    }

    /// Returns how many of its rituals the server has refused.
    pub fn refused_rituals(&self) -> u64 {
        let finding = self.finding(BotCode::RefusedRitual);
        finding.map_or(0, |finding| finding.count)
    }

    /// Returns its finding with this code, if it has made that mistake.
    pub fn finding(&self, code: BotCode) -> Option<&BotFinding> {
        self.findings.iter().find(|finding| finding.code == code)
    }

    /// Returns where on the map a row of its transcript passed, once its player is known.
    pub fn viewpoint(
        &self,
        tick: f64,
        walk: Walk,
        size: MapSize,
        compass: &Compass,
    ) -> Option<Viewpoint> {
        let mut earlier = self.origins.iter().rev();
        let origin = earlier
            .find(|origin| origin.tick <= tick)
            .or(self.origins.front())?;
        Some(origin.place(walk, size, compass))
    }
}
