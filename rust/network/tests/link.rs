//! The socket's thread against real loopback servers.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use network::{Link, LinkOptions};
use session::{Address, Status};
use session::{Failure, LineHandler};
use world::{Ending, Observer, When, WorldState};

/// A test that waits this long has failed.
const PATIENCE: Duration = Duration::from_secs(20);

/// Keeps the state of the current connection's game.
#[derive(Default)]
struct Watcher {
    world: WorldState,
}

impl LineHandler for Watcher {
    fn opened(&mut self, _: Duration) {
        self.world = WorldState::default();
    }

    fn received(&mut self, line: &[u8], _: Duration, observer: &mut impl Observer) {
        self.world.apply(line, When::Estimated, observer);
    }

    fn world(&self) -> &WorldState {
        &self.world
    }
}

fn open(host: &str, port: u16) -> Link {
    let address = Address::new(host, port);
    Link::open(address, LinkOptions::default(), Watcher::default())
}

fn listen_on_any_port() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").unwrap()
}

fn port_of(listener: &TcpListener) -> u16 {
    listener.local_addr().unwrap().port()
}

fn await_status(link: &mut Link, wanted: &Status) {
    let started = Instant::now();
    while link.next_status() != Some(wanted) {
        let status = link.status();
        assert!(
            started.elapsed() < PATIENCE,
            "still {status:?}, not {wanted:?}"
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Accepts the link's connection, goes through the handshake with it, and closes the connection.
fn serve_one_game(listener: &TcpListener, link: &mut Link) {
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(b"WELCOME\n").unwrap();

    let mut reply = [0; 8];
    stream.read_exact(&mut reply).unwrap();
    assert_eq!(&reply, b"GRAPHIC\n");

    stream.write_all(b"msz 5 5\n").unwrap();
    await_status(link, &Status::Ready);
}

#[test]
fn a_link_waits_for_a_server_and_comes_back_after_a_close() {
    let port = processes::free_port().unwrap();
    let mut link = open("localhost", port);
    await_status(&mut link, &Status::Waiting(Failure::Refused));

    let listener = TcpListener::bind(("127.0.0.1", port)).unwrap();
    serve_one_game(&listener, &mut link);
    await_status(&mut link, &Status::Waiting(Failure::Closed));
    serve_one_game(&listener, &mut link);
}

#[test]
fn an_ipv6_host_is_taken_with_or_without_brackets() {
    assert_eq!(Address::new("[::1]", 7), Address::new("::1", 7));
    assert_eq!(Address::new("::1", 7).to_string(), "[::1]:7");
    // Some containers have no IPv6 loopback.
    if let Ok(listener) = TcpListener::bind("[::1]:0") {
        let mut link = open("[::1]", port_of(&listener));
        serve_one_game(&listener, &mut link);
    }
}

#[test]
fn a_link_gives_up_on_what_is_no_zappy_server() {
    let listener = listen_on_any_port();
    let mut link = open("127.0.0.1", port_of(&listener));
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(b"220 mail ready\r\n").unwrap();
    drop(stream);

    let failure = Failure::NotZappy("220 mail ready".into());
    await_status(&mut link, &Status::Failed(failure));
}

#[test]
fn a_link_keeps_trying_a_name_that_cannot_be_looked_up() {
    // A NUL fails the lookup before any resolver is asked.
    let mut link = open("no\0host", 1);
    await_status(&mut link, &Status::Waiting(Failure::UnknownHost));
}

/// Tells a channel how each connection ended.
struct EndingReporter {
    world: WorldState,
    endings: Sender<Ending>,
}

impl LineHandler for EndingReporter {
    fn received(&mut self, line: &[u8], _: Duration, observer: &mut impl Observer) {
        self.world.apply(line, When::Estimated, observer);
    }

    fn closed(&mut self, ending: Ending, _: Duration) {
        self.endings.send(ending).unwrap();
    }

    fn world(&self) -> &WorldState {
        &self.world
    }
}

#[test]
fn the_handler_hears_who_ended_each_connection_before_the_link_is_gone() {
    let listener = listen_on_any_port();
    let address = Address::new("127.0.0.1", port_of(&listener));
    let (endings, heard) = channel();
    let world = WorldState::default();
    let handler = EndingReporter { world, endings };
    let mut link = Link::open(address, LinkOptions::default(), handler);

    serve_one_game(&listener, &mut link);
    assert_eq!(heard.recv(), Ok(Ending::ClosedByServer));

    let _silent_server = listener.accept().unwrap();
    await_status(&mut link, &Status::AwaitingWelcome);
    drop(link);
    assert_eq!(heard.try_recv(), Ok(Ending::StoppedByUser));
}
