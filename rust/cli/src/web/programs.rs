//! `zappy_gui web --overlay-port PORT`: records and shows each grid game that a program sends.

use std::net::SocketAddr;

use sources::GridHandler;
use web::{LiveGames, Page, Site};

use super::recordings::FolderDestination;
use super::{CHECK_EVERY, Interruption, Web};
use crate::{Failure, overlay_port};

/// The page's title.
const TITLE: &str = "Grid game";

/// Serves until the user stops it. Visitors only watch, so the programs get no input but `exit`.
pub(super) fn run(options: &Web, address: SocketAddr) -> Result<(), Failure> {
    let page = Page::load()?;
    let templates = options.watching.templates.read()?;
    let destination = FolderDestination::new(options.output.as_deref())?;
    let interruption = Interruption::watch()?;

    let games = LiveGames::default();
    let mut handler = GridHandler::new(destination);
    handler.publish_to(games.clone());
    let _port = overlay_port::for_programs(address, templates, handler)?;

    let name = TITLE.to_owned();
    let _server = options.serve(page, Site::Live { name, games })?;
    while !interruption.has_come() {
        std::thread::sleep(CHECK_EVERY);
    }
    Ok(())
}
