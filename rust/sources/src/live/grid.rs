//! Takes the grid games of a port, records them, and passes them on.

use std::time::Instant;

use files::{Channel, Header};
use history::Record;
use network::GridListener;
use world::Ending;

use super::{LiveRecording, Publisher};

/// What becomes of the grid games of a port.
pub trait GridDestination: Send + 'static {
    /// Hears that a game has begun, and [starts](LiveRecording::start) its recording if it wants one.
    fn grid_began(&mut self, recording: &mut LiveRecording);

    /// Takes one record of the game, which the recording already has.
    fn grid_record(&mut self, _record: Record<'_>) {}

    /// Hears that nothing more has arrived for now.
    fn grid_caught_up(&mut self, _recording: &LiveRecording) {}

    /// Hears how the game has ended. Its recording is finished by now.
    fn grid_ended(&mut self, ending: Ending);
}

/// The [`GridListener`] that records each game and passes it to a [`GridDestination`].
pub struct GridHandler<D> {
    destination: D,
    publisher: Option<Box<dyn Publisher>>,
    game: Option<Game>,
}

/// The game under way.
#[derive(Debug)]
struct Game {
    recording: LiveRecording,
    began_at: Instant,
}

impl Game {
    fn millis(&self) -> u64 {
        self.began_at.elapsed().as_millis() as u64
    }
}

impl<D: GridDestination> GridHandler<D> {
    /// Makes a handler that waits for its first game.
    pub fn new(destination: D) -> Self {
        Self {
            destination,
            publisher: None,
            game: None,
        }
    }

    /// Also hands each game to `publisher`, for the visitors of a web page.
    pub fn publish_to(&mut self, publisher: impl Publisher + 'static) {
        self.publisher = Some(Box::new(publisher));
    }

    /// Adds a line to the recording of the game, which begins if none is under way. Returns its time.
    fn record(&mut self, channel: Channel, line: &[u8]) -> u64 {
        let game = self.game.get_or_insert_with(|| {
            let mut recording = LiveRecording::new(Header::of_grid_game());
            self.destination.grid_began(&mut recording);
            if let Some(publisher) = &mut self.publisher {
                recording.publish_to(publisher.begin_game(), files::Audience::Visitors);
            }
            Game {
                recording,
                began_at: Instant::now(),
            }
        });
        let millis = game.millis();
        game.recording.add_long(millis, channel, line);
        millis
    }
}

impl<D: GridDestination> GridListener for GridHandler<D> {
    fn set_up(&mut self, line: &[u8]) {
        let millis = self.record(Channel::GridSetup, line);
        self.destination
            .grid_record(Record::GridSetup { line, millis });
    }

    fn step(&mut self, line: &[u8]) {
        let millis = self.record(Channel::GridStep, line);
        self.destination
            .grid_record(Record::GridStep { line, millis });
    }

    fn caught_up(&mut self) {
        if let Some(game) = &mut self.game {
            self.destination.grid_caught_up(&game.recording);
            game.recording.pass_on();
        }
    }

    fn ended(&mut self, ending: Ending) {
        let Some(mut game) = self.game.take() else {
            return;
        };
        game.recording.add_ending(game.millis(), ending);
        self.destination.grid_record(Record::Ended(ending));
        self.destination.grid_caught_up(&game.recording);
        // Dropping the recording waits for its last bytes to be written.
        drop(game);
        self.destination.grid_ended(ending);
    }
}
