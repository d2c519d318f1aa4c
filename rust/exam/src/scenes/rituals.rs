//! Rituals that succeed, are refused, or fail midway.

use protocol::bot::{Command, Reply};
use protocol::{Level, Message, Position, Resource};
use world::rules::{ACTION_TICKS, RITUAL_TICKS, WINNING_PLAYERS, ritual_needs};

use world::told::compare_duration;

use super::looking::expect_resources_in_view;
use super::timing::{count_ticks_until_answered, span_in_ticks};
use crate::Check;
use crate::stage::{Bot, Line, Side, Stage, spelling};
use crate::step::{Step, Stop, ensure};
use crate::transcript::Mark;

/// Bots eat until they have this much food, which lasts them through a ritual and the walks round it.
const FOOD_FOR_A_RITUAL: u32 = 7;
/// An answer that should come at once is late after this many ticks.
const AT_ONCE_TICKS: u32 = RITUAL_TICKS / 2;
/// Frozen players are watched for this many ticks.
const FROZEN_TICKS: u32 = 4 * ACTION_TICKS;

/// Ann rises to level 2 by herself, and looks round from there.
pub fn alone(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    // From here, her longer sight will not reach across an edge.
    let tile = stage.inland_tile(ann, 2)?;
    bring_stones(stage, &[ann], Some(tile))?;

    let start = stage.mark();
    let stones_before = stage.tile(tile)?;
    let sent = stage.now();
    stage.check_further(Check::RitualStart, |stage| start_ritual(stage, ann))?;
    stage.check_further(Check::RitualStartTold, |stage| {
        let id = stage.id(ann)?;
        let expected = format!("pic {} {} 1 {id}", tile.x, tile.y);
        stage.expect_told(start, &expected, |message| match message {
            Message::RitualStarted { position, ids, .. } => position == tile && ids.eq([id]),
            _ => false,
        })
    })?;

    let mut ended = sent;
    let mut ticks_counted = 0;
    stage.check_further(Check::Ritual, |stage| {
        let metronome = stage.metronome()?;
        ticks_counted = count_ticks_until_answered(stage, metronome, ann, RITUAL_TICKS)?;
        ended = expect_rise(
            stage,
            ann,
            Level::FIRST,
            RITUAL_TICKS.saturating_sub(ticks_counted),
        )?
        .at;
        Ok(())
    })?;
    stage.check_further(Check::CostIncantation, |stage| {
        let took = ended - sent;
        let span = span_in_ticks(stage, took..=took)?;
        let span = span.start().min(ticks_counted.into())..=*span.end();
        let got = format!("{:.0} ticks", span.end());
        ensure(
            compare_duration(RITUAL_TICKS, span).is_ok(),
            format!("{RITUAL_TICKS} ticks"),
            got,
        )
    })?;
    stage.check_further(Check::RitualTold, |stage| {
        expect_end_told(stage, tile, start)?;
        let id = stage.id(ann)?;
        let level = stage.client(ann).level;
        if stage.count_told(start, |message| {
            *message == Message::PlayerLevel { id, level }
        }) > 0
        {
            return Ok(());
        }
        let told = stage.true_level(id)?;
        ensure(
            told == level,
            format!("`plv {id} 2`"),
            format!("level {told}"),
        )
    })?;
    stage.check_further(Check::RitualUsesStones, |stage| {
        let before = stones_before[Resource::Linemate];
        let after = stage.tile(tile)?[Resource::Linemate];
        ensure(
            after < before,
            format!("{} linemate on the tile", before.saturating_sub(1)),
            after,
        )
    })?;
    stage.check(Check::LookHigherLevel, |stage| {
        expect_resources_in_view(stage, ann)
    })
}

/// Ann tries a ritual with no linemate. Then she starts one, and Bob steps in and takes its linemate.
pub fn lacking_a_stone(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let tile = stage.position(ann)?;

    stage.check_or_start_over(Check::RitualWithoutStones, |stage| {
        stage.prepare(|stage| take_every_linemate(stage, ann))?;
        stage.tile(tile)?;
        expect_refusal(stage, ann)
    })?;

    let mut start = stage.mark();
    stage.check(Check::RitualStoneLeaves, |stage| {
        stage.skip_if_failed(Check::Clock)?;
        stage.skip_if_failed(Check::CostIncantation)?;
        stage.skip_if_failed(Check::RitualWithoutStones)?;
        bring_stones(stage, &[ann], None)?;
        let tile = stage.position(ann)?;
        // Bob waits next door, since he would otherwise be one of the ritual's players.
        let bob = stage.bot(Side::Second)?;
        stage.walk(&[bob], next_to(tile))?;

        start = stage.mark();
        stage.aside(|stage| start_ritual(stage, ann))?;
        stage.walk(&[bob], tile)?;
        stage.begin_exchange_at(start);
        stage.aside(|stage| take_every_linemate(stage, bob))?;
        ensure_still_under_way(stage, ann)?;
        expect_failure(stage, ann)
    })?;
    stage.check_further(Check::RitualFailureTold, |stage| {
        expect_end_told(stage, stage.position(ann)?, start)
    })
}

/// Ann and Bob reach level 2. She tries a ritual without him, and they rise together. In their next
/// ritual they try to turn, and Cat pushes them off the tile.
pub fn of_two(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::Second)?;
    let pair = [ann, bob];
    rise_to_level_two(stage, &pair)?;
    let tile = bring_stones(stage, &pair, None)?;

    stage.check_or_start_over(Check::RitualWithoutPlayers, |stage| {
        stage.walk(&[bob], next_to(tile))?;
        stage.note(ann, "is of level 2, and alone with the stones");
        expect_refusal(stage, ann)
    })?;
    stage.check(Check::RitualPair, |stage| {
        stage.walk(&pair, tile)?;
        hold_ritual(stage, &pair)
    })?;

    if !stage.will_run(Check::RitualFrozen) && !stage.will_run(Check::RitualPlayerLeaves) {
        return Ok(());
    }
    stage.skip_if_failed(Check::Clock)?;
    stage.skip_if_failed(Check::CostIncantation)?;
    let tile = bring_stones(stage, &pair, None)?;
    let cat = stage.bot(Side::First)?;
    stage.walk(&[cat], tile)?;
    let start = stage.mark();
    stage.aside(|stage| start_ritual(stage, ann))?;

    stage.check_further(Check::RitualFrozen, |stage| expect_frozen(stage, &pair))?;
    stage.check_further(Check::RitualPlayerLeaves, |stage| {
        ensure_still_under_way(stage, ann)?;
        stage.begin_exchange_at(start);
        let pushing = stage.mark();
        let answer = stage.ask(cat, &Command::Eject)?;
        if !answer.is(&Reply::Ok) || stage.place_since(ann, pushing)?.position == tile {
            let reason = "this server does not let the players of a ritual be pushed";
            return Err(Stop::NotApplicable(reason.to_owned()));
        }
        expect_failure(stage, ann)
    })?;
    // The turns that were held back are answered now.
    stage.wait_ticks(2 * ACTION_TICKS)
}

/// Bob disconnects in the middle of a ritual with Ann.
pub fn quitting(stage: &mut Stage<'_>) -> Step {
    stage.skip_if_failed(Check::Clock)?;
    stage.skip_if_failed(Check::CostIncantation)?;
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::Second)?;
    rise_to_level_two(stage, &[ann, bob])?;
    bring_stones(stage, &[ann, bob], None)?;

    stage.check(Check::RitualPlayerQuits, |stage| {
        stage.skip_if_failed(Check::RitualPlayerLeaves)?;
        stage.aside(|stage| start_ritual(stage, ann))?;
        stage.leave(bob);
        stage.roll_call()?;
        ensure_still_under_way(stage, ann)?;
        expect_failure(stage, ann)
    })
}

/// Six bots of one team gather and rise together, from level 1 to level 8.
pub fn to_the_win(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let team = stage.team(Side::First)?;
    let mut squad = Vec::new();
    for _ in 0..WINNING_PLAYERS {
        let Some(bot) = stage.try_to_join(Side::First, crate::Room::Usual)? else {
            return Err(Stop::NotApplicable(
                "the first team has too few slots".to_owned(),
            ));
        };
        stage.keep_slots(bot, 1)?;
        squad.push(bot);
    }

    let mut last_ritual = stage.mark();
    stage.check(Check::AllLevels, |stage| {
        rise_to_level_two(stage, &squad)?;
        while stage.client(squad[0]).level < Level::LAST && stage.world.winner().is_none() {
            bring_stones(stage, &squad, None)?;
            last_ritual = stage.mark();
            let is_last = stage.client(squad[0]).level.next() == Some(Level::LAST);
            match hold_ritual(stage, &squad) {
                // A server may close the bots' connections as soon as their team has won.
                Err(Stop::Wrong { .. }) if is_last && stage.world.winner().is_some() => {}
                other => other?,
            }
            let is_early = !is_last && stage.world.winner().is_some();
            ensure(!is_early, "that the game goes on until level 8", "`seg`")?;
        }
        Ok(())
    })?;
    stage.check_further(Check::Win, |stage| {
        let win = Message::GameOver {
            winner: team.as_bytes(),
        };
        stage.expect_told(last_ritual, &format!("seg {team}"), |message| {
            message == win
        })
    })
}

/// Has bots of one level gather the stones of their ritual, meet, and put them down. They meet on
/// `tile`, or else where the first has got to, and that tile is returned.
fn bring_stones(stage: &mut Stage<'_>, bots: &[Bot], tile: Option<Position>) -> Step<Position> {
    let needs = ritual_needs(stage.client(bots[0]).level);
    let needs =
        needs.ok_or_else(|| Stop::Unprepared("a player is at the last level".to_owned()))?;
    stage.gather(bots, needs.stones, FOOD_FOR_A_RITUAL)?;
    let tile = match tile {
        Some(tile) => tile,
        // Whoever is pushed from here stays on the map.
        None => stage.inland_tile(bots[0], 1)?,
    };
    stage.walk(bots, tile)?;
    stage.put_stones_down(bots)?;
    Ok(tile)
}

/// Returns a neighbour of a tile that is away from the edges.
fn next_to(tile: Position) -> Position {
    Position::new(tile.x - 1, tile.y)
}

/// Raises bots to level 2: all at once, unless the server raises only the one who asks.
fn rise_to_level_two(stage: &mut Stage<'_>, bots: &[Bot]) -> Step {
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
fn hold_ritual(stage: &mut Stage<'_>, bots: &[Bot]) -> Step {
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

fn start_ritual(stage: &mut Stage<'_>, bot: Bot) -> Step {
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

fn expect_refusal(stage: &mut Stage<'_>, bot: Bot) -> Step {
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

fn expect_rise(stage: &mut Stage<'_>, bot: Bot, from: Level, ticks: u32) -> Step<Line> {
    let risen = Reply::CurrentLevel(from.next().unwrap_or(Level::LAST));
    let line = result(stage, bot, ticks, &spelling(&risen))?;
    ensure(line.is(&risen), spelling(&risen), &line)?;
    Ok(line)
}

fn expect_failure(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let line = result(stage, bot, RITUAL_TICKS, "`ko`")?;
    ensure(line.is(&Reply::Ko), "`ko`", line)
}

/// Gives the play up if a ritual has succeeded before the script had time to spoil it.
fn ensure_still_under_way(stage: &Stage<'_>, bot: Bot) -> Step {
    let mut answers = stage.client(bot).answers.iter();
    if answers.any(|line| matches!(line.reply, Some(Reply::CurrentLevel(_)))) {
        return Err(Stop::Unprepared("the ritual was over too soon".to_owned()));
    }
    Ok(())
}

fn expect_end_told(stage: &mut Stage<'_>, tile: Position, since: Mark) -> Step {
    stage.expect_told(
        since,
        &format!("pie {} {} R", tile.x, tile.y),
        |message| matches!(message, Message::RitualEnded { position, .. } if position == tile),
    )
}

/// Has each player of a ritual turn, and expects no `ok` for a while. A server may refuse instead.
fn expect_frozen(stage: &mut Stage<'_>, players: &[Bot]) -> Step {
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
fn take_every_linemate(stage: &mut Stage<'_>, bot: Bot) -> Step {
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
