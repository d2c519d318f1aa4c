//! The Inspect tab: the selection, or the list of players.

mod broadcast;
mod player;
mod ritual;
mod roster;
mod tile;

use world::{Resource, Stock};

use super::log::event_row;
use super::rows::or_unknown;
use super::{Cell, Icon, Listing, Row, Tone};
use crate::{Command, Selection, ShownGame};

/// The selection, or the list of players when there is none.
pub fn inspector(game: &ShownGame) -> Listing<'_> {
    let mut rows = vec![Row::link("‹ All players", Command::Select(None))];
    match game.selection {
        None => return roster::players(game),
        Some(Selection::Player(life)) => player::describe(game, life, &mut rows),
        Some(Selection::Tile(position)) => tile::describe(game, position, &mut rows),
        Some(Selection::Ritual(_)) => ritual::describe(game, &mut rows),
        Some(Selection::Broadcast(entry)) => broadcast::describe(game, &entry, &mut rows),
    }
    if !matches!(
        game.selection,
        Some(Selection::Player(_) | Selection::Tile(_))
    ) {
        return rows.into();
    }
    // Its own history follows, the latest first.
    let (history, events) = (
        game.history(),
        game.own_log
            .rows_until(game.history(), game.playback.now().line),
    );
    rows.extend((events > 0).then(|| Row::heading("History")));
    let (len, mut lines) = (rows.len() + events, history.world.lines());
    let row = move |index: usize| {
        let event = || {
            game.own_log
                .entry(history, len - 1 - index)
                .map(|entry| event_row(game, &entry, &mut lines))
        };
        rows.get(index).cloned().or_else(event).unwrap_or_default()
    };
    Listing {
        len,
        current: None,
        row: Box::new(row),
    }
}

/// Two resources a row.
fn stock_rows(stock: Option<Stock>, rows: &mut Vec<Row>) {
    let Some(stock) = stock else {
        return rows.push(Row::new([or_unknown(None::<u32>)]));
    };
    let cells = |resource: Option<&Resource>| match resource {
        Some(&resource) => {
            let tone = if stock[resource] == 0 {
                Tone::Muted
            } else {
                Tone::Normal
            };
            [
                Cell::new(resource)
                    .with(Icon::Resource(resource))
                    .toned(tone),
                Cell::figure(stock[resource], 38.0).toned(tone),
            ]
        }
        None => [Cell::default(), Cell::figure("", 38.0)],
    };
    rows.extend(Resource::ALL.chunks(2).map(|pair| {
        Row::new(
            [
                &cells(pair.first())[..],
                &[Cell::default().wide(8.0)],
                &cells(pair.get(1)),
            ]
            .concat(),
        )
    }));
}
