//! Cells and rows that lead to a player, a tile or a moment.

use analysis::{clock, fitted_name, team_name};
use history::History;
use words::tr;
use world::{Life, Moment, Position, TeamId};

use super::{Cell, Icon, Row, Tone};
use crate::{Command, Selection, ShownGame};

/// The room for a team's name in a list, in ems.
pub(super) const NAME_IN_LIST_EMS: f32 = 9.5;

/// Returns a team's name, shortened to so many ems in a way that tells it from the others.
pub(super) fn name_within(game: &ShownGame, team: Option<TeamId>, ems: f32) -> String {
    let index = game.history().index();
    match team.and_then(|team| index.teams.get(usize::from(team.0))) {
        Some(name) => fitted_name(name, index.teams.iter().map(|name| &**name), ems),
        None => team_name(&index, None),
    }
}

/// Returns a moment as the game's clock shows it.
pub(super) fn time_of(history: &History, moment: Moment) -> String {
    clock(history.index().time_scale.seconds_at(moment.tick))
}

/// Returns the command that goes to a moment and keeps the selection.
pub(super) fn go_to(game: &ShownGame, moment: Moment) -> Command {
    Command::Reveal {
        line: moment.line,
        selection: game.selection,
        inspect: false,
    }
}

pub(super) fn select(selection: Selection) -> Command {
    Command::Select(Some(selection))
}

/// Returns a team's name, with its icon.
pub(super) fn team_cell(game: &ShownGame, team: TeamId) -> Cell {
    let name = name_within(game, Some(team), NAME_IN_LIST_EMS);
    Cell::new(name).with(Icon::Team(game.look(Some(team))))
}

/// Returns a player's id and team, with the team's icon.
pub(super) fn player_cell(game: &ShownGame, life: Life) -> Cell {
    let index = game.history().index();
    let (id, team) = if let Some(record) = index.life(life) {
        (record.id, record.team)
    } else if let Some(player) = game.player(life) {
        // A life past the index's limit has no record.
        (player.id, player.team)
    } else {
        return Cell::new(tr!("unknown-player")).toned(Tone::Muted);
    };
    let name = name_within(game, team, NAME_IN_LIST_EMS);
    Cell::new(format!("{id}  {name}")).with(Icon::Team(game.look(team)))
}

/// Returns a row that names a player and selects it.
pub(super) fn player_link(game: &ShownGame, life: Life) -> Row {
    Row::new([player_cell(game, life)]).on_click(select(Selection::Player(life)))
}

/// Returns a fact whose value is a link.
pub(super) fn linked_fact(name: &str, value: impl ToString, command: Command) -> Row {
    Row::fact(name, Cell::new(value).toned(Tone::Link)).on_click(command)
}

/// Returns a fact whose value is a tile, which a click selects.
pub(super) fn tile_fact(name: &str, tile: Position) -> Row {
    linked_fact(name, tile, select(Selection::Tile(tile)))
}

/// Returns a fact whose value is a moment, which a click goes to.
pub(super) fn moment_fact(game: &ShownGame, name: &str, moment: Moment) -> Row {
    linked_fact(name, time_of(game.history(), moment), go_to(game, moment))
}
