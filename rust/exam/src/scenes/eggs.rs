//! Laying an egg, and joining a full team through it.

use protocol::Message;
use protocol::bot::{Command, Reply};
use world::Egg;
use world::rules::{ACTION_TICKS, FORK_TICKS, RIPENING_TICKS};

use super::joining::expect_hatching;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, Stop, ensure};
use crate::transcript::Mark;
use crate::{Check, Room};

/// A team with more free slots than this is not filled.
const MOST_SLOTS_TO_FILL: u32 = 50;

/// Ann forks.
pub fn laying(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let start = stage.mark();
    let mut slots = 0;
    if stage.has_passed(Check::ConnectNbr) {
        slots = stage.free_slots(ann)?;
    }

    stage.check(Check::Fork, |stage| stage.perform(ann, &Command::Fork))?;
    stage.check_further(Check::ForkTold, |stage| {
        let id = stage.id(ann)?;
        stage.expect_told(start, &format!("pfk {id}"), |message| {
            message == Message::Fork { id }
        })?;
        laid_egg(stage, ann, start)?;
        Ok(())
    })?;
    stage.begin_exchange_at(start);
    stage.check_further(Check::ForkSlot, |stage| {
        let now = await_more_slots(stage, ann, slots)?;
        ensure(now == slots + 1, format!("{} slots", slots + 1), now)
    })
}

/// Returns the egg that a bot has laid since a mark, as the observer is told of it.
pub fn laid_egg(stage: &mut Stage<'_>, bot: Bot, since: Mark) -> Step<Egg> {
    let id = stage.id(bot)?;
    let tile = stage.position(bot)?;
    let expected = format!("enw #e {id} {} {}", tile.x, tile.y);
    let egg = stage.await_told(since, &expected, |message| match message {
        Message::EggLaid {
            egg,
            parent,
            position,
        } if parent == Some(id) && position == tile => Some(egg),
        _ => None,
    })?;
    let egg = stage.world.egg(egg).cloned();
    egg.ok_or_else(|| {
        Stop::wrong(
            "an egg that stays until a bot joins",
            "one that is gone at once",
        )
    })
}

/// Waits until a bot's team has more free slots than it had, and returns how many.
pub fn await_more_slots(stage: &mut Stage<'_>, bot: Bot, before: u32) -> Step<u32> {
    let mut slots = stage.free_slots(bot)?;
    // In older editions of the game, an egg counts only once it is ripe.
    for ticks in [FORK_TICKS, RIPENING_TICKS] {
        if slots == before {
            stage.note(
                bot,
                &format!("waits {ticks} ticks, in case the egg has to ripen"),
            );
            stage.wait_ticks(ticks)?;
            slots = stage.free_slots(bot)?;
        }
    }
    ensure(slots > before, format!("{} slots", before + 1), slots)?;
    Ok(slots)
}

/// Bots join a team until it is full. Then Ann forks, and one more joins.
pub fn full_team(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let team = stage.team(Side::Second)?;
    let ann = stage.greeted_bot(Room::Usual)?;
    let start = stage.mark();
    let Some(welcome) = stage.name_team(ann, &team)? else {
        return Err(Stop::NotApplicable(
            "the second team has no free slot".to_owned(),
        ));
    };
    if stage.has_passed(Check::JoinTold) {
        stage.identify(ann, start)?;
    }

    stage.check(Check::FullTeam, |stage| {
        let free = stage
            .flags
            .as_ref()
            .map_or(welcome.slots, |flags| flags.slots - 1);
        if free > MOST_SLOTS_TO_FILL {
            return Err(Stop::NotApplicable(format!(
                "the team has over {MOST_SLOTS_TO_FILL} slots"
            )));
        }
        for _ in 0..free {
            let joined = stage.prepare(|stage| stage.try_to_join(Side::Second, Room::Usual))?;
            if joined.is_none() {
                // The number that a bot is told may include its own slot, but `-c` is exact.
                return ensure(
                    stage.flags.is_none(),
                    "as many bots in a team as `-c` says",
                    "a refusal before that",
                );
            }
        }
        expect_no_room(stage, &team)
    })?;
    stage.check(Check::ForkHatch, |stage| {
        let start = stage.mark();
        let egg = stage.aside(|stage| {
            stage.perform(ann, &Command::Fork)?;
            await_more_slots(stage, ann, 0)?;
            laid_egg(stage, ann, start)
        })?;
        let Some(child) = stage.try_to_join(Side::Second, Room::Usual)? else {
            return Err(Stop::wrong("a slot for the egg", "a refusal"));
        };
        stage.skip_if_failed(Check::JoinEgg)?;
        expect_hatching(stage, child, start, &[egg])
    })
}

fn expect_no_room(stage: &mut Stage<'_>, team: &str) -> Step {
    let latecomer = stage.aside(|stage| stage.greeted_bot(Room::Usual))?;
    stage.note(latecomer, "all the team's slots are taken");
    // The subject does not say how a full team answers, so only a player that acts proves a fault.
    match stage.name_team(latecomer, team) {
        Ok(None) => return Ok(()),
        Ok(Some(_)) | Err(Stop::Wrong { .. }) => {}
        Err(stop) => return Err(stop),
    }
    stage.send(latecomer, &Command::Inventory);
    stage.wait_for_answer(latecomer, ACTION_TICKS)?;
    let answer = stage.take_answer(latecomer).and_then(|line| line.reply);
    ensure(
        !matches!(answer, Some(Reply::Inventory(_))),
        "`ko`, or a close",
        "one more player",
    )
}
