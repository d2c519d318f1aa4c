//! The list of players: the living, and then the dead.

use analysis::{cause_of_death, death_word};
use history::MarkerKind;
use words::tr;
use world::{Life, Moment, Player, Resource};

use super::player::food_tone;
use crate::ShownGame;
use crate::panels::links::player_link;
use crate::panels::log::time_cell;
use crate::panels::{Cell, Listing, Row, RowStyle, Tone};

/// Only the latest deaths are listed. The log finds earlier ones.
const MOST_DEAD: usize = 2000;

// The columns' widths, in pixels.
const FIGURE_WIDTH: f32 = 44.0;
const CAUSE_WIDTH: f32 = 92.0;

/// What one row is about. There may be thousands, so the rows themselves are built only when in view.
enum RosterLine<'a> {
    LivingHeader { count: usize },
    Living(&'a Player),
    DeadHeader { count: usize },
    Dead { life: Life, at: Moment },
}

/// Lists the living in order of joining, and then the dead, the latest first.
pub(super) fn players(game: &ShownGame) -> Listing<'_> {
    let mut living: Vec<&Player> = game.playback.world().players().collect();
    living.retain(|player| game.is_in_focus(player.team));
    living.sort_by_key(|player| player.life);

    let mut items = vec![RosterLine::LivingHeader {
        count: living.len(),
    }];
    items.extend(living.into_iter().map(RosterLine::Living));
    let dead = latest_dead(game);
    if !dead.is_empty() {
        items.push(RosterLine::DeadHeader { count: dead.len() });
        items.extend(dead);
    }
    Listing {
        len: items.len(),
        current: None,
        row: Box::new(move |place| row_of(game, &items[place])),
    }
}

fn latest_dead(game: &ShownGame) -> Vec<RosterLine<'_>> {
    let index = game.history().index();
    let mut dead = Vec::new();
    for marker in index.markers.deaths.back_from(game.playback.now().line) {
        if let MarkerKind::Death(life) = marker.kind
            && let Some(record) = index.life(life)
            && game.is_in_focus(record.team)
        {
            dead.push(RosterLine::Dead {
                life,
                at: marker.at,
            });
        }
        if dead.len() == MOST_DEAD {
            break;
        }
    }
    dead
}

fn row_of(game: &ShownGame, item: &RosterLine<'_>) -> Row {
    match *item {
        RosterLine::LivingHeader { count } => {
            let header = Row::new([
                Cell::new(tr!("roster-alive", count = count)),
                Cell::figure(tr!("roster-level"), FIGURE_WIDTH),
                Cell::figure(tr!("roster-food"), FIGURE_WIDTH),
            ]);
            header.styled(RowStyle::Heading)
        }
        RosterLine::Living(player) => {
            let food = player.inventory.map(|inventory| inventory[Resource::Food]);
            let mut row = player_link(game, player.life);
            row.cells.push(figure_or_question_mark(player.level));
            row.cells
                .push(figure_or_question_mark(food).toned(food_tone(player).unwrap_or_default()));
            row
        }
        RosterLine::DeadHeader { count: MOST_DEAD } => {
            Row::heading(&tr!("roster-latest-dead", count = MOST_DEAD))
        }
        RosterLine::DeadHeader { count } => Row::heading(&tr!("roster-dead", count = count)),
        RosterLine::Dead { life, at } => {
            let cause = cause_of_death(&game.history().index(), Some(life));
            let mut row = player_link(game, life);
            row.cells
                .push(Cell::figure(death_word(cause), CAUSE_WIDTH).toned(Tone::Muted));
            row.cells.push(time_cell(game.history(), at));
            row
        }
    }
}

/// The columns are too narrow for the word "unknown".
fn figure_or_question_mark(value: Option<impl ToString>) -> Cell {
    match value {
        Some(value) => Cell::figure(value, FIGURE_WIDTH),
        None => Cell::figure("?", FIGURE_WIDTH),
    }
}
