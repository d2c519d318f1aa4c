//! Where live games go when a window watches them.

use std::path::PathBuf;
use std::sync::Arc;

use history::{GameStart, GridWriter, History, HistoryOptions, HistoryWriter, Record};
use world::{Ending, WorldState};

use super::store::StoreWriter;
use super::{Destination, GameStore, GridDestination, LiveRecording};
use crate::disk_archive::archived_on_disk;
use crate::{Feed, Original};

/// Keeps each game's history and [`Original`] for the window, and records it into a folder.
#[derive(Debug)]
pub struct WindowDestination {
    feed: Feed,
    folder: Option<PathBuf>,
    /// The store of the game under way.
    store: Option<Arc<GameStore>>,
    /// The history of the game under way, if that is a grid game.
    grid_game: Option<GridWriter>,
}

impl WindowDestination {
    /// Makes a destination that offers its games to `feed`. With no `folder`, none is recorded.
    pub fn new(feed: Feed, folder: Option<PathBuf>) -> Self {
        Self {
            feed,
            folder,
            store: None,
            grid_game: None,
        }
    }

    /// Starts a game's recording, and offers the game to the window.
    fn begin(&mut self, history: &Arc<History>, recording: &mut LiveRecording) {
        let store = Arc::new(GameStore::new(recording.header().clone()));
        store.set_records_shown(recording.records());

        let mut writer = StoreWriter::new(Arc::clone(&store));
        if let Some(folder) = &self.folder {
            writer.record_into(folder);
        }
        let store_to_tell = Arc::clone(&store);
        recording.start(writer, move |error| {
            store_to_tell.recording_failed(error.to_string());
        });

        let original = Original::of_live_game(Arc::clone(&store));
        self.feed.offer_live(history, original);
        self.store = Some(store);
    }

    /// This comes before new lines are published, so that a copy never lacks one that was shown.
    fn note_records_shown(&self, recording: &LiveRecording) {
        if let Some(store) = &self.store {
            store.set_records_shown(recording.records());
        }
    }
}

impl Destination for WindowDestination {
    type Consumer = HistoryWriter;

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

    fn began(&mut self, game: &HistoryWriter, recording: &mut LiveRecording) {
        self.begin(game.history(), recording);
    }

    fn caught_up(&mut self, game: &mut HistoryWriter, recording: &LiveRecording) {
        self.note_records_shown(recording);
        game.publish();
    }

    fn time_passed(&mut self, game: &mut HistoryWriter, tick: f64) {
        game.set_clock(tick);
    }

    fn ended(&mut self, _: Ending) {
        self.store = None;
    }
}

impl GridDestination for WindowDestination {
    fn grid_began(&mut self, recording: &mut LiveRecording) {
        let game = GridWriter::new(HistoryOptions {
            is_live: true,
            ..archived_on_disk()
        });
        self.begin(game.history(), recording);
        self.grid_game = Some(game);
    }

    fn grid_record(&mut self, record: Record<'_>) {
        if let Some(game) = &mut self.grid_game {
            game.push(record);
        }
    }

    fn grid_caught_up(&mut self, recording: &LiveRecording) {
        self.note_records_shown(recording);
        if let Some(game) = &mut self.grid_game {
            game.publish();
        }
    }

    fn grid_ended(&mut self, _: Ending) {
        self.store = None;
        self.grid_game = None;
    }
}
