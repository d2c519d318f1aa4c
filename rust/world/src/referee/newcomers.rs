//! Each `pnw` against the first things said of its player.

use protocol::{Facing, Level, Message, PlayerId, Position};

use super::context::Context;
use super::coordinates::{Coordinates, PositionKind, swapped};
use super::quote::Quote;
use crate::{Code, WorldState};

/// A fault in `pnw` shows in any player, so a few are enough to watch.
const MOST_WATCHED: usize = 8;

/// The orientations run from 1 to this.
const LAST_ORIENTATION: u8 = 4;

/// A player who has not moved or turned since its `pnw`.
#[derive(Debug)]
pub(super) struct Newcomer {
    id: PlayerId,
    position: Position,
    /// The L of a `pnw` that would be a newborn's if its O and its L changed places.
    level_or_orientation: Option<u8>,
    quote: Quote,
}

/// The latest players to join, oldest first.
#[derive(Debug, Default)]
pub(super) struct Newcomers {
    watched: Vec<Newcomer>,
}

impl Newcomers {
    /// Starts to watch a player whose `pnw` may have swapped fields, or holds a `plv` against it.
    pub fn message(
        &mut self,
        message: &Message<'_>,
        coordinates: &Coordinates,
        context: &mut Context<'_>,
    ) {
        match *message {
            Message::PlayerJoined {
                id,
                position,
                facing,
                level,
                ..
            } => {
                self.take(id);
                let level_or_orientation = doubtful_level(facing, level, context);
                if level_or_orientation.is_some() || coordinates.is_possible(PositionKind::Join) {
                    self.watch(Newcomer {
                        id,
                        position,
                        level_or_orientation,
                        quote: context.quote(),
                    });
                }
            }
            Message::PlayerLevel { id, level } => self.judge_level(id, level, context),
            _ => {}
        }
    }

    /// Stops watching a player, and returns it if it was watched.
    #[inline]
    pub fn take(&mut self, id: PlayerId) -> Option<Newcomer> {
        let index = self.watched.iter().position(|newcomer| newcomer.id == id)?;
        Some(self.watched.remove(index))
    }

    fn watch(&mut self, newcomer: Newcomer) {
        if self.watched.len() == MOST_WATCHED {
            self.watched.remove(0);
        }
        self.watched.push(newcomer);
    }

    fn judge_level(&mut self, id: PlayerId, level: Level, context: &mut Context<'_>) {
        let Some(newcomer) = self.watched.iter_mut().find(|newcomer| newcomer.id == id) else {
            return;
        };
        let Some(told) = newcomer.level_or_orientation.take() else {
            return;
        };
        if level == Level::FIRST {
            context
                .notes
                .suspect(Code::LevelAndOrientationSwapped, &newcomer.quote);
        } else if level.get() == told {
            context.notes.disprove(Code::LevelAndOrientationSwapped);
        }
    }
}

impl Newcomer {
    /// Judges the `pnw` by the player's first `ppo`, which is one step or one turn away from it.
    pub fn judge_first_move(
        self,
        world: &WorldState,
        position: Position,
        facing: Option<Facing>,
        coordinates: &mut Coordinates,
        context: &mut Context<'_>,
    ) {
        let Some(size) = world.size() else {
            return;
        };
        let distance = size.distance(self.position, position);
        let is_near = distance <= 1;
        let is_near_mirror = size.distance(swapped(self.position), position) <= 1;
        if is_near && !is_near_mirror {
            coordinates.suspicion(PositionKind::Join).disprove();
        } else if is_near_mirror && !is_near {
            coordinates
                .suspicion(PositionKind::Join)
                .add_sign(&self.quote);
        }

        // A step keeps the orientation that the player joined with.
        if distance == 1
            && let Some(told) = self.level_or_orientation
            && facing.map(Facing::get) == Some(told)
        {
            context
                .notes
                .suspect(Code::LevelAndOrientationSwapped, &self.quote);
        }
    }
}

/// The level of a `pnw`, if it may be the orientation of a player at level 1.
fn doubtful_level(facing: Option<Facing>, level: Level, context: &mut Context<'_>) -> Option<u8> {
    let orientation = facing?.get();
    if level == Level::FIRST {
        if orientation != 1 {
            context.notes.disprove(Code::LevelAndOrientationSwapped);
        }
        return None;
    }
    let is_doubtful = orientation == 1 && level.get() <= LAST_ORIENTATION;
    if is_doubtful { Some(level.get()) } else { None }
}
