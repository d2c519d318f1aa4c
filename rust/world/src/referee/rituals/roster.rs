//! The players that a `pic` lists, against where they are and what level they have.

use protocol::{Ids, Level, Position};

use crate::referee::MOST_SEARCHED;
use crate::referee::context::Context;
use crate::referee::coordinates::swapped;
use crate::rules::ritual_needs;
use crate::{Code, Ritual, WorldState};

/// Reports a `pic` that lists a player who is on another tile.
pub(super) fn judge_places(
    world: &WorldState,
    tile: Position,
    ids: Ids<'_>,
    context: &mut Context<'_>,
) {
    if !context.notes.positions_are_current() {
        return;
    }
    for player in ids.filter_map(|id| world.player(id)) {
        // Swapped coordinates have a code of their own.
        if let Some(position) = player.position
            && position != tile
            && position != swapped(tile)
            && !world.may_be_displaced(player)
        {
            context.report(Code::RitualPlayerElsewhere);
            return;
        }
    }
}

/// Reports a `pic` whose players are not all of one level, or whose L fits none of them.
pub(super) fn judge_levels(
    world: &WorldState,
    told: Level,
    ids: Ids<'_>,
    context: &mut Context<'_>,
) {
    let mut levels = ids.filter_map(|id| world.player(id)?.level);
    let Some(first) = levels.next() else {
        return;
    };
    if levels.any(|level| level != first) {
        context.report(Code::RitualMixedLevels);
    } else if told != first && Some(told) != first.next() {
        context.report(Code::RitualWrongLevel);
    }
}

/// What it would show if this ritual succeeded with the players that its `pic` lists.
pub(super) fn fault_of_success(world: &WorldState, ritual: &Ritual) -> Option<Code> {
    let needed = ritual_needs(ritual.level)?.players as usize;
    if ritual.players.len() >= needed || world.players().len() > MOST_SEARCHED {
        return None;
    }
    let on_tile = world.players_on(ritual.position);
    let present = on_tile.filter(|player| player.level == Some(ritual.level));
    if present.count() >= needed {
        Some(Code::RitualListIncomplete)
    } else {
        Some(Code::RitualWithoutPlayers)
    }
}
