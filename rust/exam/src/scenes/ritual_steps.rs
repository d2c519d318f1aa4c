//! The steps of which the scenes with rituals are made.

use protocol::bot::{Command, Reply};
use protocol::{Level, Message, Position, Resource};
use world::rules::{ACTION_TICKS, RITUAL_TICKS, ritual_needs};

use crate::stage::{Bot, Line, Stage, spelling};
use crate::step::{Step, Stop, ensure};
use crate::transcript::Mark;

/// Bots eat until they have this much food, which lasts them through a ritual and the walks round it.
const FOOD_FOR_A_RITUAL: u32 = 7;
/// An answer that should come at once is late after this many ticks.
const AT_ONCE_TICKS: u32 = RITUAL_TICKS / 2;
/// Frozen players are watched for this many ticks.
const FROZEN_TICKS: u32 = 4 * ACTION_TICKS;

/// Has bots of one level gather the stones of their ritual, meet, and put them down. They meet on
/// `tile`, or else between them, and that tile is returned.
pub fn bring_stones(stage: &mut Stage<'_>, bots: &[Bot], tile: Option<Position>) -> Step<Position> {
    let needs = ritual_needs(stage.client(bots[0]).level);
    let needs =
        needs.ok_or_else(|| Stop::Unprepared("a player is at the last level".to_owned()))?;
    stage.gather(bots, needs.stones, FOOD_FOR_A_RITUAL)?;
    let tile = match tile {
        Some(tile) => tile,
        // Whoever is pushed from here stays on the map.
        None => stage.meeting_tile(bots)?,
    };
    stage.walk(bots, tile)?;
    stage.put_stones_down(bots)?;
    Ok(tile)
}

/// Returns a neighbour of a tile that is away from the edges.
pub fn next_to(tile: Position) -> Position {
    Position::new(tile.x - 1, tile.y)
}

/// Raises bots to level 2: all at once, unless the server raises only the one who asks.
pub fn rise_to_level_two(stage: &mut Stage<'_>, bots: &[Bot]) -> Step {
    stage.prepare(|stage| {
        let mut beginners = bots.to_vec();
        while let Some(&starter) = beginners.first() {
            bring_stones(stage, &beginners, None)?;
            start_ritual(stage, starter)?;
            expect_rise(stage, starter, Level::FIRST, RITUAL_TICKS)?;
            stage.wait_ticks(ACTION_TICKS)?;
            stage.roll_call()?;
            for &bot in &beginners {
                stage.forget_lines(bot);
            }
            beginners.retain(|bot| stage.client(*bot).level == Level::FIRST);
        }
        Ok(())
    })
}

/// Has the first of these bots start a ritual, and expects all of them to rise.
pub fn hold_ritual(stage: &mut Stage<'_>, bots: &[Bot]) -> Step {
    let level = stage.client(bots[0]).level;
    let tile = stage.position(bots[0])?;
    stage.note(
        bots[0],
        &format!(
            "is one of {} players of level {level} on {tile}",
            bots.len()
        ),
    );
    stage.tile(tile)?;
    start_ritual(stage, bots[0])?;
    stage.wait_for_answer(bots[0], RITUAL_TICKS)?;
    for &bot in bots {
        stage.ensure_alive(bot)?;
    }
    for &bot in bots {
        expect_rise(stage, bot, level, ACTION_TICKS)?;
    }
    Ok(())
}

/// Sends `Incantation`, and expects the ritual to begin at once.
pub fn start_ritual(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let sent = stage.now();
    let answer = stage.ask(bot, &Command::Incantation)?;
    ensure(
        answer.is(&Reply::ElevationUnderway),
        "`Elevation underway`",
        &answer,
    )?;
    let ticks = stage.ticks_in(answer.at - sent);
    let got = format!("that answer after {ticks:.0} ticks");
    ensure(
        ticks < f64::from(AT_ONCE_TICKS),
        "`Elevation underway` at the ritual's start",
        got,
    )
}

/// Sends `Incantation`, and expects `ko`.
pub fn expect_refusal(stage: &mut Stage<'_>, bot: Bot) -> Step {
    stage.expect(bot, &Command::Incantation, &Reply::Ko)
}

/// Returns the line that ends a bot's ritual, which is due within `ticks`. A partner may first be told that it has begun.
fn result(stage: &mut Stage<'_>, bot: Bot, ticks: u32, expected: &str) -> Step<Line> {
    let expected = format!("{expected} for {}", stage.client(bot).name);
    let mut line = stage.answer(bot, ticks, &expected)?;
    // A turn that was held back may be answered just before the result.
    while line.is(&Reply::ElevationUnderway) || line.is(&Reply::Ok) {
        line = stage.answer(bot, ticks, &expected)?;
    }
    Ok(line)
}

/// Expects a bot to be told within `ticks` that it has risen from a level.
pub fn expect_rise(stage: &mut Stage<'_>, bot: Bot, from: Level, ticks: u32) -> Step<Line> {
    let risen = Reply::CurrentLevel(from.next().unwrap_or(Level::LAST));
    let line = result(stage, bot, ticks, &spelling(&risen))?;
    ensure(line.is(&risen), spelling(&risen), &line)?;
    Ok(line)
}

/// Expects a bot's ritual to end with `ko`.
pub fn expect_failure(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let line = result(stage, bot, RITUAL_TICKS, "`ko`")?;
    ensure(line.is(&Reply::Ko), "`ko`", line)
}

/// Gives the play up if a ritual has succeeded before the script had time to spoil it.
pub fn ensure_still_under_way(stage: &Stage<'_>, bot: Bot) -> Step {
    let mut answers = stage.client(bot).answers.iter();
    if answers.any(|line| matches!(line.reply, Some(Reply::CurrentLevel(_)))) {
        return Err(Stop::Unprepared("the ritual was over too soon".to_owned()));
    }
    Ok(())
}

/// Expects the observer to be told of the end of a ritual on a tile.
pub fn expect_end_told(stage: &mut Stage<'_>, tile: Position, since: Mark) -> Step {
    stage.expect_told(
        since,
        &format!("pie {} {} R", tile.x, tile.y),
        |message| matches!(message, Message::RitualEnded { position, .. } if position == tile),
    )
}

/// Has each player of a ritual turn, and expects no `ok` for a while. A server may refuse instead.
pub fn expect_frozen(stage: &mut Stage<'_>, players: &[Bot]) -> Step {
    for &bot in players {
        stage.forget_lines(bot);
        stage.send(bot, &Command::Right);
    }
    stage.wait_ticks(FROZEN_TICKS)?;
    stage.roll_call()?;

    let mut turned = None;
    for &bot in players {
        ensure_still_under_way(stage, bot)?;
        while let Some(line) = stage.take_answer(bot) {
            if line.is(&Reply::Ok) {
                turned = Some(stage.client(bot).name);
            }
        }
    }
    match turned {
        Some(name) => Err(Stop::wrong(
            "no `ok` before the ritual's end",
            format!("`ok` for {name}"),
        )),
        None => Ok(()),
    }
}

/// Takes linemates until the bot's tile has none.
pub fn take_every_linemate(stage: &mut Stage<'_>, bot: Bot) -> Step {
    const MOST_TAKES: u32 = 15;
    let tile = stage.position(bot)?;
    for _ in 0..MOST_TAKES {
        if stage.tile(tile)?[Resource::Linemate] == 0 {
            return Ok(());
        }
        if !stage
            .ask(bot, &Command::Take(Resource::Linemate))?
            .is(&Reply::Ok)
        {
            let reason = "this server does not let a ritual's stones be taken";
            return Err(Stop::NotApplicable(reason.to_owned()));
        }
    }
    Err(Stop::NotApplicable(
        "the tile has too many linemates to take".to_owned(),
    ))
}
