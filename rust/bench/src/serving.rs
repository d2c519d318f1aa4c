//! Times the built-in server with twelve bots: Python ones that wait for each reply, and its own.

mod walks;

use std::io;
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::COMMAND;
use crate::live::processor_seconds;
use crate::table::Table;
use walks::Walks;

/// The example bot, from the project's root.
pub const PYTHON_BOT: &str = "examples/forager.py";

/// This variable may hold the path of the school's server, which is then timed too.
const REFERENCE_VARIABLE: &str = "ZAPPY_REFERENCE_SERVER";

/// The game, in flags that both servers take.
const GAME: &str = "-x 20 -y 20 -n red blue -c 6 --auto-start on --display-eggs true";
const BOTS: usize = 12;

/// How long the bots play on each server, their start included.
const PLAYING_TIME: Duration = Duration::from_secs(8);
const TIME_BETWEEN_TRIES: Duration = Duration::from_millis(5);

const BUILT_IN_GAMES: u32 = 40;

/// One way to run a server.
struct Contender<'a> {
    name: &'static str,
    /// The school's server, or else ours.
    reference: Option<&'a str>,
    time_unit: u32,
    is_fast: bool,
}

/// A program that is killed when it is dropped.
struct Running(Child);

/// Returns a column for each clock and server, with `examples/forager.py` as the bots.
pub fn time_python_bots(folder: &Path) -> io::Result<Table> {
    let ours = |name, time_unit, is_fast| Contender {
        name,
        reference: None,
        time_unit,
        is_fast,
    };
    let mut contenders = vec![
        ours("`-f 100`", 100, false),
        ours("`-f 100 --fast`", 100, true),
        ours("`-f 10000`", 10_000, false),
    ];
    let reference = std::env::var(REFERENCE_VARIABLE).ok();
    if reference.is_some() {
        contenders.push(Contender {
            reference: reference.as_deref(),
            ..ours("Reference, `-f 10000`", 10_000, false)
        });
    }

    let mut table = Table::default();
    for (number, contender) in contenders.iter().enumerate() {
        table.start_column(contender.name);
        contender.time(&mut table, &folder.join(format!("served-{number}.zappy")))?;
    }
    Ok(table)
}

/// Times whole games of `play`, from the start of the process to the end of the recording.
pub fn time_built_in_bots(folder: &Path) -> io::Result<Table> {
    let recording = folder.join("played.zappy");
    let mut ticks = 0.0;
    let mut seconds = 0.0;
    for seed in 1..=BUILT_IN_GAMES {
        let mut play = Command::new(COMMAND);
        play.args(["play", "red=demo", "blue=demo", "--seed", &seed.to_string()]);
        play.args(["--force", "--record"]).arg(&recording);
        let started = Instant::now();
        if !play.output()?.status.success() {
            return Err(io::Error::other("play failed"));
        }
        seconds += started.elapsed().as_secs_f64();
        ticks += Walks::read(&recording, world::rules::DEFAULT_TIME_UNIT)?.last_tick;
    }

    let mut table = Table::default();
    table.start_column("`play --record`");
    table.add("12 built-in bots, ticks a second", ticks / seconds);
    Ok(table)
}

impl Contender<'_> {
    fn time(&self, table: &mut Table, recording: &Path) -> io::Result<()> {
        let port = processes::free_port()?;
        let mut server = self.start_server(port, recording)?;
        let started = Instant::now();
        // The school's server cannot record itself, so it gets an observer.
        let mut observer = None;
        if self.reference.is_some() {
            let mut record = Command::new(COMMAND);
            record.args(["record", "--passive", "-p", &port.to_string(), "-o"]);
            observer = Some(Running::start(record.arg(recording))?);
        }

        let _bots = start_bots(port)?;
        std::thread::sleep(PLAYING_TIME);
        let busy_seconds = processor_seconds(server.0.id())?;
        let seconds = started.elapsed().as_secs_f64();
        observer.as_mut().unwrap_or(&mut server).finish()?;

        let walks = Walks::read(recording, self.time_unit)?;
        table.add("Ticks a second", walks.last_tick / seconds);
        table.add("Commands a second", walks.commands / seconds);
        table.add(
            "Ticks lost for each command",
            walks.lost_ticks / walks.commands,
        );
        table.add(
            "Server's share of a core, %",
            busy_seconds / seconds * 100.0,
        );
        table.add(
            "Server's processor time for each command, µs",
            busy_seconds / walks.commands * 1e6,
        );
        table.add("Bots that starved", walks.deaths);
        Ok(())
    }

    /// Returns once the server listens.
    fn start_server(&self, port: u16, recording: &Path) -> io::Result<Running> {
        let mut command = Command::new(self.reference.unwrap_or(COMMAND));
        if self.reference.is_none() {
            command
                .args(["server", "--seed", "1", "--record"])
                .arg(recording);
        }
        if self.is_fast {
            command.arg("--fast");
        }
        command.args(["-p", &port.to_string(), "-f", &self.time_unit.to_string()]);
        let mut server = Running::start(command.args(GAME.split(' ')))?;

        while TcpStream::connect((Ipv4Addr::LOCALHOST, port)).is_err() {
            if let Some(status) = server.0.try_wait()? {
                return Err(io::Error::other(format!("{} ended: {status}", self.name)));
            }
            std::thread::sleep(TIME_BETWEEN_TRIES);
        }
        Ok(server)
    }
}

fn start_bots(port: u16) -> io::Result<Vec<Running>> {
    let mut bots = Vec::new();
    for team in ["red", "blue"].into_iter().cycle().take(BOTS) {
        let mut python = Command::new("python3");
        python.args([
            PYTHON_BOT,
            "-p",
            &port.to_string(),
            "-n",
            team,
            "-h",
            "127.0.0.1",
        ]);
        bots.push(Running::start(&mut python)?);
    }
    Ok(bots)
}

impl Running {
    /// The school's server ends when its input does, so that is a pipe.
    fn start(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().map(Self)
    }

    /// Stops it as Ctrl-C does, and waits for it to finish its recording.
    fn finish(&mut self) -> io::Result<()> {
        kill_process(Pid::from_child(&self.0), Signal::INT)?;
        self.0.wait()?;
        Ok(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already, and then neither matters.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
