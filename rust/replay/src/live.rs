//! Takes a connection's lines and the bots' drawings, records them, and follows each game in them.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use session::Audience;
use sketch::Inbox;
use world::{Observer, WorldState};

use crate::file::{Channel, Header, Record, Recorder, create_in};
use crate::history::Historian;
use crate::{Feed, Follower, GameStart, Games};

/// What is held of a connection whose game has not begun, and so has no file yet.
const MOST_HELD_BYTES: usize = 64 << 20;

/// What becomes of the games of a connection.
pub trait Keeper {
    type Game: Follower;

    fn new_game(start: GameStart) -> Self::Game;

    fn has_begun(world: &WorldState) -> bool;

    /// Starts the recorder, if the game is to be recorded.
    fn began(&mut self, game: &Self::Game, header: &Header, recorder: &mut Recorder);

    /// Nothing more has arrived for now.
    fn caught_up(&mut self, game: &mut Self::Game);

    fn closed(&mut self, _game: &mut Self::Game) {}
}

type LiveGames<G> = Games<G, fn(GameStart) -> G>;

pub struct LiveAudience<K: Keeper> {
    keeper: K,
    server: String,
    inbox: Option<Inbox>,
    games: LiveGames<K::Game>,
    header: Header,
    recorder: Option<Recorder>,
    began: bool,
    opened_at: Duration,
}

impl<K: Keeper> LiveAudience<K> {
    pub fn new(keeper: K, server: String, inbox: Option<Inbox>) -> Self {
        let (games, header) = (LiveGames::new(K::new_game), Header::now(&server));
        Self {
            keeper,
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
        self.keeper.caught_up(&mut self.games.current);
        if !self.began && K::has_begun(self.world()) {
            self.began = true;
            let mut recorder = self
                .recorder
                .take()
                .unwrap_or_else(|| Recorder::new(&self.header));
            self.keeper
                .began(&self.games.current, &self.header, &mut recorder);
            self.recorder = recorder.is_started().then_some(recorder);
        }
        self.recorder.as_mut().map(Recorder::pass_on);
        self.recorder
            .take_if(|recorder| recorder.held() > MOST_HELD_BYTES);
    }
}

impl<K: Keeper> Audience for LiveAudience<K> {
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
            .flat_map(Inbox::take)
            .collect();
        for line in &drawings {
            let millis = self.record(at, Channel::Drawn, line);
            self.games
                .push(Record::Drawn { line, millis }, &mut (), |_, _| {});
        }
        self.settle();
    }

    fn closed(&mut self) {
        self.keeper.closed(&mut self.games.current);
        self.end_game();
    }

    #[inline]
    fn world(&self) -> &WorldState {
        self.games.current.world()
    }
}

/// Keeps each game's history for the window, and records it into a folder.
#[derive(Debug)]
pub struct ForWindow {
    feed: Feed,
    folder: Option<PathBuf>,
    told_of_limit: bool,
}

impl ForWindow {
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

impl Keeper for ForWindow {
    type Game = Historian;

    fn new_game(start: GameStart) -> Historian {
        Historian::new(start, None, true)
    }

    fn has_begun(world: &WorldState) -> bool {
        world.size().is_some()
    }

    fn began(&mut self, game: &Historian, header: &Header, recorder: &mut Recorder) {
        if let Some((path, file)) = self.create_file(header) {
            let feed = self.feed.clone();
            recorder.start(file, move |error| {
                feed.notify(format!(
                    "Recording has stopped, and watching goes on: {error}"
                ))
            });
            game.history().index().file = Some(path);
        }
        self.told_of_limit = false;
        self.feed.offer(game.history());
    }

    fn closed(&mut self, game: &mut Historian) {
        game.server_closed();
    }

    fn caught_up(&mut self, game: &mut Historian) {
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
