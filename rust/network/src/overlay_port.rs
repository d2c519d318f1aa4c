//! The overlay port: JSON Lines from any number of bots, read by one thread.

mod bot;
mod senders;

use std::collections::{BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::thread::JoinHandle;
use std::time::Duration;

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token, Waker};

use crate::StepSender;
use bot::{Bot, Turn};
use senders::Senders;

/// How long a bot that has more to say waits, so that a flood cannot keep a core busy.
const FLOOD_PAUSE: Duration = Duration::from_millis(5);
const READ_BYTES: usize = 64 * 1024;
const EVENTS_AT_ONCE: usize = 256;

/// The bots' tokens follow these two.
const ACCEPT: Token = Token(0);
const STOP: Token = Token(1);

/// Listens on loopback until it is dropped.
#[derive(Debug)]
pub struct OverlayPort {
    port: u16,
    stop: Waker,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl OverlayPort {
    /// Starts to listen on `port`, or on a free port if that is 0. Good lines go to `step_sender`.
    pub fn bind(port: u16, step_sender: StepSender) -> io::Result<Self> {
        let mut socket = TcpListener::bind(SocketAddr::from((Ipv4Addr::LOCALHOST, port)))?;
        let port = socket.local_addr()?.port();
        let poll = Poll::new()?;
        poll.registry()
            .register(&mut socket, ACCEPT, Interest::READABLE)?;
        let stop = Waker::new(poll.registry(), STOP)?;

        let listener = Listener {
            poll,
            socket,
            bots: HashMap::new(),
            bots_accepted: 0,
            ready: BTreeSet::new(),
            senders: Senders::new(step_sender),
        };
        let thread = std::thread::Builder::new()
            .name("overlay".into())
            .spawn(|| listener.run())?;
        Ok(Self {
            port,
            stop,
            thread: Some(thread),
        })
    }

    /// Returns the port on which it listens.
    pub fn port(&self) -> u16 {
        self.port
    }
}

impl Drop for OverlayPort {
    fn drop(&mut self) {
        if self.stop.wake().is_ok()
            && let Some(thread) = self.thread.take()
        {
            // Waiting frees the port for the next game. How the thread ended no longer matters.
            drop(thread.join());
        }
    }
}

/// What the port's thread works with.
struct Listener {
    poll: Poll,
    socket: TcpListener,
    bots: HashMap<Token, Bot>,
    bots_accepted: usize,
    /// The sockets that may have something to read. The system announces each only once, so it
    /// stays here until a read finds nothing.
    ready: BTreeSet<Token>,
    senders: Senders,
}

impl Listener {
    fn run(mut self) -> io::Result<()> {
        let mut events = Events::with_capacity(EVENTS_AT_ONCE);
        let mut buffer = vec![0; READ_BYTES];
        loop {
            self.wait(&mut events)?;
            if self.ready.contains(&STOP) {
                return Ok(());
            }
            if self.ready.remove(&ACCEPT) {
                self.accept_bots()?;
            }
            self.read_from_bots(&mut buffer);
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

    fn accept_bots(&mut self) -> io::Result<()> {
        while let Ok((mut stream, _address)) = self.socket.accept() {
            self.bots_accepted += 1;
            let token = Token(STOP.0 + self.bots_accepted);
            self.poll
                .registry()
                .register(&mut stream, token, Interest::READABLE)?;
            self.bots
                .insert(token, Bot::new(stream, self.bots_accepted));
        }
        Ok(())
    }

    /// Reads once from each bot that is ready, so that none can keep the others waiting.
    fn read_from_bots(&mut self, buffer: &mut [u8]) {
        let mut is_flooded = false;
        for token in std::mem::take(&mut self.ready) {
            let Some(bot) = self.bots.get_mut(&token) else {
                continue;
            };
            match bot.take_turn(buffer, &mut self.senders) {
                Turn::Silent => {}
                Turn::Spoke => {
                    self.ready.insert(token);
                }
                Turn::Flooded => {
                    self.ready.insert(token);
                    is_flooded = true;
                }
                Turn::Left => {
                    self.bots.remove(&token);
                }
            }
        }
        if is_flooded {
            std::thread::sleep(FLOOD_PAUSE);
        }
    }
}
