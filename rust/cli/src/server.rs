//! `zappy_gui server`: runs a game server until the user stops it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Arg, Args};
use host::Host;
use play::Recording;
use world::Ending;

use crate::arguments::values::listen_address;
use crate::interruption::Interruption;
use crate::play::game_options::{GameOptions, check_teams, team_name};
use crate::{Failure, input, say};

/// The longest that Ctrl-C can go unnoticed. It usually ends the wait at once.
const LONGEST_WAIT: Duration = Duration::from_millis(250);

/// The arguments of `server`. As on the school's server, the map and the slots must be given.
#[derive(Debug, Args)]
#[command(mut_args = require_map_and_slots)]
pub struct ServerArguments {
    /// Where to listen; 0.0.0.0:4242 lets other machines in
    #[arg(short, long, value_name = "[ADDRESS:]PORT", value_parser = listen_address)]
    port: SocketAddr,
    /// The teams' names
    #[arg(short = 'n', value_name = "TEAM", required = true, num_args = 1.., value_parser = team_name)]
    teams: Vec<String>,
    #[command(flatten)]
    game: GameOptions,
    /// Also write the game to this recording, which must not exist yet
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Replace the recording if it exists
    #[arg(long, requires = "record")]
    force: bool,
    /// Accepted as on the school's server; the game always starts by itself
    #[arg(long, value_name = "on", value_parser = ["on"], hide = true)]
    auto_start: Option<String>,
}

fn require_map_and_slots(argument: Arg) -> Arg {
    if matches!(argument.get_short(), Some('x' | 'y' | 'c')) {
        argument.required(true).default_value(None)
    } else {
        argument
    }
}

/// Serves until Ctrl-C. After a win the port stays open, so that observers can still look.
pub fn run(arguments: &ServerArguments) -> Result<(), Failure> {
    check_teams(&arguments.teams)?;
    let setup = arguments.game.setup()?;
    let mut server = play::new_server(&setup, arguments.teams.clone(), server::Options::default())?;
    let interruption = Interruption::watch()?;
    let listener = host::listen(arguments.port)
        .map_err(|error| format!("cannot listen on {}: {error}", arguments.port))?;

    let mut recording = None;
    if let Some(path) = &arguments.record {
        input::check_output(path, arguments.force)?;
        recording = Some(Recording::create(path)?);
        server.start_journal();
    }
    say(&format!(
        "listening on {}, with seed {}",
        listener.local_addr()?,
        setup.seed
    ));
    let mut host = Host::new(listener, server);

    while !interruption.has_come() && !host.server.is_over() {
        host.turn(LONGEST_WAIT)?;
        if let Some(recording) = &mut recording {
            recording.add(&mut host.server)?;
        }
    }

    let mut ending = Ending::StoppedByUser;
    let game = host.server.game();
    if let Some(winner) = game.winner() {
        ending = Ending::Won;
        say(&format!(
            "{} wins at tick {}",
            game.teams()[winner],
            game.tick()
        ));
    }
    if let Some(recording) = recording {
        recording.finish(&mut host.server, ending)?;
        host.server.stop_journal();
    }
    while !interruption.has_come() {
        host.turn(LONGEST_WAIT)?;
    }
    Ok(())
}
