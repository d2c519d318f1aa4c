//! How many ticks each command takes.

use std::ops::RangeInclusive;
use std::time::Duration;

use protocol::Resource;
use protocol::bot::Command;
use world::rules::{ACTION_TICKS, DEFAULT_TIME_UNIT, FORK_TICKS, command_ticks};
use world::told::{DurationFault, compare_duration};

use crate::Check;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, Stop};

/// A command is timed up to this many times.
const MOST_TRIES: u32 = 6;
/// This much of any measurement may be the machine's doing, besides the delay that is measured.
const JITTER: Duration = Duration::from_millis(3);

/// A command that takes the wrong time.
struct Mistiming {
    command: Command,
    /// The ticks of its quickest try.
    ticks: f64,
}

impl Mistiming {
    fn failure(&self, stage: &Stage<'_>) -> Stop {
        let name = self.command.name();
        let cost = command_ticks(name);
        let millis = stage.duration_of(cost).as_secs_f64() * 1000.0;
        let expected = format!(
            "{cost} ticks for `{name}`, which is {millis:.0} ms at f={}",
            stage.time_unit()
        );
        Stop::wrong(
            expected,
            format!(
                "{:.1} ticks in the quickest of {MOST_TRIES} tries",
                self.ticks
            ),
        )
    }
}

/// Ann sends each command by itself, and the time until its answer is measured.
pub fn costs(stage: &mut Stage<'_>) -> Step {
    // Long ticks are easier to measure.
    stage.open_at(DEFAULT_TIME_UNIT)?;
    let ann = stage.bot(Side::First)?;
    stage.check(Check::Clock, |stage| clock(stage, ann))?;

    let costs = [
        (Check::CostInventory, Command::Inventory),
        (Check::CostConnectNbr, Command::ConnectNbr),
        (Check::CostRight, Command::Right),
        (Check::CostLeft, Command::Left),
        (Check::CostForward, Command::Forward),
        (Check::CostLook, Command::Look),
        (Check::CostBroadcast, Command::Broadcast(b"tick".to_vec())),
        (Check::CostSet, Command::Set(Resource::Food)),
        (Check::CostTake, Command::Take(Resource::Food)),
        (Check::CostEject, Command::Eject),
        (Check::CostFork, Command::Fork),
    ];
    for (check, command) in costs {
        stage.check(check, |stage| {
            if command == Command::Forward {
                // These steps go wherever the player happens to face.
                stage.skip_if_failed(Check::Wrap)?;
            }
            let Some(mistiming) = time(stage, ann, command)? else {
                return Ok(());
            };
            if is_only_short_of_processor(stage, ann, &mistiming)? {
                return Ok(());
            }
            Err(mistiming.failure(stage))
        })?;
    }
    Ok(())
}

/// Fails if all of several commands take the wrong time, since that has one cause and not several.
fn clock(stage: &mut Stage<'_>, bot: Bot) -> Step {
    stage.learnt.slowness = None;
    let mut samples = vec![
        (Check::Look, Command::Look),
        (Check::Right, Command::Right),
        (Check::Broadcast, Command::Broadcast(b"tick".to_vec())),
    ];
    samples.retain(|(check, _)| !stage.has_failed(*check));
    let sample_count = samples.len();

    let mut mistimings = Vec::new();
    for (_, command) in samples {
        mistimings.extend(time(stage, bot, command)?);
    }
    let Some(last) = mistimings.last() else {
        return Ok(());
    };
    if mistimings.len() < sample_count {
        return Ok(());
    }
    let failure = last.failure(stage);
    // Later scenes have to wait longer for a slow server.
    let slowness = last.ticks / f64::from(command_ticks(last.command.name()));
    stage.learnt.slowness = Some(slowness.max(1.0));
    stage.skip_if_failed(Check::FlagFrequency)?;
    Err(failure)
}

/// Times a command until it has taken the right time, and returns how wrong it is if it does not.
///
/// A busy machine only adds time. So slow tries prove nothing while others are right, but quick
/// ones do, and a short command that costs nothing can be right once by chance.
fn time(stage: &mut Stage<'_>, bot: Bot, command: Command) -> Step<Option<Mistiming>> {
    let cost = command_ticks(command.name());
    let lead_needed = if cost == ACTION_TICKS { 2 } else { 1 };
    let mut right_tries = 0;
    let mut quick_tries = 0;
    let mut quickest = Duration::MAX;
    for _ in 0..MOST_TRIES {
        stage.prepare(|stage| make_possible(stage, bot, &command))?;
        let sent = stage.now();
        let answer = stage.aside(|stage| stage.ask(bot, &command))?;
        let took = answer.at.saturating_sub(sent);
        match judge(stage, cost, took)? {
            Ok(()) => right_tries += 1,
            Err(DurationFault::TooQuick) => quick_tries += 1,
            Err(DurationFault::TooSlow) => {}
        }
        if right_tries >= quick_tries + lead_needed {
            return Ok(None);
        }
        quickest = quickest.min(took);
    }
    if right_tries > 0 && right_tries >= quick_tries {
        return Ok(None);
    }
    let ticks = stage.ticks_in(quickest);
    Ok(Some(Mistiming { command, ticks }))
}

/// Returns whether a slow fork takes the right time by the server's own ticks. The other commands
/// are too short to be counted in that way, and get an undisturbed try more easily.
fn is_only_short_of_processor(
    stage: &mut Stage<'_>,
    bot: Bot,
    mistiming: &Mistiming,
) -> Step<bool> {
    if mistiming.command != Command::Fork || mistiming.ticks < f64::from(FORK_TICKS) {
        return Ok(false);
    }
    let metronome = stage.metronome()?;
    stage.begin_exchange();
    stage.send(bot, &Command::Fork);
    let ticks = count_ticks_until_answered(stage, metronome, bot, FORK_TICKS)?;
    stage.aside(|stage| stage.answer(bot, FORK_TICKS, "an answer to `Fork`"))?;
    Ok(compare_duration(FORK_TICKS, f64::from(ticks)..=mistiming.ticks).is_ok())
}

/// Counts the server's ticks with one bot, until another has an answer that is due within `cost`
/// ticks or is long overdue.
pub fn count_ticks_until_answered(
    stage: &mut Stage<'_>,
    metronome: Bot,
    bot: Bot,
    cost: u32,
) -> Step<u32> {
    let mut ticks = 0;
    while stage.client(bot).answers.is_empty() && ticks < 2 * cost {
        ticks += stage.count_ticks(metronome)?;
    }
    Ok(ticks)
}

/// Makes sure that a command can be repeated: that a take or a drop succeeds and does not starve the
/// bot, and that an eject destroys nothing.
fn make_possible(stage: &mut Stage<'_>, bot: Bot, command: &Command) -> Step {
    let opposite = match *command {
        Command::Take(resource) => Command::Set(resource),
        Command::Set(resource) => Command::Take(resource),
        Command::Eject => return step_off_eggs(stage, bot),
        _ => return Ok(()),
    };
    stage.ask(bot, &opposite)?;
    Ok(())
}

/// Walks on until no egg lies under a player. One of them may be the other team's last slot.
fn step_off_eggs(stage: &mut Stage<'_>, bot: Bot) -> Step {
    if !stage.has_passed(Check::Wrap) {
        return Ok(());
    }
    for _ in 0..MOST_TRIES {
        let position = stage
            .world
            .player(stage.id(bot)?)
            .and_then(|player| player.position);
        if stage.world.eggs().all(|egg| Some(egg.position) != position) {
            break;
        }
        stage.move_bot(bot, &Command::Forward)?;
    }
    Ok(())
}

/// Compares the time that something has just taken with its cost.
pub fn judge(stage: &mut Stage<'_>, cost: u32, took: Duration) -> Step<Result<(), DurationFault>> {
    let span = span_in_ticks(stage, took..=took)?;
    Ok(compare_duration(cost, span))
}

/// Turns the bounds of a measurement into ticks, allowing for the delays that the machine has now.
pub fn span_in_ticks(
    stage: &mut Stage<'_>,
    took: RangeInclusive<Duration>,
) -> Step<RangeInclusive<f64>> {
    let mut delay = JITTER;
    if stage.can_call_roll() {
        let asked = stage.now();
        stage.roll_call()?;
        delay += stage.now() - asked;
    }
    Ok(stage.ticks_in(took.start().saturating_sub(delay))..=stage.ticks_in(*took.end()))
}
