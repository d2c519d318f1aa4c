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
        self.revisions.eggs = self.now.line;
        observer.event(self, Event::EggLaid(&self.eggs[&id]));
    }

    pub(super) fn hatch_egg(&mut self, id: EggId, observer: &mut impl Observer) {
        let newborn = self
            .hatching
            .newborn
            .take()
            .filter(|(_, line)| self.now.line - line <= PAIRING_LINES);
        let newborn = newborn.and_then(|(id, _)| self.players.get_index_of(&id));
        let cradle = newborn.and_then(|index| self.players[index].position);
        // Where the id is garbage, the egg meant is the one under the new player.
        let under_newborn = |world: &Self| {
            let cradle = cradle.filter(|_| world.hatching.last_gone != Some(id))?;
            world
                .eggs()
                .find(|egg| egg.position == cradle)
                .map(|egg| egg.id)
        };
        let Some(egg) = self
            .remove_egg(id, observer)
            .or_else(|| self.remove_egg(under_newborn(self)?, observer))
        else {
            return;
        };
        let came_from_it = |index: &usize| {
            cradle == Some(egg.position) && egg.parent_life != Some(self.players[*index].life)
        };
        match newborn.filter(came_from_it) {
            Some(index) => {
                self.players[index].parent = egg.parent_life;
                observer.event(self, Event::ParentKnown(&self.players[index]));
            }
            None => self.hatching.shell = Some((egg.position, egg.parent_life, self.now.line)),
        }
        observer.event(self, Event::EggHatched(&egg));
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
