//! Turning and walking, from which the exam also learns the server's compass.

use protocol::bot::Command;
use protocol::{Facing, Heading};
use world::North;

use crate::Check;
use crate::stage::{Bot, Place, Side, Stage};
use crate::step::{Step, Stop, ensure};

/// A player comes back to its orientation after this many turns.
const SIDES: u8 = 4;
/// At most this many bots join, in search of one that has not hatched on an edge.
const MOST_TRIES: usize = 6;

/// A bot turns all the way round, both ways, and walks a square.
pub fn turning_and_walking(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = bot_away_from_the_edges(stage)?;
    stage.check(Check::Right, |stage| {
        // The first turn only shows where the player is, as `ppo` tells it.
        stage.move_bot(ann, &Command::Right)?;
        turn_round(stage, ann, &Command::Right, 1)
    })?;
    stage.check(Check::Left, |stage| {
        turn_round(stage, ann, &Command::Left, SIDES - 1)
    })?;
    stage.check(Check::Forward, |stage| walk_a_square(stage, ann))?;
    stage.check_further(Check::Orientation, |stage| {
        let heading_of = |number: usize| stage.learnt.headings[number];
        ensure(
            heading_of(0).is_none(),
            "orientations from 1 to 4",
            "an orientation of 0",
        )?;
        let got = "a step that goes another way";
        ensure(
            heading_of(2) == Some(Heading::PlusX),
            "a step to x+1 with orientation 2",
            got,
        )
    })
}

/// Returns a bot that can walk a square without leaving the map, which is a check of its own.
fn bot_away_from_the_edges(stage: &mut Stage<'_>) -> Step<Bot> {
    let mut bot = stage.bot(Side::First)?;
    for side in [Side::Second, Side::First]
        .into_iter()
        .cycle()
        .take(MOST_TRIES - 1)
    {
        if stage.inland_tile(bot, 1)? == stage.position(bot)? {
            break;
        }
        bot = stage.bot(side)?;
    }
    Ok(bot)
}

/// Makes four turns, each of which must add `quarters` to the orientation.
fn turn_round(stage: &mut Stage<'_>, bot: Bot, turn: &Command, quarters: u8) -> Step {
    for _ in 0..SIDES {
        let before = stage.place(bot)?;
        stage.begin_exchange();
        stage.note(bot, &format!("stands on {before}"));
        let after = stage.move_bot(bot, turn)?;

        let number = (before.facing.get() + quarters + SIDES - 1) % SIDES + 1;
        let expected = Place {
            position: before.position,
            facing: Facing::new(number.into()).expect("it is from 1 to 4"),
        };
        // A server that counts from 0 fails the check of its numbers, and not this one.
        let has_turned = after.facing.get() % SIDES == number % SIDES;
        ensure(
            has_turned && after.position == before.position,
            expected,
            after,
        )?;
    }
    Ok(())
}

/// Steps and turns right four times, and notes which way each orientation leads.
fn walk_a_square(stage: &mut Stage<'_>, bot: Bot) -> Step {
    stage.skip_if_failed(Check::FlagSize)?;
    let size = stage.size()?;
    let start = stage.place(bot)?;
    stage.note(bot, &format!("stands on {start}"));

    let mut headings = Vec::new();
    for _ in 0..SIDES {
        let before = stage.place(bot)?;
        let after = stage.move_bot(bot, &Command::Forward)?;
        let step = Heading::of_step(size.way(before.position, after.position));
        let expected = format!("a tile next to {before}");
        let Some(heading) = step else {
            return Err(Stop::wrong(expected, after));
        };
        ensure(
            size.contains(after.position) && after.facing == before.facing,
            expected,
            after,
        )?;
        stage.learnt.headings[usize::from(before.facing.get())] = Some(heading);
        headings.push(heading);
        stage.aside(|stage| stage.move_bot(bot, &Command::Right))?;
    }

    let is_clockwise = headings.windows(2).all(|pair| pair[0].right() == pair[1]);
    let is_mirrored = headings.windows(2).all(|pair| pair[0].left() == pair[1]);
    let expected = "four steps that make a square, with a `Right` after each";
    ensure(
        is_clockwise || is_mirrored,
        expected,
        "a path that is no square",
    )?;
    stage.learnt.north = Some(if is_clockwise {
        North::MinusY
    } else {
        North::PlusY
    });
    Ok(())
}
