//! The inventory, and moving resources between it and the ground.

use protocol::bot::{Command, Reply};
use protocol::{Message, Resource, Stock};
use world::rules::STARTING_FOOD;
use world::told::compare_inventory;

use crate::Check;
use crate::stage::{Bot, Side, Stage, spelling};
use crate::step::{Step, Stop, ensure};
use crate::transcript::Mark;

/// This much food is dropped and taken back: enough that neither hunger nor a top-up can hide it.
const HANDFUL: u32 = 3;
/// A new player who is said to hold more food than this has it counted in ticks.
const MOST_FOOD_IN_UNITS: u32 = 100;
/// A player of level 1 sees this many tiles.
const FIRST_VIEW_TILES: usize = 4;

/// Ann sends the commands that need no situation, and leaves.
pub fn first_commands(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;

    let mut inventory = Stock::default();
    stage.check(Check::Inventory, |stage| {
        let line = stage.ask(ann, &Command::Inventory)?;
        let expected = "`[food n, linemate n, …]`, with all seven resources";
        let Some(Reply::Inventory(stock)) = line.reply else {
            return Err(Stop::wrong(expected, line));
        };
        inventory = stock;
        let text = String::from_utf8_lossy(&line.text);
        let has_all = Resource::ALL
            .iter()
            .all(|resource| text.contains(&resource.to_string()));
        ensure(has_all, expected, &line)
    })?;
    stage.check_further(Check::StartingInventory, |_| {
        let mut expected = Stock::default();
        expected[Resource::Food] = STARTING_FOOD;
        expect_inventory(inventory, expected)
    })?;

    let mut tiles = 0;
    stage.check(Check::Look, |stage| {
        tiles = stage.look(ann)?.len();
        Ok(())
    })?;
    stage.check_further(Check::LookSize, |_| {
        let expected = format!(
            "{FIRST_VIEW_TILES} tiles, so {} commas",
            FIRST_VIEW_TILES - 1
        );
        ensure(
            tiles == FIRST_VIEW_TILES,
            expected,
            format!("{tiles} tiles"),
        )
    })?;

    stage.check(Check::UnknownCommand, |stage| {
        stage.expect_refusal(ann, "Dance")?;
        stage.inventory(ann)?;
        Ok(())
    })?;
    stage.check(Check::Disconnection, |stage| {
        let bob = stage.bot(Side::Second)?;
        let id = stage.id(bob)?;
        let start = stage.mark();
        stage.leave(bob);
        stage.expect_told(start, &format!("pdi {id}"), |message| {
            message == Message::Death { id }
        })?;
        stage.roll_call()
    })
}

/// Expects a bot to have been told what it holds.
pub fn expect_inventory(told: Stock, expected: Stock) -> Step {
    match compare_inventory(&told, &expected) {
        Ok(()) => Ok(()),
        Err(resource) => {
            let got = format!("{resource} {}", told[resource]);
            Err(Stop::wrong(spelling(&Reply::Inventory(expected)), got))
        }
    }
}

/// Ann drops food, looks at it and takes it back. Then she asks for what cannot be done.
pub fn dropping_and_taking(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    if stage.has_passed(Check::Right) {
        stage.place(ann)?;
    }

    let dropping = stage.mark();
    stage.check(Check::Set, |stage| drop_food(stage, ann))?;
    stage.check_further(Check::SetTold, |stage| {
        expect_drop_told(stage, ann, Resource::Food, dropping)
    })?;
    stage.check(Check::LookOwnTile, |stage| look_at_own_tile(stage, ann))?;
    stage.check(Check::RightPlayer, |stage| {
        ask_about_two_players(stage, ann)
    })?;
    stage.check(Check::SetRefused, |stage| {
        let start = stage.mark();
        stage.note(ann, "holds no stone");
        stage.expect(ann, &Command::Set(Resource::Thystame), &Reply::Ko)?;
        expect_nothing_told(stage, start)
    })?;

    let taking = stage.mark();
    stage.check(Check::Take, |stage| take_food(stage, ann))?;
    stage.check_further(Check::TakeTold, |stage| {
        expect_take_told(stage, ann, Resource::Food, taking)
    })?;
    stage.check(Check::TakeRefused, |stage| {
        let tile = stage.tile(stage.position(ann)?)?;
        let Some(absent) = Resource::stones().filter(|stone| tile[*stone] == 0).last() else {
            return Err(Stop::NotApplicable(
                "every stone lies on the tile".to_owned(),
            ));
        };
        let start = stage.mark();
        stage.expect(ann, &Command::Take(absent), &Reply::Ko)?;
        expect_nothing_told(stage, start)
    })?;
    stage.check(Check::UnknownResource, |stage| {
        // Food lies here, in case the server takes any unknown name for the first resource.
        stage.prepare(|stage| stage.perform(ann, &Command::Set(Resource::Food)))?;
        stage.expect_refusal(ann, "Take gold")?;
        stage.expect_refusal(ann, "Set gold")
    })
}

fn drop_food(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let tile_before = stage.tile_under(bot)?;
    let mut expected = stage.aside(|stage| stage.inventory(bot))?;
    // A little more or less food than the rules give is no obstacle, but food counted in ticks is.
    if !(2 * HANDFUL..=MOST_FOOD_IN_UNITS).contains(&expected[Resource::Food]) {
        stage.skip_if_failed(Check::StartingInventory)?;
    }
    for _ in 0..HANDFUL {
        stage.perform(bot, &Command::Set(Resource::Food))?;
    }
    expected[Resource::Food] = expected[Resource::Food].saturating_sub(HANDFUL);
    expect_inventory(stage.inventory(bot)?, expected)?;

    if let Some(before) = tile_before
        && let Some(after) = stage.tile_under(bot)?
    {
        let least = before[Resource::Food].saturating_add(HANDFUL);
        let food = after[Resource::Food];
        ensure(food >= least, format!("{least} food on the tile"), food)?;
    }
    Ok(())
}

fn take_food(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let tile_before = stage.tile_under(bot)?;
    let mut expected = stage.aside(|stage| stage.inventory(bot))?;
    for _ in 0..HANDFUL {
        stage.perform(bot, &Command::Take(Resource::Food))?;
    }
    expected[Resource::Food] += HANDFUL;
    expect_inventory(stage.inventory(bot)?, expected)?;

    if let Some(before) = tile_before
        && let Some(after) = stage.tile_under(bot)?
    {
        let left = before[Resource::Food].saturating_sub(HANDFUL);
        let food = after[Resource::Food];
        // A top-up may have put one back.
        ensure(
            food < before[Resource::Food],
            format!("{left} food on the tile"),
            food,
        )?;
    }
    Ok(())
}

fn look_at_own_tile(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let position = stage.position(bot)?;
    let before = stage.tile(position)?;
    stage.begin_exchange();
    let seen = stage.aside(|stage| stage.look(bot))?[0];
    let after = stage.tile(position)?;
    ensure(
        seen.players > 0,
        "`player` on the first tile",
        "no player there",
    )?;
    for (resource, count) in seen.stock.iter() {
        let is_right = (before[resource]..=after[resource]).contains(&count);
        ensure(
            is_right,
            format!("{} {resource} on the first tile", after[resource]),
            count,
        )?;
    }
    Ok(())
}

/// Asks `pin` of a newcomer and of a player who has dropped food, so that the two differ.
fn ask_about_two_players(stage: &mut Stage<'_>, veteran: Bot) -> Step {
    let newcomer = stage.bot(Side::Second)?;
    for bot in [veteran, newcomer] {
        let held = stage.prepare(|stage| stage.inventory(bot))?;
        let id = stage.id(bot)?;
        stage.note(
            bot,
            &format!("is {id}, and holds {} food", held[Resource::Food]),
        );
        let told = match stage.true_inventory(id) {
            Err(Stop::NotApplicable(_)) => {
                return Err(Stop::wrong(
                    format!("`pin {id} …`"),
                    "no answer about that player",
                ));
            }
            other => other?,
        };
        // Food that is counted in ticks is a matter of wording, which this check leaves alone.
        if told[Resource::Food] > MOST_FOOD_IN_UNITS {
            return Err(Stop::NotApplicable(
                "`pin` does not count food in units".to_owned(),
            ));
        }
        expect_inventory(told, held)?;
    }
    Ok(())
}

/// Expects the observer to be told of a drop since a mark.
pub fn expect_drop_told(stage: &mut Stage<'_>, bot: Bot, resource: Resource, since: Mark) -> Step {
    let id = stage.id(bot)?;
    let expected = format!("pdr {id} {}", resource as u8);
    stage.expect_told(since, &expected, |message| {
        message == Message::Drop { id, resource }
    })
}

/// Expects the observer to be told of a take since a mark.
pub fn expect_take_told(stage: &mut Stage<'_>, bot: Bot, resource: Resource, since: Mark) -> Step {
    let id = stage.id(bot)?;
    let expected = format!("pgt {id} {}", resource as u8);
    stage.expect_told(since, &expected, |message| {
        message == Message::Take { id, resource }
    })
}

/// Expects that the observer has been told of no take and no drop since a mark.
fn expect_nothing_told(stage: &mut Stage<'_>, since: Mark) -> Step {
    stage.roll_call()?;
    let told = stage.count_told(since, |message| {
        matches!(message, Message::Take { .. } | Message::Drop { .. })
    });
    ensure(
        told == 0,
        "no word to observers",
        "a message as if it had worked",
    )
}
