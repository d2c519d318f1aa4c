//! Hunger and death.

use std::time::Duration;

use protocol::bot::Command;
use protocol::{Message, Resource};
use world::rules::{ACTION_TICKS, FOOD_TICKS};
use world::told::{DurationFault, compare_duration};

use super::timing::span_in_ticks;
use crate::Check;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, Stop, ensure};
use crate::transcript::Mark;

/// The bot keeps this much food, and drops the rest so that it starves sooner.
const FOOD_KEPT: u32 = 2;

/// What `Inventory` has shown of a player's food.
#[derive(Clone, Copy)]
struct Reading {
    food: u32,
    /// When the command was sent.
    asked_at: Duration,
    /// The place of that command in the transcript.
    mark: Mark,
}

/// The using up of one food, at some moment between two readings.
#[derive(Clone, Copy)]
struct Meal {
    after: Duration,
    before: Duration,
    food_left: u32,
    /// The ticks of the commands that were carried out while it was waited for, before the last reading.
    ticks_waited: u32,
}

/// Ann watches her food run down, drops most of it, and starves.
pub fn starving(stage: &mut Stage<'_>) -> Step {
    stage.skip_if_failed(Check::Clock)?;
    stage.open()?;
    let ann = stage.bot(Side::First)?;

    let mut last_meal = None;
    stage.check(Check::Hunger, |stage| {
        let reading = read_food(stage, ann)?;
        let first = next_meal(stage, ann, reading)?;
        let reading = drop_spare_food(stage, ann, first)?;
        let second = next_meal(stage, ann, reading)?;
        last_meal = Some(second);

        let between = second.after.saturating_sub(first.before)..=second.before - first.after;
        let span = span_in_ticks(stage, between)?;
        let dropped = first.food_left - reading.food;
        let counted = dropped * ACTION_TICKS + second.ticks_waited;
        let span = span.start().min(counted.into())..=*span.end();
        let got = format!("{:.0} to {:.0} ticks", span.start(), span.end());
        let expected = format!("{FOOD_TICKS} ticks between one food and the next");
        ensure(compare_duration(FOOD_TICKS, span).is_ok(), expected, got)
    })?;
    let Some(last_meal) = last_meal else {
        return Ok(());
    };

    let start = stage.mark();
    stage.check(Check::Death, |stage| expect_death(stage, ann, last_meal))?;
    stage.check_further(Check::DeathTold, |stage| {
        let id = stage.id(ann)?;
        stage.expect_told(start, &format!("pdi {id}"), |message| {
            message == Message::Death { id }
        })?;
        stage.wait_ticks(ACTION_TICKS)?;
        stage.roll_call()?;
        let deaths = stage.count_told(start, |message| *message == Message::Death { id });
        ensure(
            deaths == 1,
            format!("one `pdi {id}`"),
            format!("{deaths} of them"),
        )
    })
}

fn read_food(stage: &mut Stage<'_>, bot: Bot) -> Step<Reading> {
    let asked_at = stage.now();
    let mark = stage.mark();
    let food = match stage.inventory(bot) {
        Ok(inventory) => inventory[Resource::Food],
        Err(Stop::Unprepared(_)) if stage.client(bot).died_at.is_some() => 0,
        Err(stop) => return Err(stop.while_preparing()),
    };
    Ok(Reading {
        food,
        asked_at,
        mark,
    })
}

/// Reads the inventory until it shows less food than it did.
fn next_meal(stage: &mut Stage<'_>, bot: Bot, mut last: Reading) -> Step<Meal> {
    let deadline = stage.now() + stage.duration_of(3 * FOOD_TICKS);
    let mut ticks_waited = 0;
    let mut latest_turn = 0;
    loop {
        stage.begin_exchange_at(last.mark);
        let is_last_try = stage.now() > deadline && ticks_waited > 2 * FOOD_TICKS;
        let reading = read_food(stage, bot)?;
        if reading.food != last.food {
            let expected = format!("food {}", last.food.saturating_sub(1));
            ensure(
                reading.food + 1 == last.food,
                expected,
                format!("food {}", reading.food),
            )?;
            return Ok(Meal {
                after: last.asked_at,
                before: stage.now(),
                food_left: reading.food,
                ticks_waited,
            });
        }
        let expected = format!("one food less after {FOOD_TICKS} ticks");
        ensure(
            !is_last_try,
            expected,
            format!("as much after {} ticks", 3 * FOOD_TICKS),
        )?;
        last = reading;
        ticks_waited += latest_turn;
        latest_turn = match stage.count_ticks(bot) {
            Ok(ticks) => ticks,
            // The next reading shows a death as the last meal.
            Err(Stop::Unprepared(_)) if stage.client(bot).died_at.is_some() => 0,
            Err(stop) => return Err(stop),
        };
    }
}

/// Drops food just after a meal, and returns what the bot should then hold.
fn drop_spare_food(stage: &mut Stage<'_>, bot: Bot, meal: Meal) -> Step<Reading> {
    let mut reading = Reading {
        food: meal.food_left,
        asked_at: meal.after,
        mark: stage.mark(),
    };
    while reading.food > FOOD_KEPT && stage.has_passed(Check::Set) {
        stage.aside(|stage| stage.perform(bot, &Command::Set(Resource::Food)))?;
        reading.food -= 1;
    }
    Ok(reading)
}

fn expect_death(stage: &mut Stage<'_>, bot: Bot, meal: Meal) -> Step {
    // The reference server does not count the food that is being eaten, and so gives one more.
    let soonest = meal.food_left * FOOD_TICKS;
    let latest = soonest + FOOD_TICKS;
    let expected = format!("`dead` after {soonest} to {latest} ticks");
    // The bot stays silent, since some servers notice hunger only when a packet wakes them.
    stage.note(bot, &format!("holds {} food, and waits", meal.food_left));
    stage.wait_for(latest, |stage| stage.client(bot).is_gone())?;

    let Some(died_at) = stage.client(bot).died_at else {
        stage.roll_call()?;
        let got = match stage.take_answer(bot) {
            Some(line) => line.to_string(),
            None if stage.client(bot).is_closed => "a close with no `dead`".to_owned(),
            None => format!("nothing in {} ticks", 2 * latest),
        };
        return Err(Stop::wrong(expected, got));
    };
    let lived = died_at.saturating_sub(meal.before)..=died_at.saturating_sub(meal.after);
    let span = span_in_ticks(stage, lived)?;
    let is_too_soon = compare_duration(soonest, span.clone()) == Err(DurationFault::TooQuick);

    ensure(
        !is_too_soon,
        expected,
        format!("`dead` after {:.0} ticks", span.end()),
    )
}
