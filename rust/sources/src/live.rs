//! Takes a connection's lines and the bots' drawings, records them, and follows each game in them.

mod bot_drawings;
mod copying;
mod grid;
mod recording;
mod side_lines;
mod store;
mod window;

use std::io::Write;
use std::time::Duration;

use files::{Audience, Channel, Header};
use history::{GameConsumer, GameSplitter, GameStart, Record};
use network::{StepQueue, TapRecord};
use session::LineHandler;
use world::{Ending, Observer, WorldState};

use bot_drawings::BotDrawings;
pub use grid::{GridDestination, GridHandler};
pub use recording::LiveRecording;
pub(crate) use store::GameStore;
pub use window::WindowDestination;

/// What becomes of the games of a connection.
pub trait Destination {
    /// What is kept of each game.
    type Consumer: GameConsumer;

    /// Makes the consumer of a game that may be about to begin.
    fn new_game(start: GameStart) -> Self::Consumer;

    /// Returns whether enough has been told for there to be a game.
    fn has_begun(world: &WorldState) -> bool;

    /// Hears that a game has begun, and [starts](LiveRecording::start) its recording if it wants one.
    fn began(&mut self, game: &Self::Consumer, recording: &mut LiveRecording);

    /// Hears that nothing more has arrived for now.
    fn caught_up(&mut self, game: &mut Self::Consumer, recording: &LiveRecording);

    /// Hears that game time has run on to this tick, whether or not any line has come.
    fn time_passed(&mut self, _game: &mut Self::Consumer, _tick: f64) {}

    /// Hears how a game that had begun has ended. Its recording is finished by now.
    fn ended(&mut self, ending: Ending);
}

/// Shows live games to the visitors of a web page.
pub trait Publisher: Send {
    /// Hears that a game has begun. Returns what takes its public recording, a frame at a time.
    fn begin_game(&self) -> Box<dyn Write + Send>;
}

type LiveGames<Consumer> = GameSplitter<Consumer, fn(GameStart) -> Consumer>;

/// The [`LineHandler`] that records each game of a server and passes it to a [`Destination`].
pub struct LiveHandler<D: Destination> {
    destination: D,
    /// The server's name, for the headers of recordings.
    server: String,
    /// Whether the bots' side is recorded too.
    has_bots: bool,
    tap: Option<TapRecord>,
    /// When the tap was last emptied before a line, on the connection's clock.
    tap_emptied_at: Duration,
    drawings: Option<StepQueue>,
    bot_drawings: BotDrawings,
    publisher: Option<Box<dyn Publisher>>,
    audience: Audience,
    /// Made afresh for each game, so that its lines are numbered as in its own recording.
    games: LiveGames<D::Consumer>,
    recording: LiveRecording,
    has_begun: bool,
    /// When the current game opened, on the connection's clock.
    opened_at: Duration,
}

impl<D: Destination> LiveHandler<D> {
    /// Makes a handler for the server of this name. Bots' drawings are taken from `drawings`.
    pub fn new(destination: D, server: String, drawings: Option<StepQueue>) -> Self {
        Self {
            destination,
            recording: LiveRecording::new(Header::now(&server)),
            server,
            has_bots: false,
            tap: None,
            tap_emptied_at: Duration::ZERO,
            drawings,
            bot_drawings: BotDrawings::default(),
            publisher: None,
            audience: Audience::Visitors,
            games: LiveGames::new(D::new_game),
            has_begun: false,
            opened_at: Duration::ZERO,
        }
    }

    /// Hands each game that begins from now on to `publisher` as well.
    pub fn publish_to(&mut self, publisher: impl Publisher + 'static) {
        self.publisher = Some(Box::new(publisher));
    }

    /// Lets the publisher's visitors read the bots' transcripts too.
    pub fn publish_transcripts(&mut self) {
        self.audience = Audience::Owner;
    }

    /// Records the bots' side too, as the server [tells it](LineHandler::overheard).
    pub fn expect_bots(&mut self) {
        self.has_bots = true;
        self.recording = self.new_recording();
        if let Some(queue) = &self.drawings {
            queue.expect_bots();
        }
    }

    /// Records the bots' side too, as it passes a tap.
    pub fn listen_to(&mut self, tap: TapRecord) {
        self.expect_bots();
        self.tap = Some(tap);
    }

    fn new_recording(&self) -> LiveRecording {
        if self.has_bots {
            LiveRecording::new(Header::with_bots(&self.server))
        } else {
            LiveRecording::new(Header::now(&self.server))
        }
    }

    /// Converts a time on the connection's clock to milliseconds since the game opened.
    #[inline]
    fn millis(&self, at: Duration) -> u64 {
        let elapsed = at.saturating_sub(self.opened_at);
        // This is cheaper than `as_millis`, which works in 128 bits.
        elapsed.as_secs() * 1000 + u64::from(elapsed.subsec_millis())
    }

    #[inline]
    fn push(&mut self, record: Record<'_>, observer: &mut impl Observer) {
        // `received` sees the end of a game before the splitter can, so none is handed back.
        let mut observers = (observer, &mut self.bot_drawings.bots);
        self.games.push(record, &mut observers, |_, _| {});
    }

    /// Hands everything so far to the destination and to the recording's thread.
    fn pass_on(&mut self) {
        self.destination
            .caught_up(&mut self.games.current, &self.recording);
        if !self.has_begun && D::has_begun(self.world()) {
            self.has_begun = true;
            self.destination
                .began(&self.games.current, &mut self.recording);
            if let Some(publisher) = &self.publisher {
                self.recording
                    .publish_to(publisher.begin_game(), self.audience);
            }
        }
        self.recording.pass_on();
    }

    /// Marks how the current game has ended, finishes its recording, and gets ready for the next.
    #[cold]
    fn end_game(&mut self, cause: Ending, at: Duration) {
        let ending = cause.unless_won(self.world());
        self.recording.add_ending(self.millis(at), ending);
        self.push(Record::Ended(ending), &mut ());
        self.pass_on();

        // Dropping the old recording waits for its last bytes to be written.
        self.recording = self.new_recording();
        if self.has_begun {
            self.destination.ended(ending);
        }
        self.games = LiveGames::new(D::new_game);
        self.bot_drawings = BotDrawings::default();
        self.has_begun = false;
    }
}

impl<D: Destination> LineHandler for LiveHandler<D> {
    fn opened(&mut self, at: Duration) {
        self.end_game(Ending::Restarted, at);
        self.opened_at = at;
    }

    #[inline]
    fn received(&mut self, line: &[u8], at: Duration, observer: &mut impl Observer) {
        if self.world().is_ended_by(line) {
            self.opened(at);
        }
        // All the lines of one read have one time, so this is done once for each read.
        if self.tap.is_some() && at != self.tap_emptied_at {
            self.tap_emptied_at = at;
            self.take_side_lines(at);
        }
        let millis = self.millis(at);
        self.recording.add(millis, Channel::Received, line);
        let millis = Some(millis);
        self.push(Record::Received { line, millis }, observer);
    }

    fn sent(&mut self, line: &[u8], at: Duration) {
        let millis = self.millis(at);
        self.recording.add(millis, Channel::Sent, line);
        self.push(Record::Sent { line, millis }, &mut ());
    }

    fn overheard(&mut self, line: &[u8], at: Duration) {
        self.overhear(line, self.millis(at));
    }

    fn caught_up(&mut self, at: Duration) {
        self.take_side_lines(at);
        let tick = self.games.tick_at(self.millis(at));
        self.destination.time_passed(&mut self.games.current, tick);
        self.pass_on();
    }

    fn closed(&mut self, ending: Ending, at: Duration) {
        self.take_side_lines(at);
        self.end_game(ending, at);
    }

    #[inline]
    fn world(&self) -> &WorldState {
        self.games.current.world()
    }
}
