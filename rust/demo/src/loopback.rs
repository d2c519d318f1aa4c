//! Serves a demo game on a loopback port, in real time, from a thread of its own.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::plans::PlanDrawer;
use crate::{Config, Dialect, Server};

/// The longest that the thread goes without answering requests or noticing a stop.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// A socket refuses a timeout of zero.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// An observer that reads nothing for this long is dropped.
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

/// Below the size of write that counts as harm, since reads may join several writes.
const READ_BYTES: usize = 2048;

/// A running demo server. Its game advances only while an observer is connected.
///
/// Dropping it tells its thread to stop, and does not wait for that.
#[derive(Debug)]
pub struct Loopback {
    port: u16,
    is_stopped: Arc<AtomicBool>,
}

impl Loopback {
    /// Starts the server on a free port.
    ///
    /// `on_plan` gets what the first team's bots draw: the team's name, and an overlay's JSON line.
    pub fn start(
        config: Config,
        on_plan: impl FnMut(&str, &str) + Send + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        // A thread that waited in `accept` could not be stopped.
        listener.set_nonblocking(true)?;
        let loopback = Self {
            port: listener.local_addr()?.port(),
            is_stopped: Arc::default(),
        };

        let is_stopped = Arc::clone(&loopback.is_stopped);
        let run = move || {
            // The largest map takes a while to fill, so that is done on this thread too.
            let server = Server::new(config, Dialect::REFERENCE_2025);
            let mut worker = Worker {
                server,
                is_stopped,
                on_plan,
            };
            worker.accept_observers(&listener);
        };
        std::thread::Builder::new().name("demo".into()).spawn(run)?;
        Ok(loopback)
    }

    /// Returns the port on which it listens.
    pub fn port(&self) -> u16 {
        self.port
    }
}

impl Drop for Loopback {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }
}

/// What the server's thread owns.
struct Worker<OnPlan> {
    server: Server,
    is_stopped: Arc<AtomicBool>,
    on_plan: OnPlan,
}

impl<OnPlan: FnMut(&str, &str)> Worker<OnPlan> {
    fn accept_observers(&mut self, listener: &TcpListener) {
        while !self.is_stopped.load(Ordering::Relaxed) {
            let Ok((stream, _)) = listener.accept() else {
                std::thread::sleep(LONGEST_WAIT);
                continue;
            };
            // An error only means that this observer has gone, and the next one is welcome.
            let _ = self.serve(stream);
        }
    }

    fn serve(&mut self, mut stream: TcpStream) -> io::Result<()> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        self.server.accept();

        let mut plans = PlanDrawer::default();
        let mut buffer = [0; READ_BYTES];
        let mut next_tick = Instant::now();
        while !self.is_stopped.load(Ordering::Relaxed) {
            next_tick = self.play_due_ticks(next_tick);
            plans.draw(&self.server, &mut self.on_plan);
            stream.write_all(&self.server.take_output())?;

            // Waiting for a request is also how the thread waits for the next tick.
            let wait = next_tick.saturating_duration_since(Instant::now());
            stream.set_read_timeout(Some(wait.clamp(SHORTEST_WAIT, LONGEST_WAIT)))?;
            match stream.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => self.server.receive(&buffer[..length]),
                Err(error) if is_only_silence(&error) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Plays the ticks that are due, and returns when the next one is.
    ///
    /// A machine too slow for the time unit never catches up. It plays slower, and still answers.
    fn play_due_ticks(&mut self, first_due: Instant) -> Instant {
        let now = Instant::now();
        let mut next_tick = first_due.max(now - LONGEST_WAIT);
        while next_tick <= now && now.elapsed() < LONGEST_WAIT {
            self.server.advance();
            next_tick += Duration::from_secs(1) / self.server.time_unit();
        }
        next_tick
    }
}

fn is_only_silence(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
    )
}
