//! The memory that a state takes, for a history that keeps many of them within a budget.

use super::WorldState;

/// Roughly what a map needs for each entry besides its value: the key, the hash and an index.
pub(super) const MAP_ENTRY_BYTES: usize = 24;

impl WorldState {
    /// Returns a clone to keep. A plain one may have as much spare room as it has players.
    pub fn compact_clone(&self) -> Self {
        Self {
            players: self.players.compact_clone(),
            ..self.clone()
        }
    }

    /// Returns roughly how much memory this state holds that `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        size_of::<Self>()
            + self.ground.bytes_beyond(other.map(|other| &other.ground))
            + self.eggs.bytes_beyond(other.map(|other| &other.eggs))
            + self.players.bytes()
            + self.player_ids.bytes()
            + self.ejects.bytes()
            + self.rituals.bytes()
    }
}
