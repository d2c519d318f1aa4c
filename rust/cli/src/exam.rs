//! `zappy_gui exam`: tests a whole server, and reports on each check.

mod json;
mod junit;
mod print;
mod progress;
mod recordings;

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, Args};
use exam::{Check, Options, Refusal, Results, Target};
use exam_driver::{Program, RealSystem};

use crate::arguments::Server;
use crate::{Failure, is_closed_pipe, print_json, say};
use progress::ProgressDisplay;
use recordings::Recordings;

/// The arguments of `exam`.
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("examined").required(true).args(["port", "command", "list"]))]
#[command(
    override_usage = "zappy_gui exam [OPTIONS] -- COMMAND...\n       zappy_gui exam [OPTIONS] -p PORT [-h HOST] --team A --team B"
)]
pub struct Exam {
    #[command(flatten)]
    server: Server,
    /// A team to join; give two [default: the server's first two, or red and blue]
    #[arg(long = "team", value_name = "NAME", value_parser = team_name)]
    teams: Vec<String>,
    /// Run only this check or area, and what it needs; may be repeated
    #[arg(long, value_name = "NAME", value_parser = checks_named)]
    only: Vec<Chosen>,
    /// Play on to level 8 and the win
    #[arg(long)]
    long: bool,
    /// Also do what is known to crash servers
    #[arg(long)]
    risky: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Where the recordings of failures go [default: a new temporary folder]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// List the checks and their rules
    #[arg(long)]
    list: bool,
    /// The server's command, started for each scene with the subject's flags unless it has {port}
    #[arg(last = true, value_parser = NonEmptyStringValueParser::new())]
    command: Vec<String>,
}

/// The checks that one `--only` stands for.
#[derive(Clone, Debug)]
struct Chosen(Vec<Check>);

fn checks_named(name: &str) -> Result<Chosen, &'static str> {
    let checks =
        Check::named(name).ok_or("it is no check and no area; `exam --list` names them")?;
    Ok(Chosen(checks))
}

fn team_name(name: &str) -> Result<String, &'static str> {
    if name.is_empty() || name == "GRAPHIC" || name.contains(char::is_control) {
        return Err("a team's name is one line of text, other than GRAPHIC");
    }
    Ok(name.to_owned())
}

/// Holds the exam and prints its results. The status is 1 if a check has failed.
pub fn run(arguments: &Exam, out: &mut impl Write) -> Result<ExitCode, Failure> {
    if arguments.list {
        print::catalogue(out)?;
        return Ok(ExitCode::SUCCESS);
    }
    // A report that cannot be written is better known of before the exam than after it.
    let mut junit_file = None;
    if let Some(path) = &arguments.junit {
        junit_file =
            Some(File::create(path).map_err(|error| format!("{}: {error}", path.display()))?);
    }

    let began = Instant::now();
    let results = examine(arguments)?;
    let seconds = began.elapsed().as_secs_f64();
    let recordings = Recordings::save(&results, arguments.output.as_deref());

    if let Some(file) = junit_file
        && let Some(path) = &arguments.junit
    {
        junit::write(file, &results, &recordings, seconds)
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let printed = if arguments.json {
        print_json(serde_json::to_string_pretty(&json::report(
            &results,
            &recordings,
            seconds,
        )))
    } else {
        print::report(out, &results, &recordings, seconds).map_err(Failure::from)
    };
    // The status must still tell of failures when `| head` has closed the pipe.
    if let Err(failure) = printed
        && !is_closed_pipe(&failure)
    {
        return Err(failure);
    }
    Ok(ExitCode::from(u8::from(
        results.failures().next().is_some(),
    )))
}

fn examine(arguments: &Exam) -> Result<Results, Failure> {
    let mut options = Options {
        target: Target::Running,
        teams: arguments.teams.clone(),
        only: arguments
            .only
            .iter()
            .flat_map(|chosen| &chosen.0)
            .copied()
            .collect(),
        is_long: arguments.long,
        is_risky: arguments.risky,
    };
    let address = arguments.server.address();
    let mut system = if let Some(address) = &address {
        say(&format!(
            "the exam joins {address} as bots: it takes player slots, lays eggs and moves resources"
        ));
        if arguments.long {
            say("with --long it wins the game, which ends it");
        }
        RealSystem::for_running_server(address.clone())?
    } else {
        let program = Program::new(
            std::env::current_exe()?,
            arguments.command.clone(),
            options.teams_to_start_with(),
        );
        options.target = target_of(&program)?;
        RealSystem::for_program(program)?
    };

    let mut display = ProgressDisplay::new(options.target);
    let outcome = exam::run(&mut system, &options, |progress| display.show(progress));
    display.clear();
    outcome.map_err(|Refusal(reason)| match address {
        Some(address) => format!("{address}: {reason}").into(),
        None => reason.into(),
    })
}

fn target_of(program: &Program) -> Result<Target, &'static str> {
    if program.places_port() {
        return Ok(Target::StartedAsGiven);
    }
    if program.has_placeholder() {
        return Err("a command that has flags of its own must say with {port} where its port goes");
    }
    Ok(Target::StartedWithFlags)
}
