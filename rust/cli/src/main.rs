//! The `zappy_gui` command.

mod arguments;
mod bots;
mod check;
mod engine;
mod exam;
mod help;
mod input;
mod interruption;
mod output;
mod overlay_port;
mod play;
mod record;
mod register;
mod render;
mod series;
mod server;
mod share;
mod state;
mod stats;
mod tap;
mod web;

use std::io;
use std::process::ExitCode;

use launch::{Demo, Launch, Source};

use arguments::{Arguments, Verb};
use output::{is_closed_pipe, print_json, say, verdict};

/// What stops the job. Its text is the one line that the user reads.
type Failure = Box<dyn std::error::Error>;

fn main() -> ExitCode {
    let arguments = match Arguments::read() {
        Ok(arguments) => arguments,
        Err(answer) => return print_answer(&answer),
    };
    match run(arguments) {
        Ok(status) => status,
        Err(failure) if is_closed_pipe(&failure) => ExitCode::SUCCESS,
        Err(failure) => {
            say(&failure.to_string());
            ExitCode::from(launch::FAILURE)
        }
    }
}

/// Prints what clap has to say in place of a run: the help, the version or a mistake.
fn print_answer(answer: &clap::Error) -> ExitCode {
    let is_lost = answer
        .print()
        .is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe);
    if answer.use_stderr() || is_lost {
        ExitCode::from(launch::FAILURE)
    } else {
        ExitCode::SUCCESS
    }
}

fn run(arguments: Arguments) -> Result<ExitCode, Failure> {
    let out = &mut anstream::AutoStream::auto(io::stdout().lock());
    match arguments.verb {
        None => open_window(&arguments)?,
        Some(Verb::Demo {
            size,
            players,
            seed,
            overlay_port,
            templates,
            present,
            beside_window,
        }) => {
            let demo = Demo {
                size,
                players,
                seed,
            };
            engine::open_window(&Launch {
                source: Some(Source::Demo(demo)),
                present,
                overlay_port,
                templates: templates.for_window()?,
                web: beside_window.for_window()?,
                ..Launch::default()
            })?;
        }
        Some(Verb::Play(options)) => play::run(&options, out)?,
        Some(Verb::Server(options)) => server::run(&options)?,
        Some(Verb::Record(options)) => record::run(&options)?,
        Some(Verb::State(options)) => state::run(&options)?,
        Some(Verb::Check(options)) => return check::run(&options, out),
        Some(Verb::Bots(options)) => return bots::run(&options, out),
        Some(Verb::Exam(options)) => return exam::run(&options, out),
        Some(Verb::Stats(options)) => stats::run(&options, out)?,
        Some(Verb::Render(options)) => render::run(&options)?,
        Some(Verb::Share(options)) => share::run(&options)?,
        Some(Verb::Web(options)) => web::run(&options)?,
        Some(Verb::Register(options)) => register::run(&options)?,
        Some(Verb::DesktopFiles { folder, command }) => register::write_files(&folder, &command)?,
        Some(Verb::Completions { shell }) => help::print_completions(shell, out)?,
        Some(Verb::Keep { program, arguments }) => processes::keep(&program, &arguments)?,
        Some(Verb::Manual { folder }) => help::write_man_pages(&folder)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Opens the window on a file, a server or the port for grid games, or else on the start menu, which
/// may list a folder.
fn open_window(arguments: &Arguments) -> Result<(), Failure> {
    let mut source = None;
    let mut folder = None;
    if let Some(path) = &arguments.file
        && input::is_folder(path)
    {
        folder = Some(input::folder_for_window(path)?.into());
    } else if let Some(file) = &arguments.file {
        source = Some(Source::File {
            path: input::for_window(file, arguments.game, &arguments.watching.templates)?.into(),
            game: arguments.game,
            line: arguments.line,
        });
    } else if let Some(address) = arguments.server.address() {
        if let Some(tap) = arguments.watching.tap {
            tap::check_for_window(tap, &address)?;
        }
        source = Some(Source::Server {
            host: address.host,
            port: address.port,
        });
    } else if let Some(address) = arguments.watching.overlay_port {
        source = Some(Source::Programs(address));
    }
    engine::open_window(&Launch {
        source,
        folder,
        present: arguments.present,
        passive: arguments.watching.passive,
        overlay_port: arguments.watching.overlay_port,
        tap: arguments.watching.tap,
        templates: arguments.watching.templates.for_window()?,
        web: arguments.beside_window.for_window()?,
        ..Launch::default()
    })
}
