//! A source of games, with the threads that bring them. Dropping it ends those threads.

use std::net::SocketAddr;

use app::SystemReport;
use demo::{Config, Loopback};
use files::WantedGames;
use launch::Source;
use network::{GridPort, GridStatus, Link, LinkOptions, OverlayPort, StepQueue, StepSender, Tap};
use overlay::{Input, Templates};
use play::WatchedGame;
use server::Steering;
use session::{Address, Status};
use sources::{Feed, GridHandler, LiveHandler, Loader, WantedPart, WindowDestination};
use web::LiveGames;
use words::{Text, text};

use crate::DriverOptions;
use crate::originals::Originals;
use crate::played_game;

#[derive(Debug)]
pub(crate) struct RunningSource {
    /// Where the threads leave their games.
    feed: Feed,
    threads: Threads,
}

#[derive(Debug)]
enum Threads {
    Live {
        /// It is dropped before the demo, so that leaving the demo does not look like its crash.
        link: Link,
        overlay_port: Option<OverlayPort>,
        tap: Option<Tap>,
        /// Held only to keep the demo's server running.
        _demo: Option<Loopback>,
    },
    Play {
        game: WatchedGame,
        overlay_port: Option<OverlayPort>,
    },
    Programs {
        port: GridPort,
        /// How the app was last told that the port stands.
        reported: GridStatus,
    },
    File {
        loader: Loader,
        is_end_reported: bool,
    },
}

/// Bots' drawings on their way into a live game.
struct Drawings {
    queue: StepQueue,
    sender: StepSender,
    port: Option<OverlayPort>,
}

impl RunningSource {
    /// Starts the threads, whose games also go to `visitors`. The error is for the user to read.
    pub fn start(
        source: Source,
        options: &DriverOptions,
        visitors: Option<&LiveGames>,
    ) -> Result<Self, Text> {
        let feed = Feed::default();
        let templates = options.read_templates()?;
        let threads = match source {
            Source::File { path, game, .. } => {
                if let Some(visitors) = visitors {
                    visitors.show_file(path.clone().into(), templates.clone());
                }
                let wanted = WantedPart {
                    games: WantedGames {
                        number: game,
                        last_line: options.last_line,
                    },
                    skips_checks: options.skips_checks,
                };
                Threads::File {
                    loader: Loader::start_with(path.into(), wanted, templates, feed.clone()),
                    is_end_reported: false,
                }
            }
            Source::Server { host, port } => {
                let drawings = Drawings::open(options, templates)?;
                let address = Address::new(&host, port);
                let name = address.to_string();
                let handler = live_handler(name, drawings.queue, &feed, options, visitors);
                let (link, tap) = watch(address, handler, options.tap, options)?;
                Threads::Live {
                    link,
                    tap,
                    overlay_port: drawings.port,
                    _demo: None,
                }
            }
            Source::Play(play) => {
                let drawings = Drawings::open(options, templates)?;
                let name = play::SERVER_NAME.to_owned();
                let mut handler = live_handler(name, drawings.queue, &feed, options, visitors);
                handler.expect_bots();
                Threads::Play {
                    game: WatchedGame::start(*play, handler)
                        .map_err(|error| text!("game-not-started", error = error.to_string()))?,
                    overlay_port: drawings.port,
                }
            }
            Source::Programs(address) => Threads::Programs {
                port: open_grid_port(address, templates, &feed, options, visitors)?,
                reported: GridStatus::default(),
            },
            Source::Demo(demo) => {
                let drawings = Drawings::open(options, templates)?;
                let server = start_demo(demo, drawings.sender)?;
                let address = Address::new("127.0.0.1", server.port());
                let handler = live_handler("demo".into(), drawings.queue, &feed, options, visitors);
                let (link, tap) = watch(address, handler, None, options)?;
                Threads::Live {
                    link,
                    tap,
                    overlay_port: drawings.port,
                    _demo: Some(server),
                }
            }
        };
        Ok(Self { feed, threads })
    }

    /// Waits until the source's file is read, if it is a file.
    pub fn finish_reading(&mut self) {
        if let Threads::File { loader, .. } = &mut self.threads {
            loader.finish();
        }
    }

    /// Returns the connection to the server, if the source is one.
    pub fn link(&self) -> Option<&Link> {
        match &self.threads {
            Threads::Live { link, .. } => Some(link),
            Threads::Play { .. } | Threads::Programs { .. } | Threads::File { .. } => None,
        }
    }

    /// Asks the server to run at this many ticks a second, if the source has one.
    pub fn set_time_unit(&self, time_unit: u32) {
        match self.link() {
            Some(link) => link.set_time_unit(time_unit),
            None => self.steer(Steering::SetTimeUnit(time_unit)),
        }
    }

    /// Steers the game's clock, if the source is a game that `play` runs.
    pub fn steer(&self, steering: Steering) {
        if let Threads::Play { game, .. } = &self.threads {
            game.steer(steering);
        }
    }

    /// Passes the user's input on, if the source is a port for grid games.
    pub fn send_input(&self, input: Input) {
        if let Threads::Programs { port, .. } = &self.threads {
            port.send(input);
        }
    }

    /// Frees the overlay port and the tap's, and leaves any connection to a server as it is.
    pub fn close_ports(&mut self) {
        match &mut self.threads {
            Threads::Live {
                overlay_port, tap, ..
            } => {
                *overlay_port = None;
                *tap = None;
            }
            Threads::Play { overlay_port, .. } => *overlay_port = None,
            Threads::Programs { port, .. } => port.close(),
            Threads::File { .. } => {}
        }
    }

    /// Returns what the threads have left since the last call.
    pub fn take_reports(&mut self, originals: &mut Originals) -> Vec<SystemReport> {
        let mut reports = Vec::new();
        match &mut self.threads {
            Threads::Live { link, .. } => {
                while let Some(status) = link.next_status() {
                    reports.push(SystemReport::ConnectionChanged(status.clone()));
                }
            }
            Threads::Play { game, .. } => played_game::take_reports(game, &mut reports),
            Threads::Programs { port, reported } => {
                let status = port.status();
                report_changes(*reported, status, &mut reports);
                *reported = status;
            }
            // The progress is read first. If that says that reading has ended, all the rest is
            // sure to be found below, and so comes in the same frame.
            Threads::File {
                is_end_reported, ..
            } => {
                if !*is_end_reported {
                    let share = self.feed.progress();
                    *is_end_reported = share.is_none();
                    reports.push(SystemReport::FileProgress {
                        share,
                        game_count: self.feed.game_count(),
                    });
                }
            }
        }

        if let Some(history) = self.feed.take_game() {
            let original = self.feed.original_of(&history);
            reports.push(SystemReport::GameBegan(originals.add(history, original)));
        }
        for notice in self.feed.take_notices() {
            reports.push(SystemReport::Notice(notice));
        }
        if let Some(cause) = self.feed.take_failure() {
            reports.push(SystemReport::FileFailed(cause));
        }
        reports
    }
}

impl Drawings {
    fn open(options: &DriverOptions, templates: Templates) -> Result<Self, Text> {
        let (queue, sender) = StepQueue::new();
        let mut port = None;
        if let Some(address) = options.overlay_port {
            let bound = OverlayPort::bind(address, templates, sender.clone());
            port = Some(bound.map_err(|error| port_failure(address, &error))?);
        }
        Ok(Self {
            queue,
            sender,
            port,
        })
    }
}

fn port_failure(address: SocketAddr, error: &std::io::Error) -> Text {
    text!(
        "overlay-port-failed",
        port = address.port(),
        error = error.to_string()
    )
}

fn open_grid_port(
    address: SocketAddr,
    templates: Templates,
    feed: &Feed,
    options: &DriverOptions,
    visitors: Option<&LiveGames>,
) -> Result<GridPort, Text> {
    let destination = WindowDestination::new(feed.clone(), options.folders.recordings.clone());
    let mut games = GridHandler::new(destination);
    if let Some(visitors) = visitors {
        games.publish_to(visitors.clone());
    }
    GridPort::bind(address, templates, games).map_err(|error| port_failure(address, &error))
}

fn report_changes(before: GridStatus, now: GridStatus, reports: &mut Vec<SystemReport>) {
    if now.has_game != before.has_game {
        let status = if now.has_game {
            Status::Ready
        } else {
            Status::Connecting
        };
        reports.push(SystemReport::ConnectionChanged(status));
    }
    if now.wanted_input != before.wanted_input {
        reports.push(SystemReport::InputWanted(now.wanted_input));
    }
}

/// Connects to a server, and opens the tap to it if `tap` names a port.
fn watch(
    address: Address,
    mut handler: LiveHandler<WindowDestination>,
    tap: Option<SocketAddr>,
    options: &DriverOptions,
) -> Result<(Link, Option<Tap>), Text> {
    let mut tap_port = None;
    if let Some(tap) = tap {
        let (port, record) = Tap::bind(tap, address.clone())
            .map_err(|error| text!("tap-failed", port = tap.port(), error = error.to_string()))?;
        handler.listen_to(record);
        tap_port = Some(port);
    }
    let link_options = LinkOptions {
        passive: options.is_passive,
        once: false,
        is_eager: tap.is_some(),
    };
    Ok((Link::open(address, link_options, handler), tap_port))
}

/// Makes what records a server's games, and hands them to the window and to the visitors.
fn live_handler(
    name: String,
    drawings: StepQueue,
    feed: &Feed,
    options: &DriverOptions,
    visitors: Option<&LiveGames>,
) -> LiveHandler<WindowDestination> {
    let destination = WindowDestination::new(feed.clone(), options.folders.recordings.clone());
    let mut handler = LiveHandler::new(destination, name, Some(drawings));
    if let Some(visitors) = visitors {
        handler.publish_to(visitors.clone());
    }
    handler
}

fn start_demo(demo: launch::Demo, drawings: StepSender) -> Result<Loopback, Text> {
    let config = Config::new(demo.size, demo.players, demo.seed);
    let draw_plan = move |team: &str, plan: &str| {
        // A plan that finds the queue full is not missed: the bot's next one replaces it.
        let _ = drawings.post(team, plan.as_bytes());
    };
    Loopback::start(config, draw_plan)
        .map_err(|error| text!("demo-not-listening", error = error.to_string()))
}
