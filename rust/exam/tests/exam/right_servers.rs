//! Whatever the subject or a reference server allows passes.

use std::time::Duration;

use exam::{Check, Options, Target};
use server::{Dialect, ResultSpelling};
use simulation::Rules;

use crate::virtual_system::{Build, VirtualSystem};
use crate::{everything, examine, failed_checks, troubles};

#[test]
fn both_sets_of_rules_pass_every_check() {
    for seed in 0..6 {
        for rules in [Rules::REFERENCE, Rules::SUBJECT] {
            let results = examine(
                Build {
                    seed,
                    rules,
                    ..Build::default()
                },
                &everything(),
            );
            assert_eq!(
                results.tally(None).passed,
                Check::all().count(),
                "seed {seed}:\n{}",
                troubles(&results)
            );
        }
    }
}

#[test]
fn what_the_subject_leaves_open_passes() {
    let tells_little = Dialect {
        opens_with_map: false,
        pushes_moves: false,
        pushes_levels: false,
        pushes_hunger: false,
        pushes_handling: false,
        ritual_names_target_level: true,
        results: ResultSpelling::Words,
        ..Dialect::REFERENCE_2025
    };
    let hides_ejects = Dialect {
        pushes_ejected: false,
        ..Dialect::REFERENCE_2025
    };
    for dialect in [tells_little, hides_ejects, Dialect::TELLS_ALL] {
        let mut build = Build {
            dialect,
            ..Build::default()
        };
        build.rules.exposes_eggs = false;
        build.say = |_, line| line.replace("[ ", "[").replace(" ]", "]");
        let results = examine(build, &Options::new(Target::StartedWithFlags));
        assert_eq!(
            failed_checks(&results),
            [],
            "{dialect:?}:\n{}",
            troubles(&results)
        );
        assert!(
            results.has_passed(Check::RitualPlayerLeaves),
            "{}",
            troubles(&results)
        );
    }
}

#[test]
fn a_busy_machine_accuses_nobody() {
    for seed in 0..20 {
        let build = Build {
            seed,
            longest_stall: Duration::from_millis(150),
            ..Build::default()
        };
        let results = examine(build, &Options::new(Target::StartedWithFlags));
        assert_eq!(
            failed_checks(&results),
            [],
            "seed {seed}:\n{}",
            troubles(&results)
        );
    }
}

#[test]
fn a_server_that_drops_ticks_on_a_busy_machine_is_not_called_slow() {
    for seed in 0..20 {
        let build = Build {
            seed,
            longest_stall: Duration::from_millis(150),
            drops_ticks: true,
            ..Build::default()
        };
        let results = examine(build, &Options::new(Target::StartedWithFlags));
        assert_eq!(
            failed_checks(&results),
            [],
            "seed {seed}:\n{}",
            troubles(&results)
        );
    }
}

#[test]
fn what_crashes_servers_is_sent_only_when_asked_for() {
    let options = Options::new(Target::StartedWithFlags);
    let mut system = VirtualSystem::new(Build::default(), options.target);
    exam::run(&mut system, &options, |_| {}).unwrap();
    for write in &system.writes {
        let is_risky = write.starts_with("ppo") || write.starts_with("sst") || write == "Take\n";
        assert!(!is_risky && write.len() < 512, "{write}");
    }
}
