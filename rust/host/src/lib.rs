//! Puts a game [`Server`] on a TCP port, and gives it the real time.
//!
//! One thread does it all. Each [turn](Host::turn) waits for a socket or for the game's next event,
//! and never for a client: what a client does not read stays with the server, up to its limit.

mod client;

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use server::{ConnectionId, Server};
use socket2::SockRef;

use client::Client;

/// The most clients at once. Past that, the oldest that has not joined makes room.
const MOST_CLIENTS: usize = 2048;

/// How many connections the system may hold until they are accepted, so that a whole team can
/// connect at once.
const BACKLOG: i32 = 1024;

/// The most that is read from one client in a turn.
const READ_BYTES: usize = 16 * 1024;

/// The longest that a turn plays the game before it sees to the sockets again.
const LONGEST_PLAY: Duration = Duration::from_millis(20);

/// How long new clients are left waiting when the system has no room for another socket.
const PAUSE_WHEN_FULL: Duration = Duration::from_millis(100);

/// A server, its port and its clients. Dropping it closes them all.
#[derive(Debug)]
pub struct Host {
    /// The server, which its owner may read and steer between turns.
    pub server: Server,
    listener: TcpListener,
    /// From the oldest.
    clients: Vec<Client>,
    /// The start of the server's time.
    epoch: Instant,
    accepts_again_at: Instant,
    read_buffer: Vec<u8>,
}

/// Opens a port for a [`Host`]. Port 0 asks for any free one.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let listener = TcpListener::bind(address)?;
    listener.set_nonblocking(true)?;
    SockRef::from(&listener).listen(BACKLOG)?;
    Ok(listener)
}

impl Host {
    /// Makes a host on a port that [`listen`] has opened. The server's time starts now.
    pub fn new(listener: TcpListener, server: Server) -> Self {
        let epoch = Instant::now();
        Self {
            server,
            listener,
            clients: Vec::new(),
            epoch,
            accepts_again_at: epoch,
            read_buffer: vec![0; READ_BYTES],
        }
    }

    /// Returns the real time since the server began.
    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    /// Waits until there is something to do, but no longer than `patience`, and does it.
    pub fn turn(&mut self, patience: Duration) -> io::Result<()> {
        self.turn_with(patience, |_, _| {})
    }

    /// Takes a turn, and calls `after_reading` for each client that has been read, before the server
    /// learns what it said.
    pub fn turn_with(
        &mut self,
        patience: Duration,
        mut after_reading: impl FnMut(&mut Server, ConnectionId),
    ) -> io::Result<()> {
        let ready = self.wait(patience)?;
        let (has_newcomers, readable) = ready.split_first().expect("the listener comes first");

        // What has arrived is all given one time, so that no client gains by its place in the list.
        let now = self.play_overdue_events();
        for (client, is_readable) in self.clients.iter_mut().zip(readable) {
            if *is_readable {
                let read = client.read(&mut self.read_buffer);
                after_reading(&mut self.server, client.id);
                client.pass_on(read, &mut self.server, now);
            }
        }
        if *has_newcomers {
            self.accept(now);
        }
        self.server.advance_to(now);
        self.send();
        Ok(())
    }

    /// Sends each client what it will take at once, and closes them all. The game is left as it is.
    pub fn close_clients(&mut self) {
        for mut client in self.clients.drain(..) {
            client.write(&mut self.server);
        }
    }

    /// Sends each client as much of its output as it will take, and forgets those that have gone.
    fn send(&mut self) {
        for client in &mut self.clients {
            client.write(&mut self.server);
        }
        let now = self.now();
        for client in self.clients.extract_if(.., |client| client.is_gone()) {
            self.server.disconnect(client.id, now);
        }
    }

    /// Returns for the listener, and then for each client, whether it has something to read.
    fn wait(&self, patience: Duration) -> io::Result<Vec<bool>> {
        let mut timeout = patience;
        if let Some(deadline) = self.server.next_deadline() {
            timeout = timeout.min(deadline.saturating_sub(self.now()));
        }
        let mut listening = PollFlags::IN;
        if Instant::now() < self.accepts_again_at {
            listening = PollFlags::empty();
            timeout = timeout.min(PAUSE_WHEN_FULL);
        }

        let mut sockets = Vec::with_capacity(self.clients.len() + 1);
        sockets.push(PollFd::new(&self.listener, listening));
        for client in &self.clients {
            let mut wanted = PollFlags::IN;
            if !self.server.output(client.id).is_empty() {
                wanted |= PollFlags::OUT;
            }
            sockets.push(PollFd::new(&client.stream, wanted));
        }

        // Unlike most ways to wait, this one keeps a timeout that is finer than a millisecond. At
        // the highest time unit, a millisecond is ten ticks.
        let timeout = Timespec::try_from(timeout).ok();
        match poll(&mut sockets, timeout.as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        // An error or a hang-up comes to light by reading.
        let is_readable = |socket: &PollFd<'_>| !(socket.revents() - PollFlags::OUT).is_empty();
        Ok(sockets.iter().map(is_readable).collect())
    }

    /// Plays the events whose time has come, and returns the time up to which it has played.
    ///
    /// A machine that is too slow for the time unit never catches up. It plays slower, and still
    /// serves its clients.
    fn play_overdue_events(&mut self) -> Duration {
        let now = self.now();
        let mut played_to = None;
        while let Some(deadline) = self.server.next_deadline()
            && deadline < now
            // A fast clock that may jump keeps its deadline, and jumps later in the turn.
            && played_to != Some(deadline)
        {
            self.server.catch_up(deadline);
            played_to = Some(deadline);
            if self.now() > now + LONGEST_PLAY {
                self.epoch += self.now() - deadline;
                return deadline;
            }
        }
        now
    }

    fn accept(&mut self, now: Duration) {
        // The number is bounded, so that a stream of newcomers cannot keep the turn from ending.
        for _ in 0..BACKLOG {
            match self.listener.accept() {
                Ok((stream, _)) => {
                    let has_room = self.clients.len() < MOST_CLIENTS || self.drop_a_newcomer(now);
                    if has_room && let Ok(client) = Client::new(stream, &mut self.server, now) {
                        self.clients.push(client);
                    }
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                // The system's limit on open files has been reached.
                Err(_) => {
                    if !self.drop_a_newcomer(now) {
                        self.accepts_again_at = Instant::now() + PAUSE_WHEN_FULL;
                    }
                    return;
                }
            }
        }
    }

    /// Closes the oldest client that has not joined. Returns whether there was one.
    fn drop_a_newcomer(&mut self, now: Duration) -> bool {
        let is_newcomer = |client: &Client| self.server.is_newcomer(client.id);
        let Some(place) = self.clients.iter().position(is_newcomer) else {
            return false;
        };
        let client = self.clients.remove(place);
        self.server.disconnect(client.id, now);
        true
    }
}
