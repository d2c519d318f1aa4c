//! Times `zappy_gui web` while a room full of visitors follows a live game.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::COMMAND;
use crate::games::endless_game;
use crate::live::processor_seconds;
use crate::servers::{WINNING_LINE, serve};
use crate::table::Table;

const VISITORS: [usize; 2] = [200, 700];
const MAP_SIDE: u16 = 20;
const PLAYERS: u32 = 40;
const TIME_UNIT: u32 = 100;
const GAME_SECONDS: u32 = 12;

/// The server ends each tick with this message, and the microseconds since the run began.
const STAMP: &str = "smg sent at ";

/// The running command, which is stopped when this is dropped.
struct WebCommand {
    child: Child,
    link: String,
}

/// Returns one column for each number of visitors.
pub fn time_visitors(folder: &Path) -> io::Result<Table> {
    let mut table = Table::default();
    for visitors in VISITORS {
        table.start_column(&format!("{visitors} visitors, {PLAYERS} players"));
        time_one_game(&mut table, folder, visitors)?;
    }
    Ok(table)
}

fn time_one_game(table: &mut Table, folder: &Path, visitors: usize) -> io::Result<()> {
    let epoch = Instant::now();
    let (kick_off, kicked_off) = channel();
    let command = WebCommand::start(serve_stamped_game(epoch, kicked_off)?, folder)?;

    let mut threads = Vec::new();
    for _ in 0..visitors {
        let link = command.link.clone();
        let browser = ureq::Agent::new_with_defaults();
        fetch(&browser, &link).map_err(io::Error::other)?;
        threads.push(std::thread::spawn(move || follow(&browser, &link, epoch)));
    }

    let started = Instant::now();
    let seconds_before = processor_seconds(command.child.id())?;
    kick_off.send(()).map_err(io::Error::other)?;
    let mut delays = Vec::new();
    for thread in threads {
        let followed = thread.join().expect("a visitor does not panic");
        delays.extend(followed.map_err(io::Error::other)?);
    }
    let busy_seconds = processor_seconds(command.child.id())? - seconds_before;
    let share = busy_seconds / started.elapsed().as_secs_f64();

    // A visitor that missed lines would pass for a quick one.
    if delays.len() != visitors * (GAME_SECONDS * TIME_UNIT) as usize {
        return Err(io::Error::other("a visitor did not get the whole game"));
    }
    delays.sort();
    let millis = |delay: Duration| delay.as_secs_f64() * 1000.0;
    table.add("Share of a core, %", share * 100.0);
    table.add(
        "Behind the server, median ms",
        millis(delays[delays.len() / 2]),
    );
    table.add(
        "Behind the server, worst ms",
        millis(delays[delays.len() - 1]),
    );
    table.add("Peak memory, MiB", command.peak_mebibytes()?);
    Ok(())
}

/// Serves a game that starts once `kicked_off` says so. Returns its port.
fn serve_stamped_game(epoch: Instant, kicked_off: Receiver<()>) -> io::Result<u16> {
    let mut game = endless_game(MAP_SIDE, PLAYERS, TIME_UNIT);
    serve(move |out| {
        out.write_all(&game.take_output())?;
        kicked_off.recv().map_err(io::Error::other)?;
        let mut due = Instant::now();
        for _ in 0..GAME_SECONDS * TIME_UNIT {
            game.advance();
            due += Duration::from_secs(1) / TIME_UNIT;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let stamp = format!("{STAMP}{}\n", epoch.elapsed().as_micros());
            out.write_all(&[game.take_output(), stamp.into_bytes()].concat())?;
        }
        out.write_all(WINNING_LINE)
    })
}

/// Follows the game to its end as the page does. Returns how late each tick arrived.
fn follow(browser: &ureq::Agent, link: &str, epoch: Instant) -> Result<Vec<Duration>, ureq::Error> {
    let mut delays = Vec::new();
    let mut address = format!("{link}live");
    loop {
        let answer = fetch(browser, &address)?;
        let arrived = epoch.elapsed();
        if !answer.body().is_empty() {
            let text = zstd::decode_all(&answer.body()[..])?;
            for sent in stamps_in(&String::from_utf8_lossy(&text)) {
                delays.push(arrived - sent);
            }
        }

        let header = |name: &str| answer.headers()[name].to_str().unwrap_or_default();
        if header("zappy-state") == "ended" && header("zappy-next") == header("zappy-length") {
            return Ok(delays);
        }
        address = format!(
            "{link}live?game={}&from={}",
            header("zappy-game"),
            header("zappy-next")
        );
    }
}

fn fetch(
    browser: &ureq::Agent,
    address: &str,
) -> Result<ureq::http::Response<Vec<u8>>, ureq::Error> {
    // The address is on this machine, whatever proxy the environment names.
    let request = browser.get(address).config().proxy(None).build();
    let (head, mut body) = request.call()?.into_parts();
    Ok(ureq::http::Response::from_parts(head, body.read_to_vec()?))
}

fn stamps_in(text: &str) -> Vec<Duration> {
    let mut stamps = Vec::new();
    for line in text.lines() {
        if let Some((_, micros)) = line.split_once(STAMP)
            && let Ok(micros) = micros.parse()
        {
            stamps.push(Duration::from_micros(micros));
        }
    }
    stamps
}

impl WebCommand {
    fn start(game_port: u16, folder: &Path) -> io::Result<Self> {
        let child = Command::new(COMMAND)
            .args(["web", "--listen", "0", "-p", &game_port.to_string(), "-o"])
            .arg(folder)
            .stderr(Stdio::piped())
            .spawn()?;
        let mut command = Self {
            child,
            link: String::new(),
        };
        let stderr = command.child.stderr.as_mut().expect("it was piped");
        let mut first_line = String::new();
        BufReader::new(stderr).read_line(&mut first_line)?;
        let Some(link) = first_line.split(' ').find(|word| word.starts_with("http:")) else {
            return Err(io::Error::other(first_line));
        };
        command.link = link.to_owned();
        Ok(command)
    }

    fn peak_mebibytes(&self) -> io::Result<f64> {
        let process = procfs::process::Process::new(self.child.id() as i32);
        let status = process
            .and_then(|process| process.status())
            .map_err(io::Error::other)?;
        Ok(status.vmhwm.unwrap_or_default() as f64 / 1024.0)
    }
}

impl Drop for WebCommand {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
