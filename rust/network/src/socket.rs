//! Runs a [`Session`] over TCP.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use session::{Failure, LineHandler, Requester, Session};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);
/// The longest wait for the server before timers and the caller get their turn.
const READ_TIMEOUT: Duration = Duration::from_millis(15);
const READ_BYTES: usize = 128 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl Address {
    /// Takes an IPv6 host with or without its brackets.
    pub fn new(host: &str, port: u16) -> Self {
        Self {
            host: host.trim().trim_matches(['[', ']']).to_owned(),
            port,
        }
    }

    /// Tries each of the host's addresses, since `localhost` has two and most servers listen on one.
    pub fn connect(&self) -> Result<TcpStream, Failure> {
        let addresses = (self.host.as_str(), self.port)
            .to_socket_addrs()
            .map_err(|_| Failure::UnknownHost)?;
        let mut failure = Failure::UnknownHost;
        for address in addresses {
            match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
                // Retried often enough, a closed local port connects to itself and locks its server out.
                Ok(stream) if stream.local_addr().is_ok_and(|own| own == address) => {
                    failure = Failure::Refused
                }
                Ok(stream) => return Ok(stream),
                Err(error) if error.kind() == ErrorKind::ConnectionRefused => {
                    failure = Failure::Refused
                }
                Err(error) if failure != Failure::Refused => {
                    failure = Failure::Unreachable(error.to_string())
                }
                Err(_) => {}
            }
        }
        Err(failure)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') {
            write!(f, "[{host}]:{port}")
        } else {
            write!(f, "{host}:{port}")
        }
    }
}

/// Talks to the server until it closes, fails for good, or `turn` breaks. `turn` is called after every
/// read or short silence, with the time since `epoch`.
pub fn converse<A: Requester, U: LineHandler>(
    mut stream: TcpStream,
    epoch: Instant,
    session: &mut Session<A>,
    handler: &mut U,
    mut turn: impl FnMut(&mut Session<A>, &U, Duration) -> ControlFlow<()>,
) -> Result<(), Failure> {
    let (mut buffer, mut unsent) = (vec![0; READ_BYTES], bytes::Bytes::new());
    let configured = stream
        .set_nodelay(true)
        .and(stream.set_read_timeout(Some(READ_TIMEOUT)));
    let configured = configured.and(stream.set_write_timeout(Some(Duration::from_millis(1))));
    configured.map_err(|error| Failure::Unreachable(error.to_string()))?;
    let ended = loop {
        match stream.read(&mut buffer) {
            Ok(length @ 1..) => session.receive(&buffer[..length], epoch.elapsed(), handler),
            Err(error) if is_transient(&error) => {}
            Ok(0) | Err(_) => break Err(session.close(epoch.elapsed(), handler)),
        }
        let now = epoch.elapsed();
        // A server that does not read gets nothing new, and is still listened to.
        if unsent.is_empty() {
            unsent = session.poll(now, handler).unwrap_or_default();
        } else {
            handler.caught_up(now);
        }
        if !unsent.is_empty()
            && let Ok(written) = stream.write(&unsent)
        {
            unsent = unsent.slice(written..);
        }
        if let Some(failure) = session
            .trouble(now, handler.world())
            .filter(Failure::is_final)
        {
            break Err(failure);
        }
        if turn(session, handler, now).is_break() {
            break Ok(());
        }
    };
    handler.closed();
    ended
}

fn is_transient(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
    )
}
