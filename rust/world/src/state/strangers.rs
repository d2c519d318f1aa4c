//! Ids that were never announced. One becomes a player only when a message gives it a place.

use std::collections::VecDeque;

use protocol::{Level, PlayerId, Stock};

use super::WorldState;
use crate::{Code, Event, Observer};

/// How many such ids are remembered.
const STRANGERS_KEPT: usize = 64;

/// An id that may be a slip of the server's, or a player who joined before the observer did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stranger {
    id: PlayerId,
    pub level: Option<Level>,
    pub inventory: Option<Stock>,
}

/// The latest strangers, newest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Strangers(VecDeque<Stranger>);

impl Strangers {
    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Stranger> {
        self.0.iter_mut().find(|stranger| stranger.id == id)
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Stranger> {
        let index = self.0.iter().position(|stranger| stranger.id == id)?;
        self.0.remove(index)
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Stranger>()
    }

    fn add(&mut self, id: PlayerId) {
        self.0.truncate(STRANGERS_KEPT - 1);
        self.0.push_front(Stranger {
            id,
            level: None,
            inventory: None,
        });
    }
}

impl WorldState {
    /// Returns the index of a player that a message gives a place. One that was never announced
    /// is added, and a dead one stays dead.
    #[inline]
    pub(super) fn placed(&mut self, id: PlayerId, observer: &mut impl Observer) -> Option<usize> {
        if let Some(index) = self.players.get_index_of(&id) {
            return Some(index);
        }
        if !self.may_be_alive(id, observer) {
            return None;
        }
        self.discover(id, observer)
    }

    /// Returns the index of a player that a message names without giving its place.
    #[inline]
    pub(super) fn named(&mut self, id: PlayerId, observer: &mut impl Observer) -> Option<usize> {
        match self.players.get_index_of(&id) {
            Some(index) => Some(index),
            None => self.meet_stranger(id, observer),
        }
    }

    /// Returns whether the server has said that the player with this id is dead.
    pub fn is_buried(&self, id: PlayerId) -> bool {
        self.graves.contains(&id)
    }

    #[cold]
    fn meet_stranger(&mut self, id: PlayerId, observer: &mut impl Observer) -> Option<usize> {
        if !self.may_be_alive(id, observer) {
            return None;
        }
        if self.strangers.get_mut(id).is_none() {
            self.strangers.add(id);
            return None;
        }
        // Where nobody is announced or placed, an id that comes again is all that shows a player.
        if self.habits.sends_pnw || self.habits.sends_ppo {
            return None;
        }
        self.discover(id, observer)
    }

    /// Reports an id that no living player has, and returns whether it may be a new player's.
    #[cold]
    fn may_be_alive(&self, id: PlayerId, observer: &mut impl Observer) -> bool {
        // Where nobody is ever announced, a dead id that acts is the only sign of a new player.
        if self.habits.sends_pnw && self.is_buried(id) {
            observer.finding(Code::DeadPlayer);
            return false;
        }
        observer.finding(Code::UnknownPlayer);
        true
    }

    #[cold]
    fn discover(&mut self, id: PlayerId, observer: &mut impl Observer) -> Option<usize> {
        let index = self.add_player(id, observer)?;
        self.revisions.roster = self.now.line;
        observer.event(self, Event::Joined(&self.players[index]));
        Some(index)
    }
}
