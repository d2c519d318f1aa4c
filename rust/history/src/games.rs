//! Splits a stream into its games and gives each line its tick.
//!
//! Files and connections both go through here, so a recording replays just as it was watched.

use world::{Ending, Observer, When, WorldState};

use crate::arrival_clock::ArrivalClock;
use crate::opening::KeptOpening;

/// One thing that happened on a connection, as a file or a socket gives it.
///
/// Each `millis` counts the milliseconds since the stream began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Record<'a> {
    /// A line came from the server.
    Received {
        /// The line, without its newline.
        line: &'a [u8],
        /// When it arrived. A plain log may not say.
        millis: Option<u64>,
    },
    /// A request went to the server.
    Sent {
        /// The request, without its newline.
        line: &'a [u8],
        /// When it left.
        millis: u64,
    },
    /// A bot drew on the board.
    Drawn {
        /// One step of an overlay, as JSON.
        line: &'a [u8],
        /// When it arrived.
        millis: u64,
    },
    /// Something passed on a bot's connection.
    Overheard {
        /// One line of [`protocol::bot::Traffic`].
        line: &'a [u8],
        /// When it passed.
        millis: u64,
    },
    /// A grid game was given a config, images or its result.
    GridSetup {
        /// The JSON of an [`overlay::Setup`].
        line: &'a [u8],
        /// When it arrived.
        millis: u64,
    },
    /// A grid game made a step.
    GridStep {
        /// The JSON of an [`overlay::Step`].
        line: &'a [u8],
        /// When it arrived.
        millis: u64,
    },
    /// The game's stream ended, in this way.
    Ended(Ending),
}

/// Takes in the lines of one game, and keeps whatever it needs of them.
pub trait GameConsumer {
    /// Returns the state after the lines so far.
    fn world(&self) -> &WorldState;

    /// Applies a line from the server to the state, and shows `observer` what it does.
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer);

    /// Hears of a request that went to the server.
    fn sent(&mut self, _line: &[u8], _tick: f64) {}

    /// Hears of an overlay's step.
    fn drawn(&mut self, _line: &[u8], _tick: f64) {}

    /// Hears of what passed on a bot's connection.
    fn overheard(&mut self, _line: &[u8], _tick: f64) {}

    /// Hears how the game's stream ended. It is never called for a file that does not say.
    fn ended(&mut self, _ending: Ending) {}
}

/// The simplest consumer keeps the latest state and nothing else.
impl GameConsumer for WorldState {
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
    /// Which of the file's games it is, counted from 1.
    pub number: usize,
    /// How many of the file's lines come before the game's first.
    pub lines_before: u64,
}

impl GameStart {
    /// The start of a file.
    pub const FIRST: Self = Self {
        number: 1,
        lines_before: 0,
    };
}

impl Default for GameStart {
    fn default() -> Self {
        Self::FIRST
    }
}

/// Hands each record of a stream to the consumer of its game, and makes a new consumer for each game.
#[derive(Debug)]
pub struct GameSplitter<Consumer, NewConsumer> {
    /// The consumer of the game under way.
    pub current: Consumer,
    /// Where that game began.
    pub start: GameStart,
    new_consumer: NewConsumer,
    clock: ArrivalClock,
    opening: KeptOpening,
    lines: u64,
}

impl<Consumer, NewConsumer> GameSplitter<Consumer, NewConsumer>
where
    Consumer: GameConsumer,
    NewConsumer: FnMut(GameStart) -> Consumer,
{
    /// Starts a stream. `new_consumer` is called now, and again as each later game begins.
    pub fn new(mut new_consumer: NewConsumer) -> Self {
        Self {
            current: new_consumer(GameStart::FIRST),
            start: GameStart::FIRST,
            new_consumer,
            clock: ArrivalClock::default(),
            opening: KeptOpening::default(),
            lines: 0,
        }
    }

    /// Returns how many lines have been received, over all games.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// Returns whether any line so far has belonged to a game.
    pub fn has_seen_a_game(&self) -> bool {
        self.start.number > 1 || self.current.world().has_game()
    }

    /// Returns the current game's tick at a time when nothing has arrived.
    pub fn tick_at(&self, millis: u64) -> f64 {
        self.clock.tick_at(millis, self.current.world())
    }

    /// Hands a record to the current game.
    ///
    /// If the record opens another game, `on_game_end` first gets the one before.
    #[inline]
    pub fn push(
        &mut self,
        record: Record<'_>,
        observer: &mut impl Observer,
        on_game_end: impl FnOnce(GameStart, Consumer),
    ) {
        match record {
            Record::Received { line, millis } => {
                if self.current.world().is_ended_by(line) {
                    self.start_next_game(line, millis, on_game_end);
                }
                self.lines += 1;
                self.receive(line, millis, observer);
                self.opening.note(line, self.current.world());
            }
            Record::Sent { line, millis } => {
                let tick = self.advance_clock(millis);
                self.current.sent(line, tick);
            }
            Record::Drawn { line, millis } => {
                let tick = self.advance_clock(millis);
                self.current.drawn(line, tick);
            }
            Record::Overheard { line, millis } => {
                let tick = self.advance_clock(millis);
                self.current.overheard(line, tick);
            }
            // These belong to no Zappy game. A `GridWriter` takes them.
            Record::GridSetup { .. } | Record::GridStep { .. } => {}
            Record::Ended(ending) => self.current.ended(ending),
        }
    }

    #[inline]
    fn receive(&mut self, line: &[u8], millis: Option<u64>, observer: &mut impl Observer) {
        let when = match millis {
            Some(millis) => When::Tick(self.advance_clock(millis)),
            None => When::Estimated,
        };
        self.current.received(line, when, observer);
    }

    #[inline]
    fn advance_clock(&mut self, millis: u64) -> f64 {
        self.clock.advance_to(millis, self.current.world())
    }

    /// Starts the game that `line` belongs to. If its opening has already passed, it gets those
    /// lines first.
    #[cold]
    fn start_next_game(
        &mut self,
        line: &[u8],
        millis: Option<u64>,
        on_game_end: impl FnOnce(GameStart, Consumer),
    ) {
        let mut opening = std::mem::take(&mut self.opening);
        if self.current.world().is_first_of_another_game(line) {
            opening = KeptOpening::default();
        }
        let next_start = GameStart {
            number: self.start.number + 1,
            lines_before: self.lines - opening.lines().count() as u64,
        };
        let next_consumer = (self.new_consumer)(next_start);
        let ended_start = std::mem::replace(&mut self.start, next_start);
        let ended_consumer = std::mem::replace(&mut self.current, next_consumer);
        self.clock = ArrivalClock::default();
        on_game_end(ended_start, ended_consumer);
        for kept_line in opening.lines() {
            self.receive(kept_line, millis, &mut ());
        }
    }
}
