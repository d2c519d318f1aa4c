//! The Inspect tab: all about the selection, or else the list of players.

mod broadcast;
mod next_level;
mod player;
mod refusal;
mod ritual;
mod roster;
mod tile;

use analysis::resource_name;
use words::tr;
use world::{Resource, Stock};

use super::bots;
use super::log::event_row;
use super::{Cell, Icon, Listing, Row, RowStyle, Tone};
use crate::{Command, Selection, ShownGame};
pub(super) use broadcast::direction_name;

// In pixels: the width of a resource's count, and the gap between the two resources of a row.
const COUNT_WIDTH: f32 = 38.0;
const COLUMN_GAP: f32 = 8.0;

/// Describes the selection. With nothing selected, it lists the players.
pub fn inspector(game: &ShownGame) -> Listing<'_> {
    let Some(selection) = game.selection else {
        return roster::players(game);
    };
    let mut rows = vec![Row::link(
        &tr!("inspector-all-players"),
        Command::Select(None),
    )];
    match selection {
        Selection::Player(life) => {
            player::describe(game, life, &mut rows);
            followed_by_own_events(game, rows)
        }
        Selection::Tile(position) => {
            tile::describe(game, position, &mut rows);
            followed_by_own_events(game, rows)
        }
        Selection::Ritual(_) => {
            ritual::describe(game, &mut rows);
            rows.into()
        }
        Selection::Refusal(_) => {
            refusal::describe(game, &mut rows);
            rows.into()
        }
        Selection::Bot(bot) => {
            rows.push(Row::new([bots::bot_cell(game, bot)]).styled(RowStyle::Title));
            bots::add_to_inspector(game, &mut rows);
            rows.into()
        }
        Selection::Broadcast(entry) => {
            broadcast::describe(game, &entry, &mut rows);
            rows.into()
        }
    }
}

/// Adds the selection's events up to the playhead, the latest first.
///
/// There may be millions, so each row is built only when it is in view.
fn followed_by_own_events(game: &ShownGame, mut rows: Vec<Row>) -> Listing<'_> {
    let history = game.history();
    let event_count = game.own_log.rows_until(history, game.playback.now().line);
    if event_count > 0 {
        rows.push(Row::heading(&tr!("inspector-history")));
    }

    let len = rows.len() + event_count;
    let mut texts = history.texts();
    let row_at = move |place: usize| {
        if let Some(row) = rows.get(place) {
            return row.clone();
        }
        // The listing's last row is the log's first.
        match game.own_log.entry(history, len - 1 - place) {
            Some(entry) => event_row(game, &entry, &mut texts),
            None => Row::default(),
        }
    };
    Listing {
        len,
        current: None,
        row: Box::new(row_at),
    }
}

/// Adds what a player or a tile holds, two resources to a row.
fn add_stock_rows(stock: Option<Stock>, rows: &mut Vec<Row>) {
    let Some(stock) = stock else {
        rows.push(Row::new([Cell::unknown()]));
        return;
    };
    for pair in Resource::ALL.chunks(2) {
        let mut cells = Vec::from(stock_cells(pair[0], &stock));
        cells.push(Cell::default().wide(COLUMN_GAP));
        match pair.get(1) {
            Some(second) => cells.extend(stock_cells(*second, &stock)),
            // Blank cells keep the last resource in its column.
            None => cells.extend([Cell::default(), Cell::figure("", COUNT_WIDTH)]),
        }
        rows.push(Row::new(cells));
    }
}

/// Returns a resource's name and its count.
fn stock_cells(resource: Resource, stock: &Stock) -> [Cell; 2] {
    let tone = if stock[resource] == 0 {
        Tone::Muted
    } else {
        Tone::Normal
    };
    [
        Cell::new(resource_name(resource))
            .with(Icon::Resource(resource))
            .toned(tone),
        Cell::figure(stock[resource], COUNT_WIDTH).toned(tone),
    ]
}
