//! The selected player: what it has and lacks, or why it died.

use analysis::{Death, list_stock, sibur_note, ticks_to_live};
use world::rules::Needs;
use world::{DeathCause, Level, Life, Player, Resource, Stock, WorldState};

use super::stock_rows;
use crate::panels::links::{go_to, moment_fact, player_link, tile_fact, time_of};
use crate::panels::rows::or_unknown;
use crate::panels::{Cell, Row, RowStyle, Tone};
use crate::{Command, Selection, ShownGame};

pub(super) fn describe(game: &ShownGame, life: Life, rows: &mut Vec<Row>) {
    let Some(record) = game.history().index().life(life).cloned() else {
        return;
    };
    rows.push(Row {
        command: None,
        ..player_link(game, life).styled(RowStyle::Title)
    });
    let death = game.past_death();
    let Some(player) = game.player(life).or(death.map(|death| &death.player)) else {
        return rows.push(moment_fact(
            game,
            "Joins at",
            time_of(game.history(), record.joined),
            record.joined,
        ));
    };
    match death {
        Some(death) => why_it_died(game, death, rows),
        None => living(game, player, rows),
    }
    rows.push(Row::fact("Level", or_unknown(player.level)));
    if player.level_is_inferred {
        rows.extend(Row::paragraph(
            "The server has not told this level. It follows from the player's rituals.",
            Tone::Muted,
        ));
    }
    rows.push(player.position.map_or_else(
        || Row::fact("Tile", or_unknown(player.position)),
        |tile| tile_fact("Tile", tile),
    ));
    let facing = player.facing.map(|facing| {
        ["north", "east", "south", "west"][usize::from(game.compass().orientation(facing)) - 1]
    });
    rows.push(Row::fact("Facing", or_unknown(facing)));
    rows.push(
        match record.parent.map(|parent| player_link(game, parent)) {
            Some(mut parent) => Row {
                command: parent.command,
                ..Row::fact(
                    "Parent",
                    parent.cells.pop().unwrap_or_default().toned(Tone::Link),
                )
            },
            None => Row::fact("Parent", Cell::new("none known").toned(Tone::Muted)),
        },
    );
    rows.push(Row::heading("Inventory"));
    stock_rows(player.inventory, rows);
    if death.is_none() {
        next_level(game, player, rows);
    }
}

fn living(game: &ShownGame, player: &Player, rows: &mut Vec<Row>) {
    rows.push(
        Row::link(
            if game.following {
                "Stop following"
            } else {
                "Follow with the camera"
            },
            Command::Follow,
        )
        .styled(RowStyle::Current),
    );
    if let Some(ritual) = player.ritual {
        rows.push(
            Row::fact("Doing", Cell::new("a ritual").toned(Tone::Link))
                .on_click(Command::Select(Some(Selection::Ritual(ritual)))),
        );
    }
    let left = ticks_to_live(player, game.playback.now().tick);
    let cell = or_unknown(
        left.map(|ticks| format!("{:.1} s ({ticks:.0} ticks)", ticks / game.playback.rate())),
    );
    let is_low = player
        .inventory
        .is_some_and(|inventory| inventory[Resource::Food] <= 1);
    rows.push(Row::fact(
        "Food lasts",
        if is_low { cell.toned(Tone::Bad) } else { cell },
    ));
}

fn why_it_died(game: &ShownGame, death: &Death, rows: &mut Vec<Row>) {
    let (at, food) = (
        time_of(game.history(), death.at),
        death.player.inventory.map_or(0, |it| it[Resource::Food]),
    );
    let verdict = match death.cause {
        DeathCause::Starved => format!("Starved at {at}"),
        DeathCause::Disconnected => format!("Disconnected at {at}, with {food} food left"),
        DeathCause::Unknown => format!("Died at {at}; the cause is unknown"),
    };
    rows.push(Row::new([Cell::new(verdict).toned(Tone::Bad)]).on_click(go_to(game, death.at)));
    rows.push(match death.player.last_meal {
        Some(meal) => moment_fact(
            game,
            "Last ate",
            format!(
                "{}, {:.0} ticks earlier",
                time_of(game.history(), meal),
                death.at.tick - meal.tick
            ),
            meal,
        ),
        None => Row::fact("Last ate", Cell::new("not seen eating")),
    });
    rows.push(match death.nearest_food {
        Some((tile, steps)) => {
            let distance = if steps == 0 {
                "on its own tile".to_owned()
            } else {
                format!(
                    "{steps} {} away, at {tile}",
                    if steps == 1 { "step" } else { "steps" }
                )
            };
            Row {
                command: tile_fact("", tile).command,
                ..Row::fact("Nearest food", Cell::new(distance).toned(Tone::Link))
            }
        }
        None => Row::fact("Nearest food", or_unknown(None::<u32>)),
    });
}

fn next_level(game: &ShownGame, player: &Player, rows: &mut Vec<Row>) {
    let world = game.playback.world();
    let Some(level) = player.level else {
        return;
    };
    let Some(needs) = world.ritual_needs(level) else {
        return;
    };
    rows.push(Row::heading(&format!("For level {}", level.get() + 1)));
    players_needed(world, player, level, needs, rows);
    stones_needed(world, player, needs, rows);
    if let Some(note) = sibur_note(level, world.sibur_rule()) {
        rows.extend(Row::paragraph(note, Tone::Muted));
    }
}

fn players_needed(
    world: &WorldState,
    player: &Player,
    level: Level,
    needs: Needs,
    rows: &mut Vec<Row>,
) {
    let peers = player.position.map(|tile| {
        world
            .players_on(tile)
            .filter(|other| other.level == Some(level))
            .count()
    });
    let tone = |enough: bool| if enough { Tone::Good } else { Tone::Warning };
    let here = peers.map(|peers| {
        Cell::new(format!("{peers} of {} on its tile", needs.players))
            .toned(tone(peers >= needs.players as usize))
    });
    rows.push(Row::fact("Players", here.unwrap_or(or_unknown(peers))));
}

fn stones_needed(world: &WorldState, player: &Player, needs: Needs, rows: &mut Vec<Row>) {
    let Some(on_tile) = player.position.and_then(|tile| world.tile(tile)) else {
        return rows.push(Row::fact("Stones", or_unknown(None::<u32>)));
    };
    // Only stones on the tile count, and forgetting to set them down is the commonest mistake.
    let missing = needs.stones.beyond(on_tile);
    let to_find = missing.beyond(&player.inventory.unwrap_or_default());
    if missing == Stock::default() {
        rows.push(Row::fact(
            "Stones",
            Cell::new("all on its tile").toned(Tone::Good),
        ));
    }
    let lacks = if player.inventory.is_some() {
        "Lacks"
    } else {
        "Its tile lacks"
    };
    for (what, stones) in [
        ("Holds but has not set down", missing.beyond(&to_find)),
        (lacks, to_find),
    ] {
        if stones != Stock::default() {
            rows.extend(Row::paragraph(
                &format!("{what} {}", list_stock(&stones)),
                Tone::Warning,
            ));
        }
    }
}
