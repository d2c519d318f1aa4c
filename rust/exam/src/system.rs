//! What an exam needs from the machine: connections, time and the server's process.

use std::time::Duration;

/// The number that a [`System`] gives a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Connection(pub usize);

/// How much the system holds for a connection that is not being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// It holds as much as for any program.
    Usual,
    /// It holds as little as it can, so that the server soon finds the connection full.
    Least,
}

/// Something that has come from the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// These bytes have come on a connection.
    Bytes(Connection, Vec<u8>),
    /// The server has closed a connection.
    Closed(Connection),
}

/// How a server's process has ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Its exit status, or `None` if a signal killed it.
    pub status: Option<i32>,
    /// The same in words that follow "the server", such as "was killed by SIGSEGV".
    pub description: String,
}

/// The way to one server. An exam talks to nothing else.
pub trait System {
    /// Returns the time since the exam began.
    fn now(&self) -> Duration;

    /// Waits until something arrives or the time is `until`, and returns what has arrived.
    ///
    /// It looks at the connections once even when that time is past.
    fn wait(&mut self, until: Duration) -> Vec<Arrival>;

    /// Opens a connection to the server. The error says why that failed.
    fn connect(&mut self, room: Room) -> Result<Connection, String>;

    /// Sends bytes in one write. If that fails, the connection's close arrives later.
    fn send(&mut self, connection: Connection, bytes: &[u8]);

    /// Leaves unread whatever the server sends on a connection from now on.
    fn stop_reading(&mut self, connection: Connection);

    /// Closes a connection. Nothing more arrives from it.
    fn close(&mut self, connection: Connection);

    /// Starts the server's command on a free port with `flags` added, and returns that command
    /// line. In the flags, [`PORT_PLACEHOLDER`](crate::PORT_PLACEHOLDER) stands for the port.
    ///
    /// The error says why the command could not be started.
    fn start_server(&mut self, flags: &[String]) -> Result<String, String>;

    /// Ends the server that was started last, if it still runs.
    fn stop_server(&mut self);

    /// Returns how the server that was started last has ended, if it has.
    fn server_ending(&mut self) -> Option<Ending>;

    /// Returns the last lines that the server printed.
    fn server_output(&mut self) -> Vec<String>;

    /// Returns the processor time that the server has used, where the system can tell.
    fn server_processor_time(&mut self) -> Option<Duration>;
}
