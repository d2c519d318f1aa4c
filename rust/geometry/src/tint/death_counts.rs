//! Counts the deaths on each tile, up to any moment of a game.

use std::ops::Range;

use history::{EntryKind, History};
use world::MapSize;

/// The deaths on each tile. Only the events between the last moment and the new one are read.
#[derive(Debug, Default)]
pub(super) struct DeathCounts {
    /// One count for each tile, row by row.
    by_tile: Vec<u32>,
    /// How many of the history's rare entries the counts cover.
    entries_counted: usize,
}

impl DeathCounts {
    /// Returns how many players have died on each tile at or before a line, row by row.
    pub fn until(&mut self, line: u32, map: MapSize, history: &History) -> &[u32] {
        self.by_tile.resize(map.area(), 0);
        let counted = self.entries_counted;
        let wanted = history.rare_entries.count_until(line);
        if wanted >= counted {
            for tile in death_tiles(history, counted..wanted, map) {
                self.by_tile[tile] += 1;
            }
        } else {
            for tile in death_tiles(history, wanted..counted, map) {
                self.by_tile[tile] = self.by_tile[tile].saturating_sub(1);
            }
        }
        self.entries_counted = wanted;
        &self.by_tile
    }
}

/// Goes through the deaths among some rare entries, and gives the index of each one's tile.
fn death_tiles(
    history: &History,
    entries: Range<usize>,
    map: MapSize,
) -> impl Iterator<Item = usize> {
    let entries = history.rare_entries.rows(entries);
    entries
        .filter(|entry| entry.kind() == EntryKind::Died)
        .filter_map(|entry| entry.position())
        .filter(move |tile| map.contains(*tile))
        .map(move |tile| map.index(tile))
}
