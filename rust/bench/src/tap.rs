//! Times what the tap adds to a bot's round trip, beside a direct connection and socat.
//!
//! The server here answers at once, so a round trip is all delay. The bots take turns at the pace of
//! a hundred bots at the time unit 100.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::COMMAND;
use crate::table::{Table, milliseconds_of};

const BOTS: usize = 100;
const ROUNDS: usize = 60;
/// Each bot sends a command every 7 ticks.
const BETWEEN_COMMANDS: Duration = Duration::from_micros(70_000 / BOTS as u64);
const PATIENCE: Duration = Duration::from_secs(10);

/// One way to the server, with its bots.
struct Route {
    name: &'static str,
    bots: Vec<BufReader<TcpStream>>,
    round_trips_ms: Vec<f64>,
}

/// A program that ends with the measurement.
struct Relay(Child);

impl Drop for Relay {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Times the three routes in turns, so that all meet the same noise. The tap records into `folder`.
pub fn time_tap(folder: &Path) -> io::Result<Table> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let server_port = listener.local_addr()?.port();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            std::thread::spawn(move || serve(&stream));
        }
    });

    let tap_port = processes::free_port()?;
    let mut record = Command::new(COMMAND);
    record.args(["record", "--force", "-p", &server_port.to_string()]);
    record.args(["--tap", &tap_port.to_string(), "-o"]);
    let _tap = start(record.arg(folder.join("tapped.zappy")))?;

    let socat_port = processes::free_port()?;
    let mut socat = Command::new("socat");
    socat.arg(format!(
        "TCP-LISTEN:{socat_port},bind=127.0.0.1,fork,nodelay"
    ));
    let _socat = start(socat.arg(format!("TCP:127.0.0.1:{server_port},nodelay")))?;

    let mut routes = [
        Route::join("Direct", server_port)?,
        Route::join("Through the tap", tap_port)?,
        Route::join("Through socat", socat_port)?,
    ];
    for _ in 0..ROUNDS {
        for route in &mut routes {
            route.play_round()?;
        }
    }

    let mut table = Table::default();
    for route in &mut routes {
        route.round_trips_ms.sort_by(f64::total_cmp);
        let times = &route.round_trips_ms;
        table.start_column(route.name);
        table.add("A command's round trip, median ms", times[times.len() / 2]);
        table.add(
            "A command's round trip, p99 ms",
            times[times.len() * 99 / 100],
        );
    }
    Ok(table)
}

fn start(command: &mut Command) -> io::Result<Relay> {
    Ok(Relay(command.stderr(Stdio::null()).spawn()?))
}

/// Greets a client, tells an observer a map, and answers every line of a bot with `ok`.
fn serve(mut stream: &TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.write_all(b"WELCOME\n")?;
    let mut lines = BufReader::new(stream).lines();
    let is_observer = lines.next().transpose()?.as_deref() == Some("GRAPHIC");
    if is_observer {
        stream.write_all(b"msz 1 1\nsgt 100\nbct 0 0 0 0 0 0 0 0 0\ntna red\n")?;
    } else {
        stream.write_all(b"1\n1 1\n")?;
    }
    for line in lines {
        line?;
        if !is_observer {
            stream.write_all(b"ok\n")?;
        }
    }
    Ok(())
}

impl Route {
    fn join(name: &'static str, port: u16) -> io::Result<Self> {
        let mut bots = Vec::new();
        for _ in 0..BOTS {
            let mut bot = BufReader::new(connect_when_open(port)?);
            bot.skip_until(b'\n')?;
            ask(&mut bot, b"red\n")?;
            bot.skip_until(b'\n')?;
            bots.push(bot);
        }
        Ok(Self {
            name,
            bots,
            round_trips_ms: Vec::new(),
        })
    }

    fn play_round(&mut self) -> io::Result<()> {
        for bot in &mut self.bots {
            let mut answered = Ok(());
            let round_trip = milliseconds_of(|| answered = ask(bot, b"Forward\n"));
            answered?;
            self.round_trips_ms.push(round_trip);
            std::thread::sleep(BETWEEN_COMMANDS);
        }
        Ok(())
    }
}

fn ask(bot: &mut BufReader<TcpStream>, line: &[u8]) -> io::Result<()> {
    bot.get_mut().write_all(line)?;
    match bot.skip_until(b'\n')? {
        0 => Err(io::ErrorKind::UnexpectedEof.into()),
        _ => Ok(()),
    }
}

/// Waits for a program that has just been started to open its port.
fn connect_when_open(port: u16) -> io::Result<TcpStream> {
    let started = Instant::now();
    loop {
        match TcpStream::connect(("127.0.0.1", port)) {
            Ok(stream) => {
                stream.set_nodelay(true)?;
                return Ok(stream);
            }
            Err(error) if started.elapsed() > PATIENCE => return Err(error),
            Err(_) => std::thread::sleep(BETWEEN_COMMANDS),
        }
    }
}
