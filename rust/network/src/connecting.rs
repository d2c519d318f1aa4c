//! Opens the connection to a server.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

use session::{Address, Failure};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(3);

/// Looks a server's host up and connects to it.
///
/// Each of its addresses is tried, since `localhost` has two and most servers listen on one.
pub fn connect(address: &Address) -> Result<TcpStream, Failure> {
    let Ok(candidates) = (address.host.as_str(), address.port).to_socket_addrs() else {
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

fn connect_to(address: SocketAddr) -> Result<TcpStream, Failure> {
    match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
        // Retried often enough, a closed local port connects to itself and locks its server out.
        Ok(stream) if stream.local_addr().is_ok_and(|own| own == address) => Err(Failure::Refused),
        Ok(stream) => Ok(stream),
        Err(error) if error.kind() == ErrorKind::ConnectionRefused => Err(Failure::Refused),
        Err(error) => Err(Failure::Unreachable(error.to_string())),
    }
}
