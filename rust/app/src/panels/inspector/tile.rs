//! The selected tile, with who and what is on it.

use world::Position;

use super::stock_rows;
use crate::panels::links::player_link;
use crate::panels::{Cell, Icon, Row, RowStyle, Tone};
use crate::{Command, Selection, ShownGame};

pub(super) fn describe(game: &ShownGame, position: Position, rows: &mut Vec<Row>) {
    let world = game.playback.world();
    rows.push(Row::new([Cell::new(format!("Tile {position}"))]).styled(RowStyle::Title));
    stock_rows(world.tile(position).copied(), rows);
    rows.push(Row::fact(
        "Visits",
        Cell::new(world.tiles().map_or(0, |tiles| tiles.visits(position))),
    ));
    for ritual in world.rituals().filter(|ritual| ritual.position == position) {
        rows.push(Row::link(
            &format!("A ritual for level {} is under way", ritual.level.get() + 1),
            Command::Select(Some(Selection::Ritual(ritual.id))),
        ));
    }
    let mut players: Vec<_> = world.players_on(position).collect();
    players.sort_by_key(|player| player.life);
    rows.extend((!players.is_empty()).then(|| Row::heading("Players")));
    for player in players {
        let mut row = player_link(game, player.life);
        row.cells.push(
            Cell::figure(
                player
                    .level
                    .map_or_else(String::new, |level| format!("level {level}")),
                60.0,
            )
            .toned(Tone::Muted),
        );
        rows.push(row);
    }
    let mut eggs: Vec<_> = world
        .eggs()
        .filter(|egg| egg.position == position)
        .collect();
    eggs.sort_by_key(|egg| egg.id);
    rows.extend((!eggs.is_empty()).then(|| Row::heading("Eggs")));
    for egg in eggs {
        let origin = egg.parent.map_or_else(
            || "from the start".to_owned(),
            |parent| format!("laid by {parent}"),
        );
        let row =
            Row::new([Cell::new(format!("Egg {}, {origin}", egg.id.0))
                .with(Icon::Team(game.look(egg.team)))]);
        rows.push(Row {
            command: egg
                .parent_life
                .map(|life| Command::Select(Some(Selection::Player(life)))),
            ..row
        });
    }
}
