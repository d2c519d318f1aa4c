//! Reads bytes as a file, for the tests of this crate.

#![allow(dead_code, reason = "each test file uses only some of this")]

use std::io::Cursor;
use std::ops::ControlFlow;

use files::{Log, OpenedFile};
use history::Record;
use world::{Ending, WorldState};

/// All that a file gave.
#[derive(Debug, Default)]
pub struct Reading {
    /// The server's lines.
    pub lines: Vec<String>,
    /// The time of each of those lines.
    pub times: Vec<Option<u64>>,
    pub ending: Option<Ending>,
    pub note: Option<String>,
}

/// A game at one line, and what the reader said about it.
pub struct State {
    pub world: WorldState,
    pub note: Option<String>,
}

fn open(bytes: impl Into<Vec<u8>>) -> Option<Box<Log>> {
    match OpenedFile::from_reader(Cursor::new(bytes.into())).ok()? {
        OpenedFile::Zappy(log) => Some(log),
        OpenedFile::Grid(_) | OpenedFile::GridRecording(_) => None,
    }
}

/// Returns `None` if the file is refused.
pub fn try_read(bytes: impl Into<Vec<u8>>) -> Option<Reading> {
    let mut log = open(bytes)?;
    let mut reading = Reading::default();
    let mut keep = |record: Record<'_>| match record {
        Record::Received { line, millis } => {
            reading.lines.push(String::from_utf8_lossy(line).into());
            reading.times.push(millis);
        }
        Record::Ended(ending) => reading.ending = Some(ending),
        Record::Sent { .. }
        | Record::Drawn { .. }
        | Record::Overheard { .. }
        | Record::GridSetup { .. }
        | Record::GridStep { .. } => {}
    };
    while log.read_some(&mut keep).unwrap() {}
    reading.note = log.note();
    Some(reading)
}

#[track_caller]
pub fn read(bytes: impl Into<Vec<u8>>) -> Reading {
    try_read(bytes).expect("the file opens")
}

/// Returns `None` if the file is refused.
pub fn state_at(bytes: impl Into<Vec<u8>>, line: u64) -> Option<State> {
    let mut log = open(bytes)?;
    let mut world = None;
    let keep = |_, game| {
        world = Some(game);
        ControlFlow::Continue(())
    };
    log.read_games(|_| WorldState::default(), Some(line), keep)
        .ok()?;
    Some(State {
        world: world?,
        note: log.note(),
    })
}
