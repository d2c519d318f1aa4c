//! Times the exported window while it watches and records a server, and while it rests.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::games::endless_game;
use crate::servers::{WINNING_LINE, serve};
use crate::table::Table;
use crate::window::{Drawing, run_in_engine};

/// By this tick every starting player has joined. What comes before it is sent at once.
const OPENING_TICKS: u32 = 100;

const GAME_SECONDS: u32 = 8;

/// The window rests deepest a few seconds after its last frame.
const TIME_TO_COME_TO_REST: Duration = Duration::from_secs(10);
const TIME_AT_REST: Duration = Duration::from_secs(10);

struct LiveGame {
    name: &'static str,
    side: u16,
    players: u32,
    time_unit: u32,
}

/// These are sent at their own pace.
const PACED_GAMES: [LiveGame; 3] = [
    LiveGame {
        name: "20x20, 40 players",
        side: 20,
        players: 40,
        time_unit: 100,
    },
    LiveGame {
        name: "42x42, 500 players",
        side: 42,
        players: 500,
        time_unit: 500,
    },
    LiveGame {
        name: "200x200, 2,000 players",
        side: 200,
        players: 2000,
        time_unit: 100,
    },
];

/// A flood is a game that is sent as fast as the socket takes it.
const FLOOD: LiveGame = LiveGame {
    name: "Flood",
    side: 30,
    players: 100,
    time_unit: 10_000,
};

/// Returns one column for each game. A paced game is watched twice, drawn and headless, and the
/// flood only headless.
pub fn time_live_games() -> io::Result<Table> {
    let mut table = Table::default();
    for game in &PACED_GAMES {
        table.start_column(game.name);
        let ticks = game.play();
        for drawing in [Drawing::Drawn, Drawing::Headless] {
            let port = serve_at_pace(ticks.clone(), game.time_unit)?;
            watch(&mut table, drawing, port)?;
        }
    }

    table.start_column(FLOOD.name);
    let bytes = FLOOD.play().concat();
    let port = serve(move |out| out.write_all(&bytes))?;
    watch(&mut table, Drawing::Headless, port)?;
    Ok(table)
}

impl LiveGame {
    /// Returns what the server sends in each tick, ending with a win.
    fn play(&self) -> Vec<Vec<u8>> {
        let mut server = endless_game(self.side, self.players, self.time_unit);
        for _ in 0..OPENING_TICKS {
            server.advance();
        }
        let mut ticks = Vec::new();
        for _ in 0..GAME_SECONDS * self.time_unit {
            server.advance();
            ticks.push(server.take_output());
        }
        ticks.push(WINNING_LINE.to_vec());
        ticks
    }
}

fn serve_at_pace(ticks: Vec<Vec<u8>>, time_unit: u32) -> io::Result<u16> {
    serve(move |out| {
        let mut due = Instant::now();
        for bytes in ticks {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            out.write_all(&bytes)?;
            due += Duration::from_secs(1) / time_unit;
        }
        Ok(())
    })
}

fn watch(table: &mut Table, drawing: Drawing, port: u16) -> io::Result<()> {
    for figure in run_in_engine(drawing, "ZAPPY_BENCH_PORT", port.to_string().as_ref())? {
        table.add(&format!("{drawing}: {}", figure.what), figure.value);
    }
    Ok(())
}

/// Measures the processor time of a window whose game has played to its end and paused there.
pub fn time_resting(folder: &Path) -> io::Result<Table> {
    let log = folder.join("still.log");
    std::fs::write(&log, "msz 20 20\ntna red\npnw #1 2 2 1 1 red\n")?;
    let mut window = Command::new(crate::COMMAND)
        .arg(log)
        .stderr(Stdio::null())
        .spawn()?;

    std::thread::sleep(TIME_TO_COME_TO_REST);
    let before = processor_seconds(window.id());
    std::thread::sleep(TIME_AT_REST);
    let after = processor_seconds(window.id());
    // A window that has quit takes no time, which would pass for a perfect result.
    if window.try_wait()?.is_some() {
        return Err(io::Error::other("the window did not stay open"));
    }
    window.kill()?;
    window.wait()?;

    let share = (after? - before?) / TIME_AT_REST.as_secs_f64();
    let mut table = Table::default();
    table.start_column("Paused");
    table.add("Drawn: share of a core, %", share * 100.0);
    Ok(table)
}

/// Returns the processor time that a process has used so far, in all its threads.
pub fn processor_seconds(process_id: u32) -> io::Result<f64> {
    let process = procfs::process::Process::new(process_id as i32).map_err(io::Error::other)?;
    let stat = process.stat().map_err(io::Error::other)?;
    Ok((stat.utime + stat.stime) as f64 / procfs::ticks_per_second() as f64)
}
