//! The three-letter words that messages begin with.

use crate::Message;

/// A message's type, named as on the wire. It is displayed in lower case, as in `ppo`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumCount,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    /// This begins a [`Message::MapSize`].
    Msz,
    /// This begins a [`Message::Tile`].
    Bct,
    /// This begins a [`Message::Team`].
    Tna,
    /// This begins a [`Message::PlayerJoined`].
    Pnw,
    /// This begins a [`Message::PlayerPosition`].
    Ppo,
    /// This begins a [`Message::PlayerLevel`].
    Plv,
    /// This begins a [`Message::Inventory`].
    Pin,
    /// This begins a [`Message::Eject`].
    Pex,
    /// This begins a [`Message::Broadcast`].
    Pbc,
    /// This begins a [`Message::RitualStarted`].
    Pic,
    /// This begins a [`Message::RitualEnded`].
    Pie,
    /// This begins a [`Message::Fork`].
    Pfk,
    /// This begins a [`Message::Drop`].
    Pdr,
    /// This begins a [`Message::Take`].
    Pgt,
    /// This begins a [`Message::Death`].
    Pdi,
    /// This begins a [`Message::EggLaid`].
    Enw,
    /// This begins a [`Message::EggRipe`].
    Eht,
    /// This begins a [`Message::EggUsed`].
    Ebo,
    /// This begins a [`Message::EggDied`].
    Edi,
    /// This begins a [`Message::TimeUnit`].
    Sgt,
    /// This begins a [`Message::TimeUnitSet`].
    Sst,
    /// This begins a [`Message::GameOver`].
    Seg,
    /// This begins a [`Message::ServerText`].
    Smg,
    /// This begins a [`Message::UnknownCommand`].
    Suc,
    /// This begins a [`Message::BadParameter`].
    Sbp,
}

impl Message<'_> {
    /// Returns the word that the message begins with. The greeting has none.
    #[inline]
    pub fn verb(&self) -> Option<Verb> {
        let verb = match self {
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
        };
        Some(verb)
    }
}
