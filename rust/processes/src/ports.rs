//! Picks a port for another program to listen on.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use socket2::{Domain, Socket, Type};

/// From 32768 up, systems hand out ports themselves, to any program that connects or asks for port
/// 0. One of those could be gone before our program has started and taken it.
const PORTS: Range<u16> = 20_000..32_768;

/// Counts the ports that were tried, so that threads never get the same one. It starts anywhere, so
/// that processes hardly ever do.
static TURN: LazyLock<AtomicUsize> =
    LazyLock::new(|| AtomicUsize::new(fastrand::usize(..PORTS.len())));

/// Returns a loopback port that is free, and that stays so unless a program asks for that very number.
pub fn free_port() -> io::Result<u16> {
    for _ in PORTS {
        let offset = TURN.fetch_add(1, Ordering::Relaxed) % PORTS.len();
        let port = PORTS.start + offset as u16;
        if is_free(port)? {
            return Ok(port);
        }
    }
    Err(ErrorKind::AddrInUse.into())
}

/// The standard library's listener would also accept a port whose old connections are still closing.
/// A student's server may not, so this binds a plain socket as that server would.
fn is_free(port: u16) -> io::Result<bool> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    Ok(socket.bind(&address.into()).is_ok())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::io::Read;
    use std::net::{TcpListener, TcpStream};

    use super::*;

    #[test]
    fn no_port_is_given_twice_or_lies_where_the_system_gives_them() {
        let ports: HashSet<u16> = (0..1000).map(|_| free_port().unwrap()).collect();
        assert_eq!(ports.len(), 1000);
        assert!(ports.iter().all(|port| (1024..32_768).contains(port)));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_port_is_taken_while_it_listens_and_while_its_connections_close() {
        let port = free_port().unwrap();
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).unwrap();
        assert!(!is_free(port).unwrap());

        let mut client = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        drop(listener.accept().unwrap());
        drop(listener);
        assert_eq!(client.read(&mut [0]).unwrap(), 0);
        drop(client);
        assert!(!is_free(port).unwrap());
    }
}
