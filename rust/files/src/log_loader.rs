//! Reads the games of a log into histories, a little at a time.

use std::sync::Arc;

use history::{GameConsumer, GameSplitter, GameStart, History, HistoryOptions, HistoryWriter};
use words::{Text, text};
use world::{Ending, Limit, Observer, When, WorldState};

use crate::{FileError, Log};

/// Something that reading a log has brought.
#[derive(Debug)]
pub enum LoadNews {
    /// This game's map is known, so it can be watched while the rest of it is read.
    GameBegan(Arc<History>),
    /// This many of the file's games have now been read to their end.
    GamesRead(usize),
    /// The user should be told this.
    Notice(Text),
}

/// Which of a log's games get a history. The default is each in turn, which leaves the last.
#[derive(Clone, Copy, Debug, Default)]
pub struct WantedGames {
    /// The one game that is wanted, counted from 1.
    pub number: Option<usize>,
    /// No game is wanted that starts after this line of the file.
    pub last_line: Option<u64>,
}

impl WantedGames {
    fn include(self, game: GameStart) -> bool {
        let is_other = self.number.is_some_and(|number| number != game.number);
        let is_too_late = self.last_line.is_some_and(|line| line <= game.lines_before);
        !is_other && !is_too_late
    }
}

/// Reads a log's games into histories. The window runs it on a thread, and the page between frames.
///
/// The last game's history is complete once the loader is dropped.
pub struct LogLoader {
    log: Box<Log>,
    /// What notices call the file.
    name: String,
    wanted_game: Option<usize>,
    games: GameSplitter<Reading, Box<dyn FnMut(GameStart) -> Reading>>,
    tally: Tally,
}

/// What has come of the games that were read to their end.
#[derive(Default)]
struct Tally {
    game_count: usize,
    has_offered: bool,
}

impl LogLoader {
    /// Gets ready to read. `new_options` says where a history keeps its pages.
    pub fn new(
        log: Box<Log>,
        name: String,
        wanted: WantedGames,
        new_options: impl Fn() -> HistoryOptions + 'static,
    ) -> Self {
        let start_reading = move |start: GameStart| {
            if !wanted.include(start) {
                return Reading::Skimmed(Box::default());
            }
            let options = HistoryOptions {
                start,
                ..new_options()
            };
            Reading::Kept {
                writer: Box::new(HistoryWriter::new(options)),
                is_offered: false,
            }
        };
        Self {
            log,
            name,
            wanted_game: wanted.number,
            games: GameSplitter::new(Box::new(start_reading)),
            tally: Tally::default(),
        }
    }

    /// Returns how much of the file has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.log.progress()
    }

    /// Returns how many of the file's lines have been read, over all its games.
    pub fn lines(&self) -> u64 {
        self.games.lines()
    }

    /// Reads a few thousand lines. Returns whether there are more to read.
    pub fn read_some(&mut self, on_news: &mut dyn FnMut(LoadNews)) -> Result<bool, FileError> {
        let has_more = self.log.read_some(|record| {
            self.games.push(record, &mut (), |_, mut game| {
                self.tally.conclude(&mut game, on_news);
            });
        })?;
        self.games.current.show(on_news);
        if let Reading::Kept { writer, .. } = &self.games.current
            && let Some(limit @ Limit::MapSide { .. }) = writer.world().exceeded()
        {
            return Err(FileError::TooLarge(limit));
        }
        if self.log.goes_on(has_more, self.games.has_seen_a_game())? {
            return Ok(true);
        }
        self.finish(on_news)?;
        Ok(false)
    }

    /// Takes no more lines, and tells of any damage to those that were read.
    ///
    /// A file whose only checksum is at its end still has to be unpacked to there.
    pub fn stop_early(mut self, on_news: &mut dyn FnMut(LoadNews)) -> Result<(), FileError> {
        self.log.stop_early()?;
        self.tell_of_damage(on_news);
        Ok(())
    }

    fn tell_of_damage(&self, on_news: &mut dyn FnMut(LoadNews)) {
        if let Some(note) = self.log.kept_note() {
            on_news(LoadNews::Notice(note.about(&self.name)));
        }
    }

    fn finish(&mut self, on_news: &mut dyn FnMut(LoadNews)) -> Result<(), FileError> {
        self.tally.conclude(&mut self.games.current, on_news);
        self.tell_of_damage(on_news);
        if self.tally.has_offered {
            return Ok(());
        }
        let found = self.tally.game_count;
        match self.wanted_game {
            Some(wanted) if wanted > found => Err(FileError::NoSuchGame { wanted, found }),
            _ => Err(FileError::no_map()),
        }
    }
}

impl Tally {
    /// Finishes a game whose last line has been read.
    fn conclude(&mut self, game: &mut Reading, on_news: &mut dyn FnMut(LoadNews)) {
        game.show(on_news);
        if game.is_offered() {
            self.has_offered = true;
            if let Some(limit) = game.world().exceeded() {
                on_news(LoadNews::Notice(text!(
                    "note-past-limit",
                    limit = limit.to_string()
                )));
            }
        }
        if game.world().has_game() {
            self.game_count += 1;
            on_news(LoadNews::GamesRead(self.game_count));
        }
    }
}

/// One game of the file, while it is read.
enum Reading {
    /// The game may be shown, so its history is written.
    Kept {
        writer: Box<HistoryWriter>,
        is_offered: bool,
    },
    /// Another game was asked for, so this one is only counted.
    Skimmed(Box<WorldState>),
}

impl Reading {
    /// Publishes what has been read, and offers the game once it has a map.
    fn show(&mut self, on_news: &mut dyn FnMut(LoadNews)) {
        let Self::Kept { writer, is_offered } = self else {
            return;
        };
        writer.publish();
        if !*is_offered && writer.world().size().is_some() {
            *is_offered = true;
            on_news(LoadNews::GameBegan(Arc::clone(writer.history())));
        }
    }

    fn is_offered(&self) -> bool {
        matches!(
            self,
            Self::Kept {
                is_offered: true,
                ..
            }
        )
    }
}

impl GameConsumer for Reading {
    #[inline]
    fn world(&self) -> &WorldState {
        match self {
            Self::Kept { writer, .. } => writer.world(),
            Self::Skimmed(world) => world,
        }
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        match self {
            Self::Kept { writer, .. } => writer.received(line, when, observer),
            Self::Skimmed(world) => world.received(line, when, observer),
        }
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { writer, .. } = self {
            writer.sent(line, tick);
        }
    }

    fn drawn(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { writer, .. } = self {
            writer.drawn(line, tick);
        }
    }

    fn overheard(&mut self, line: &[u8], tick: f64) {
        if let Self::Kept { writer, .. } = self {
            writer.overheard(line, tick);
        }
    }

    fn ended(&mut self, ending: Ending) {
        if let Self::Kept { writer, .. } = self {
            writer.ended(ending);
        }
    }
}
