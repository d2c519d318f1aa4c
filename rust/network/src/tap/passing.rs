//! Passes one connection's bytes on, in both directions.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use protocol::bot::Closer;
use session::Address;
use socket2::SockRef;

use super::notes::{ConnectionNotes, Notes};

const READ_BYTES: usize = 16 * 1024;

/// A thousand bots have two thousand threads, and each needs little but its buffer.
const STACK_BYTES: usize = 256 * 1024;

pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let builder = thread::Builder::new().name("tap".into());
    builder.stack_size(STACK_BYTES).spawn(work)
}

/// Connects a bot to the server, and returns when both have closed.
pub(super) fn pass_both_ways(
    bot: TcpStream,
    server: &Address,
    number: u64,
    notes: Notes,
) -> io::Result<()> {
    bot.set_nonblocking(false)?;
    let server = crate::connect(server).map_err(|failure| io::Error::other(failure.to_string()))?;
    // Whatever either side has held back was held back before it came here.
    bot.set_nodelay(true)?;
    server.set_nodelay(true)?;

    let connection = Arc::new(Connection {
        notes: ConnectionNotes::open(notes, number, bot.peer_addr()?.port()),
        bot,
        server,
    });
    let shared = Arc::clone(&connection);
    spawn(move || {
        let hear = |bytes: &[u8]| shared.notes.told(bytes);
        let close = || shared.notes.close(Closer::Server);
        pass(&shared.server, &shared.bot, hear, close);
    })?;
    let hear = |bytes: &[u8]| connection.notes.sent(bytes);
    let close = || connection.notes.close(Closer::Bot);
    pass(&connection.bot, &connection.server, hear, close);
    Ok(())
}

/// Both sockets close when the last of the two threads lets go of this.
struct Connection {
    bot: TcpStream,
    server: TcpStream,
    notes: ConnectionNotes,
}

/// Copies one direction until it ends.
///
/// Bytes are noted before they are passed on, so a reply is never noted before its command.
fn pass(mut from: &TcpStream, mut to: &TcpStream, hear: impl Fn(&[u8]), close: impl Fn()) {
    let mut buffer = [0; READ_BYTES];
    // Each call below fails only if its socket has gone already.
    loop {
        match from.read(&mut buffer) {
            Ok(0) => {
                close();
                // The other direction stays open for as long as its sender keeps it so.
                let _ = to.shutdown(Shutdown::Write);
                return;
            }
            Ok(length) => {
                hear(&buffer[..length]);
                if to.write_all(&buffer[..length]).is_err() {
                    // The other thread still passes on the last words of the side that has gone.
                    return;
                }
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(_) => {
                close();
                // A reset is passed on as one: without lingering, closing the socket resets it.
                let _ = SockRef::from(to).set_linger(Some(Duration::ZERO));
                // This wakes the other thread, which lets go of the sockets.
                let _ = to.shutdown(Shutdown::Read);
                return;
            }
        }
    }
}
