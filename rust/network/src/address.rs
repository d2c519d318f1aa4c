//! Where a server is, and connecting to it.

use std::fmt;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use session::Failure;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// A server's host and port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// A name or an IP address, without brackets.
    pub host: String,
    /// The TCP port.
    pub port: u16,
}

impl Address {
    /// Makes an address. An IPv6 host may come with or without its brackets.
    pub fn new(host: &str, port: u16) -> Self {
        Self {
            host: host.trim().trim_matches(['[', ']']).to_owned(),
            port,
        }
    }

    /// Looks the host up and connects to it.
    ///
    /// Each of its addresses is tried, since `localhost` has two and most servers listen on one.
    pub fn connect(&self) -> Result<TcpStream, Failure> {
        let Ok(candidates) = (self.host.as_str(), self.port).to_socket_addrs() else {
            return Err(Failure::UnknownHost);
        };
        let mut failure = Failure::UnknownHost;
        for candidate in candidates {
            match connect_to(candidate) {
                Ok(stream) => return Ok(stream),
                // A refusal says the most, since it shows that the machine is there.
                Err(_) if failure == Failure::Refused => {}
                Err(latest) => failure = latest,
            }
        }
        Err(failure)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') {
            write!(formatter, "[{host}]:{port}")
        } else {
            write!(formatter, "{host}:{port}")
        }
    }
}

fn connect_to(address: SocketAddr) -> Result<TcpStream, Failure> {
    match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
        // Retried often enough, a closed local port connects to itself and locks its server out.
        Ok(stream) if stream.local_addr().is_ok_and(|own| own == address) => Err(Failure::Refused),
        Ok(stream) => Ok(stream),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => Err(Failure::Refused),
        Err(error) => Err(Failure::Unreachable(error.to_string())),
    }
}
