//! Splits a stream into its games and gives each line its tick. Files and connections both go through here.

use std::ops::ControlFlow;

use protocol::MapSize;
use world::{Observer, When, WorldState};

use crate::clock::ArrivalClock;
use crate::file::{FileError, Log, Record};

/// Keeps whatever it needs of one game.
pub trait Follower {
    fn world(&self) -> &WorldState;

    /// Applies a line from the server to the state.
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer);

    /// A request that went to the server.
    fn sent(&mut self, _line: &[u8], _tick: f64) {}

    /// An overlay's step.
    fn drawn(&mut self, _line: &[u8], _tick: f64) {}
}

impl Follower for WorldState {
    fn world(&self) -> &WorldState {
        self
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        self.apply(line, when, observer);
    }
}

/// Where a game lies in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameStart {
    /// From 1.
    pub number: usize,
    pub lines_before: u64,
}

impl GameStart {
    pub const FIRST: Self = Self {
        number: 1,
        lines_before: 0,
    };
}

/// A game at a glance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub size: Option<MapSize>,
    pub teams: Vec<std::sync::Arc<str>>,
    pub winner: Option<std::sync::Arc<str>>,
    pub seconds: f64,
}

#[derive(Debug)]
pub struct Games<F, N> {
    pub current: F,
    pub start: GameStart,
    new: N,
    clock: ArrivalClock,
    lines: u64,
}

impl<F: Follower, N: FnMut(GameStart) -> F> Games<F, N> {
    pub fn new(mut new: N) -> Self {
        Self {
            current: new(GameStart::FIRST),
            start: GameStart::FIRST,
            new,
            clock: ArrivalClock::default(),
            lines: 0,
        }
    }

    /// How many lines have been received, over all games.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// Hands the record to the current game. If it opens another, `ended` first gets the one before.
    #[inline]
    pub fn push(
        &mut self,
        record: Record<'_>,
        observer: &mut impl Observer,
        ended: impl FnOnce(GameStart, F),
    ) {
        match record {
            Record::Received { line, millis } => {
                if self.current.world().is_ended_by(line) {
                    let (start, game) = self.next_game();
                    ended(start, game);
                }
                self.lines += 1;
                let when =
                    millis.map_or(When::Estimated, |millis| When::Tick(self.tick_at(millis)));
                self.current.received(line, when, observer);
            }
            Record::Sent { line, millis } => {
                let tick = self.tick_at(millis);
                self.current.sent(line, tick);
            }
            Record::Drawn { line, millis } => {
                let tick = self.tick_at(millis);
                self.current.drawn(line, tick);
            }
        }
    }

    /// Reads a whole file, or until `ended` breaks. `ended` gets each game, the last one too.
    pub fn read(
        mut self,
        log: &mut Log,
        last_line: Option<u64>,
        mut ended: impl FnMut(GameStart, F) -> ControlFlow<()>,
    ) -> Result<u64, FileError> {
        let (mut stopped, last_line) = (false, last_line.unwrap_or(u64::MAX));
        loop {
            let more = log.read_some(|record| {
                if !stopped && self.lines < last_line {
                    self.push(record, &mut (), |start, game| {
                        stopped = ended(start, game).is_break()
                    });
                }
            })?;
            if stopped {
                return Ok(self.lines);
            }
            let has_game = self.start.number > 1 || self.current.world().has_game();
            if self.lines >= last_line || !log.goes_on(more, has_game)? {
                break;
            }
        }
        // A greeting with nothing after it is no game.
        if self.start.number == 1 || self.current.world().has_game() || self.lines >= last_line {
            let _ = ended(self.start, self.current);
        }
        Ok(self.lines)
    }

    #[inline]
    fn tick_at(&mut self, millis: u64) -> f64 {
        self.clock.tick_at(millis, self.current.world())
    }

    #[cold]
    fn next_game(&mut self) -> (GameStart, F) {
        let next = GameStart {
            number: self.start.number + 1,
            lines_before: self.lines,
        };
        self.clock = ArrivalClock::default();
        (
            std::mem::replace(&mut self.start, next),
            std::mem::replace(&mut self.current, (self.new)(next)),
        )
    }
}

/// The follower that gives a [`Summary`].
#[derive(Debug, Default)]
pub struct Skim {
    world: WorldState,
    seconds: f64,
}

impl Skim {
    pub fn summary(&self) -> Summary {
        Summary::of(&self.world, self.seconds)
    }
}

impl Follower for Skim {
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        let (tick, rate, over) = (
            self.world.now().tick,
            self.world.ticks_per_second(),
            self.world.winner().is_some(),
        );
        self.world.apply(line, when, observer);
        if !over && self.world.now().tick > tick {
            self.seconds += (self.world.now().tick - tick) / rate;
        }
    }
}

impl Summary {
    pub(crate) fn of(world: &WorldState, seconds: f64) -> Self {
        Self {
            size: world.size(),
            teams: world
                .contenders()
                .map(|(_, team)| team.name.clone())
                .collect(),
            winner: world.winner().map(|team| world.team(team).name.clone()),
            seconds,
        }
    }
}
