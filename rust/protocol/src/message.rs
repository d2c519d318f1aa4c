//! What a server says.

use crate::{EggId, Facing, Level, PlayerId, Position, Resource, Stock};

/// One message. Text borrows from the line and is whatever bytes the sender chose.
/// An `Option` is a field that some servers leave out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message<'a> {
    Greeting,
    MapSize {
        width: u32,
        height: u32,
    },
    Tile {
        position: Position,
        stock: Stock,
    },
    Team {
        name: &'a [u8],
    },
    PlayerJoined {
        id: PlayerId,
        position: Position,
        facing: Option<Facing>,
        level: Level,
        team: &'a [u8],
    },
    PlayerPosition {
        id: PlayerId,
        position: Position,
        facing: Option<Facing>,
    },
    PlayerLevel {
        id: PlayerId,
        level: Level,
    },
    Inventory {
        id: PlayerId,
        position: Option<Position>,
        stock: Stock,
    },
    Eject {
        id: PlayerId,
    },
    Broadcast {
        id: PlayerId,
        text: &'a [u8],
    },
    RitualStarted {
        position: Position,
        level: Level,
        ids: Ids<'a>,
    },
    RitualEnded {
        position: Position,
        report: RitualReport,
    },
    Fork {
        id: PlayerId,
    },
    Drop {
        id: PlayerId,
        resource: Resource,
    },
    Take {
        id: PlayerId,
        resource: Resource,
    },
    Death {
        id: PlayerId,
    },
    EggLaid {
        egg: EggId,
        parent: Option<PlayerId>,
        position: Position,
    },
    EggRipe {
        egg: EggId,
    },
    EggUsed {
        egg: EggId,
    },
    EggDied {
        egg: EggId,
    },
    TimeUnit {
        ticks_per_second: u32,
    },
    TimeUnitSet {
        ticks_per_second: u32,
    },
    GameOver {
        winner: &'a [u8],
    },
    ServerText {
        text: &'a [u8],
    },
    UnknownCommand,
    BadParameter,
}

/// The R of `pie`, which the protocol document leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RitualReport {
    Number(u32),
    Word { success: bool },
    Unreadable,
}

/// The players of a `pic`, read from the line on demand so that parsing need not allocate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ids<'a>(pub(crate) &'a [u8]);

impl Iterator for Ids<'_> {
    type Item = PlayerId;

    fn next(&mut self) -> Option<PlayerId> {
        crate::parse::next_id(&mut self.0)
    }
}

/// A message's type, named as on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[derive(strum::Display, strum::EnumCount, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub enum Verb {
    Msz, Bct, Tna, Pnw, Ppo, Plv, Pin, Pex, Pbc, Pic, Pie, Pfk, Pdr,
    Pgt, Pdi, Enw, Eht, Ebo, Edi, Sgt, Sst, Seg, Smg, Suc, Sbp,
}

impl Message<'_> {
    /// `None` for the greeting.
    #[inline]
    pub fn verb(&self) -> Option<Verb> {
        Some(match self {
            Self::Greeting => return None,
            Self::MapSize { .. } => Verb::Msz,
            Self::Tile { .. } => Verb::Bct,
            Self::Team { .. } => Verb::Tna,
            Self::PlayerJoined { .. } => Verb::Pnw,
            Self::PlayerPosition { .. } => Verb::Ppo,
            Self::PlayerLevel { .. } => Verb::Plv,
            Self::Inventory { .. } => Verb::Pin,
            Self::Eject { .. } => Verb::Pex,
            Self::Broadcast { .. } => Verb::Pbc,
            Self::RitualStarted { .. } => Verb::Pic,
            Self::RitualEnded { .. } => Verb::Pie,
            Self::Fork { .. } => Verb::Pfk,
            Self::Drop { .. } => Verb::Pdr,
            Self::Take { .. } => Verb::Pgt,
            Self::Death { .. } => Verb::Pdi,
            Self::EggLaid { .. } => Verb::Enw,
            Self::EggRipe { .. } => Verb::Eht,
            Self::EggUsed { .. } => Verb::Ebo,
            Self::EggDied { .. } => Verb::Edi,
            Self::TimeUnit { .. } => Verb::Sgt,
            Self::TimeUnitSet { .. } => Verb::Sst,
            Self::GameOver { .. } => Verb::Seg,
            Self::ServerText { .. } => Verb::Smg,
            Self::UnknownCommand => Verb::Suc,
            Self::BadParameter => Verb::Sbp,
        })
    }
}
