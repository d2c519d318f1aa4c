//! Opens the overlay port for the verbs that have no window.

use std::io;
use std::net::SocketAddr;

use network::{GridListener, GridPort, OverlayPort, StepSender};
use overlay::Templates;

use crate::arguments::Watching;
use crate::{Failure, say};

/// Opens the port for bots' drawings beside a server, if the options name one.
pub fn for_bots(options: &Watching, steps: StepSender) -> Result<Option<OverlayPort>, Failure> {
    let Some(address) = options.overlay_port else {
        return Ok(None);
    };
    let port = OverlayPort::bind(address, options.templates.read()?, steps)
        .map_err(|error| failure(address, &error))?;
    Ok(Some(port))
}

/// Opens the port for programs that send whole grid games, and says that it waits for them.
pub fn for_programs(
    address: SocketAddr,
    templates: Templates,
    games: impl GridListener,
) -> Result<GridPort, Failure> {
    let port =
        GridPort::bind(address, templates, games).map_err(|error| failure(address, &error))?;
    say(&format!(
        "waiting for a program on {address} (Ctrl-C stops)"
    ));
    Ok(port)
}

/// Says why the port cannot be opened.
pub fn failure(address: SocketAddr, error: &io::Error) -> Failure {
    format!("overlay port {}: {error}", address.port()).into()
}
