//! Opens the tap for the verbs that have no window.

use std::io;
use std::net::SocketAddr;

use network::Tap;
use session::Address;
use sources::{Destination, LiveHandler};

use crate::{Failure, say};

/// Opens the tap, if an address is given for it, and has `handler` record what passes.
pub fn open(
    address: Option<SocketAddr>,
    server: &Address,
    handler: &mut LiveHandler<impl Destination>,
) -> Result<Option<Tap>, Failure> {
    let Some(address) = address else {
        return Ok(None);
    };
    let (tap, record) =
        Tap::bind(address, server.clone()).map_err(|error| failure(address, &error))?;
    handler.listen_to(record);
    announce(address, server);
    Ok(Some(tap))
}

/// Fails if the window would not be able to open the tap, and otherwise says where it will be.
pub fn check_for_window(address: SocketAddr, server: &Address) -> Result<(), Failure> {
    Tap::check(address, server).map_err(|error| failure(address, &error))?;
    announce(address, server);
    Ok(())
}

fn announce(address: SocketAddr, server: &Address) {
    say(&format!(
        "bots that connect to {address} are passed on to {server}"
    ));
}

fn failure(address: SocketAddr, error: &io::Error) -> Failure {
    format!("--tap {}: {error}", address.port()).into()
}
