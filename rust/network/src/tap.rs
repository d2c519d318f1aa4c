//! The tap: a port that passes bots' connections on to the server, and records what passes.
//!
//! Each direction of a connection has a thread that does nothing but read, note and write. So bytes
//! stay in order, a side that does not read holds the other up just as it would without the tap,
//! and no bot waits for another, for the disk or for the window.

mod notes;
mod passing;

use std::io;
use std::net::{SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;

use session::Address;

use crate::listener::{Clients, Listener, Turn};
pub use notes::TapRecord;

/// Takes bots until it is dropped. Those that have connected stay connected to their server.
#[derive(Debug)]
pub struct Tap {
    listener: Listener,
}

impl Tap {
    /// Starts to listen at `address`, on a free port if its port is 0, for bots that play on `server`.
    pub fn bind(address: SocketAddr, server: Address) -> io::Result<(Self, TapRecord)> {
        refuse_loop(address, &server)?;
        let record = TapRecord::default();
        let bots = TappedBots {
            server: Arc::new(server),
            notes: record.notes(),
        };
        let listener = Listener::bind(address, bots)?;
        Ok((Self { listener }, record))
    }

    /// Fails as [`Self::bind`] would, and keeps no port.
    pub fn check(address: SocketAddr, server: &Address) -> io::Result<()> {
        refuse_loop(address, server)?;
        TcpListener::bind(address).map(drop)
    }

    /// Returns the port on which it listens.
    pub fn port(&self) -> u16 {
        self.listener.port()
    }
}

/// Fails if the tap would connect to itself, and so again without end.
fn refuse_loop(address: SocketAddr, server: &Address) -> io::Result<()> {
    if address.port() != server.port {
        return Ok(());
    }
    // Only an address of this machine can be bound.
    let is_ours = |server: SocketAddr| TcpListener::bind((server.ip(), 0)).is_ok();
    let candidates = (server.host.as_str(), server.port).to_socket_addrs();
    if candidates.is_ok_and(|mut candidates| candidates.any(is_ours)) {
        return Err(io::Error::other(
            "this is the server's own port; the tap needs another",
        ));
    }
    Ok(())
}

struct TappedBots {
    server: Arc<Address>,
    notes: notes::Notes,
}

impl Clients for TappedBots {
    const ARE_POLLED: bool = false;

    fn connect(&mut self, number: usize, stream: mio::net::TcpStream) {
        let bot = TcpStream::from(stream);
        let server = Arc::clone(&self.server);
        let notes = self.notes.clone();
        // Without a thread the connection closes, which is how a full server answers too.
        let _ = passing::spawn(move || {
            // The bot sees its connection close if the server cannot be reached.
            let _ = passing::pass_both_ways(bot, &server, number as u64, notes);
        });
    }

    fn take_turn(&mut self, _number: usize, _buffer: &mut [u8]) -> Turn {
        Turn::Left
    }
}
