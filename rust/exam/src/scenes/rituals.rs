//! Rituals that succeed, are refused, or fail midway.

use protocol::bot::{Command, Reply};
use protocol::{Level, Message, Resource};
use world::rules::{ACTION_TICKS, RITUAL_TICKS, WINNING_PLAYERS};

use world::told::compare_duration;

use super::looking::expect_resources_in_view;
use super::ritual_steps::{
    bring_stones, ensure_still_under_way, expect_end_told, expect_failure, expect_frozen,
    expect_refusal, expect_rise, hold_ritual, next_to, rise_to_level_two, start_ritual,
    take_every_linemate,
};
use super::timing::{count_ticks_until_answered, span_in_ticks};
use crate::stage::{Side, Stage};
use crate::step::{Step, Stop, ensure};
use crate::{Check, Room};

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
        let Some(bot) = stage.try_to_join(Side::First, Room::Usual)? else {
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
