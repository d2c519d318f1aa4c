//! A listening socket and all its connections, served by one thread.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token, Waker};
use socket2::SockRef;

/// How long the thread waits after a client has flooded it, so that none can keep a core busy.
const FLOOD_PAUSE: Duration = Duration::from_millis(5);
/// How many connections the system may hold until they are accepted, so that whole teams can come at once.
const BACKLOG: i32 = 1024;
const READ_BYTES: usize = 64 * 1024;
const EVENTS_AT_ONCE: usize = 256;

/// A client's token is its number, which counts up from 1.
const ACCEPT: Token = Token(0);
const WAKE: Token = Token(usize::MAX);

/// What came of one read from a client.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    /// It has nothing more to say for now.
    Silent,
    /// It may have more to say.
    Spoke,
    /// It sends faster than it may.
    Flooded,
    /// It has disconnected.
    Left,
}

/// The clients of one port. It is dropped on the port's thread, once the port is free again.
pub(crate) trait Clients: Send + 'static {
    /// Whether the port's thread watches the connections, and gives each its turns.
    const ARE_POLLED: bool = true;

    /// Takes over a new connection, whose stream never blocks. Numbers count up from 1.
    fn connect(&mut self, number: usize, stream: TcpStream);

    /// Reads at most one `buffer` from a client. In each round, older clients come first.
    fn take_turn(&mut self, number: usize, buffer: &mut [u8]) -> Turn;

    /// Hears that every client that was ready has had its turn, or that the thread was woken.
    fn finish_round(&mut self) {}
}

/// Listens until it is closed or dropped. Dropping it waits until the clients have been dropped.
#[derive(Debug)]
pub(crate) struct Listener {
    port: u16,
    waker: Waker,
    is_closing: Arc<AtomicBool>,
    /// Nothing is sent on this. It disconnects as soon as the port is free.
    port_freed: Receiver<()>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Listener {
    /// Starts to listen at `address`, on a free port if its port is 0.
    pub fn bind(address: SocketAddr, mut clients: impl Clients) -> io::Result<Self> {
        let mut socket = TcpListener::bind(address)?;
        SockRef::from(&socket).listen(BACKLOG)?;
        let port = socket.local_addr()?.port();
        let poll = Poll::new()?;
        poll.registry()
            .register(&mut socket, ACCEPT, Interest::READABLE)?;
        let waker = Waker::new(poll.registry(), WAKE)?;

        let is_closing = Arc::default();
        let (port_holder, port_freed) = channel();
        let worker = Worker {
            poll,
            socket,
            is_closing: Arc::clone(&is_closing),
            clients_accepted: 0,
            ready: BTreeSet::new(),
        };
        let thread = std::thread::Builder::new()
            .name("listener".into())
            .spawn(move || {
                let outcome = worker.run(&mut clients);
                drop(port_holder);
                outcome
            })?;
        Ok(Self {
            port,
            waker,
            is_closing,
            port_freed,
            thread: Some(thread),
        })
    }

    /// Returns the port on which it listens.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Has the thread run a round now, even if no client has spoken.
    pub fn wake(&self) -> io::Result<()> {
        self.waker.wake()
    }

    /// Stops listening, and waits only until the port is free for others.
    pub fn close(&self) -> io::Result<()> {
        self.is_closing.store(true, Ordering::Release);
        self.wake()?;
        // The error is the disconnection that is waited for.
        let _ = self.port_freed.recv();
        Ok(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if self.close().is_ok()
            && let Some(thread) = self.thread.take()
        {
            // How the thread ended no longer matters.
            drop(thread.join());
        }
    }
}

/// What the port's thread works with.
struct Worker {
    poll: Poll,
    socket: TcpListener,
    is_closing: Arc<AtomicBool>,
    clients_accepted: usize,
    /// The sockets that may have something to read. The system announces each only once, so it
    /// stays here until a read finds nothing.
    ready: BTreeSet<Token>,
}

impl Worker {
    fn run(mut self, clients: &mut impl Clients) -> io::Result<()> {
        let mut events = Events::with_capacity(EVENTS_AT_ONCE);
        let mut buffer = vec![0; READ_BYTES];
        loop {
            self.wait(&mut events)?;
            if self.is_closing.load(Ordering::Acquire) {
                return Ok(());
            }
            self.ready.remove(&WAKE);
            if self.ready.remove(&ACCEPT) {
                self.accept(clients)?;
            }
            self.run_round(clients, &mut buffer);
        }
    }

    fn wait(&mut self, events: &mut Events) -> io::Result<()> {
        let timeout = if self.ready.is_empty() {
            None
        } else {
            Some(Duration::ZERO)
        };
        if let Err(error) = self.poll.poll(events, timeout)
            && error.kind() != ErrorKind::Interrupted
        {
            return Err(error);
        }
        for event in events.iter() {
            self.ready.insert(event.token());
        }
        Ok(())
    }

    fn accept<C: Clients>(&mut self, clients: &mut C) -> io::Result<()> {
        while let Ok((mut stream, _address)) = self.socket.accept() {
            self.clients_accepted += 1;
            let token = Token(self.clients_accepted);
            // Room to write starts a round too, in which what had to wait can be sent.
            let interests = Interest::READABLE | Interest::WRITABLE;
            if C::ARE_POLLED {
                self.poll
                    .registry()
                    .register(&mut stream, token, interests)?;
            }
            clients.connect(token.0, stream);
        }
        Ok(())
    }

    /// Reads once from each client that is ready, so that none can keep the others waiting.
    fn run_round(&mut self, clients: &mut impl Clients, buffer: &mut [u8]) {
        let mut is_flooded = false;
        for token in std::mem::take(&mut self.ready) {
            let turn = clients.take_turn(token.0, buffer);
            if matches!(turn, Turn::Spoke | Turn::Flooded) {
                self.ready.insert(token);
            }
            is_flooded |= turn == Turn::Flooded;
        }
        clients.finish_round();
        if is_flooded {
            std::thread::sleep(FLOOD_PAUSE);
        }
    }
}
