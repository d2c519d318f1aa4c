//! Runs a [`Session`] over TCP.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes};
use session::{Failure, LineHandler, Requester, Session};
use socket2::{SockRef, TcpKeepalive};
use world::Ending;

/// The longest wait for the server before timers and the caller get their turn.
const READ_TIMEOUT: Duration = Duration::from_millis(15);

/// A server that does not read must not keep us from listening to it.
const WRITE_TIMEOUT: Duration = Duration::from_millis(1);

const READ_BYTES: usize = 128 * 1024;

/// The connection counts as lost once the server's machine has acknowledged nothing for this long.
///
/// It is the operating system that acknowledges, so a server that sits in a debugger is never lost.
const LOSS_TIMEOUT: Duration = Duration::from_secs(15);

/// How long a connection may be idle before each check that the other machine is still there.
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(2);

/// No more is asked of a server that has been sent this much since it last said anything.
///
/// Requests would otherwise fill the receive buffer of a server that sits in a debugger, and Linux
/// takes a buffer that stays full for [`LOSS_TIMEOUT`] as a lost connection.
const MOST_UNANSWERED_BYTES: usize = 16 * 1024;

/// Talks to the server until it closes, the session fails for good, or `turn` breaks.
///
/// `turn` is called after every read or short silence, with the time since `epoch`. When it breaks,
/// the result is `Ok`, and `handler` hears that the user has stopped.
pub fn converse<R: Requester, H: LineHandler>(
    stream: TcpStream,
    epoch: Instant,
    session: &mut Session<R>,
    handler: &mut H,
    mut turn: impl FnMut(&mut Session<R>, &H, Duration) -> ControlFlow<()>,
) -> Result<(), Failure> {
    let mut connection = Connection::new(stream, LOSS_TIMEOUT)
        .map_err(|error| Failure::Unreachable(error.to_string()))?;

    let mut outcome = loop {
        if let Err(failure) = connection.exchange(epoch, session, handler) {
            break Err(failure);
        }
        if turn(session, handler, epoch.elapsed()).is_break() {
            break Ok(());
        }
    };

    // A server that closes during the handshake may have said why.
    let reason_for_close = session.close(epoch.elapsed(), handler);
    if outcome == Err(Failure::Closed) {
        outcome = Err(reason_for_close);
    }
    let ending = match &outcome {
        Ok(()) => Ending::StoppedByUser,
        Err(failure) => failure.ending(),
    };
    handler.closed(ending, session.handler_time(epoch.elapsed()));
    outcome
}

/// A socket whose reads and writes never wait for long.
struct Connection {
    stream: TcpStream,
    buffer: Vec<u8>,
    /// The part of the last requests that the socket has not taken yet.
    unsent: Bytes,
    /// How much has been written since the server last said anything.
    unanswered_bytes: usize,
}

impl Connection {
    fn new(stream: TcpStream, loss_timeout: Duration) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(READ_TIMEOUT))?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        // Some sandboxes lack these options, and watching works without them.
        let _ = detect_loss(&stream, loss_timeout);
        Ok(Self {
            stream,
            buffer: vec![0; READ_BYTES],
            unsent: Bytes::new(),
            unanswered_bytes: 0,
        })
    }

    /// Reads what has come, and then writes what is due.
    fn exchange(
        &mut self,
        epoch: Instant,
        session: &mut Session<impl Requester>,
        handler: &mut impl LineHandler,
    ) -> Result<(), Failure> {
        let bytes = self.read()?;
        if !bytes.is_empty() {
            session.receive(bytes, epoch.elapsed(), handler);
        }

        let now = epoch.elapsed();
        if self.has_room_for_requests() {
            self.unsent = session.poll(now, handler).unwrap_or_default();
        } else {
            handler.caught_up(session.handler_time(now));
        }
        self.write()?;

        match session.trouble(now, handler.world()) {
            Some(failure) if failure.is_final() => Err(failure),
            _ => Ok(()),
        }
    }

    fn has_room_for_requests(&self) -> bool {
        self.unsent.is_empty() && self.unanswered_bytes < MOST_UNANSWERED_BYTES
    }

    /// Returns what has come, which is nothing after a short silence.
    fn read(&mut self) -> Result<&[u8], Failure> {
        match self.stream.read(&mut self.buffer) {
            Ok(0) => Err(Failure::Closed),
            Ok(length) => {
                self.unanswered_bytes = 0;
                Ok(&self.buffer[..length])
            }
            Err(error) => match failure_of(&error) {
                Some(failure) => Err(failure),
                None => Ok(&[]),
            },
        }
    }

    fn write(&mut self) -> Result<(), Failure> {
        if self.unsent.is_empty() {
            return Ok(());
        }
        match self.stream.write(&self.unsent) {
            Ok(length) => {
                self.unsent.advance(length);
                self.unanswered_bytes += length;
                Ok(())
            }
            // The system reports a loss only once, so the next read would take it for a close.
            Err(error) if failure_of(&error) == Some(Failure::Lost) => Err(Failure::Lost),
            // A server that has closed may have last lines for us. The read after them tells.
            Err(_) => Ok(()),
        }
    }
}

/// Has the system end the connection when the other machine stops acknowledging.
fn detect_loss(stream: &TcpStream, loss_timeout: Duration) -> io::Result<()> {
    let socket = SockRef::from(stream);
    let probes = loss_timeout
        .as_secs()
        .div_ceil(KEEPALIVE_INTERVAL.as_secs());
    let keepalive = TcpKeepalive::new()
        .with_time(KEEPALIVE_INTERVAL)
        .with_interval(KEEPALIVE_INTERVAL)
        .with_retries(probes as u32);
    socket.set_tcp_keepalive(&keepalive)?;

    // Keepalive covers only an idle connection. Linux resends a request for a quarter of an hour.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(loss_timeout))?;
    Ok(())
}

/// Returns what an error means for the connection, or `None` if it only ends a short wait.
fn failure_of(error: &io::Error) -> Option<Failure> {
    match error.kind() {
        ErrorKind::WouldBlock | ErrorKind::Interrupted => None,
        // This is how Windows ends a short wait.
        ErrorKind::TimedOut if cfg!(windows) => None,
        ErrorKind::TimedOut
        | ErrorKind::HostUnreachable
        | ErrorKind::NetworkUnreachable
        | ErrorKind::NetworkDown => Some(Failure::Lost),
        _ => Some(Failure::Closed),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::net::TcpListener;

    use socket2::SockFilter;

    use super::*;

    const SHORT_LOSS_TIMEOUT: Duration = Duration::from_secs(1);

    /// Each read waits for [`READ_TIMEOUT`], so this many outlast a keepalive probe and the timeout.
    const READS_PAST_THE_TIMEOUT: usize = 300;

    /// Returns a connection, and its other end on loopback.
    fn connect() -> (Connection, TcpStream) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let connection = Connection::new(stream, SHORT_LOSS_TIMEOUT).unwrap();
        (connection, listener.accept().unwrap().0)
    }

    /// Makes a socket deaf to every packet, as if its machine had been unplugged.
    fn unplug(server: &TcpStream) {
        const BPF_RETURN: u16 = 6;
        let keep_no_bytes = SockFilter::new(BPF_RETURN, 0, 0, 0);
        SockRef::from(server)
            .attach_filter(&[keep_no_bytes])
            .unwrap();
    }

    /// Reads so many times, and sends `request` whenever there is room.
    fn talk(connection: &mut Connection, request: &Bytes, reads: usize) -> Result<(), Failure> {
        for _ in 0..reads {
            connection.read()?;
            if connection.has_room_for_requests() {
                connection.unsent = request.clone();
            }
            connection.write()?;
        }
        Ok(())
    }

    #[test]
    fn a_machine_that_vanishes_is_noticed_whether_or_not_anything_is_asked() {
        for request in ["", "mct\n"] {
            let (mut connection, server) = connect();
            unplug(&server);
            let outcome = talk(
                &mut connection,
                &request.into(),
                10 * READS_PAST_THE_TIMEOUT,
            );
            assert_eq!(outcome, Err(Failure::Lost));
        }
    }

    #[test]
    fn a_server_in_a_debugger_is_kept_however_much_there_is_to_ask() {
        let (mut connection, mut server) = connect();
        let requests = "bct 0 0\n".repeat(1000).into();
        assert_eq!(
            talk(&mut connection, &requests, READS_PAST_THE_TIMEOUT),
            Ok(())
        );
        assert!(!connection.has_room_for_requests());

        server.write_all(b"sgt 100\n").unwrap();
        while connection.read().unwrap().is_empty() {}
        assert!(connection.has_room_for_requests());
    }
}
