//! The command line. These doc comments are the help and the man page.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::{NonEmptyStringValueParser, RangedU64ValueParser};
use clap::{ArgAction, ArgGroup, Args, CommandFactory, Parser, Subcommand, value_parser};
use launch::Demo;
use network::Address;
use protocol::MapSize;

/// A 3D viewer, replay tool and debugger for Zappy. With no arguments, opens the start menu.
#[derive(Debug, Parser)]
#[command(
    name = "zappy_gui",
    version,
    disable_help_flag = true,
    args_conflicts_with_subcommands = true
)]
#[command(
    override_usage = "zappy_gui -p PORT [-h HOST]\n       zappy_gui [FILE]\n       zappy_gui COMMAND ..."
)]
#[command(
    after_help = "Exit status: 0; 1 when check finds errors; 84 for anything that stops the job."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    /// A recording, a plain log or a grid game to replay
    #[arg(conflicts_with_all = ["port", "passive", "overlay_port"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub server: Server,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", requires = "file", value_parser = from_one())]
    pub game: Option<usize>,
    #[command(flatten)]
    pub watching: Watching,
    /// Start in presentation mode
    #[arg(long)]
    pub present: bool,
    /// Print help
    #[arg(long, global = true, action = ArgAction::Help)]
    help: Option<bool>,
}

#[derive(Debug, Subcommand)]
pub enum Verb {
    /// Watch a built-in game
    Demo {
        /// The map's side
        #[arg(long, default_value_t = Demo::DEFAULT.size, value_parser = value_parser!(u16).range(5..=i64::from(MapSize::MAX_SIDE)))]
        size: u16,
        /// How many bots start
        #[arg(long, default_value_t = Demo::DEFAULT.players, value_parser = value_parser!(u32).range(1..=10_000))]
        players: u32,
        /// The same seed plays the same game
        #[arg(long, default_value_t = Demo::DEFAULT.seed)]
        seed: u64,
        /// Take bots' drawings on this loopback port
        #[arg(long, value_name = "PORT", value_parser = port)]
        overlay_port: Option<u16>,
        /// Start in presentation mode
        #[arg(long)]
        present: bool,
    },
    /// Record a game without a window, until its end, a close or Ctrl-C
    Record(Record),
    /// Print the state after a line of a file, as JSON
    State(State),
    /// Say what a server does wrong, from a file or live
    Check(Check),
    /// Print each team's results, for each game and in total
    Stats(Stats),
    /// Make a picture (.png) or a video (.avi, .mp4, .gif) of a file
    Render(Render),
    /// Print the completion script for a shell
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

#[derive(Debug, Args)]
pub struct Server {
    /// The server's port
    #[arg(short, long, value_parser = port)]
    pub port: Option<u16>,
    /// The server's name or address [default: localhost]
    #[arg(short, long, requires = "port", value_parser = NonEmptyStringValueParser::new())]
    host: Option<String>,
}

impl Server {
    pub fn address(&self) -> Option<Address> {
        self.port
            .map(|port| Address::new(self.host.as_deref().unwrap_or("localhost"), port))
    }
}

#[derive(Debug, Args)]
pub struct Watching {
    /// Send nothing after the first requests
    #[arg(long)]
    pub passive: bool,
    /// Take bots' drawings on this loopback port
    #[arg(long, value_name = "PORT", value_parser = port)]
    pub overlay_port: Option<u16>,
}

#[derive(Debug, Args)]
#[command(mut_arg("port", |port| port.required(true)))]
pub struct Record {
    #[command(flatten)]
    pub server: Server,
    /// The recording to write; it must not exist yet
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub watching: Watching,
}

#[derive(Debug, Args)]
pub struct Moment {
    /// After this line, or this many steps of a grid game [default: the last]
    #[arg(long, value_name = "N")]
    pub line: Option<u64>,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", value_parser = from_one())]
    pub game: Option<usize>,
}

#[derive(Debug, Args)]
pub struct State {
    /// A recording, a plain log or a grid game
    pub file: PathBuf,
    #[command(flatten)]
    pub moment: Moment,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("source").args(["file", "port"]).required(true))]
pub struct Check {
    /// A recording or a plain log
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub server: Server,
    /// How long to listen to the server
    #[arg(long, default_value_t = 5.0, conflicts_with = "file", value_parser = seconds)]
    pub seconds: f64,
    /// Also try the requests known to crash servers: ppo, sst, and bct off the map
    #[arg(long, conflicts_with = "file")]
    pub risky: bool,
    /// Only this one of the file's games
    #[arg(long, value_name = "N", conflicts_with = "port", value_parser = from_one())]
    pub game: Option<usize>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct Stats {
    /// Recordings, plain logs, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Only this game of each file
    #[arg(long, value_name = "N", value_parser = from_one())]
    pub game: Option<usize>,
    /// Print JSON: a list with one object a game
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV: one row for each team of each game
    #[arg(long)]
    pub csv: bool,
}

#[derive(Debug, Args)]
pub struct Render {
    /// A recording, a plain log or a grid game
    pub file: PathBuf,
    /// The file to write; its ending picks the format
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub moment: Moment,
    /// Where a video starts, in game time: 42 or 0:42 [default: the start]
    #[arg(long, value_name = "TIME", conflicts_with = "line", value_parser = seconds)]
    pub from: Option<f64>,
    /// Where a video ends [default: the end]
    #[arg(long, value_name = "TIME", conflicts_with = "line", value_parser = seconds)]
    pub to: Option<f64>,
    /// A video's speed, from 0.1 to 64 [default: 1]
    #[arg(long, conflicts_with = "line", value_parser = speed)]
    pub speed: Option<f64>,
    /// The size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = resolution)]
    pub resolution: Option<[u32; 2]>,
}

fn from_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

fn port(text: &str) -> Result<u16, &'static str> {
    text.parse()
        .ok()
        .filter(|port| *port > 0)
        .ok_or("a port is a number from 1 to 65535")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let part = |part: &str| {
        part.parse::<f64>()
            .ok()
            .filter(|it| (0.0..1e7).contains(it))
    };
    let seconds = text
        .split(':')
        .try_fold(0.0, |total, text| Some(total * 60.0 + part(text)?));
    seconds
        .filter(|it| *it < 1e9)
        .ok_or("a time is seconds, or minutes and seconds as in 1:30")
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let range = history::SPEEDS[0]..=history::SPEEDS[history::SPEEDS.len() - 1];
    text.trim_end_matches('x')
        .parse()
        .ok()
        .filter(|it| range.contains(it))
        .ok_or("a speed is from 0.1 to 64")
}

fn resolution(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| {
        side.parse()
            .ok()
            .filter(|pixels| (64..=7680).contains(pixels))
    };
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("a resolution looks like 1280x720, with sides from 64 to 7680")
}

/// clap's message without its usage block. To clap a mistyped command is a file, which it then finds out of place.
pub fn one_line(error: &clap::Error, first: Option<&OsString>) -> String {
    let is_stray = |word: &&OsString| {
        !word.to_string_lossy().starts_with('-')
            && Arguments::command().find_subcommand(word).is_none()
            && !Path::new(word).exists()
    };
    if let Some(word) = first.filter(is_stray) {
        return format!(
            "`{}` is neither a command nor a file (see zappy_gui --help)",
            word.display()
        );
    }
    let text = error.to_string();
    let said = text
        .split("\n\n")
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"));
    let said: Vec<_> = said
        .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    format!(
        "{} (see zappy_gui --help)",
        said.join("; ").trim_start_matches("error: ")
    )
}
