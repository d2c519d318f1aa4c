//! Takes a connection's lines and the bots' drawings, records them, and follows each game in them.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use files::{Channel, Header, Recorder, create_in};
use history::{GameConsumer, GameSplitter, GameStart, HistoryOptions, HistoryWriter, Record};
use network::StepQueue;
use session::LineHandler;
use world::{Ending, Observer, WorldState};

use crate::Feed;
use crate::disk_archive::archived_on_disk;

/// What is held of a connection whose game has not begun, and so has no file yet.
const MOST_HELD_BYTES: usize = 64 << 20;

/// What becomes of the games of a connection.
pub trait Destination {
    type Game: GameConsumer;

    fn new_game(start: GameStart) -> Self::Game;

    fn has_begun(world: &WorldState) -> bool;

    /// Starts the recorder, if the game is to be recorded.
    fn began(&mut self, game: &Self::Game, header: &Header, recorder: &mut Recorder);

    /// Nothing more has arrived for now.
    fn caught_up(&mut self, game: &mut Self::Game);

    /// Game time has run on to this tick, whether or not any line has come.
    fn time_passed(&mut self, _game: &mut Self::Game, _tick: f64) {}

    fn closed(&mut self, _game: &mut Self::Game) {}
}

type LiveGames<G> = GameSplitter<G, fn(GameStart) -> G>;

pub struct LiveHandler<K: Destination> {
    destination: K,
    server: String,
    inbox: Option<StepQueue>,
    games: LiveGames<K::Game>,
    header: Header,
    recorder: Option<Recorder>,
    began: bool,
    opened_at: Duration,
}

impl<K: Destination> LiveHandler<K> {
    pub fn new(destination: K, server: String, inbox: Option<StepQueue>) -> Self {
        let (games, header) = (LiveGames::new(K::new_game), Header::now(&server));
        Self {
            destination,
            server,
            inbox,
            games,
            header,
            recorder: None,
            began: false,
            opened_at: Duration::ZERO,
        }
    }

    #[inline]
    fn record(&mut self, at: Duration, channel: Channel, line: &[u8]) -> u64 {
        let elapsed = at.saturating_sub(self.opened_at);
        let millis = elapsed.as_secs() * 1000 + u64::from(elapsed.subsec_millis());
        if let Some(recorder) = &mut self.recorder {
            recorder.add(millis, channel, line);
        }
        millis
    }

    fn end_game(&mut self) {
        self.settle();
        (self.games, self.recorder, self.began) = (LiveGames::new(K::new_game), None, false);
    }

    fn settle(&mut self) {
        self.destination.caught_up(&mut self.games.current);
        if !self.began && K::has_begun(self.world()) {
            self.began = true;
            let mut recorder = self
                .recorder
                .take()
                .unwrap_or_else(|| Recorder::new(&self.header));
            self.destination
                .began(&self.games.current, &self.header, &mut recorder);
            self.recorder = recorder.is_started().then_some(recorder);
        }
        self.recorder.as_mut().map(Recorder::pass_on);
        self.recorder
            .take_if(|recorder| recorder.held() > MOST_HELD_BYTES);
    }
}

impl<K: Destination> LineHandler for LiveHandler<K> {
    fn opened(&mut self, at: Duration) {
        self.end_game();
        self.header = Header::now(&self.server);
        (self.recorder, self.opened_at) = (Some(Recorder::new(&self.header)), at);
    }

    #[inline]
    fn received(&mut self, line: &[u8], at: Duration, observer: &mut impl Observer) {
        // Each game gets a file and line numbers of its own.
        if self.world().is_ended_by(line) {
            self.opened(at);
        }
        let millis = Some(self.record(at, Channel::Received, line));
        self.games
            .push(Record::Received { line, millis }, observer, |_, _| {});
    }

    fn sent(&mut self, line: &[u8], at: Duration) {
        let millis = self.record(at, Channel::Sent, line);
        self.games
            .push(Record::Sent { line, millis }, &mut (), |_, _| {});
    }

    fn caught_up(&mut self, at: Duration) {
        let drawings: Vec<_> = self
            .inbox
            .iter()
            .filter(|_| self.began)
            .flat_map(StepQueue::take)
            .collect();
        for line in &drawings {
            let millis = self.record(at, Channel::Drawn, line);
            self.games
                .push(Record::Drawn { line, millis }, &mut (), |_, _| {});
        }
        let millis = at.saturating_sub(self.opened_at).as_millis() as u64;
        let tick = self.games.tick_at(millis);
        self.destination.time_passed(&mut self.games.current, tick);
        self.settle();
    }

    fn closed(&mut self) {
        self.destination.closed(&mut self.games.current);
        self.end_game();
    }

    #[inline]
    fn world(&self) -> &WorldState {
        self.games.current.world()
    }
}

/// Keeps each game's history for the window, and records it into a folder.
#[derive(Debug)]
pub struct WindowDestination {
    feed: Feed,
    folder: Option<PathBuf>,
    told_of_limit: bool,
}

impl WindowDestination {
    pub fn new(feed: Feed, folder: Option<PathBuf>) -> Self {
        Self {
            feed,
            folder,
            told_of_limit: false,
        }
    }

    fn create_file(&self, header: &Header) -> Option<(PathBuf, File)> {
        let folder = self.folder.as_ref()?;
        let refused = |error: &_| {
            self.feed.notify(format!(
                "This game is not being recorded: {}: {error}",
                folder.display()
            ))
        };
        create_in(folder, header).inspect_err(refused).ok()
    }
}

impl Destination for WindowDestination {
    type Game = HistoryWriter;

    fn new_game(start: GameStart) -> HistoryWriter {
        HistoryWriter::new(HistoryOptions {
            start,
            is_live: true,
            ..archived_on_disk()
        })
    }

    fn has_begun(world: &WorldState) -> bool {
        world.size().is_some()
    }

    fn began(&mut self, game: &HistoryWriter, header: &Header, recorder: &mut Recorder) {
        if let Some((path, file)) = self.create_file(header) {
            let feed = self.feed.clone();
            recorder.start(file, move |error| {
                feed.notify(format!(
                    "Recording has stopped, and watching goes on: {error}"
                ))
            });
            game.history().file.get_or_init(|| path);
        }
        self.told_of_limit = false;
        self.feed.offer(game.history());
    }

    fn closed(&mut self, game: &mut HistoryWriter) {
        game.ended(Ending::ClosedByServer);
    }

    fn time_passed(&mut self, game: &mut HistoryWriter, tick: f64) {
        game.set_clock(tick);
    }

    fn caught_up(&mut self, game: &mut HistoryWriter) {
        game.publish();
        if let Some(limit) = game
            .world()
            .exceeded()
            .filter(|_| game.world().size().is_some())
            && !std::mem::replace(&mut self.told_of_limit, true)
        {
            self.feed.notify(format!("Not all is shown: {limit}"));
        }
    }
}
