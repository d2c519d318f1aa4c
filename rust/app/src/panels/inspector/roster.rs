//! The living and the dead.

use analysis::cause_of_death;
use history::{Marker, MarkerKind};
use world::Resource;

use crate::ShownGame;
use crate::panels::links::player_link;
use crate::panels::{Cell, Listing, Row, RowStyle, Tone};

/// The log finds earlier ones.
const MOST_DEAD: usize = 2000;

/// The living in order of joining, then the dead, the latest first.
pub(super) fn players(game: &ShownGame) -> Listing<'_> {
    let mut living: Vec<_> = game
        .playback
        .world()
        .players()
        .filter(|it| game.is_in_focus(it.team))
        .collect();
    living.sort_by_key(|player| player.life);
    let index = game.history().index();
    let deaths = index.markers.deaths.back_from(game.playback.now().line);
    let in_focus = |death: &Marker| matches!(death.kind, MarkerKind::Death(life) if game.is_in_focus(index.life(life).and_then(|it| it.team)));
    let deaths: Vec<Marker> = deaths.filter(in_focus).take(MOST_DEAD).collect();
    let dead = deaths.len();
    let len = 1 + living.len() + if dead > 0 { dead + 1 } else { 0 };
    let row = move |index: usize| {
        let figure = |value: Option<u32>| {
            Cell::figure(
                value.map_or_else(|| "?".to_owned(), |it| it.to_string()),
                44.0,
            )
        };
        if index == 0 {
            let title = Cell::new(format!("{} alive", living.len()));
            return Row::new([
                title,
                Cell::figure("Level", 44.0),
                Cell::figure("Food", 44.0),
            ])
            .styled(RowStyle::Heading);
        }
        if let Some(player) = living.get(index - 1) {
            let (mut row, food) = (
                player_link(game, player.life),
                player.inventory.map(|it| it[Resource::Food]),
            );
            let hunger = if food.is_some_and(|food| food <= 1) {
                Tone::Bad
            } else {
                Tone::Normal
            };
            row.cells.extend([
                figure(player.level.map(|level| level.get().into())),
                figure(food).toned(hunger),
            ]);
            return row;
        }
        let Some(back) = index.checked_sub(living.len() + 2) else {
            return Row::heading(&if dead < MOST_DEAD {
                format!("{dead} dead")
            } else {
                format!("The latest {dead} dead")
            });
        };
        let marker = deaths[back];
        let MarkerKind::Death(life) = marker.kind else {
            return Row::default();
        };
        let mut row = player_link(game, life);
        let cause = cause_of_death(&game.history().index(), Some(life));
        row.cells.extend([
            Cell::figure(cause, 92.0).toned(Tone::Muted),
            crate::panels::log::time_cell(game.history(), marker.at),
        ]);
        row
    };
    Listing {
        len,
        current: None,
        row: Box::new(row),
    }
}
