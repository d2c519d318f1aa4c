//! Each planted fault fails its own check, and no other.

use std::time::Duration;

use exam::{Check, Direction, Options, Outcome, Target};

use crate::faults::FAULTS;
use crate::virtual_system::{Build, VirtualSystem};
use crate::{examine, failed_checks, troubles};

#[test]
fn each_fault_fails_its_own_check_and_no_other() {
    assert!(FAULTS.len() >= 40);
    let mut mistakes = String::new();
    for (index, fault) in FAULTS.iter().enumerate() {
        let mut build = Build {
            seed: index as u64,
            ..Build::default()
        };
        (fault.plant)(&mut build);
        let options = Options {
            is_long: fault.check.flag() == Some("--long"),
            is_risky: fault.check.flag() == Some("--risky"),
            ..Options::new(Target::StartedWithFlags)
        };
        let results = examine(build, &options);
        if failed_checks(&results) != [fault.check] {
            mistakes += &format!(
                "{} ({}):\n{}",
                fault.description,
                fault.check,
                troubles(&results)
            );
        }
    }
    assert!(mistakes.is_empty(), "{mistakes}");
}

#[test]
fn a_check_that_is_run_by_itself_finds_its_fault_too() {
    let mut mistakes = String::new();
    for (index, fault) in FAULTS.iter().enumerate() {
        let mut build = Build {
            seed: 1000 + index as u64,
            ..Build::default()
        };
        (fault.plant)(&mut build);
        let mut options = crate::everything();
        options.only.insert(fault.check);
        let results = examine(build, &options);
        if results.outcomes.len() != 1 || !results.has_failed(fault.check) {
            mistakes += &format!(
                "{} ({}):\n{}",
                fault.description,
                fault.check,
                troubles(&results)
            );
        }
    }
    assert!(mistakes.is_empty(), "{mistakes}");
}

#[test]
fn a_busy_machine_does_not_hide_commands_that_cost_nothing() {
    for seed in 0..10 {
        let mut build = Build {
            seed,
            longest_stall: Duration::from_millis(150),
            ..Build::default()
        };
        build.rules.command_ticks = build.rules.command_ticks.map(|ticks| ticks / 100);
        let results = examine(build, &Options::new(Target::StartedWithFlags));
        assert_eq!(
            failed_checks(&results),
            [Check::Clock],
            "seed {seed}:\n{}",
            troubles(&results)
        );
    }
}

#[test]
fn a_failure_has_a_short_exchange_and_names_itself_in_what_it_skips() {
    let build = Build {
        hear: |_, text| text.replace("Left", "Right"),
        ..Build::default()
    };
    let results = examine(build, &Options::new(Target::StartedWithFlags));

    let (_, failure) = results.failures().next().unwrap();
    let exchange = failure.evidence.exchange.iter();
    let words: Vec<String> = exchange
        .map(|entry| entry.shown_text().split(' ').next().unwrap().to_owned())
        .collect();
    assert_eq!(words, ["stands", "Left", "ppo", "ok"]);
    for check in [Check::Forward, Check::SoundEdge, Check::RitualPair] {
        assert!(
            matches!(&results.outcomes[&check], Outcome::Skip(reason) if reason == "`left` failed")
        );
    }
}

#[test]
fn a_crash_is_named_once_with_its_last_lines_and_the_exam_goes_on() {
    let build = Build {
        hear: |moment, text| {
            moment.crashes = text.starts_with("Look");
            text.to_owned()
        },
        ..Build::default()
    };
    let options = Options::new(Target::StartedWithFlags);
    let mut system = VirtualSystem::new(build, options.target);
    let results = exam::run(&mut system, &options, |_| {}).unwrap();

    assert_eq!(failed_checks(&results), [Check::Look]);
    let (_, failure) = results.failures().next().unwrap();
    assert_eq!(failure.got, "the server was killed by SIGSEGV");
    let last = failure.evidence.exchange.last().unwrap();
    assert_eq!(last.direction, Direction::Sent);
    assert_eq!(last.text, b"Look");
    // The first of these is in the scene that crashed.
    assert!(results.has_passed(Check::UnknownCommand));
    assert!(results.has_passed(Check::RitualPair));
    assert!(system.starts > 20);
}
