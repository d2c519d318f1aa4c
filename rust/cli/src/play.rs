//! `zappy_gui play`: starts the server and the bots, and watches or plays one game.

pub mod game_options;

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use launch::{Bot, Launch, Play, Source, Team};
use play::{Notice, Outcome};

use crate::arguments::TemplatesFile;
use crate::arguments::values::overlay_address;
use crate::interruption::Interruption;
use crate::series::{self, SeriesArguments};
use crate::web::BesideWindow;
use crate::{Failure, engine, input, say};
use game_options::{GameOptions, check_teams, team_name};

/// The command that stands for the built-in bot.
const BUILT_IN_BOT: &str = "demo";

/// With nobody watching, bots that only survive would otherwise play for ever.
const UNWATCHED_MAX_TICKS: u32 = 100_000;

/// The options that mean nothing with no window.
pub const WINDOW_OPTIONS: [&str; 4] = ["stop_on", "overlay_port", "present", "web"];

/// The arguments of `play`.
#[derive(Debug, Args)]
pub struct PlayArguments {
    /// A team and its bot, as in red=./zappy_ai; TEAM=demo is the built-in bot. The command gets
    /// -p PORT -n TEAM -h HOST, unless it places {port}, {team} or {host} itself
    #[arg(required = true, value_name = "TEAM=COMMAND", value_parser = team)]
    teams: Vec<Team>,
    #[command(flatten)]
    game: GameOptions,
    /// How many bots to start for each team [default: one for each egg]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    bots: Option<u32>,
    /// Start one more bot for each egg that is laid, for bots that start no children
    #[arg(long)]
    fill_eggs: bool,
    /// End the game at this tick [default: 100000 with no window]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_ticks: Option<u32>,
    /// Stop the game in the window at these events, before the bots hear of them
    #[arg(long, value_name = "EVENT", value_enum, value_delimiter = ',')]
    stop_on: Vec<StopEvent>,
    /// Play with no window, on the fast clock, and print the result
    #[arg(long, conflicts_with_all = WINDOW_OPTIONS)]
    no_window: bool,
    /// Play with no window, and write this recording, which must not exist yet
    #[arg(long, value_name = "FILE", conflicts_with_all = WINDOW_OPTIONS)]
    record: Option<PathBuf>,
    /// Replace the recording if it exists
    #[arg(long, requires = "record")]
    force: bool,
    /// Keep to the time unit even with no window
    #[arg(long, conflicts_with = "fast")]
    real_time: bool,
    /// Take bots' drawings on this port, on loopback unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = overlay_address)]
    overlay_port: Option<SocketAddr>,
    #[command(flatten)]
    templates: TemplatesFile,
    /// Start in presentation mode
    #[arg(long)]
    present: bool,
    #[command(flatten)]
    beside_window: BesideWindow,
    #[command(flatten)]
    series: SeriesArguments,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum StopEvent {
    FailedRitual,
    Death,
}

impl PlayArguments {
    /// Checks the arguments, and returns the game that they ask for.
    pub fn setup(&self, has_window: bool) -> Result<Play, Failure> {
        let names: Vec<String> = self.teams.iter().map(|team| team.name.clone()).collect();
        check_teams(&names)?;
        let folder = std::env::current_dir()?;
        for team in &self.teams {
            if let Bot::Command(words) = &team.bot {
                processes::check_program(&folder, &words[0])
                    .map_err(|error| format!("{}: {error}", team.name))?;
            }
        }

        let mut server = self.game.setup()?;
        let bots = self.bots.unwrap_or(server.slots);
        if bots > server.slots {
            return Err(format!("--bots {bots} needs as many eggs; add -c {bots}").into());
        }
        let mut max_ticks = self.max_ticks;
        if !has_window {
            server.is_fast = !self.real_time;
            max_ticks.get_or_insert(UNWATCHED_MAX_TICKS);
        }
        Ok(Play {
            teams: self.teams.clone(),
            server,
            bots,
            fills_eggs: self.fill_eggs,
            max_ticks,
            // With no window, nobody could let the game go on.
            stops_on_failed_ritual: has_window && self.stop_on.contains(&StopEvent::FailedRitual),
            stops_on_death: has_window && self.stop_on.contains(&StopEvent::Death),
            keeper: std::env::current_exe()?.into(),
            folder: folder.into(),
        })
    }
}

/// Plays a series, or one game in the window, or else one without a window.
pub fn run(arguments: &PlayArguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.series.is_wanted() {
        let mut first_game = arguments.setup(false)?;
        first_game.server.seed = arguments.game.seed.unwrap_or(series::DEFAULT_SEED);
        return series::run(&arguments.series, &first_game, out);
    }
    let wants_window = !arguments.no_window && arguments.record.is_none();
    if wants_window {
        if !engine::has_display() {
            say("there is no display, so the game is played with no window");
        } else if let Err(lack) = engine::Engine::find() {
            say(&lack.to_string());
            say("the game is played with no window; --record FILE keeps it");
        } else {
            return open_window(arguments);
        }
    }
    play_unwatched(arguments, out)
}

/// The window's own process serves the game, so that its controls reach the clock directly.
fn open_window(arguments: &PlayArguments) -> Result<(), Failure> {
    let play = arguments.setup(true)?;
    say(&format!("the seed is {}", play.server.seed));
    engine::open_window(&Launch {
        source: Some(Source::Play(Box::new(play))),
        present: arguments.present,
        overlay_port: arguments.overlay_port,
        templates: arguments.templates.for_window()?,
        web: arguments.beside_window.for_window()?,
        ..Launch::default()
    })
}

fn play_unwatched(arguments: &PlayArguments, out: &mut impl Write) -> Result<(), Failure> {
    let play = arguments.setup(false)?;
    let recording = arguments.record.as_deref();
    if let Some(path) = recording {
        input::check_output(path, arguments.force)?;
    }
    let interruption = Interruption::watch()?;
    let outcome = play::play_one(&play, recording, interruption.flag(), |notice| {
        if matches!(notice, Notice::Failed(_)) {
            notice.print();
        }
    })?;
    print_outcome(&play, &outcome, out)
}

fn print_outcome(play: &Play, outcome: &Outcome, out: &mut impl Write) -> Result<(), Failure> {
    let Outcome { ticks, ending, .. } = outcome;
    let seed = play.server.seed;
    match outcome.winner {
        Some(winner) => {
            let name = &play.teams[winner].name;
            writeln!(out, "{name} wins at tick {ticks} (seed {seed})")?;
        }
        None => writeln!(
            out,
            "Nobody wins: {} at tick {ticks} (seed {seed})",
            ending.label()
        )?,
    }
    for (team, level) in play.teams.iter().zip(&outcome.levels) {
        writeln!(out, "  {} reached level {level}", team.name)?;
    }
    Ok(())
}

/// Reads `TEAM=COMMAND`. The error is printed after the argument.
fn team(text: &str) -> Result<Team, &'static str> {
    let Some((name, command)) = text.split_once('=') else {
        return Err("write a team and its bot as red=./zappy_ai, or as red=\"python3 bot.py\"");
    };
    let bot = match command {
        BUILT_IN_BOT => Bot::BuiltIn,
        _ => Bot::Command(processes::split(command)?),
    };
    Ok(Team {
        name: team_name(name)?,
        bot,
    })
}
