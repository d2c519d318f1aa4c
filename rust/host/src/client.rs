//! One client's socket. Every byte between a client and the server passes through here.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use server::{ConnectionId, Server};

/// How long a client that the server is done with may take to read the rest, and to close its end.
///
/// Closing a socket that has unread bytes resets it, and the client may then lose its last lines.
const CLOSING_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct Client {
    pub id: ConnectionId,
    pub stream: TcpStream,
    state: State,
    /// Whether the socket is set to hold small writes back.
    holds_back: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Open,
    /// The server is done with it, and lets go of it at this time at the latest.
    Closing {
        until: Instant,
    },
    Gone,
}

impl Client {
    /// Introduces a new socket to the server.
    pub fn new(stream: TcpStream, server: &mut Server, now: Duration) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self {
            id: server.connect_from(stream.peer_addr()?.port(), now),
            stream,
            state: State::Open,
            holds_back: false,
        })
    }

    /// Returns whether the socket is of no more use.
    pub fn is_gone(&self) -> bool {
        match self.state {
            State::Open => false,
            State::Closing { until } => until <= Instant::now(),
            State::Gone => true,
        }
    }

    /// Reads once from the socket. No bytes mean that the client has closed it.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> io::Result<&'a [u8]> {
        let length = self.stream.read(buffer)?;
        Ok(&buffer[..length])
    }

    /// Passes the outcome of one read of the socket on to the server.
    pub fn pass_on(&mut self, read: io::Result<&[u8]>, server: &mut Server, now: Duration) {
        match read {
            Ok(bytes) if !bytes.is_empty() => server.receive(self.id, bytes, now),
            Err(error) if is_only_busy(&error) => {}
            Ok(_) | Err(_) => {
                // A client that has closed only its own direction may still be reading.
                self.write(server);
                server.disconnect(self.id, now);
                self.state = State::Gone;
            }
        }
    }

    /// Sends as much of the server's output as the socket takes at once.
    pub fn write(&mut self, server: &mut Server) {
        if self.state == State::Gone {
            return;
        }
        let output = server.output(self.id);
        let had_output = !output.is_empty();
        if had_output {
            self.set_holding_back(server.holds_back_output(self.id));
            match self.stream.write(output) {
                Ok(length) => server.consume_output(self.id, length),
                Err(error) if is_only_busy(&error) => {}
                Err(_) => self.state = State::Gone,
            }
        }

        let has_just_closed = self.state == State::Open && server.is_closed(self.id);
        if has_just_closed {
            let until = Instant::now() + CLOSING_PATIENCE;
            self.state = State::Closing { until };
        }
        let is_all_said = server.is_closed(self.id) && server.output(self.id).is_empty();
        if is_all_said && (has_just_closed || had_output) {
            // This fails only if the client has gone, which the next read shows.
            let _ = self.stream.shutdown(Shutdown::Write);
        }
    }

    fn set_holding_back(&mut self, holds_back: bool) {
        if holds_back != self.holds_back && self.stream.set_nodelay(!holds_back).is_ok() {
            self.holds_back = holds_back;
        }
    }
}

fn is_only_busy(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
