//! Reads the recording of a grid game into a history, a little at a time.

use std::sync::Arc;

use history::{GridWriter, HistoryOptions};

use crate::{FileError, LoadNews, Log};

/// Does for a grid game what [`LogLoader`](crate::LogLoader) does for Zappy.
///
/// The history is complete once the loader is dropped.
pub struct GridLoader {
    log: Box<Log>,
    /// What notices call the file.
    name: String,
    writer: GridWriter,
    is_offered: bool,
}

impl GridLoader {
    /// Gets ready to read.
    pub fn new(log: Box<Log>, name: String, options: HistoryOptions) -> Self {
        Self {
            log,
            name,
            writer: GridWriter::new(options),
            is_offered: false,
        }
    }

    /// Returns how much of the file has been read, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.log.progress()
    }

    /// Reads some steps. Returns whether there are more to read.
    pub fn read_some(&mut self, on_news: &mut dyn FnMut(LoadNews)) -> Result<bool, FileError> {
        let has_more = self.log.read_some(|record| self.writer.push(record))?;
        self.writer.publish();

        // By its first step the board has its zones, which the camera frames.
        let history = self.writer.history();
        let has_step = history.drawings.end().line > 0;
        if !self.is_offered && (has_step || !has_more) {
            self.is_offered = true;
            on_news(LoadNews::GameBegan(Arc::clone(history)));
        }
        if !has_more && let Some(note) = self.log.kept_note() {
            on_news(LoadNews::Notice(note.about(&self.name)));
        }
        Ok(has_more)
    }
}
