//! Records each game that `web` follows into a file of its own.

use std::path::{Path, PathBuf};

use desktop::Folders;
use history::GameStart;
use sources::{Destination, GridDestination, LiveRecording};
use world::{Ending, WorldState};

use crate::{Failure, input, say};

/// Keeps nothing of a game but its latest state. A failed recording does not stop the visitors' game.
pub(super) struct FolderDestination {
    folder: PathBuf,
}

impl FolderDestination {
    /// Makes the folder, which by default is the one that the window records into.
    pub fn new(chosen: Option<&Path>) -> Result<Self, Failure> {
        let folder = chosen.map(Path::to_owned).or(Folders::of_user().recordings);
        let folder = folder.ok_or("there is no home folder to record into; pass -o FOLDER")?;
        // This fails now, and not when the game starts and nobody is looking.
        std::fs::create_dir_all(&folder)
            .and_then(|()| tempfile::tempfile_in(&folder))
            .map_err(|error| input::about(&folder, error))?;
        Ok(Self { folder })
    }

    fn start_recording(&self, recording: &mut LiveRecording) {
        match files::create_in(&self.folder, recording.header()) {
            Ok((path, file)) => {
                say(&format!("recording to {}", path.display()));
                recording.start(file, move |error| {
                    say(&format!(
                        "{}: cannot write the recording: {error}",
                        path.display()
                    ));
                });
            }
            Err(error) => {
                say(&format!(
                    "{}: this game is not recorded: {error}",
                    self.folder.display()
                ));
            }
        }
    }
}

impl Destination for FolderDestination {
    type Consumer = WorldState;

    fn new_game(_: GameStart) -> WorldState {
        WorldState::default()
    }

    fn has_begun(world: &WorldState) -> bool {
        world.size().is_some()
    }

    fn began(&mut self, _: &WorldState, recording: &mut LiveRecording) {
        self.start_recording(recording);
    }

    fn caught_up(&mut self, _: &mut WorldState, _: &LiveRecording) {}

    fn ended(&mut self, ending: Ending) {
        say(&ending.explanation());
    }
}

impl GridDestination for FolderDestination {
    fn grid_began(&mut self, recording: &mut LiveRecording) {
        self.start_recording(recording);
    }

    fn grid_ended(&mut self, ending: Ending) {
        say(&ending.explanation_in_grid_game());
    }
}
