//! The exam's connections, all served by one thread.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::time::Duration;

use exam::{Arrival, Connection, Room};
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use session::Address;
use socket2::{Domain, Socket, Type};

/// The most that is read from one connection at a time.
const READ_BYTES: usize = 64 * 1024;
/// How long a connection with the least room may take to open.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// The open connections to one server.
#[derive(Debug)]
pub(crate) struct Sockets {
    poll: Poll,
    events: Events,
    open: BTreeMap<Connection, OpenSocket>,
    opened: usize,
    /// Which of the host's addresses took the latest connection.
    peer: Option<SocketAddr>,
    buffer: Vec<u8>,
}

#[derive(Debug)]
struct OpenSocket {
    stream: TcpStream,
    is_read: bool,
}

impl Sockets {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            poll: Poll::new()?,
            // The events only end a wait, since every socket is read after it.
            events: Events::with_capacity(16),
            open: BTreeMap::new(),
            opened: 0,
            peer: None,
            buffer: vec![0; READ_BYTES],
        })
    }

    pub fn connect(&mut self, address: &Address, room: Room) -> Result<Connection, String> {
        let stream = match self.peer {
            Some(peer) if room == Room::Least && peer.port() == address.port => {
                connect_with_least_room(peer).map_err(|error| error.to_string())?
            }
            _ => network::connect(address).map_err(|failure| failure.to_string())?,
        };
        self.keep(stream).map_err(|error| error.to_string())
    }

    fn keep(&mut self, stream: std::net::TcpStream) -> io::Result<Connection> {
        // A connection that the server has closed at once has no peer, and its close is read later.
        self.peer = stream.peer_addr().ok().or(self.peer);
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(stream);

        let connection = Connection(self.opened);
        self.opened += 1;
        let registry = self.poll.registry();
        registry.register(&mut stream, Token(connection.0), Interest::READABLE)?;
        self.open.insert(
            connection,
            OpenSocket {
                stream,
                is_read: true,
            },
        );
        Ok(connection)
    }

    pub fn send(&mut self, connection: Connection, bytes: &[u8]) {
        if let Some(socket) = self.open.get_mut(&connection) {
            // If the server has closed or has stopped reading, the missing answer shows that.
            let _ = socket.stream.write_all(bytes);
            acknowledge_at_once(&socket.stream);
        }
    }

    pub fn stop_reading(&mut self, connection: Connection) {
        if let Some(socket) = self.open.get_mut(&connection) {
            socket.is_read = false;
        }
    }

    pub fn close(&mut self, connection: Connection) {
        self.open.remove(&connection);
    }

    /// Returns what has arrived, and waits for at most `patience` if nothing has.
    pub fn wait(&mut self, patience: Duration) -> Vec<Arrival> {
        let arrivals = self.read_all();
        if !arrivals.is_empty() {
            return arrivals;
        }
        // A wait that is interrupted is only a short one, and the caller waits again.
        let _ = self.poll.poll(&mut self.events, Some(patience));
        self.read_all()
    }

    fn read_all(&mut self) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        for (&connection, socket) in &mut self.open {
            if !socket.is_read {
                continue;
            }
            match socket.stream.read(&mut self.buffer) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Ok(0) | Err(_) => {
                    socket.is_read = false;
                    arrivals.push(Arrival::Closed(connection));
                }
                Ok(count) => {
                    acknowledge_at_once(&socket.stream);
                    arrivals.push(Arrival::Bytes(connection, self.buffer[..count].to_vec()));
                }
            }
        }
        arrivals
    }
}

/// Opens a connection that fills up after some 40 KB on Linux, where a usual one takes megabytes.
fn connect_with_least_room(peer: SocketAddr) -> io::Result<std::net::TcpStream> {
    let socket = Socket::new(Domain::for_address(peer), Type::STREAM, None)?;
    // The system raises this to the least that it allows.
    socket.set_recv_buffer_size(1)?;
    // The server's system sizes its own buffer by the size of our segments.
    #[cfg(target_os = "linux")]
    {
        const SEGMENT_BYTES: u32 = 100;
        socket.set_tcp_mss(SEGMENT_BYTES)?;
    }
    socket.connect_timeout(&peer.into(), CONNECT_TIMEOUT)?;
    Ok(socket.into())
}

/// Most servers hold a small write back until their last one is acknowledged, which Linux delays by
/// 40 ms unless it is told otherwise each time. That delay would be measured as the server's.
#[cfg(target_os = "linux")]
fn acknowledge_at_once(stream: &TcpStream) {
    // Without it the exam is only slower.
    let _ = socket2::SockRef::from(stream).set_tcp_quickack(true);
}

#[cfg(not(target_os = "linux"))]
fn acknowledge_at_once(_: &TcpStream) {}
