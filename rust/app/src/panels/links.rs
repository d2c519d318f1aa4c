//! Cells and rows that lead to a player, a tile or a moment.

use analysis::{clock, team_name};
use history::History;
use world::{Life, Moment, Position};

use super::{Cell, Icon, Row, Tone};
use crate::{Command, Selection, ShownGame};

pub(super) fn time_of(history: &History, moment: Moment) -> String {
    clock(history.index().time_scale.seconds_at(moment.tick))
}

/// Seeks, and keeps the selection.
pub(super) fn go_to(game: &ShownGame, moment: Moment) -> Command {
    Command::Reveal {
        line: moment.line,
        selection: game.selection,
        inspect: false,
    }
}

pub(super) fn team_cell(game: &ShownGame, team: world::TeamId) -> Cell {
    Cell::new(team_name(&game.history().index(), Some(team)))
        .with(Icon::Team(game.look(Some(team))))
}

/// A player by its id and team, as a link to it.
pub(super) fn player_link(game: &ShownGame, life: Life) -> Row {
    let Some(record) = game.history().index().life(life).cloned() else {
        return Row::default();
    };
    let name = format!(
        "{}  {}",
        record.id,
        team_name(&game.history().index(), record.team)
    );
    Row::new([Cell::new(name).with(Icon::Team(game.look(record.team)))])
        .on_click(Command::Select(Some(Selection::Player(life))))
}

pub(super) fn tile_fact(name: &str, tile: Position) -> Row {
    Row::fact(name, Cell::new(tile).toned(Tone::Link))
        .on_click(Command::Select(Some(Selection::Tile(tile))))
}

pub(super) fn moment_fact(game: &ShownGame, name: &str, text: String, moment: Moment) -> Row {
    Row::fact(name, Cell::new(text).toned(Tone::Link)).on_click(go_to(game, moment))
}
