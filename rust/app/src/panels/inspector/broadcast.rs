//! The selected broadcast, and where each player heard it from.

use history::Entry;
use protocol::printable;
use words::tr;
use world::rules::heard_from;
use world::{North, Player, Position};

use crate::ShownGame;
use crate::panels::links::{moment_fact, player_link, tile_fact};
use crate::panels::{Cell, Row, Tone};

/// About the longest broadcast that the reference server passes on.
const MOST_CHARS: usize = 4000;

/// The width in pixels of the column of directions.
const DIRECTION_WIDTH: f32 = 124.0;

pub(super) fn describe(game: &ShownGame, entry: &Entry, rows: &mut Vec<Row>) {
    rows.push(Row::title(tr!("broadcast-title")));
    if let Some(sender) = entry.life() {
        rows.push(player_link(game, sender));
    }
    rows.push(moment_fact(game, &tr!("broadcast-sent-at"), entry.moment()));
    if let Some(tile) = entry.position() {
        rows.push(tile_fact(&tr!("broadcast-from"), tile));
    }

    let text = printable(game.history().texts().of(entry), MOST_CHARS);
    rows.extend(Row::paragraph(&text, Tone::Normal));

    // Players move on, so the directions hold only at the broadcast's own moment.
    if entry.line == game.playback.now().line
        && let Some(source) = entry.position()
    {
        add_listeners(game, entry, source, rows);
    } else {
        let hint = tr!("broadcast-hint");
        rows.extend(Row::paragraph(&hint, Tone::Muted));
    }
}

fn add_listeners(game: &ShownGame, entry: &Entry, source: Position, rows: &mut Vec<Row>) {
    rows.push(Row::heading(&tr!("broadcast-listeners")));
    let mut listeners: Vec<&Player> = game.playback.world().players().collect();
    listeners.retain(|player| Some(player.life) != entry.life());
    listeners.sort_by_key(|player| player.life);

    for listener in listeners {
        let mut row = player_link(game, listener.life);
        let direction = direction_heard(game, listener, source);
        row.cells
            .push(Cell::or_unknown(direction).wide(DIRECTION_WIDTH));
        rows.push(row);
    }
}

/// Returns K and its meaning, if the listener's place and facing are known.
fn direction_heard(game: &ShownGame, listener: &Player, source: Position) -> Option<String> {
    let size = game.playback.world().size()?;
    // Until the server shows otherwise, north is where the reference server has it.
    let north = game.compass().north().unwrap_or(North::MinusY);
    let heading = game.compass().heading(listener.facing?);
    let direction = heard_from(size, north, listener.position?, heading, source);
    Some(format!("{direction}  {}", direction_name(direction)))
}

/// Says what the K of a bot's `message K, text` means, from 0 to 8.
pub(in crate::panels) fn direction_name(direction: u8) -> String {
    match direction {
        1 => tr!("heard-ahead"),
        2 => tr!("heard-ahead-left"),
        3 => tr!("heard-left"),
        4 => tr!("heard-behind-left"),
        5 => tr!("heard-behind"),
        6 => tr!("heard-behind-right"),
        7 => tr!("heard-right"),
        8 => tr!("heard-ahead-right"),
        _ => tr!("heard-own-tile"),
    }
}
