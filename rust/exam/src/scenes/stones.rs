//! The six stones, and how the map gets them back.

use protocol::bot::Command;
use protocol::{Resource, Stock};
use world::rules::{TOP_UP_TICKS, resources_on_map};

use super::handling::{expect_drop_told, expect_inventory, expect_take_told};
use super::joining::totals_on_map;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, Stop, ensure};
use crate::{Check, Target};

/// Ann fetches one of each stone, which the map must then get back. Then she drops and takes each.
pub fn six_stones(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let at_first = totals_on_map(stage)?;

    let mut held = Stock::default();
    stage.check(Check::Stones, |stage| {
        held = fetch_each_stone(stage, ann)?;
        Ok(())
    })?;
    stage.check(Check::TopUp, |stage| {
        stage.skip_if_failed(Check::Clock)?;
        expect_top_up(stage, ann, at_first, held)
    })?;
    stage.check(Check::StonesTold, |stage| {
        if stage.has_passed(Check::RightPlayer) {
            let told = stage.true_inventory(stage.id(ann)?)?;
            for stone in Resource::stones() {
                ensure(
                    told[stone] == held[stone],
                    format!("{} {stone} in `pin`", held[stone]),
                    told[stone],
                )?;
            }
        }
        for stone in Resource::stones().filter(|stone| held[*stone] > 0) {
            stage.begin_exchange();
            let start = stage.mark();
            stage.perform(ann, &Command::Set(stone))?;
            expect_drop_told(stage, ann, stone, start)?;
            stage.perform(ann, &Command::Take(stone))?;
            expect_take_told(stage, ann, stone, start)?;
        }
        Ok(())
    })
}

/// Takes one of each stone that is on the map, the nearest first, and returns what the bot holds.
fn fetch_each_stone(stage: &mut Stage<'_>, bot: Bot) -> Step<Stock> {
    let ground = stage.survey()?;
    let mut wanted = Stock([1; Resource::ALL.len()]);
    wanted[Resource::Food] = 0;
    let mut held = Stock::default();
    while let Some(find) = stage.nearest(bot, wanted, &ground)? {
        stage.walk(&[bot], find.position)?;
        stage.note(bot, &format!("stands on {}", find.position));
        if stage.tile(find.position)?[find.resource] == 0 {
            return Err(Stop::Unprepared(
                "a stone has left its tile by itself".to_owned(),
            ));
        }
        stage.perform(bot, &Command::Take(find.resource))?;
        wanted[find.resource] = 0;
        held[find.resource] = 1;

        let told = stage.inventory(bot)?;
        held[Resource::Food] = told[Resource::Food];
        expect_inventory(told, held)?;
    }
    Ok(held)
}

fn expect_top_up(stage: &mut Stage<'_>, bot: Bot, at_first: Stock, taken: Stock) -> Step {
    let ticks = 2 * TOP_UP_TICKS;
    stage.note(
        bot,
        &format!("has taken one of each stone, and waits {ticks} ticks"),
    );
    stage.wait_ticks(ticks)?;
    let totals = totals_on_map(stage)?;
    let densities = resources_on_map(stage.size()?);

    // In a game that has been played, a stone of which the map had a surplus is not due back.
    let is_fresh = stage.options.target != Target::Running && stage.has_passed(Check::Densities);
    let is_due =
        |stone: &Resource| taken[*stone] > 0 && (is_fresh || at_first[*stone] <= densities[*stone]);
    if !Resource::stones().any(|stone| is_due(&stone)) {
        return Err(Stop::NotApplicable(
            "the map has a surplus of every stone".to_owned(),
        ));
    }
    for stone in Resource::stones().filter(is_due) {
        let expected = format!("{} {stone} on the map again", at_first[stone]);
        ensure(
            totals[stone] >= at_first[stone],
            expected,
            format!("{}, by the answer to `mct`", totals[stone]),
        )?;
    }
    Ok(())
}
