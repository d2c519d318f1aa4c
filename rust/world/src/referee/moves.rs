//! Moves that a walk does not explain.

use protocol::{Heading, Position, Verb};

use super::MOST_SEARCHED;
use super::context::Context;
use super::coordinates::Coordinates;
use crate::{Code, Player, WorldState};

/// Judges the move that has just brought `player` from the tile `from`.
#[inline]
pub(super) fn judge(
    world: &WorldState,
    player: &Player,
    from: Position,
    coordinates: &mut Coordinates,
    context: &mut Context<'_>,
) {
    let (Some(size), Some(to)) = (world.size(), player.position) else {
        return;
    };
    let Some(heading) = Heading::of_step(size.way(from, to)) else {
        context.report(Code::Jump);
        return;
    };
    // A move that came with a turn, or that only `pin` told, says nothing of the way that the
    // player faced.
    let Some(facing) = player.facing else {
        return;
    };
    if player.motion.from_facing != Some(facing) || context.verb != Some(Verb::Ppo) {
        return;
    }
    coordinates.stepped(facing, heading, context);
    if heading != world.compass().heading(facing)
        && context.notes.is_possible(Code::UntoldEject)
        && has_pusher(world, from, heading)
    {
        context.suspect(Code::UntoldEject);
    }
}

/// Whether somebody on `tile` faces the way that another player has just left it.
#[cold]
fn has_pusher(world: &WorldState, tile: Position, heading: Heading) -> bool {
    if world.players().len() > MOST_SEARCHED {
        return false;
    }
    world
        .players_on(tile)
        .filter_map(|player| player.facing)
        .any(|facing| world.compass().heading(facing) == heading)
}
