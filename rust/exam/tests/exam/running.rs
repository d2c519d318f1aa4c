//! Exams of a server that is running already, in whose one game all scenes are played.

use std::time::Duration;

use exam::{Area, Check, Options, Outcome, Refusal, Room, System, Target};

use crate::virtual_system::{Build, VirtualSystem};
use crate::{examine, failed_checks, troubles};

#[test]
fn one_slot_for_each_team_is_enough_for_two_exams_in_a_row() {
    for seed in 0..4 {
        let mut build = Build {
            seed,
            ..Build::default()
        };
        build.defaults.slots = 1;
        let options = Options::new(Target::Running);
        let mut system = VirtualSystem::new(build, options.target);
        for _ in 0..2 {
            let results = exam::run(&mut system, &options, |_| {}).unwrap();
            for check in Check::all() {
                let is_due = check.area() != Area::Program && check.flag().is_none();
                assert!(
                    !is_due || results.has_passed(check),
                    "seed {seed}:\n{}",
                    troubles(&results)
                );
            }
        }
    }
}

#[test]
fn the_default_time_unit_takes_under_a_minute() {
    for side in [10, 15] {
        let mut build = Build::default();
        build.defaults.width = side;
        build.defaults.height = side;
        build.defaults.slots = 6;
        let options = Options::new(Target::Running);
        let mut system = VirtualSystem::new(build, options.target);
        let results = exam::run(&mut system, &options, |_| {}).unwrap();
        assert_eq!(failed_checks(&results), []);
        assert!(
            system.now() < Duration::from_secs(60),
            "{side}: {:?}",
            system.now()
        );
    }
}

#[test]
fn the_largest_map_can_be_won() {
    let mut build = Build::default();
    build.defaults.width = 42;
    build.defaults.height = 42;
    let options = Options {
        is_long: true,
        ..Options::new(Target::Running)
    };
    let results = examine(build, &options);
    assert_eq!(failed_checks(&results), [], "{}", troubles(&results));
    assert!(results.has_passed(Check::Win), "{}", troubles(&results));
}

#[test]
fn a_crash_fails_one_check_and_skips_the_rest() {
    let build = Build {
        crashes_when_a_bot_leaves: true,
        ..Build::default()
    };
    let results = examine(build, &Options::new(Target::Running));
    assert_eq!(
        failed_checks(&results),
        [Check::StaysUp],
        "{}",
        troubles(&results)
    );
    let skip = &results.outcomes[&Check::Look];
    assert!(
        matches!(skip, Outcome::Skip(reason) if reason == "the server went down in `stays-up`")
    );
}

#[test]
fn a_game_in_which_others_play_is_left_alone() {
    let options = Options::new(Target::Running);
    let mut system = VirtualSystem::new(Build::default(), options.target);
    let stranger = system.connect(Room::Usual).unwrap();
    system.send(stranger, b"one\n");

    let Refusal(reason) = exam::run(&mut system, &options, |_| {}).unwrap_err();
    assert!(reason.contains("needs a server to itself"), "{reason}");
    assert!(
        system.writes[1..]
            .iter()
            .all(|write| write == "GRAPHIC\n" || write == "msz\n")
    );
}

#[test]
fn a_misspelt_team_is_the_users_mistake_and_not_the_servers() {
    let options = Options {
        teams: vec!["won".into()],
        ..Options::new(Target::Running)
    };
    let mut system = VirtualSystem::new(Build::default(), options.target);
    let Refusal(reason) = exam::run(&mut system, &options, |_| {}).unwrap_err();
    assert_eq!(reason, "the server has no team `won`; it has one, two");
}
