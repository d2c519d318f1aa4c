//! The selected player: what it has and lacks, or why it died.

use analysis::{Death, before_the_end, ticks_to_live};
use words::{decimal, tr};
use world::{DeathCause, Life, Player, Resource};

use super::{add_stock_rows, next_level};
use crate::panels::findings::sentence;
use crate::panels::links::{
    go_to, linked_fact, moment_fact, player_cell, select, tile_fact, time_of,
};
use crate::panels::{Cell, Row, RowStyle, Tone, bots};
use crate::{Command, Selection, ShownGame};

/// With this much food or less, a player is shown as in danger.
const LOW_FOOD: u32 = 1;

pub(super) fn describe(game: &ShownGame, life: Life, rows: &mut Vec<Row>) {
    rows.push(Row::new([player_cell(game, life)]).styled(RowStyle::Title));
    if let Some(death) = game.past_death() {
        add_death(game, death, rows);
        add_facts(game, &death.player, rows);
    } else if let Some(player) = game.player(life) {
        add_activity(game, player, rows);
        add_facts(game, player, rows);
        next_level::describe(game.playback.world(), player, rows);
    } else if let Some(record) = game.history().index().life(life) {
        rows.push(moment_fact(game, &tr!("player-joins-at"), record.joined));
    }
}

/// Returns the tone for a player's food: bad when it is about to starve.
pub(super) fn food_tone(player: &Player) -> Option<Tone> {
    let food = player.inventory?[Resource::Food];
    (food <= LOW_FOOD).then_some(Tone::Bad)
}

/// Adds what holds for the living and the dead alike.
fn add_facts(game: &ShownGame, player: &Player, rows: &mut Vec<Row>) {
    rows.push(Row::fact(
        &tr!("player-level"),
        Cell::or_unknown(player.level),
    ));
    if player.level_is_inferred {
        let note = tr!("player-level-inferred");
        rows.extend(Row::paragraph(&note, Tone::Muted));
    }
    rows.push(match player.position {
        Some(tile) => tile_fact(&tr!("player-tile"), tile),
        None => Row::fact(&tr!("player-tile"), Cell::unknown()),
    });

    let orientation = player
        .facing
        .map(|facing| game.compass().orientation(facing));
    let facing = orientation.map(orientation_name);
    rows.push(Row::fact(&tr!("player-facing"), Cell::or_unknown(facing)));
    rows.push(parent_fact(game, player));

    bots::add_to_inspector(game, rows);

    rows.push(Row::heading(&tr!("player-inventory")));
    add_stock_rows(player.inventory, rows);
}

/// Names one of the orientations 1 to 4.
fn orientation_name(orientation: u8) -> String {
    match orientation {
        1 => tr!("facing-north"),
        2 => tr!("facing-east"),
        3 => tr!("facing-south"),
        _ => tr!("facing-west"),
    }
}

fn parent_fact(game: &ShownGame, player: &Player) -> Row {
    // The index has the parent even when a later line told it.
    let recorded = game
        .history()
        .index()
        .life(player.life)
        .and_then(|record| record.parent);
    let Some(parent) = recorded.or(player.parent) else {
        return Row::fact(
            &tr!("player-parent"),
            Cell::new(tr!("player-no-parent")).toned(Tone::Muted),
        );
    };
    let name = player_cell(game, parent).toned(Tone::Link);
    Row::fact(&tr!("player-parent"), name).on_click(select(Selection::Player(parent)))
}

fn add_activity(game: &ShownGame, player: &Player, rows: &mut Vec<Row>) {
    let follow = if game.is_following {
        tr!("player-stop-following")
    } else {
        tr!("player-follow")
    };
    rows.push(Row::link(&follow, Command::Follow).styled(RowStyle::Current));
    if let Some(ritual) = player.ritual {
        rows.push(linked_fact(
            &tr!("player-doing"),
            tr!("player-in-ritual"),
            select(Selection::Ritual(ritual)),
        ));
    }

    let mut time_left = Cell::unknown();
    if let Some(ticks) = ticks_to_live(player, game.playback.now().tick) {
        let seconds = ticks / game.playback.rate();
        let tone = food_tone(player).unwrap_or_default();
        time_left = Cell::new(tr!(
            "player-time-left",
            seconds = decimal(seconds, 1),
            ticks = ticks.round()
        ))
        .toned(tone);
    }
    rows.push(Row::fact(&tr!("player-food-lasts"), time_left));
}

fn add_death(game: &ShownGame, death: &Death, rows: &mut Vec<Row>) {
    let time = time_of(game.history(), death.at);
    let verdict = match death.cause {
        DeathCause::Starved => tr!("player-starved", time = time),
        DeathCause::Disconnected => {
            let food = death.player.inventory.unwrap_or_default()[Resource::Food];
            tr!("player-disconnected", time = time, food = food)
        }
        DeathCause::Unknown => tr!("player-died", time = time),
    };
    rows.push(Row::text_in(verdict, Tone::Bad).on_click(go_to(game, death.at)));
    let index = game.history().index();
    if let Some(record) = game.selected_bot().and_then(|bot| index.bot(bot))
        && let Some(facts) = before_the_end(&index, record)
    {
        rows.extend(Row::paragraph(&sentence(&facts), Tone::Warning));
    }
    rows.push(last_meal_fact(game, death));
    rows.push(nearest_food_fact(death));
}

fn last_meal_fact(game: &ShownGame, death: &Death) -> Row {
    let Some(meal) = death.player.last_meal else {
        return Row::fact(&tr!("player-last-ate"), Cell::new(tr!("player-never-ate")));
    };
    let time = time_of(game.history(), meal);
    let ticks_earlier = death.at.tick - meal.tick;
    linked_fact(
        &tr!("player-last-ate"),
        tr!("player-meal", time = time, ticks = ticks_earlier.round()),
        go_to(game, meal),
    )
}

fn nearest_food_fact(death: &Death) -> Row {
    let Some(food) = death.nearest_food else {
        return Row::fact(&tr!("player-nearest-food"), Cell::unknown());
    };
    let distance = match food.steps {
        0 => tr!("player-food-here"),
        steps => tr!(
            "player-food-away",
            steps = steps,
            tile = food.tile.to_string()
        ),
    };
    linked_fact(
        &tr!("player-nearest-food"),
        distance,
        select(Selection::Tile(food.tile)),
    )
}
