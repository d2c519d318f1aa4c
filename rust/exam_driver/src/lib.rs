//! Holds an exam on this machine: [`RealSystem`] gives the `exam` crate its sockets, its clock and
//! the server's process.

mod program;
mod sockets;

use std::io;
use std::time::{Duration, Instant};

use exam::{Arrival, Connection, Ending, Room, System};
use session::Address;

pub use program::Program;
use sockets::Sockets;

/// Where a server that the exam starts is reached.
const LOOPBACK: &str = "127.0.0.1";

/// The way to one real server.
#[derive(Debug)]
pub struct RealSystem {
    began: Instant,
    /// Where the server listens. For one that is started, this changes with each start.
    address: Address,
    sockets: Sockets,
    program: Option<Program>,
}

impl RealSystem {
    /// Makes the way to a server that is running already.
    pub fn for_running_server(address: Address) -> io::Result<Self> {
        Ok(Self {
            began: Instant::now(),
            address,
            sockets: Sockets::new()?,
            program: None,
        })
    }

    /// Makes the way to a server that the exam starts.
    pub fn for_program(program: Program) -> io::Result<Self> {
        let mut system = Self::for_running_server(Address::new(LOOPBACK, 0))?;
        system.program = Some(program);
        Ok(system)
    }
}

impl System for RealSystem {
    fn now(&self) -> Duration {
        self.began.elapsed()
    }

    fn wait(&mut self, until: Duration) -> Vec<Arrival> {
        self.sockets.wait(until.saturating_sub(self.now()))
    }

    fn connect(&mut self, room: Room) -> Result<Connection, String> {
        self.sockets.connect(&self.address, room)
    }

    fn send(&mut self, connection: Connection, bytes: &[u8]) {
        self.sockets.send(connection, bytes);
    }

    fn stop_reading(&mut self, connection: Connection) {
        self.sockets.stop_reading(connection);
    }

    fn close(&mut self, connection: Connection) {
        self.sockets.close(connection);
    }

    fn start_server(&mut self, flags: &[String]) -> Result<String, String> {
        let program = self.program.as_mut().ok_or("no command was given")?;
        let port = processes::free_port().map_err(|error| format!("no port is free: {error}"))?;
        self.address = Address::new(LOOPBACK, port);
        program.start(port, flags)
    }

    fn stop_server(&mut self) {
        if let Some(program) = &mut self.program {
            program.stop();
        }
    }

    fn server_ending(&mut self) -> Option<Ending> {
        self.program.as_ref()?.ending()
    }

    fn server_output(&mut self) -> Vec<String> {
        self.program
            .as_ref()
            .map(Program::last_lines)
            .unwrap_or_default()
    }

    fn server_processor_time(&mut self) -> Option<Duration> {
        self.program.as_ref()?.processor_time()
    }
}
