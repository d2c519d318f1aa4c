//! The tap, between real sockets.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::time::Duration;

use network::{Tap, TapRecord};
use session::Address;
use socket2::SockRef;

const PATIENCE: Duration = Duration::from_secs(30);

/// A tap in front of a port on which the test plays the server.
struct Rig {
    server: TcpListener,
    tap: Tap,
    record: TapRecord,
}

impl Rig {
    fn new() -> Self {
        // A test may close this port, which then must not go to another test.
        let server = TcpListener::bind(("127.0.0.1", processes::free_port().unwrap())).unwrap();
        let address = Address::new("127.0.0.1", server.local_addr().unwrap().port());
        let (tap, record) = Tap::bind("127.0.0.1:0".parse().unwrap(), address).unwrap();
        Self {
            server,
            tap,
            record,
        }
    }

    /// Returns the bot's end of a new connection, and the server's.
    fn connect(&self) -> (TcpStream, TcpStream) {
        let bot = TcpStream::connect(("127.0.0.1", self.tap.port())).unwrap();
        let (server, _) = self.server.accept().unwrap();
        bot.set_read_timeout(Some(PATIENCE)).unwrap();
        server.set_read_timeout(Some(PATIENCE)).unwrap();
        (bot, server)
    }

    fn recorded(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        self.record
            .take(|_, line| lines.push(String::from_utf8_lossy(line).into_owned()));
        lines
    }
}

fn pass(from: &mut TcpStream, to: &mut TcpStream, bytes: &[u8]) {
    from.write_all(bytes).unwrap();
    let mut received = vec![0; bytes.len()];
    to.read_exact(&mut received).unwrap();
    assert_eq!(received, bytes);
}

fn rest_of(mut stream: &TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn lines_are_recorded_in_order_with_their_writes_and_a_close_passes_one_way_only() {
    let mut rig = Rig::new();
    let (mut bot, mut server) = rig.connect();
    pass(&mut server, &mut bot, b"WELCOME\n");
    pass(&mut bot, &mut server, b"red\r\nLook\nLe");
    pass(&mut bot, &mut server, b"ft\nFork");
    bot.shutdown(Shutdown::Write).unwrap();
    assert_eq!(rest_of(&server), b"");
    pass(&mut server, &mut bot, b"still open\n");

    let opening = format!("1 + {}", bot.local_addr().unwrap().port());
    let expected = [
        &opening,
        "1 < WELCOME",
        "1 > red\r",
        "1 & Look",
        "1 > Left",
        "1 ~ Fork",
        "1 - bot",
    ];
    assert_eq!(rig.recorded(), expected);
}

#[test]
fn every_byte_passes_unchanged_while_nobody_takes_the_record() {
    let mut rig = Rig::new();
    let (mut bot, server) = rig.connect();
    // This is more than the record holds, in lines that are not text and are of many lengths.
    let bytes: Vec<u8> = (0..80_000_000_u32)
        .map(|place| (place % 251 + place % 7) as u8)
        .collect();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            bot.write_all(&bytes).unwrap();
            bot.shutdown(Shutdown::Write).unwrap();
        });
        assert!(rest_of(&server) == bytes);
    });
    assert_eq!(rig.recorded().last().unwrap(), "1 - lost");
}

#[test]
fn the_servers_last_words_and_its_reset_reach_the_bot() {
    let rig = Rig::new();
    let (bot, mut server) = rig.connect();
    server.write_all(b"dead\n").unwrap();
    drop(server);
    assert_eq!(rest_of(&bot), b"dead\n");

    let (mut bot, mut server) = rig.connect();
    pass(&mut server, &mut bot, b"WELCOME\n");
    SockRef::from(&server)
        .set_linger(Some(Duration::ZERO))
        .unwrap();
    drop(server);
    assert_eq!(
        bot.read(&mut [0]).unwrap_err().kind(),
        ErrorKind::ConnectionReset
    );
}

#[test]
fn bots_stay_connected_when_the_tap_is_dropped_and_an_observer_is_not_recorded() {
    let mut rig = Rig::new();
    let (mut observer, mut server) = rig.connect();
    pass(&mut observer, &mut server, b"GRAPHIC\n");
    pass(&mut server, &mut observer, b"msz 1 1\n");
    assert_eq!(rig.recorded().last().unwrap(), "1 > GRAPHIC");
    drop(rig);
    pass(&mut server, &mut observer, b"sgt 100\n");
}

#[test]
fn a_bot_is_closed_if_there_is_no_server_and_a_tap_does_not_lead_to_itself() {
    let Rig { server, tap, .. } = Rig::new();
    let own_address = server.local_addr().unwrap();
    drop(server);
    assert_eq!(
        rest_of(&TcpStream::connect(("127.0.0.1", tap.port())).unwrap()),
        b""
    );

    let error = Tap::bind(own_address, Address::new("localhost", own_address.port())).unwrap_err();
    assert!(error.to_string().contains("the server's own port"));
}
