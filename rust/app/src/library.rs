//! The recordings in the user's data folder, summed up by a thread while the start menu shows them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::{EXTENSION, Header, OpenedFile};
use history::{Summarizer, Summary};
use parking_lot::Mutex;

#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub path: PathBuf,
    /// `None` until it has been read.
    pub contents: Option<Result<(Option<Header>, Summary), String>>,
}

#[derive(Debug, Default)]
pub(crate) struct Library {
    /// The latest first, and whether that has changed since it was last asked.
    shared: Arc<Mutex<(Vec<Recording>, bool)>>,
    pub picked: Option<PathBuf>,
    /// Delete has been pressed once.
    pub delete_pending: bool,
}

impl Library {
    pub fn read(folder: &Path) -> Self {
        let paths = folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut paths: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|it| it == EXTENSION))
            .collect();
        paths.sort_by(|a, b| b.cmp(a));
        let recordings = paths
            .iter()
            .map(|path| Recording {
                path: path.clone(),
                contents: None,
            })
            .collect();
        let library = Self {
            shared: Arc::new(Mutex::new((recordings, true))),
            picked: paths.first().cloned(),
            delete_pending: false,
        };
        let shared = Arc::downgrade(&library.shared);
        std::thread::spawn(move || {
            for path in paths.into_iter().take_while(|_| shared.strong_count() > 0) {
                let contents = skim(&path);
                let Some(shared) = shared.upgrade() else {
                    return;
                };
                let (recordings, changed) = &mut *shared.lock();
                recordings
                    .iter_mut()
                    .filter(|it| it.path == path)
                    .for_each(|it| it.contents = Some(contents.clone()));
                *changed = true;
            }
        });
        library
    }

    pub fn take_changed(&self) -> bool {
        std::mem::take(&mut self.shared.lock().1)
    }

    pub fn with_recordings<T>(&self, read: impl FnOnce(&[Recording]) -> T) -> T {
        read(&self.shared.lock().0)
    }

    pub fn delete_picked(&mut self) -> std::io::Result<()> {
        let Some(path) = &self.picked else {
            return Ok(());
        };
        std::fs::remove_file(path)?;
        let recordings = &mut self.shared.lock().0;
        let place = recordings
            .iter()
            .position(|it| it.path == *path)
            .unwrap_or(0);
        recordings.retain(|it| it.path != *path);
        self.picked = recordings
            .get(place)
            .or(recordings.last())
            .map(|it| it.path.clone());
        Ok(())
    }
}

fn skim(path: &Path) -> Result<(Option<Header>, Summary), String> {
    let OpenedFile::Zappy(mut log) = OpenedFile::open(path).map_err(|error| error.to_string())?
    else {
        return Err("a grid game".into());
    };
    let mut summary = Summary::default();
    let read = log.read_games(
        |_| Summarizer::default(),
        None,
        |_, game| {
            summary = game.summary();
            ControlFlow::Continue(())
        },
    );
    read.map(|_| (log.header().cloned(), summary))
        .map_err(|error| error.to_string())
}
