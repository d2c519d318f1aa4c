//! The selected tile, with who and what is on it.

use words::tr;
use world::{Egg, Player, Position};

use super::add_stock_rows;
use crate::panels::links::{player_link, select};
use crate::panels::{Cell, Icon, Row, Tone};
use crate::{Selection, ShownGame};

/// The width in pixels of a player's level.
const LEVEL_WIDTH: f32 = 60.0;

pub(super) fn describe(game: &ShownGame, tile: Position, rows: &mut Vec<Row>) {
    let world = game.playback.world();
    rows.push(Row::title(tr!("tile-title", tile = tile.to_string())));
    add_stock_rows(world.tile(tile).copied(), rows);

    let visits = world.tiles().map_or(0, |tiles| tiles.visits(tile));
    rows.push(Row::fact(&tr!("tile-visits"), Cell::new(visits)));
    for ritual in world.rituals() {
        if ritual.position == tile {
            let text = tr!("tile-ritual", level = ritual.level.get() + 1);
            rows.push(Row::link(&text, select(Selection::Ritual(ritual.id))));
        }
    }
    add_players(game, tile, rows);
    add_eggs(game, tile, rows);
}

fn add_players(game: &ShownGame, tile: Position, rows: &mut Vec<Row>) {
    let mut players: Vec<&Player> = game.playback.world().players_on(tile).collect();
    if players.is_empty() {
        return;
    }
    players.sort_by_key(|player| player.life);

    rows.push(Row::heading(&tr!("tile-players")));
    for player in players {
        let level = player
            .level
            .map(|level| tr!("tile-player-level", level = level.get()));
        let mut row = player_link(game, player.life);
        row.cells
            .push(Cell::figure(level.unwrap_or_default(), LEVEL_WIDTH).toned(Tone::Muted));
        rows.push(row);
    }
}

fn add_eggs(game: &ShownGame, tile: Position, rows: &mut Vec<Row>) {
    let all_eggs = game.playback.world().eggs();
    let mut eggs: Vec<&Egg> = all_eggs.filter(|egg| egg.position == tile).collect();
    if eggs.is_empty() {
        return;
    }
    eggs.sort_by_key(|egg| egg.id);

    rows.push(Row::heading(&tr!("tile-eggs")));
    for egg in eggs {
        let text = match egg.parent {
            Some(parent) => tr!("tile-laid-egg", egg = egg.id.0, parent = parent.to_string()),
            None => tr!("tile-first-egg", egg = egg.id.0),
        };
        let mut row = Row::new([Cell::new(text).with(Icon::Team(game.look(egg.team)))]);
        if let Some(parent) = egg.parent_life {
            row = row.on_click(select(Selection::Player(parent)));
        }
        rows.push(row);
    }
}
