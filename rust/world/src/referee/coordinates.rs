//! Messages that have X and Y swapped.
//!
//! Each type of message with a position is compared with where `ppo` put the player. When the two
//! mirror each other, the way that players walk tells whether `ppo` or the other one is wrong.

use protocol::{Facing, Heading, Message, PlayerId, Position};
use strum::{EnumCount, VariantArray};

use super::context::Context;
use super::suspicion::Suspicion;
use crate::{Code, Findings, Player, Trail, WorldState};

/// How many mirrored steps it takes to blame `ppo`.
const MIRRORED_STEPS: u64 = 3;

/// The tile of a take or a drop is told within this many lines.
const TILE_LINES: u32 = 2;

/// The position with X and Y swapped.
#[inline]
pub(super) fn swapped(position: Position) -> Position {
    Position::new(position.y, position.x)
}

/// A type of message whose position can be compared with a player's.
#[derive(Clone, Copy, Debug, EnumCount, VariantArray)]
pub(super) enum PositionKind {
    Join,
    Inventory,
    Tile,
    Egg,
    RitualStart,
    RitualEnd,
}

impl PositionKind {
    /// A teleport, a top-up or something that began before the observer came can mirror a position
    /// by chance. Only the start of a ritual is beyond doubt.
    fn signs_needed(self) -> u64 {
        match self {
            Self::RitualStart => 1,
            Self::Join | Self::Inventory | Self::Tile | Self::Egg | Self::RitualEnd => 2,
        }
    }
}

/// A take or a drop whose tile may come next.
#[derive(Clone, Copy, Debug)]
struct Handled {
    line: u32,
    position: Position,
}

/// The signs of swapped coordinates in each type of message.
#[derive(Debug, Default)]
pub(super) struct Coordinates {
    by_kind: [Suspicion; PositionKind::COUNT],
    /// Steps that match their orientation only with X and Y swapped.
    steps: Suspicion,
    last_handled: Option<Handled>,
}

impl Coordinates {
    /// Compares the position in an `enw`, a `pic` or a `pie` with that of the parent or the leader.
    pub fn message(&mut self, world: &WorldState, message: &Message<'_>, context: &Context<'_>) {
        match *message {
            // The parent of an egg that is only listed to a late joiner has walked on since.
            Message::EggLaid {
                parent: Some(parent),
                position,
                ..
            } if context.notes.clock.has_started() => {
                self.compare_with_player(PositionKind::Egg, position, world, parent, context);
            }
            Message::RitualStarted {
                position, mut ids, ..
            } => {
                if let Some(leader) = ids.next() {
                    self.compare_with_player(
                        PositionKind::RitualStart,
                        position,
                        world,
                        leader,
                        context,
                    );
                }
            }
            Message::RitualEnded { position, .. } => self.ritual_ended(world, position, context),
            _ => {}
        }
    }

    /// Compares the position in a `pin`, if it has one, with where the player was seen to walk.
    #[inline]
    pub fn inventory(
        &mut self,
        world: &WorldState,
        player: &Player,
        told: Option<Position>,
        context: &Context<'_>,
    ) {
        if self.is_possible(PositionKind::Inventory)
            && let Some(told) = told
            && let Some(actual) = walked_position(world, player)
        {
            self.compare(PositionKind::Inventory, told, actual, context);
        }
    }

    /// Notes a take or a drop.
    #[inline]
    pub fn handled(&mut self, world: &WorldState, player: &Player, context: &Context<'_>) {
        if self.is_possible(PositionKind::Tile)
            && let Some(position) = walked_position(world, player)
        {
            let line = context.line;
            self.last_handled = Some(Handled { line, position });
        }
    }

    /// Compares the position in a `bct` with that of a take or a drop just before it, if one came.
    #[inline]
    pub fn tile(&mut self, told: Position, context: &Context<'_>) {
        if let Some(handled) = self.last_handled.take()
            && context.is_within(TILE_LINES, handled.line)
        {
            self.compare(PositionKind::Tile, told, handled.position, context);
        }
    }

    /// Notes the step of a player who faces the same way before and after.
    #[inline]
    pub fn stepped(&mut self, facing: Facing, heading: Heading, context: &Context<'_>) {
        if !self.steps.is_possible() {
            return;
        }
        let is_mirrored = matches!(
            (facing.get(), heading),
            (1, Heading::MinusX) | (2, Heading::PlusY) | (3, Heading::PlusX) | (4, Heading::MinusY)
        );
        if is_mirrored {
            self.steps.add_sign(&context.quote());
        } else {
            self.steps.disprove();
        }
    }

    /// Returns whether this type of message may still prove to have X and Y swapped.
    #[inline]
    pub fn is_possible(&self, kind: PositionKind) -> bool {
        self.by_kind[kind as usize].is_possible()
    }

    /// Returns the signs against one type of message, so that another check can add what it sees.
    pub fn suspicion(&mut self, kind: PositionKind) -> &mut Suspicion {
        &mut self.by_kind[kind as usize]
    }

    /// Reports what has been shown, once the steps have told which side is wrong.
    pub fn review(&mut self, findings: &mut Findings) {
        let steps_have_told = !self.steps.is_possible() || self.steps.has_signs(MIRRORED_STEPS);
        if steps_have_told {
            self.finish(findings);
        }
    }

    /// Reports what has been shown.
    pub fn finish(&mut self, findings: &mut Findings) {
        for &kind in PositionKind::VARIANTS {
            let suspicion = &mut self.by_kind[kind as usize];
            if !suspicion.has_signs(kind.signs_needed()) {
                continue;
            }
            if self.steps.has_signs(MIRRORED_STEPS) {
                self.steps.report(Code::CoordinatesSwapped, findings);
            } else {
                suspicion.report(Code::CoordinatesSwapped, findings);
            }
        }
    }

    fn ritual_ended(&mut self, world: &WorldState, told: Position, context: &Context<'_>) {
        if !self.is_possible(PositionKind::RitualEnd) {
            return;
        }
        let Some(oldest) = world.rituals().next() else {
            return;
        };
        // Rituals end in the order that they started.
        if let Some(leader) = oldest.players.first() {
            self.compare_with_player(PositionKind::RitualEnd, told, world, *leader, context);
        }
    }

    fn compare_with_player(
        &mut self,
        kind: PositionKind,
        told: Position,
        world: &WorldState,
        id: PlayerId,
        context: &Context<'_>,
    ) {
        let Some(player) = world.player(id) else {
            return;
        };
        let mut actual = walked_position(world, player);
        // One who has never walked is where it joined, as long as nothing has cast doubt on
        // positions.
        if context.notes.positions_are_current() && !world.may_be_displaced(player) {
            actual = player.position;
        }
        if let Some(actual) = actual {
            self.compare(kind, told, actual, context);
        }
    }

    /// Compares the position in the line being applied with where the player really is.
    fn compare(
        &mut self,
        kind: PositionKind,
        told: Position,
        actual: Position,
        context: &Context<'_>,
    ) {
        let suspicion = self.suspicion(kind);
        // A tile on the diagonal is its own mirror.
        if actual == swapped(actual) || !suspicion.is_possible() {
            return;
        }
        if told == actual {
            suspicion.disprove();
        } else if told == swapped(actual) {
            suspicion.add_sign(&context.quote());
        }
    }
}

/// Where a player is, if it was seen to walk there. Any other position may come from the message
/// under suspicion.
#[inline]
fn walked_position(world: &WorldState, player: &Player) -> Option<Position> {
    if player.trail == Trail::default() || world.may_be_displaced(player) {
        return None;
    }
    player.position
}
