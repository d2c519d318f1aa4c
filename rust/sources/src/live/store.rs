//! The window's own copy of a live game's recording, which a full or read-only disk cannot spoil.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use files::Header;
use history::PageArchive;
use parking_lot::{Condvar, Mutex};

use crate::disk_archive::DiskArchive;

/// Every byte that the recorder has written of one game, in a temporary file or else in memory.
#[derive(Debug)]
pub(crate) struct GameStore {
    pub header: Header,
    /// One chunk for each write of the recorder.
    chunks: DiskArchive,
    extent: Mutex<Extent>,
    extent_changed: Condvar,
    /// How many records the window may have seen. The newest may still be on their way here.
    records_shown: AtomicU64,
    /// The game's file in the folder of recordings.
    recording_path: OnceLock<PathBuf>,
    why_not_recorded: OnceLock<String>,
}

/// How much a store holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extent {
    chunks: usize,
    /// Whether the recorder has written its last byte.
    pub is_finished: bool,
}

impl GameStore {
    pub(super) fn new(header: Header) -> Self {
        Self {
            header,
            // The recorder's bytes are compressed already.
            chunks: DiskArchive::new(u64::MAX),
            extent: Mutex::default(),
            extent_changed: Condvar::new(),
            records_shown: AtomicU64::new(0),
            recording_path: OnceLock::new(),
            why_not_recorded: OnceLock::new(),
        }
    }

    /// Returns why the game's file is missing or unfinished, or `None` if nothing has failed.
    pub fn why_not_recorded(&self) -> Option<&str> {
        self.why_not_recorded.get().map(String::as_str)
    }

    /// Returns the file in the folder of recordings, for as long as it is being written.
    pub fn file_being_recorded(&self) -> Option<&Path> {
        if self.extent().is_finished || self.why_not_recorded().is_some() {
            return None;
        }
        self.recording_path.get().map(PathBuf::as_path)
    }

    /// Notes why the game's file is missing or unfinished. The first cause stands.
    pub(super) fn recording_failed(&self, cause: String) {
        self.why_not_recorded.get_or_init(|| cause);
    }

    pub(super) fn records_shown(&self) -> u64 {
        self.records_shown.load(Ordering::Acquire)
    }

    pub(super) fn set_records_shown(&self, records: u64) {
        self.records_shown.store(records, Ordering::Release);
    }

    pub(super) fn extent(&self) -> Extent {
        *self.extent.lock()
    }

    /// Waits until the store has grown past `known`, and returns whether it did so in time.
    pub(super) fn wait_for_more(&self, known: Extent, patience: Duration) -> bool {
        let mut extent = self.extent.lock();
        self.extent_changed
            .wait_while_for(&mut extent, |extent| *extent == known, patience);
        *extent != known
    }

    /// Writes everything up to `extent` into the file at `path`.
    pub(super) fn write_bytes(&self, extent: Extent, path: &Path) -> io::Result<()> {
        let mut file = File::create(path)?;
        for number in 0..extent.chunks {
            file.write_all(&self.chunks.try_read(number)?)?;
        }
        Ok(())
    }

    fn append(&self, bytes: &[u8]) {
        self.chunks.add(Arc::new(bytes.to_vec()));
        self.extent.lock().chunks += 1;
        self.extent_changed.notify_all();
    }

    fn finish(&self) {
        self.extent.lock().is_finished = true;
        self.extent_changed.notify_all();
    }
}

/// What a recorder writes to. Each byte goes to the store, and to the game's file while that works.
///
/// It never fails, so the recorder carries on when the file cannot.
#[derive(Debug)]
pub(super) struct StoreWriter {
    store: Arc<GameStore>,
    file: Option<File>,
}

impl StoreWriter {
    /// Makes a writer that has no file yet.
    pub fn new(store: Arc<GameStore>) -> Self {
        Self { store, file: None }
    }

    /// Gives the game a file in `folder`, or notes why it cannot have one.
    pub fn record_into(&mut self, folder: &Path) {
        match files::create_in(folder, &self.store.header) {
            Ok((path, file)) => {
                self.store.recording_path.get_or_init(|| path);
                self.file = Some(file);
            }
            Err(error) => {
                let cause = format!("{}: {error}", folder.display());
                self.store.recording_failed(cause);
            }
        }
    }

    /// Does something with the file, and gives the file up if that fails.
    fn with_file(&mut self, action: impl FnOnce(&mut File) -> io::Result<()>) {
        if let Some(file) = &mut self.file
            && let Err(error) = action(file)
        {
            self.store.recording_failed(error.to_string());
            self.file = None;
        }
    }
}

impl Write for StoreWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.store.append(bytes);
        self.with_file(|file| file.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        // Nothing is held back here.
        Ok(())
    }
}

impl Drop for StoreWriter {
    fn drop(&mut self) {
        self.store.finish();
        // A network drive may report a full disk only now.
        self.with_file(|file| file.sync_all());
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_stops_the_file_and_not_the_store() {
        let store = Arc::new(GameStore::new(Header::now("server")));
        let mut writer = StoreWriter::new(Arc::clone(&store));
        writer.write_all(b"before, ").unwrap();
        writer.file = Some(File::options().write(true).open("/dev/full").unwrap());
        writer.write_all(b"during, ").unwrap();
        writer.write_all(b"after").unwrap();
        assert!(store.why_not_recorded().unwrap().contains("No space"));

        let copy = tempfile::NamedTempFile::new().unwrap();
        store.write_bytes(store.extent(), copy.path()).unwrap();
        assert_eq!(std::fs::read(copy).unwrap(), b"before, during, after");
    }
}
