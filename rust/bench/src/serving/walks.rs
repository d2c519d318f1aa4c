//! Works out from a recording how many ticks the bots of `examples/forager.py` have lost.
//!
//! An observer sees all their commands but the looks, and they look once after each step. So
//! whatever time lies between two moves beyond the commands' own is lost to thinking and waiting.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use files::OpenedFile;
use history::Record;
use protocol::{Message, PlayerId, Position};
use world::rules::ACTION_TICKS;

/// The sums over all the bots of a game.
#[derive(Default)]
pub struct Walks {
    pub last_tick: f64,
    pub commands: f64,
    pub lost_ticks: f64,
    pub deaths: f64,
    latest_moves: HashMap<PlayerId, Move>,
}

/// A bot's latest step or turn.
struct Move {
    tick: f64,
    position: Position,
    /// How many commands it has carried out since. It is `None` while that is not known.
    commands_since: Option<u32>,
}

impl Walks {
    /// Reads a recording of a game at this time unit.
    pub fn read(recording: &Path, time_unit: u32) -> io::Result<Self> {
        let OpenedFile::Zappy(mut log) = OpenedFile::open(recording).map_err(io::Error::other)?
        else {
            return Err(io::Error::other("a grid game has no bots"));
        };
        let mut walks = Self::default();
        let mut note = |record: Record<'_>| {
            if let Record::Received {
                line,
                millis: Some(millis),
            } = record
                && let Ok(parsed) = protocol::parse(line)
            {
                walks.last_tick = millis as f64 * f64::from(time_unit) / 1000.0;
                walks.note(parsed.message);
            }
        };
        while log.read_some(&mut note).map_err(io::Error::other)? {}
        Ok(walks)
    }

    fn note(&mut self, message: Message<'_>) {
        match message {
            Message::PlayerPosition { id, position, .. } => self.note_move(id, position),
            Message::Take { id, .. } => {
                if let Some(latest) = self.latest_moves.get_mut(&id)
                    && let Some(commands) = &mut latest.commands_since
                {
                    *commands += 1;
                }
            }
            Message::Death { .. } => self.deaths += 1.0,
            _ => {}
        }
    }

    fn note_move(&mut self, id: PlayerId, position: Position) {
        let tick = self.last_tick;
        let mut looks = None;
        if let Some(latest) = self.latest_moves.get(&id) {
            if let Some(commands_between) = latest.commands_since {
                let commands = commands_between + 1;
                self.commands += f64::from(commands);
                self.lost_ticks += tick - latest.tick - f64::from(commands * ACTION_TICKS);
            }
            looks = Some(u32::from(position != latest.position));
        }
        let latest = Move {
            tick,
            position,
            commands_since: looks,
        };
        self.latest_moves.insert(id, latest);
    }
}
