//! A stand-in server, which sends a game that was worked out beforehand and answers no request.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener};

/// Ends a demo game, whose first team has this name.
pub const WINNING_LINE: &[u8] = b"seg Otters\n";

/// Sends one observer whatever `send` writes, from another thread. Returns the loopback port.
pub fn serve(
    send: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
) -> io::Result<u16> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let port = listener.local_addr()?.port();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept()?;
        stream.set_nodelay(true)?;
        send(&mut stream)?;
        stream.shutdown(Shutdown::Write)?;
        // Closing with requests unread would reset the connection, and lose the last lines.
        io::copy(&mut stream, &mut io::sink())
    });
    Ok(port)
}
