//! The living players, found by id or by index.
//!
//! Most lines look a player up several times, and a call would cost as much as the look-up. That is
//! why those functions are `#[inline(always)]`.

use std::ops::{Index, IndexMut};

use protocol::PlayerId;

use super::Map;
use crate::Player;

/// The hints outnumber the players by at least this factor, so that few players share one.
const HINTS_PER_PLAYER: usize = 8;

/// The living players. A player's index holds until any player is removed.
#[derive(Clone, Debug, Default)]
pub(super) struct Players {
    by_id: Map<PlayerId, Player>,
    /// Where to look first for a player, by the last bits of its id.
    ///
    /// Most lines name a player, and servers count their ids up, so this spares most lines a hash.
    /// A wrong hint only costs time. The length is a power of two, or else 0.
    hints: Vec<u16>,
}

impl Players {
    /// Returns how many players there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Returns whether there are no players.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// Goes through the players in the order of their indices.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Player> + Clone {
        self.by_id.values()
    }

    /// Goes through the players in order to change them. Their ids must stay as they are.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.by_id.values_mut()
    }

    /// Returns the index of the player who has this id.
    #[inline(always)]
    pub fn index_of(&self, id: PlayerId) -> Option<usize> {
        if let Some(&hint) = self.hints.get(self.hint_slot(id))
            && let Some((&found, _)) = self.by_id.get_index(hint.into())
            && found == id
        {
            return Some(hint.into());
        }
        self.index_by_hash(id)
    }

    /// Returns the player who has this id.
    #[inline(always)]
    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        Some(&self[self.index_of(id)?])
    }

    /// Returns the player who has this id, in order to change it.
    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.by_id.get_mut(&id)
    }

    /// Adds a player, whose index is the last.
    pub fn add(&mut self, player: Player) {
        let (index, _) = self.by_id.insert_full(player.id, player);
        if self.hints.len() >= self.len() * HINTS_PER_PLAYER {
            self.note_index(index);
        } else {
            self.renew_hints();
        }
    }

    /// Removes a player. The last one takes its index.
    pub fn remove(&mut self, id: PlayerId) -> Option<Player> {
        let (index, _, player) = self.by_id.swap_remove_full(&id)?;
        if index < self.len() {
            self.note_index(index);
        }
        Some(player)
    }

    /// Returns a clone with no spare room.
    pub fn compact_clone(&self) -> Self {
        // A new map is better than a shrunk one, whose block would not fit the holes that other
        // states leave when they are freed.
        let players = self.iter().map(|player| (player.id, player.clone()));
        let mut clone = Self {
            by_id: players.collect(),
            hints: Vec::new(),
        };
        clone.renew_hints();
        clone
    }

    /// Returns roughly how much memory this holds.
    pub fn bytes(&self) -> usize {
        let entry_bytes = size_of::<Player>() + super::memory::MAP_ENTRY_BYTES;
        self.len() * entry_bytes + size_of_val(self.hints.as_slice())
    }

    #[cold]
    fn index_by_hash(&self, id: PlayerId) -> Option<usize> {
        self.by_id.get_index_of(&id)
    }

    /// Returns the place of an id's hint. With no hints, every place is out of bounds.
    #[inline(always)]
    fn hint_slot(&self, id: PlayerId) -> usize {
        id.0 as usize & self.hints.len().wrapping_sub(1)
    }

    /// Makes as many hints as the present players need.
    fn renew_hints(&mut self) {
        self.hints = vec![0; (self.len() * HINTS_PER_PLAYER).next_power_of_two()];
        for index in 0..self.len() {
            self.note_index(index);
        }
    }

    fn note_index(&mut self, index: usize) {
        let slot = self.hint_slot(self[index].id);
        // `Limit::PLAYERS` keeps every index within 16 bits.
        self.hints[slot] = index as u16;
    }
}

/// The hints are no part of the game.
impl PartialEq for Players {
    fn eq(&self, other: &Self) -> bool {
        self.by_id == other.by_id
    }
}

impl Index<usize> for Players {
    type Output = Player;

    #[inline(always)]
    fn index(&self, index: usize) -> &Player {
        &self.by_id[index]
    }
}

impl IndexMut<usize> for Players {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut Player {
        &mut self.by_id[index]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Life;

    #[test]
    fn players_are_found_though_their_ids_share_hints_and_others_come_and_go() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut ids = Vec::new();
        for low_bits in 0..8 {
            for high_bits in 0..8 {
                ids.push(PlayerId(high_bits << 20 | low_bits));
            }
        }
        let mut players = Players::default();
        let mut living = BTreeSet::new();
        for _ in 0..1000 {
            let id = *random.choice(&ids).unwrap();
            if living.remove(&id) {
                assert_eq!(players.remove(id).unwrap().id, id);
            } else {
                living.insert(id);
                players.add(Player::new(id, Life(0), 0.0));
            }
            for id in &ids {
                let found = players.get(*id).map(|player| &player.id);
                assert_eq!(found, living.get(id));
            }
        }
    }
}
