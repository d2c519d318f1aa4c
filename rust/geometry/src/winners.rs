//! Where the win is celebrated.

use std::collections::BTreeMap;

use world::{Position, WorldState};

/// Returns the tile on which most of the winning team's highest-level players stand.
///
/// There is none until a team has won, or if the server has placed none of those players.
pub fn winners_tile(world: &WorldState) -> Option<Position> {
    let team = world.winner()?;
    let winners = world.players().filter(|player| player.team == Some(team));
    let highest_level = winners.clone().map(|player| player.level).max()?;

    // The map is ordered, so that a tie between tiles is settled the same way in every frame.
    let mut counts = BTreeMap::<Position, u32>::new();
    for player in winners {
        if player.level == highest_level
            && let Some(tile) = player.position
        {
            *counts.entry(tile).or_default() += 1;
        }
    }
    let (tile, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some(tile)
}
