//! Finds the player whom a message names, and deals with ids that no living player has.
//!
//! Such an id may be a dead player's, a mistake of the server's, or a player's who was never
//! announced. It becomes a player when a message gives it a position.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{Level, PlayerId, Stock};

use super::WorldState;
use crate::{Code, Event, Life, Limit, Observer, Player};

/// How many ids of dead players are remembered.
const DEAD_IDS_KEPT: usize = 2048;
/// How many unknown ids are remembered.
const UNKNOWN_IDS_KEPT: usize = 64;

/// What is known of the ids that are not those of living players.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PlayerIds {
    /// How many players have ever joined.
    joined_count: u32,
    /// The latest to die, newest first, so that a stray line does not bring one back.
    dead: Arc<VecDeque<PlayerId>>,
    /// The latest ids that came with no announcement and no position, newest first.
    unknown: VecDeque<UnknownId>,
}

/// An id that is not yet a player's, and what to give that player if it becomes one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct UnknownId {
    id: PlayerId,
    pub level: Option<Level>,
    pub inventory: Option<Stock>,
}

impl PlayerIds {
    /// Returns whether the game has ever had a player, even if all have died since.
    pub fn has_anyone_joined(&self) -> bool {
        self.joined_count > 0
    }

    /// Remembers that a player has died. Past `DEAD_IDS_KEPT`, the earliest death is forgotten.
    pub fn add_dead(&mut self, id: PlayerId) {
        // Copies of the state share this list, so it is cloned here if another still holds it.
        let dead = Arc::make_mut(&mut self.dead);
        dead.truncate(DEAD_IDS_KEPT - 1);
        dead.push_front(id);
    }

    /// Forgets a death, so that messages about this id are no longer taken for stray lines.
    pub fn remove_dead(&mut self, id: PlayerId) {
        Arc::make_mut(&mut self.dead).retain(|dead| *dead != id);
    }

    /// Returns what has been told of an id that is no player's yet, if it is still remembered.
    pub fn unknown_mut(&mut self, id: PlayerId) -> Option<&mut UnknownId> {
        self.unknown.iter_mut().find(|unknown| unknown.id == id)
    }

    /// Forgets an unknown id, and returns the level and the inventory that were kept for it, if
    /// any.
    pub fn remove_unknown(&mut self, id: PlayerId) -> Option<UnknownId> {
        let index = self.unknown.iter().position(|unknown| unknown.id == id)?;
        self.unknown.remove(index)
    }

    /// Returns roughly how much memory this holds.
    pub fn bytes(&self) -> usize {
        self.dead.len() * size_of::<PlayerId>() + self.unknown.len() * size_of::<UnknownId>()
    }

    fn add_unknown(&mut self, id: PlayerId) {
        self.unknown.truncate(UNKNOWN_IDS_KEPT - 1);
        self.unknown.push_front(UnknownId {
            id,
            level: None,
            inventory: None,
        });
    }
}

impl WorldState {
    /// Returns whether the server has said that the player with this id is dead.
    pub fn is_known_dead(&self, id: PlayerId) -> bool {
        self.player_ids.dead.contains(&id)
    }

    /// Returns the index of a player whose position a message gives. One that was never announced
    /// is added, and a dead one stays dead.
    #[inline]
    pub(super) fn find_or_add_player(
        &mut self,
        id: PlayerId,
        observer: &mut impl Observer,
    ) -> Option<usize> {
        if let Some(index) = self.players.index_of(id) {
            return Some(index);
        }
        if !self.check_may_be_alive(id, observer) {
            return None;
        }
        self.add_unannounced_player(id, observer)
    }

    /// Returns the index of a player whom a message names without giving its position.
    #[inline]
    pub(super) fn find_player(
        &mut self,
        id: PlayerId,
        observer: &mut impl Observer,
    ) -> Option<usize> {
        match self.players.index_of(id) {
            Some(index) => Some(index),
            None => self.note_unknown_id(id, observer),
        }
    }

    /// Adds a player and returns its index, or returns `None` if it would be one too many.
    pub(super) fn add_player(
        &mut self,
        id: PlayerId,
        observer: &mut impl Observer,
    ) -> Option<usize> {
        let index = self.players.len();
        if index == Limit::PLAYERS {
            self.exceed(Limit::Players, observer);
            return None;
        }
        let life = Life(self.player_ids.joined_count);
        self.player_ids.joined_count = life.0.saturating_add(1);
        let mut player = Player::new(id, life, self.now.tick);
        if let Some(told_earlier) = self.player_ids.remove_unknown(id) {
            player.level = told_earlier.level;
            player.inventory = told_earlier.inventory;
        }
        self.ejects.confirm_position(&mut player);
        self.players.add(player);
        Some(index)
    }

    /// Remembers an id that no living player has. Returns its index if it becomes a player's.
    #[cold]
    fn note_unknown_id(&mut self, id: PlayerId, observer: &mut impl Observer) -> Option<usize> {
        if !self.check_may_be_alive(id, observer) {
            return None;
        }
        let is_first_mention = self.player_ids.unknown_mut(id).is_none();
        if is_first_mention {
            self.player_ids.add_unknown(id);
            return None;
        }
        if self.dialect.sends_pnw || self.dialect.sends_ppo {
            return None;
        }
        // Where nobody is announced or placed, an id that comes again is all that shows a player.
        self.add_unannounced_player(id, observer)
    }

    /// Reports an id that no living player has, and returns whether it may be a new player's.
    #[cold]
    fn check_may_be_alive(&self, id: PlayerId, observer: &mut impl Observer) -> bool {
        // Where nobody is ever announced, a dead id that acts is the only sign of a new player.
        if self.dialect.sends_pnw && self.is_known_dead(id) {
            observer.finding(Code::DeadPlayer);
            return false;
        }
        observer.finding(Code::UnknownPlayer);
        true
    }

    #[cold]
    fn add_unannounced_player(
        &mut self,
        id: PlayerId,
        observer: &mut impl Observer,
    ) -> Option<usize> {
        let index = self.add_player(id, observer)?;
        observer.event(self, Event::Joined(&self.players[index]));
        Some(index)
    }
}
