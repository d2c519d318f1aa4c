//! The part of `record` that runs on the socket's thread.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use history::GameStart;
use sources::{Destination, GridDestination, LiveRecording};
use world::{Ending, Limit, WorldState};

/// What the socket's thread tells the main one about the first game.
pub enum RecordingNews {
    /// The file has been made.
    Began,
    /// A team has won.
    Won,
    /// The game has gone past this limit.
    PastLimit(Limit),
    /// The file could not be made or written.
    WriteFailed(io::Error),
    /// The game is over, and the file is finished.
    Ended(Ending),
}

/// Writes the first game to one file, which is made only once there is a game to put in it.
pub struct FileDestination {
    path: PathBuf,
    may_replace: bool,
    news: Sender<RecordingNews>,
    /// The file, which the recorder's thread shares.
    file: Option<Arc<File>>,
    has_told_of_win: bool,
    has_told_of_limit: bool,
    /// Whether the first game has ended. Later ones are ignored.
    is_done: bool,
}

impl FileDestination {
    /// Makes a destination that writes to `path`, and tells `news` what happens.
    pub fn new(path: PathBuf, may_replace: bool, news: Sender<RecordingNews>) -> Self {
        Self {
            path,
            may_replace,
            news,
            file: None,
            has_told_of_win: false,
            has_told_of_limit: false,
            is_done: false,
        }
    }

    fn begin(&mut self, recording: &mut LiveRecording) {
        if self.is_done {
            return;
        }
        match self.create_file() {
            Ok(file) => {
                let file = Arc::new(file);
                self.file = Some(Arc::clone(&file));
                let news = self.news.clone();
                recording.start(file, move |error| {
                    tell(&news, RecordingNews::WriteFailed(error));
                });
                tell(&self.news, RecordingNews::Began);
            }
            Err(error) => tell(&self.news, RecordingNews::WriteFailed(error)),
        }
    }

    fn end(&mut self, ending: Ending) {
        if self.is_done {
            return;
        }
        self.is_done = true;
        if let Err(error) = self.sync_file() {
            tell(&self.news, RecordingNews::WriteFailed(error));
        }
        tell(&self.news, RecordingNews::Ended(ending));
    }

    fn create_file(&self) -> io::Result<File> {
        let is_pipe_or_device = self.path.exists() && !self.path.is_file();
        let file = if self.may_replace || is_pipe_or_device {
            File::create(&self.path)?
        } else {
            File::create_new(&self.path)?
        };
        files::mark_as_being_recorded(&file);
        Ok(file)
    }

    /// Waits until the file is on the disk. A network drive may report a full disk only now.
    fn sync_file(&self) -> io::Result<()> {
        if let Some(file) = &self.file
            && file.metadata()?.is_file()
        {
            file.sync_all()?;
        }
        Ok(())
    }
}

impl Destination for FileDestination {
    type Consumer = WorldState;

    fn new_game(_: GameStart) -> WorldState {
        WorldState::default()
    }

    /// A game with no map counts too, since a recording of it shows `check` what is wrong.
    fn has_begun(world: &WorldState) -> bool {
        world.has_game()
    }

    fn began(&mut self, _: &WorldState, recording: &mut LiveRecording) {
        self.begin(recording);
    }

    fn caught_up(&mut self, world: &mut WorldState, _: &LiveRecording) {
        if self.is_done {
            return;
        }
        if !self.has_told_of_win && world.winner().is_some() {
            self.has_told_of_win = true;
            tell(&self.news, RecordingNews::Won);
        }
        if !self.has_told_of_limit
            && let Some(limit) = world.exceeded()
        {
            self.has_told_of_limit = true;
            tell(&self.news, RecordingNews::PastLimit(limit));
        }
    }

    fn ended(&mut self, ending: Ending) {
        self.end(ending);
    }
}

impl GridDestination for FileDestination {
    fn grid_began(&mut self, recording: &mut LiveRecording) {
        self.begin(recording);
    }

    fn grid_ended(&mut self, ending: Ending) {
        self.end(ending);
    }
}

fn tell(listener: &Sender<RecordingNews>, news: RecordingNews) {
    // The main thread stops listening only when the command is over.
    let _ = listener.send(news);
}
