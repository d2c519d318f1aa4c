//! The socket's thread against real loopback servers.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use network::{Address, Link, LinkOptions, Status};
use session::{Failure, LineHandler};
use world::{Ending, Observer, When, WorldState};

#[derive(Default)]
struct Watcher(WorldState);

impl LineHandler for Watcher {
    fn opened(&mut self, _: Duration) {
        self.0 = WorldState::default();
    }

    fn received(&mut self, line: &[u8], _: Duration, observer: &mut impl Observer) {
        self.0.apply(line, When::Estimated, observer);
    }

    fn world(&self) -> &WorldState {
        &self.0
    }
}

fn open(host: &str, port: u16) -> Link {
    Link::open(
        Address::new(host, port),
        LinkOptions::default(),
        Watcher::default(),
    )
}

fn await_status(link: &mut Link, wanted: &Status) {
    let started = Instant::now();
    while link.next_status() != Some(wanted) {
        assert!(
            started.elapsed() < Duration::from_secs(20),
            "still {:?}, not {wanted:?}",
            link.status()
        );
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn serve_one_game(listener: &TcpListener, link: &mut Link) {
    let (mut stream, mut graphic) = (listener.accept().unwrap().0, [0; 8]);
    stream.write_all(b"WELCOME\n").unwrap();
    stream.read_exact(&mut graphic).unwrap();
    assert_eq!(&graphic, b"GRAPHIC\n");
    stream.write_all(b"msz 5 5\n").unwrap();
    await_status(link, &Status::Ready);
}

#[test]
fn it_waits_for_a_server_and_comes_back_after_a_close() {
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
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
        serve_one_game(
            &listener,
            &mut open("[::1]", listener.local_addr().unwrap().port()),
        );
    }
}

#[test]
fn it_gives_up_on_what_is_no_zappy_server() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut link = open("127.0.0.1", listener.local_addr().unwrap().port());
    listener
        .accept()
        .unwrap()
        .0
        .write_all(b"220 mail ready\r\n")
        .unwrap();
    await_status(
        &mut link,
        &Status::Failed(Failure::NotZappy("220 mail ready".into())),
    );
}

#[test]
fn it_keeps_trying_a_name_that_cannot_be_looked_up() {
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
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = Address::new("127.0.0.1", listener.local_addr().unwrap().port());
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
