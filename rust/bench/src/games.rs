//! The games that are timed. All are seeded, so every run times the same ones.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use demo::{Config, Dialect, Server};
use files::{Channel, Header, OpenedFile, Recorder};
use history::Record;
use protocol::Framer;
use serde_json::json;

const SEED: u64 = 11;
const RECORDED_TIME_UNIT: u32 = 100;

const GRID_SIDE: u8 = 100;
const MOVES_PER_GRID_STEP: usize = 5;

/// How large the inputs of one column are.
pub struct Size {
    pub name: &'static str,
    /// The recording's lines, its players and its map's side.
    pub lines: u64,
    pub players: u32,
    pub side: u16,
    /// The side of a map that is only joined.
    pub joined_side: u16,
    /// The grid game's renderables and steps.
    pub renderables: u32,
    pub steps: u32,
}

/// Each is ten times the one before.
pub const SIZES: [Size; 3] = [
    Size {
        name: "1x",
        lines: 100_000,
        players: 40,
        side: 20,
        joined_side: 102,
        renderables: 100,
        steps: 1000,
    },
    Size {
        name: "10x",
        lines: 1_000_000,
        players: 150,
        side: 30,
        joined_side: 324,
        renderables: 1000,
        steps: 10_000,
    },
    Size {
        name: "100x",
        lines: 10_000_000,
        players: 500,
        side: 42,
        joined_side: 1024,
        renderables: 10_000,
        steps: 100_000,
    },
];

/// Starts a demo game that nobody wins, with an observer that has set its time unit.
pub fn endless_game(side: u16, players: u32, time_unit: u32) -> Server {
    let config = Config {
        endless: true,
        ..Config::new(side, players, SEED)
    };
    let mut server = Server::new(config, Dialect::REFERENCE_2025);
    server.receive(b"GRAPHIC\n");
    server.receive(format!("sst {time_unit}\n").as_bytes());
    server
}

/// Records a demo game until it has the size's number of lines.
pub fn write_recording(path: &Path, size: &Size) -> io::Result<()> {
    let mut server = endless_game(size.side, size.players, RECORDED_TIME_UNIT);
    let mut recorder = Recorder::new(&Header::now("bench"));
    recorder.start(File::create(path)?, |error| panic!("{error}"));

    let mut lines = 0;
    while lines < size.lines {
        let millis = u64::from(server.game().tick()) * 1000 / u64::from(RECORDED_TIME_UNIT);
        Framer::default().feed(&server.take_output(), |line| {
            recorder.add(millis, Channel::Received, line);
            lines += 1;
        });
        recorder.pass_on();
        server.advance();
    }
    Ok(())
}

/// Writes a grid game whose first step makes the renderables, and whose others each move a few.
pub fn write_grid_game(path: &Path, size: &Size) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut ids: Vec<u32> = (0..size.renderables).collect();
    for index in 0..size.steps {
        let mut changes = Vec::new();
        for id in ids {
            let position = [random.u8(..GRID_SIDE), random.u8(..GRID_SIDE)];
            changes.push(json!({"id": id, "position": position}));
        }
        writeln!(out, "{}", json!({"index": index, "changes": changes}))?;
        ids = (0..MOVES_PER_GRID_STEP)
            .map(|_| random.u32(..size.renderables))
            .collect();
    }
    out.flush()
}

/// Returns the bytes that the server sent in a recording.
pub fn server_bytes(recording: &Path) -> io::Result<Vec<u8>> {
    let OpenedFile::Zappy(mut log) = OpenedFile::open(recording).map_err(io::Error::other)? else {
        return Err(io::Error::other("a grid game has no server"));
    };
    let mut bytes = Vec::new();
    let mut keep = |record: Record<'_>| {
        if let Record::Received { line, .. } = record {
            bytes.extend_from_slice(line);
            bytes.push(b'\n');
        }
    };
    while log.read_some(&mut keep).map_err(io::Error::other)? {}
    Ok(bytes)
}
