//! Holds exams of the built-in server on a virtual clock: as it is, and with faults planted in it.

mod faults;
mod planted;
mod right_servers;
mod running;
mod virtual_system;

use exam::{Check, Options, Outcome, Results, Target};

use virtual_system::{Build, VirtualSystem};

/// Holds an exam of a server that is built this way.
fn examine(build: Build, options: &Options) -> Results {
    let mut system = VirtualSystem::new(build, options.target);
    exam::run(&mut system, options, |_| {}).expect("the exam can be held")
}

/// Returns the options of an exam with every check.
fn everything() -> Options {
    Options {
        is_long: true,
        is_risky: true,
        ..Options::new(Target::StartedWithFlags)
    }
}

fn failed_checks(results: &Results) -> Vec<Check> {
    results.failures().map(|(check, _)| check).collect()
}

/// Describes all that has not passed, for the message of a test that fails.
fn troubles(results: &Results) -> String {
    let mut text = String::new();
    for (check, outcome) in &results.outcomes {
        match outcome {
            Outcome::Pass => {}
            Outcome::Skip(reason)
                if reason.ends_with("failed") || reason.starts_with("run only") => {}
            Outcome::Skip(reason) => text += &format!("  {check} skipped: {reason}\n"),
            Outcome::Fail(failure) => {
                text += &format!(
                    "  {check}: expected {}, got {}\n",
                    failure.expected, failure.got
                );
            }
        }
    }
    text
}
