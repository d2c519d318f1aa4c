//! Times a live grid game with no engine: from the program's socket to the triangles of a frame.

use std::hint::black_box;
use std::io::{self, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::time::{Duration, Instant};

use app::{Changes, Options};
use desktop::{DriverOptions, Folders, HeadlessViewer};
use launch::Source;
use serde_json::{Value, json};

use crate::table::Table;

const RENDERABLES: usize = 10_000;
const CHANGES_A_STEP: usize = 1_000;
const SIDE_TILES: usize = 100;
const STEPS: usize = 300;
const STEPS_A_SECOND: u32 = 30;
const FRAMES_A_SECOND: u32 = 60;

/// When each step was sent and shown, and what the frames cost.
struct Run {
    sent_at: Vec<Instant>,
    shown_at: Vec<Instant>,
    frame_times: Vec<Duration>,
}

/// Plays the same game at its own pace and then flat out. It is recorded into `folder` both times.
pub fn time_live_grid_game(folder: &Path) -> io::Result<Table> {
    let mut table = Table::default();
    table.start_column("10,000 renderables, 1,000 changes a step");

    let paced = run(folder, Duration::from_secs(1) / STEPS_A_SECOND)?;
    let delays = paced.sent_at.iter().zip(&paced.shown_at);
    let delays = delays.map(|(sent, shown)| shown.saturating_duration_since(*sent));
    table.add(
        "At 30 steps a second: from sent to laid out, p99 ms",
        p99_ms(delays.collect()),
    );
    table.add(
        "At 30 steps a second: one frame, p99 ms",
        p99_ms(paced.frame_times),
    );

    let flood = run(folder, Duration::ZERO)?;
    let seconds = (flood.shown_at[STEPS] - flood.sent_at[0]).as_secs_f64();
    table.add("Flat out: steps a second", STEPS as f64 / seconds);
    Ok(table)
}

fn run(folder: &Path, between_steps: Duration) -> io::Result<Run> {
    let lines = game_lines();
    let address = SocketAddr::from(([127, 0, 0, 1], processes::free_port()?));
    let mut viewer = listening_viewer(folder, address);
    let stream = TcpStream::connect(address)?;
    let program = std::thread::spawn(move || send(stream, &lines, between_steps));

    let frame = Duration::from_secs(1) / FRAMES_A_SECOND;
    let mut shown_at = Vec::new();
    let mut frame_times = Vec::new();
    while shown_at.len() <= STEPS {
        let started = Instant::now();
        if viewer
            .update(frame.as_secs_f64())
            .contains(Changes::PICTURE)
        {
            black_box(viewer.app.lay_out_drawings());
        }
        let steps = viewer.app.playback().map_or(0, history::Playback::steps);
        shown_at.resize(steps as usize, Instant::now());
        frame_times.push(started.elapsed());
        std::thread::sleep(frame.saturating_sub(started.elapsed()));
    }
    Ok(Run {
        sent_at: program.join().expect("the program does not panic")?,
        shown_at,
        frame_times,
    })
}

fn listening_viewer(folder: &Path, address: SocketAddr) -> HeadlessViewer {
    let options = DriverOptions {
        folders: Folders {
            config: None,
            recordings: Some(folder.join("grid recordings")),
        },
        ..DriverOptions::default()
    };
    let mut viewer = HeadlessViewer::new(Options::default(), options);
    viewer.app.start(Source::Programs(address));
    viewer.update(0.0);
    viewer
}

/// Returns a first step that makes the renderables, and [`STEPS`] more that each move some.
fn game_lines() -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut moved = |id: usize| -> Value {
        json!({"id": id, "position": [random.usize(..SIDE_TILES), random.usize(..SIDE_TILES)]})
    };
    let everything: Vec<Value> = (0..RENDERABLES).map(&mut moved).collect();
    let config = json!({"gridSize": [SIDE_TILES, SIDE_TILES]});
    let mut lines = vec![format!(
        "{}\n",
        json!({"config": config, "changes": everything})
    )];
    for step in 0..STEPS {
        let first_id = step * CHANGES_A_STEP % RENDERABLES;
        let changes: Vec<Value> = (first_id..first_id + CHANGES_A_STEP)
            .map(&mut moved)
            .collect();
        lines.push(format!("{}\n", json!({"changes": changes})));
    }
    lines
}

/// Sends each line when it is due, and returns those times. A viewer that lags cannot move them.
fn send(mut stream: TcpStream, lines: &[String], between: Duration) -> io::Result<Vec<Instant>> {
    stream.set_nodelay(true)?;
    let mut due_at = Instant::now();
    let mut sent_at = Vec::new();
    for line in lines {
        std::thread::sleep(due_at.saturating_duration_since(Instant::now()));
        stream.write_all(line.as_bytes())?;
        sent_at.push(due_at);
        due_at += between;
    }
    Ok(sent_at)
}

fn p99_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() * 99 / 100].as_secs_f64() * 1000.0
}
