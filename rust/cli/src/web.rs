//! `zappy_gui web`: serves the page with a file, a folder or live games, until Ctrl-C.

mod live;
mod programs;
mod recordings;

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use std::time::Duration;

use clap::{ArgGroup, Args};

use web::{Folder, GameFile, Page, Site, WebServer};

use crate::arguments::values::{from_one, listen_address};
use crate::arguments::{Server, Watching};
use crate::interruption::Interruption;
use crate::{Failure, input, say};

/// How soon Ctrl-C and a change of the connection are noticed.
const CHECK_EVERY: Duration = Duration::from_millis(50);

/// The arguments of `web`, which takes a file, a folder, a server, or the overlay port alone.
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("source").args(["path", "port", "overlay_port"]).required(true).multiple(true))]
pub struct Web {
    /// A recording, a plain log, a grid game, or a folder of them; - is standard input
    #[arg(value_name = "FILE|FOLDER", conflicts_with_all = ["port", "passive", "overlay_port", "tap", "output"])]
    path: Option<PathBuf>,
    #[command(flatten)]
    server: Server,
    /// Where to serve; 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "[ADDRESS:]PORT", default_value = "8080", value_parser = listen_address)]
    listen: SocketAddr,
    /// Also answer to this host name; may be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// Which of the file's games the page opens [default: the last]
    #[arg(long, value_name = "N", conflicts_with_all = ["port", "overlay_port"], value_parser = from_one())]
    game: Option<usize>,
    /// Where live games are recorded [default: where the window records]
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    #[command(flatten)]
    watching: Watching,
    #[command(flatten)]
    secrets: crate::share::Secrets,
}

/// The options that serve the page beside the window.
#[derive(Debug, Args)]
pub struct BesideWindow {
    /// Also show the window's games on a web page; 0.0.0.0:8080 lets other machines in
    #[arg(long, value_name = "[ADDRESS:]PORT", value_parser = listen_address)]
    web: Option<SocketAddr>,
    /// Let the page also answer to this host name; may be repeated
    #[arg(long, value_name = "NAME", requires = "web")]
    allow_host: Vec<String>,
}

/// Serves until the user stops it.
pub fn run(options: &Web) -> Result<(), Failure> {
    let Some(path) = &options.path else {
        return match options.watching.overlay_port {
            Some(address) if options.server.port.is_none() => programs::run(options, address),
            _ => live::run(options),
        };
    };
    let page = Page::load()?;
    let site = site_of(path, options)?;
    let interruption = Interruption::watch()?;
    let _server = options.serve(page, site)?;
    while !interruption.has_come() {
        std::thread::sleep(CHECK_EVERY);
    }
    Ok(())
}

fn site_of(path: &Path, options: &Web) -> Result<Site, Failure> {
    let game = options.game;
    let audience = options.secrets.audience();
    let templates = options.watching.templates.read()?;
    if input::is_folder(path) {
        if game.is_some() {
            return Err(input::about(
                path,
                "--game needs a file, and this is a folder",
            ));
        }
        let folder = Folder::open_with(path, templates, audience)
            .map_err(|error| input::about(path, error))?;
        return Ok(Site::Folder(folder));
    }
    let file = GameFile {
        game,
        audience,
        ..GameFile::new(path, input::open_with(path, &templates)?)
    };
    let file = file.prepare().map_err(|error| input::about(path, error))?;
    if let Some(note) = &file.note {
        say(&input::about(path, note).to_string());
    }
    Ok(Site::File(file))
}

impl Web {
    fn serve(&self, page: Page, site: Site) -> Result<WebServer, Failure> {
        let server = WebServer::start(self.listen, &self.allow_host, page, site)?;
        announce(server.address());
        Ok(server)
    }
}

impl BesideWindow {
    /// Returns what to ask of the window. What would keep it from serving is said here, before it opens.
    pub fn for_window(&self) -> Result<Option<launch::Web>, Failure> {
        let Some(wanted) = self.web else {
            return Ok(None);
        };
        Page::load()?;
        let address = web::free_address(wanted)?;
        announce(address);
        Ok(Some(launch::Web {
            address,
            allowed_hosts: self.allow_host.clone(),
        }))
    }
}

fn announce(address: SocketAddr) {
    let link = web::link_to(address);
    let who = if address.ip().is_loopback() {
        "this machine only"
    } else {
        "anyone who can reach this machine"
    };
    say(&format!("serving {link} to {who}"));
}
