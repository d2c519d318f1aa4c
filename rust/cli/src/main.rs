//! The `zappy_gui` command.

mod arguments;
mod check;
mod engine;
mod input;
mod record;
mod render;
mod state;
mod stats;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use launch::{Launch, Source};

use arguments::{Arguments, Verb};

/// What stops the job. Its text is the one line that the user reads.
type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    // The school's subject spells it with one dash, which would read as the host `elp`.
    let words: Vec<_> = std::env::args_os()
        .map(|word| {
            if word == "-help" {
                "--help".into()
            } else {
                word
            }
        })
        .collect();
    let outcome = match Arguments::try_parse_from(&words) {
        Ok(arguments) => run(arguments),
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
            ) =>
        {
            error
                .print()
                .map(|()| ExitCode::SUCCESS)
                .map_err(Failure::from)
        }
        Err(error) => Err(arguments::one_line(&error, words.get(1)).into()),
    };
    outcome.unwrap_or_else(|failure| {
        if is_closed_pipe(&failure) {
            return ExitCode::SUCCESS;
        }
        say(&failure.to_string());
        ExitCode::from(launch::FAILURE)
    })
}

/// `| head` has seen all it wants, which is no failure.
fn is_closed_pipe(failure: &Failure) -> bool {
    failure
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// One line on standard error. Messages quote file names and servers, so it is made safe here.
fn say(message: &str) {
    drop(writeln!(
        io::stderr(),
        "zappy_gui: {}",
        protocol::printable(message.as_bytes(), 2000)
    ));
}

fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let out = &mut anstream::AutoStream::auto(io::stdout().lock());
    match arguments.verb {
        None => {
            let Arguments {
                file,
                game,
                server,
                watching,
                present,
                ..
            } = arguments;
            let source = match (file, server.address()) {
                (Some(file), _) => Some(Source::File {
                    path: input::readable(&file, game)?.into(),
                    game,
                }),
                (None, address) => address.map(|it| Source::Server {
                    host: it.host,
                    port: it.port,
                }),
            };
            let arguments::Watching {
                passive,
                overlay_port,
            } = watching;
            engine::open_window(&Launch {
                source,
                present,
                passive,
                overlay_port,
                ..Launch::default()
            })?;
        }
        Some(Verb::Demo {
            size,
            players,
            seed,
            overlay_port,
            present,
        }) => {
            let source = Some(Source::Demo(launch::Demo {
                size,
                players,
                seed,
            }));
            engine::open_window(&Launch {
                source,
                present,
                overlay_port,
                ..Launch::default()
            })?;
        }
        Some(Verb::Record(options)) => record::run(&options)?,
        Some(Verb::State(options)) => state::run(&options)?,
        Some(Verb::Check(options)) => return check::run(&options, out),
        Some(Verb::Stats(options)) => stats::run(&options, out)?,
        Some(Verb::Render(options)) => render::run(&options)?,
        Some(Verb::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "zappy_gui", &mut script);
            out.write_all(&script)?;
        }
        Some(Verb::Manual { folder }) => clap_mangen::generate_to(Arguments::command(), folder)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// JSON and a newline. serde_json leaves DEL and the C1 controls bare, which a terminal may obey.
fn print_json(json: serde_json::Result<String>) -> Result<(), Failure> {
    let (json, mut out) = (json?, io::stdout().lock());
    let mut printed = 0;
    for (at, control) in json.match_indices(|it| matches!(it, '\u{7f}'..='\u{9f}')) {
        write!(
            out,
            "{}\\u{:04x}",
            &json[printed..at],
            control.chars().next().map_or(0, u32::from)
        )?;
        printed = at + control.len();
    }
    Ok(writeln!(out, "{}", &json[printed..])?)
}
