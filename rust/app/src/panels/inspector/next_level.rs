//! What a player still lacks for its next ritual.
//!
//! A ritual that the server refuses leaves no trace for an observer, so this is where a bot's
//! author learns why it was refused.

use analysis::{list_stock, sibur_note};
use words::tr;
use world::{Player, Stock, WorldState};

use crate::panels::{Cell, Row, Tone};

pub(super) fn describe(world: &WorldState, player: &Player, rows: &mut Vec<Row>) {
    let Some(level) = player.level else {
        return;
    };
    let Some(needs) = world.ritual_needs(level) else {
        return;
    };
    rows.push(Row::heading(&tr!("next-title", level = level.get() + 1)));
    rows.push(Row::fact(
        &tr!("next-players"),
        players_cell(world, player, needs.players as usize),
    ));
    add_stones(world, player, needs.stones, rows);
    if let Some(note) = sibur_note(level, world.sibur_rule()) {
        rows.extend(Row::paragraph(&note, Tone::Muted));
    }
}

fn players_cell(world: &WorldState, player: &Player, needed: usize) -> Cell {
    let Some(tile) = player.position else {
        return Cell::unknown();
    };
    let present = world
        .players_on(tile)
        .filter(|other| other.level == player.level)
        .count();
    let tone = if present >= needed {
        Tone::Good
    } else {
        Tone::Warning
    };
    Cell::new(tr!("next-present", present = present, needed = needed)).toned(tone)
}

fn add_stones(world: &WorldState, player: &Player, needed: Stock, rows: &mut Vec<Row>) {
    let Some(on_tile) = player.position.and_then(|tile| world.tile(tile)) else {
        rows.push(Row::fact(&tr!("next-stones"), Cell::unknown()));
        return;
    };
    let missing = needed.beyond(on_tile);
    if missing == Stock::default() {
        rows.push(Row::fact(
            &tr!("next-stones"),
            Cell::new(tr!("next-all-stones")).toned(Tone::Good),
        ));
        return;
    }
    let Some(inventory) = player.inventory else {
        let warning = tr!("next-tile-lacks", stones = list_stock(&missing));
        rows.extend(Row::paragraph(&warning, Tone::Warning));
        return;
    };

    // Only stones on the tile count, and forgetting to set them down is the commonest mistake.
    let to_find = missing.beyond(&inventory);
    let held = missing.beyond(&to_find);
    if held != Stock::default() {
        let warning = tr!("next-not-set-down", stones = list_stock(&held));
        rows.extend(Row::paragraph(&warning, Tone::Warning));
    }
    if to_find != Stock::default() {
        let warning = tr!("next-lacks", stones = list_stock(&to_find));
        rows.extend(Row::paragraph(&warning, Tone::Warning));
    }
}
