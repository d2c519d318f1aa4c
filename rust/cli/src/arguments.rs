//! The command line. These doc comments are the help and the man page.

mod mistakes;
mod templates;
pub mod values;

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{ArgAction, ArgGroup, Args, Parser, Subcommand, value_parser};
use launch::{Demo, RenderCamera};
use protocol::MapSize;
use session::Address;

pub use templates::TemplatesFile;
use values::{camera, from_one, overlay_address, port, resolution, seconds, speed};

/// A 3D viewer, replay tool and debugger for Zappy. With no arguments, opens the start menu.
#[derive(Debug, Parser)]
#[command(
    name = "zappy_gui",
    version,
    disable_help_flag = true,
    args_conflicts_with_subcommands = true
)]
#[command(
    override_usage = "zappy_gui -p PORT [-h HOST]\n       zappy_gui [FILE]\n       zappy_gui --overlay-port [ADDRESS:]PORT\n       zappy_gui COMMAND ..."
)]
#[command(
    after_help = "Exit status: 0; 1 when what was checked is wrong; 84 for anything that stops the job."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    /// A recording, a plain log or a grid game to replay, or a folder of games to list; - is standard input
    #[arg(conflicts_with_all = ["port", "passive", "overlay_port", "tap"])]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub server: Server,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", requires = "file", value_parser = from_one())]
    pub game: Option<usize>,
    /// Open paused after this line of the game
    #[arg(long, value_name = "N", requires = "file")]
    pub line: Option<u32>,
    #[command(flatten)]
    pub watching: Watching,
    /// Start in presentation mode
    #[arg(long)]
    pub present: bool,
    #[command(flatten)]
    pub beside_window: crate::web::BesideWindow,
    /// Print help
    #[arg(long, global = true, action = ArgAction::Help)]
    help: Option<bool>,
}

impl Arguments {
    /// Reads the command line. The error is what to print instead, which may also be the help.
    pub fn read() -> Result<Self, clap::Error> {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        // What follows `--` is another program's command line.
        for word in words.iter_mut().take_while(|word| *word != "--") {
            // The school's subject spells it with one dash, which would read as the host `elp`.
            if word == "-help" {
                *word = "--help".into();
            }
        }
        let parsed = Self::try_parse_from(&words);
        let is_refused = parsed.as_ref().is_err_and(clap::Error::use_stderr);
        if let Some(first_word) = words.get(1) {
            mistakes::check_first_word(first_word, is_refused)?;
        }
        parsed
    }
}

/// What to do, when it is not to watch a server or replay a file.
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
        /// Take bots' drawings on this port, on loopback unless an address is given
        #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = overlay_address)]
        overlay_port: Option<SocketAddr>,
        #[command(flatten)]
        templates: TemplatesFile,
        /// Start in presentation mode
        #[arg(long)]
        present: bool,
        #[command(flatten)]
        beside_window: crate::web::BesideWindow,
    },
    /// Start a server and your bots, and watch them play
    Play(crate::play::PlayArguments),
    /// Run a game server that behaves as the school's does
    Server(crate::server::ServerArguments),
    /// Record a game without a window, until its end, a close or Ctrl-C
    Record(Record),
    /// Print the state after a line of a file, as JSON
    State(State),
    /// Say what a server does wrong, from a file or live
    Check(Check),
    /// Say what each bot of a recording did wrong, or print one bot's transcript
    Bots(crate::bots::Bots),
    /// Test a whole server, by playing scenes on it as bots and as an observer
    Exam(crate::exam::Exam),
    /// Print each team's results, for each game and in total
    Stats(Stats),
    /// Make a picture (.png) or a video (.avi, .mp4, .gif) of a file
    Render(Render),
    /// Make one web page that replays a file, with no server
    Share(crate::share::Share),
    /// Show a file, a folder or a live game in browsers, without a window
    Web(crate::web::Web),
    /// Add the viewer to the desktop's menu, and have a double click open .zappy files
    Register(crate::register::Register),
    /// Write the menu entry, the file type and the icon into a data folder
    #[command(hide = true)]
    DesktopFiles { folder: PathBuf, command: PathBuf },
    /// Print the completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Manual {
        /// Where they go, such as ~/.local/share/man/man1
        folder: PathBuf,
    },
    /// Run a program, and kill it and its children when standard input closes
    #[command(hide = true)]
    Keep {
        program: String,
        arguments: Vec<String>,
    },
}

/// The options that say which server to connect to.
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
    /// Returns the server's address, if a port was given.
    pub fn address(&self) -> Option<Address> {
        let host = self.host.as_deref().unwrap_or("localhost");
        Some(Address::new(host, self.port?))
    }
}

/// The options for following a live game, which the window and `record` share.
#[derive(Debug, Args)]
pub struct Watching {
    /// Send nothing after the first requests
    #[arg(long)]
    pub passive: bool,
    /// Let bots connect here, pass them on to the server, and record what they ask and are told; on loopback unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT", requires = "port", value_parser = overlay_address)]
    pub tap: Option<SocketAddr>,
    /// Take bots' drawings on this port, or with no server a whole grid game; on loopback unless an address is given
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = overlay_address)]
    pub overlay_port: Option<SocketAddr>,
    #[command(flatten)]
    pub templates: TemplatesFile,
}

/// The arguments of `record`, which needs a server's port, the overlay port, or both.
#[derive(Debug, Args)]
#[command(mut_arg("port", |port| port.required_unless_present("overlay_port")))]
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

/// The options that pick one moment of a file, which `state` and `render` share.
#[derive(Clone, Copy, Debug, Args)]
pub struct Moment {
    /// After this line, or this many steps of a grid game [default: the last]
    #[arg(long, value_name = "N")]
    pub line: Option<u64>,
    /// Which of the file's games [default: the last]
    #[arg(long, value_name = "N", value_parser = from_one())]
    pub game: Option<usize>,
}

/// The arguments of `state`: a file, and the moment of it to print.
#[derive(Debug, Args)]
pub struct State {
    /// A recording, a plain log or a grid game; - is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub moment: Moment,
    #[command(flatten)]
    pub templates: TemplatesFile,
}

/// The arguments of `check`, which takes either a file or a server, but not both.
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("source").args(["file", "port"]).required(true))]
pub struct Check {
    /// A recording or a plain log; - is standard input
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

/// The arguments of `stats`, which prints text unless JSON or CSV is asked for.
#[derive(Debug, Args)]
pub struct Stats {
    /// Recordings, plain logs, or folders of them; - is standard input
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
    /// Print only the standings of all the games together
    #[arg(long, conflicts_with = "csv")]
    pub summary: bool,
}

/// The arguments of `render`. A video's times and speed cannot be given together with a line.
#[derive(Debug, Args)]
pub struct Render {
    /// A recording, a plain log or a grid game; - is standard input
    pub file: PathBuf,
    /// The file to write; its ending picks the format
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub moment: Moment,
    #[command(flatten)]
    pub templates: TemplatesFile,
    /// Where a video starts, in game time: 42 or 0:42 [default: the start]
    #[arg(long, value_name = "TIME", conflicts_with = "line", value_parser = seconds)]
    pub from: Option<f64>,
    /// Where a video ends [default: the end]
    #[arg(long, value_name = "TIME", conflicts_with = "line", value_parser = seconds)]
    pub to: Option<f64>,
    /// A video's speed, from 0.1 to 64 [default: 1]
    #[arg(long, conflicts_with = "line", value_parser = speed)]
    pub speed: Option<f64>,
    /// Where the camera looks: overview, director, repeated, torus, a player's id such as 12, or eyes:12 to ride with it [default: overview, or director with --present]
    #[arg(long, value_name = "VIEW", value_parser = camera)]
    pub camera: Option<RenderCamera>,
    /// Draw it as a presentation, with large type and the end screen
    #[arg(long)]
    pub present: bool,
    /// The size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = resolution)]
    pub resolution: Option<[u32; 2]>,
}
