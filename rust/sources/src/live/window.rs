//! Where live games go when a window watches them.

use std::path::PathBuf;
use std::sync::Arc;

use history::{GameStart, HistoryOptions, HistoryWriter};
use world::{Ending, WorldState};

use super::store::StoreWriter;
use super::{Destination, GameStore, LiveRecording};
use crate::disk_archive::archived_on_disk;
use crate::{Feed, Original};

/// Keeps each game's history and [`Original`] for the window, and records it into a folder.
#[derive(Debug)]
pub struct WindowDestination {
    feed: Feed,
    folder: Option<PathBuf>,
    /// The store of the game under way.
    store: Option<Arc<GameStore>>,
}

impl WindowDestination {
    /// Makes a destination that offers its games to `feed`. With no `folder`, none is recorded.
    pub fn new(feed: Feed, folder: Option<PathBuf>) -> Self {
        Self {
            feed,
            folder,
            store: None,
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
        self.feed.offer_live(game.history(), original);
        self.store = Some(store);
    }

    fn caught_up(&mut self, game: &mut HistoryWriter, recording: &LiveRecording) {
        // This comes first, so that a copy never lacks a line that the window has shown.
        if let Some(store) = &self.store {
            store.set_records_shown(recording.records());
        }
        game.publish();
    }

    fn time_passed(&mut self, game: &mut HistoryWriter, tick: f64) {
        game.set_clock(tick);
    }

    fn ended(&mut self, _: Ending) {
        self.store = None;
    }
}
