//! The messages about eggs, and which egg each player came from.

use std::sync::Arc;

use protocol::{EggId, PlayerId, Position};

use super::WorldState;
use crate::{Code, Egg, Event, Life, Limit, Observer};

/// How many lines may part a `pnw` from its `ebo`, which come in either order.
const PAIRING_LINES: u32 = 4;

/// The half of a hatching that waits for the other, with its line.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hatching {
    newborn: Option<(PlayerId, u32)>,
    shell: Option<(Position, Option<Life>, u32)>,
    /// The line of an `ebo` that named no egg, and whose player is still to come.
    nameless_line: Option<u32>,
    /// Some servers send both `edi` and `ebo` for one egg.
    last_gone: Option<EggId>,
}

impl WorldState {
    pub(super) fn lay_egg(
        &mut self,
        id: EggId,
        parent: Option<PlayerId>,
        position: Position,
        observer: &mut impl Observer,
    ) {
        if !self.on_map(position, observer) {
            return;
        }
        if let Some(known) = self.eggs.get(&id) {
            observer.finding(Code::RepeatedEgg);
            if (known.parent, known.position) == (parent, position) {
                return;
            }
        } else if self.eggs.len() == Limit::EGGS {
            return self.exceed(Limit::Eggs, observer);
        }
        // A late joiner is told of eggs whose parent is long dead, so an unknown one is no fault.
        let layer = parent.and_then(|parent| self.player(parent));
        let (team, parent_life) = (
            layer.and_then(|player| player.team),
            layer.map(|player| player.life),
        );
        let egg = Egg {
            id,
            parent,
            parent_life,
            team,
            position,
            laid_at: self.now.tick,
        };
        Arc::make_mut(&mut self.eggs).insert(id, egg);
        self.boundaries.egg_laid(id);
        self.revisions.eggs = self.now.line;
        observer.event(self, Event::EggLaid(&self.eggs[&id]));
    }

    /// Handles an `ebo`, whose id may be unreadable.
    pub(super) fn hatch_egg(&mut self, id: Option<EggId>, observer: &mut impl Observer) {
        let newborn = self.take_newborn();
        let named = id.and_then(|id| self.eggs.get(&id));
        if id.is_some() && named.is_none() {
            observer.finding(Code::UnknownEgg);
            if self.hatching.last_gone == id {
                return;
            }
        }
        // Where the id is garbage or another egg's, the egg meant is the one under the new player.
        let cradle = newborn.and_then(|index| self.players[index].position);
        let mut meant = named.map(|egg| egg.id);
        if named.is_none_or(|egg| Some(egg.position) != cradle) {
            meant = newborn.and_then(|index| self.egg_under(index)).or(meant);
        }
        match meant {
            Some(egg) => self.open_egg(egg, newborn, observer),
            None => self.hatching.nameless_line = Some(self.now.line),
        }
    }

    /// Returns the index of a player who has just joined and whose egg is not yet known.
    fn take_newborn(&mut self) -> Option<usize> {
        let (id, line) = self.hatching.newborn.take()?;
        if self.now.line - line > PAIRING_LINES {
            return None;
        }
        self.players.get_index_of(&id)
    }

    /// Returns the oldest egg on a player's tile that may be of its team.
    fn egg_under(&self, index: usize) -> Option<EggId> {
        let player = &self.players[index];
        let fits = |egg: &&Egg| {
            Some(egg.position) == player.position && (egg.team.is_none() || egg.team == player.team)
        };
        self.eggs().filter(fits).map(|egg| egg.id).min()
    }

    fn open_egg(&mut self, id: EggId, newborn: Option<usize>, observer: &mut impl Observer) {
        let Some(egg) = self.remove_egg(id, observer) else {
            return;
        };
        let came_from_egg = |index: &usize| {
            let player = &self.players[*index];
            player.position == Some(egg.position) && egg.parent_life != Some(player.life)
        };
        match newborn.filter(came_from_egg) {
            Some(index) => {
                self.players[index].parent = egg.parent_life;
                observer.event(self, Event::ParentKnown(&self.players[index]));
            }
            None => self.hatching.shell = Some((egg.position, egg.parent_life, self.now.line)),
        }
        observer.event(self, Event::EggHatched(&egg));
    }

    /// Finds the egg of a player who has just joined, if an `ebo` that named no egg came before.
    pub(super) fn hatch_nameless_egg(&mut self, index: usize, observer: &mut impl Observer) {
        let Some(line) = self.hatching.nameless_line.take() else {
            return;
        };
        if self.now.line - line <= PAIRING_LINES
            && self.hatching.newborn.is_some()
            && let Some(egg) = self.egg_under(index)
        {
            self.hatching.newborn = None;
            self.open_egg(egg, Some(index), observer);
        }
    }

    pub(super) fn kill_egg(&mut self, id: EggId, observer: &mut impl Observer) {
        if let Some(egg) = self.remove_egg(id, observer) {
            observer.event(self, Event::EggDied(&egg));
        }
    }

    pub(super) fn note_newborn(&mut self, index: usize) {
        let player = &mut self.players[index];
        match self.hatching.shell.take() {
            Some((cradle, parent, line))
                if player.position == Some(cradle) && self.now.line - line <= PAIRING_LINES =>
            {
                player.parent = parent;
                self.hatching.newborn = None;
            }
            _ => self.hatching.newborn = Some((player.id, self.now.line)),
        }
    }

    fn remove_egg(&mut self, id: EggId, observer: &mut impl Observer) -> Option<Egg> {
        if !self.eggs.contains_key(&id) {
            observer.finding(Code::UnknownEgg);
            return None;
        }
        (self.revisions.eggs, self.hatching.last_gone) = (self.now.line, Some(id));
        Arc::make_mut(&mut self.eggs).swap_remove(&id)
    }
}
