//! The message about a player's position and orientation (`ppo`).

use protocol::{Facing, Heading, PlayerId, Position};

use super::WorldState;
use super::ejects::AssumedWalk;
use crate::{Code, Event, Motion, Observer, Trail};

/// On a map with a shorter side than this, a step either way may end on the same tile.
const LEAST_SIDE_TO_SHOW_HEADING: u16 = 3;

impl WorldState {
    /// Handles a `ppo`.
    #[inline]
    pub(super) fn set_position(
        &mut self,
        id: PlayerId,
        position: Position,
        facing: Option<Facing>,
        observer: &mut impl Observer,
    ) {
        self.dialect.sends_ppo = true;
        if !self.check_on_map(position, observer) {
            return;
        }
        let Some(index) = self.find_or_add_player(id, observer) else {
            return;
        };
        let player = &self.players[index];
        if player.tracking.gets_false_answers && self.is_false_position(player, position, facing) {
            observer.finding(Code::ContradictingAnswer);
            return;
        }
        if let Some(facing) = facing {
            self.read_move_facing(index, position, facing, observer);
        }
        self.move_player(index, position, facing, observer);
    }

    /// Puts a player on a tile. It keeps its orientation if `facing` is `None`.
    #[inline]
    pub(super) fn move_player(
        &mut self,
        index: usize,
        to: Position,
        facing: Option<Facing>,
        observer: &mut impl Observer,
    ) {
        let player = &mut self.players[index];
        let has_turned = facing.is_some() && facing != player.facing;
        // Only a step straight ahead, of the player's own will, shows what its orientation means.
        let walked_facing = if has_turned || self.ejects.may_have_moved(player) {
            None
        } else {
            facing
        };
        self.ejects.confirm_position(player);
        if player.position == Some(to) && !has_turned {
            return;
        }

        let from = player.position;
        player.motion = Motion {
            from,
            from_facing: player.facing,
            tick: self.now.tick,
        };
        player.position = Some(to);
        player.facing = facing.or(player.facing);
        self.note_action(index, observer);
        if let Some(from) = from
            && from != to
        {
            self.note_move(index, from, to, walked_facing, observer);
        }
    }

    /// Notes that a player has changed tiles. `walked_facing` is the way that it faced, if it seems
    /// to have walked straight ahead.
    #[inline]
    fn note_move(
        &mut self,
        index: usize,
        from: Position,
        to: Position,
        walked_facing: Option<Facing>,
        observer: &mut impl Observer,
    ) {
        let Some(tiles) = &mut self.ground.tiles else {
            return;
        };
        tiles.visit(to);
        let size = tiles.size();
        let player = &mut self.players[index];
        if let Some(heading) = Heading::of_step(size.way(from, to)) {
            player.trail.push(heading);
            if let Some(facing) = walked_facing
                && size.width().min(size.height()) >= LEAST_SIDE_TO_SHOW_HEADING
            {
                let step = AssumedWalk {
                    line: self.now.line,
                    player: player.id,
                    from,
                    facing,
                    heading,
                };
                self.learn_from_step(step, observer);
            }
        } else {
            // The player has jumped, so its earlier steps do not lead here.
            player.trail = Trail::default();
        }
        let player = &self.players[index];
        observer.event(self, Event::Moved { player, from });
    }

    /// Shows a step to the compass, and reports an orientation that proves to be unusual.
    #[inline]
    fn learn_from_step(&mut self, step: AssumedWalk, observer: &mut impl Observer) {
        self.ejects.remember_step(step);
        let proves_unusual = self.dialect.compass.count_step(step.facing, step.heading);
        if !proves_unusual {
            return;
        }
        if self.compass().is_reversed(step.heading) {
            observer.finding(Code::NorthReversed);
        } else {
            observer.finding(Code::OrientationOrder);
        }
    }
}
