//! The messages about eggs (`enw`, `ebo` and `edi`), and which egg each player came from.
//!
//! A hatching takes two lines, in either order: `pnw` announces the player and `ebo` removes the
//! egg. Neither names the other, so they are paired by being close together and on the same tile.

use std::sync::Arc;

use protocol::{EggId, MapSize, PlayerId, Position};

use super::memory::MAP_ENTRY_BYTES;
use super::{Map, WorldState};
use crate::{Code, Egg, Event, Life, Limit, Observer};

/// A `pnw` and an `ebo` that are more lines apart than this do not belong together.
const PAIRING_LINES: u32 = 4;

/// The eggs on the map, and the half of a hatching that waits for its other half.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Eggs {
    pub by_id: Arc<Map<EggId, Egg>>,
    /// The highest id that any egg has had.
    pub highest_id: Option<EggId>,
    /// The egg that was removed last. Some servers send both `edi` and `ebo` for one egg.
    last_removed: Option<EggId>,
    unpaired_player: Option<UnpairedPlayer>,
    unpaired_egg: Option<UnpairedEgg>,
    /// The line of an `ebo` that named no known egg, and whose player is still to come.
    unnamed_egg_line: Option<u32>,
}

/// A player who has joined, and whose `ebo` has not come.
#[derive(Clone, Copy, Debug, PartialEq)]
struct UnpairedPlayer {
    id: PlayerId,
    line: u32,
}

/// An egg that has hatched, and whose `pnw` has not come.
#[derive(Clone, Copy, Debug, PartialEq)]
struct UnpairedEgg {
    position: Position,
    parent: Option<Life>,
    line: u32,
}

impl Eggs {
    /// Removes the eggs that are off the map, and returns how many there were.
    pub fn remove_outside(&mut self, size: MapSize) -> usize {
        let count_before = self.by_id.len();
        Arc::make_mut(&mut self.by_id).retain(|_, egg| size.contains(egg.position));
        count_before - self.by_id.len()
    }

    /// Returns roughly how much memory this holds that `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        if other.is_some_and(|other| Arc::ptr_eq(&self.by_id, &other.by_id)) {
            return 0;
        }
        self.by_id.len() * (size_of::<Egg>() + MAP_ENTRY_BYTES)
    }
}

impl WorldState {
    /// Handles an `enw`.
    pub(super) fn lay_egg(
        &mut self,
        id: EggId,
        parent: Option<PlayerId>,
        position: Position,
        observer: &mut impl Observer,
    ) {
        if !self.check_on_map(position, observer) {
            return;
        }
        if let Some(known) = self.egg(id) {
            observer.finding(Code::RepeatedEgg);
            if known.parent == parent && known.position == position {
                return;
            }
        } else if self.eggs.by_id.len() == Limit::EGGS {
            self.exceed(Limit::Eggs, observer);
            return;
        }
        // A late joiner is told of eggs whose parent is long dead, so an unknown one is no fault.
        let living_parent = parent.and_then(|parent| self.player(parent));
        let egg = Egg {
            id,
            parent,
            parent_life: living_parent.map(|player| player.life),
            team: living_parent.and_then(|player| player.team),
            position,
            laid_at: self.now.tick,
        };
        Arc::make_mut(&mut self.eggs.by_id).insert(id, egg.clone());
        self.eggs.highest_id = self.eggs.highest_id.max(Some(id));
        self.revisions.eggs = self.now.line;
        observer.event(self, Event::EggLaid(&egg));
    }

    /// Handles an `edi`.
    pub(super) fn kill_egg(&mut self, id: EggId, observer: &mut impl Observer) {
        if let Some(egg) = self.remove_egg(id, observer) {
            observer.event(self, Event::EggDied(&egg));
        }
    }

    /// Handles an `ebo`. Its id is `None` if it cannot be read.
    pub(super) fn hatch_egg(&mut self, id: Option<EggId>, observer: &mut impl Observer) {
        let new_player = self.take_unpaired_player();
        if let Some(id) = id
            && self.egg(id).is_none()
        {
            observer.finding(Code::UnknownEgg);
            if self.eggs.last_removed == Some(id) {
                return;
            }
        }
        match self.egg_meant(id, new_player) {
            Some(egg) => self.open_egg(egg, new_player, observer),
            None => self.eggs.unnamed_egg_line = Some(self.now.line),
        }
    }

    /// Gives a player who has just joined its parent, if its `ebo` came first. If not, the player
    /// waits for that line.
    pub(super) fn pair_with_hatched_egg(&mut self, index: usize) {
        if let Some(egg) = self.eggs.unpaired_egg.take()
            && self.players[index].position == Some(egg.position)
            && self.is_within_pairing(egg.line)
        {
            self.players[index].parent = egg.parent;
            self.eggs.unpaired_player = None;
        } else {
            self.eggs.unpaired_player = Some(UnpairedPlayer {
                id: self.players[index].id,
                line: self.now.line,
            });
        }
    }

    /// Finds the egg of a player who has just joined, if an `ebo` that named no egg came before.
    pub(super) fn hatch_unnamed_egg(&mut self, index: usize, observer: &mut impl Observer) {
        if let Some(line) = self.eggs.unnamed_egg_line.take()
            && self.is_within_pairing(line)
            && self.eggs.unpaired_player.is_some()
            && let Some(egg) = self.egg_under(index)
        {
            self.eggs.unpaired_player = None;
            self.open_egg(egg, Some(index), observer);
        }
    }

    fn is_within_pairing(&self, earlier_line: u32) -> bool {
        self.now.line - earlier_line <= PAIRING_LINES
    }

    /// Returns the index of a player who has just joined and whose egg is not yet known.
    fn take_unpaired_player(&mut self) -> Option<usize> {
        let player = self.eggs.unpaired_player.take()?;
        if !self.is_within_pairing(player.line) {
            return None;
        }
        self.players.index_of(player.id)
    }

    /// Returns the egg that an `ebo` is about. Where its id is garbage or another egg's, that is
    /// the one under the new player.
    fn egg_meant(&self, id: Option<EggId>, new_player: Option<usize>) -> Option<EggId> {
        let named = id.and_then(|id| self.egg(id));
        if let Some(index) = new_player
            && named.is_none_or(|egg| Some(egg.position) != self.players[index].position)
            && let Some(under_player) = self.egg_under(index)
        {
            return Some(under_player);
        }
        named.map(|egg| egg.id)
    }

    /// Returns the oldest egg on a player's tile that may be of its team.
    fn egg_under(&self, index: usize) -> Option<EggId> {
        let player = &self.players[index];
        self.eggs()
            .filter(|egg| Some(egg.position) == player.position)
            .filter(|egg| egg.team.is_none() || egg.team == player.team)
            .map(|egg| egg.id)
            .min()
    }

    /// Removes an egg that has hatched, and pairs it with the new player if that came out of it.
    fn open_egg(&mut self, id: EggId, new_player: Option<usize>, observer: &mut impl Observer) {
        let Some(egg) = self.remove_egg(id, observer) else {
            return;
        };
        if let Some(index) = new_player
            && self.players[index].position == Some(egg.position)
            && egg.parent_life != Some(self.players[index].life)
        {
            self.players[index].parent = egg.parent_life;
            observer.event(self, Event::ParentKnown(&self.players[index]));
        } else {
            self.eggs.unpaired_egg = Some(UnpairedEgg {
                position: egg.position,
                parent: egg.parent_life,
                line: self.now.line,
            });
        }
        observer.event(self, Event::EggHatched(&egg));
    }

    fn remove_egg(&mut self, id: EggId, observer: &mut impl Observer) -> Option<Egg> {
        // This is checked first, since `make_mut` may copy all the eggs.
        if self.egg(id).is_none() {
            observer.finding(Code::UnknownEgg);
            return None;
        }
        self.revisions.eggs = self.now.line;
        self.eggs.last_removed = Some(id);
        Arc::make_mut(&mut self.eggs.by_id).swap_remove(&id)
    }
}
