//! The server as a program: its command line, and what it does with the processor.

use std::time::Duration;

use world::rules::DEFAULT_TIME_UNIT;

use super::NOT_STARTED_BY_US;
use crate::stage::{Flags, Reaction, Side, Stage};
use crate::step::{Step, Stop, ensure};
use crate::{Check, Target};

/// The school's exit status for an error.
const ERROR_STATUS: i32 = 84;
/// For how long an idle server is watched.
const IDLE_TIME: Duration = Duration::from_secs(1);
/// The share of a core that an idle server may use. One that spins takes all that it is given.
const MOST_IDLE_SHARE: f64 = 0.1;

/// Returns the flags that the server was given, or skips the check if the user chose them.
pub fn flags(stage: &Stage<'_>) -> Step<Flags> {
    ensure_flags_are_ours(stage)?;
    stage
        .flags
        .clone()
        .ok_or_else(|| Stop::NotApplicable(NOT_STARTED_BY_US.to_owned()))
}

fn ensure_flags_are_ours(stage: &Stage<'_>) -> Step {
    let reason = match stage.options.target {
        Target::StartedWithFlags => return Ok(()),
        Target::StartedAsGiven => "the command has flags of its own",
        Target::Running => NOT_STARTED_BY_US,
    };
    Err(Stop::NotApplicable(reason.to_owned()))
}

/// Expects the server to have told the observer this time unit.
pub fn expect_time_unit(stage: &Stage<'_>, expected: u32) -> Step {
    let Some(told) = stage.world.time_unit() else {
        return Err(Stop::NotApplicable(
            "the server does not tell its time unit".to_owned(),
        ));
    };
    ensure(
        told == expected,
        format!("`sgt {expected}`"),
        format!("a time unit of {told}"),
    )
}

/// A bot and an observer are connected, and do nothing.
pub fn idling(stage: &mut Stage<'_>) -> Step {
    if stage.options.target == Target::Running {
        return Err(Stop::NotApplicable(NOT_STARTED_BY_US.to_owned()));
    }
    stage.open_at(DEFAULT_TIME_UNIT)?;
    stage.bot(Side::First)?;
    stage.check(Check::IdleCpu, |stage| {
        let began = stage.now();
        let before = processor_time(stage)?;
        stage.wait(IDLE_TIME)?;
        let after = processor_time(stage)?;
        let share = after
            .saturating_sub(before)
            .div_duration_f64(stage.now() - began);
        let got = format!(
            "{:.0}% of a core, with one silent bot and one observer",
            share * 100.0
        );
        ensure(
            share <= MOST_IDLE_SHARE,
            "almost no use of the processor",
            got,
        )
    })
}

fn processor_time(stage: &mut Stage<'_>) -> Step<Duration> {
    let reason = "this system does not tell a program's processor time";
    stage
        .server_processor_time()
        .ok_or_else(|| Stop::NotApplicable(reason.to_owned()))
}

/// The program is asked for help, and is given flags that make no sense.
pub fn command_line(stage: &mut Stage<'_>) -> Step {
    ensure_flags_are_ours(stage)?;
    stage.check(Check::Help, |stage| {
        stage.start_program(&["--help".to_owned()])?;
        let expected = "the usage, and an exit";
        // The reference server exits with 84 here, and most others with 0.
        match stage.reaction() {
            Reaction::Ended(ending) if ending.status.is_some() => ensure(
                !stage.server_output().is_empty(),
                expected,
                "an exit with nothing printed",
            ),
            other => Err(Stop::wrong(expected, describe(&other))),
        }
    })?;
    stage.check(Check::BadFlags, |stage| {
        let good = Flags::new(stage.options.teams_to_start_with(), Some(DEFAULT_TIME_UNIT)).words();
        let bad_command_lines = [
            with_value(&good, "-x", "wide"),
            with_value(&good, "-y", "-5"),
            with_value(&good, "-f", "0"),
            // The last flag loses its value.
            good[..good.len() - 1].to_vec(),
            Vec::new(),
        ];
        for words in bad_command_lines {
            stage.start_program(&words)?;
            let reaction = stage.reaction();
            let is_refused =
                matches!(&reaction, Reaction::Ended(ending) if ending.status == Some(ERROR_STATUS));
            ensure(
                is_refused,
                format!("exit status {ERROR_STATUS}"),
                describe(&reaction),
            )?;
        }
        Ok(())
    })
}

/// Returns a command line in which one flag has another value.
fn with_value(words: &[String], flag: &str, value: &str) -> Vec<String> {
    let mut words = words.to_vec();
    if let Some(place) = words.iter().position(|word| word == flag) {
        words[place + 1] = value.to_owned();
    }
    words
}

fn describe(reaction: &Reaction) -> String {
    match reaction {
        Reaction::Ended(ending) => format!("the server {}", ending.description),
        Reaction::Listens => "a server that runs and listens".to_owned(),
        Reaction::Nothing => "a program that keeps running".to_owned(),
    }
}

/// The server is started without `-f`.
pub fn no_time_unit(stage: &mut Stage<'_>) -> Step {
    ensure_flags_are_ours(stage)?;
    stage.check(Check::DefaultFrequency, |stage| {
        stage.start_server(None)?;
        let observer = match stage.connect_observer() {
            Err(Stop::ServerLost(how)) => return Err(Stop::wrong("a server that listens", how)),
            other => other?,
        };
        stage.expect_greeting(observer)?;
        stage.join_as_observer(observer)?;
        expect_time_unit(stage, DEFAULT_TIME_UNIT)
    })
}
