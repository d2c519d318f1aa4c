//! Serves a demo game on a loopback port, in real time, from a thread of its own.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use host::Host;

use crate::plans::PlanDrawer;
use crate::{Config, Dialect};

/// The longest that the thread goes without noticing a stop.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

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
        let listener = host::listen((Ipv4Addr::LOCALHOST, 0).into())?;
        let loopback = Self {
            port: listener.local_addr()?.port(),
            is_stopped: Arc::default(),
        };

        let is_stopped = Arc::clone(&loopback.is_stopped);
        let run = move || {
            // The largest map takes a while to fill, so that is done on this thread too.
            let server = config.new_server(Dialect::REFERENCE_2025);
            serve(Host::new(listener, server), &is_stopped, on_plan);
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

/// Plays until told to stop. If the sockets fail, the observer sees the server close.
fn serve(mut host: Host, is_stopped: &AtomicBool, mut on_plan: impl FnMut(&str, &str)) {
    let mut plans = PlanDrawer::default();
    while !is_stopped.load(Ordering::Relaxed) {
        let is_watched = host.server.has_observer();
        host.server.set_held(!is_watched);
        if host.turn(LONGEST_WAIT).is_err() {
            return;
        }
        plans.draw(&host.server, &mut on_plan);
    }
}
