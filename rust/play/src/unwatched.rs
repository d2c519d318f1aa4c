//! Plays a game to its end, with no window.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use launch::Play;
use world::Ending;

use crate::running_game::RunningGame;
use crate::{Notice, Outcome, PlayError, Recording};

/// Plays one game until it ends or `stop` is set, and waits until its programs are gone.
///
/// A file that is already at the recording's path is replaced. Nothing is printed, and any number
/// of threads may each play a game at once.
pub fn play_one(
    play: &Play,
    recording_path: Option<&Path>,
    stop: &AtomicBool,
    mut on_notice: impl FnMut(&Notice),
) -> Result<Outcome, PlayError> {
    let mut game = RunningGame::start(play)?;
    let mut recording = None;
    if recording_path.is_none() {
        game.server().stop_journal();
    }

    let ending = loop {
        let ending = game.turn(&mut on_notice)?;
        // A game whose bots never come leaves no file.
        if let Some(path) = recording_path
            && recording.is_none()
            && game.has_started()
        {
            recording = Some(Recording::create(path)?);
        }
        if let Some(recording) = &mut recording {
            recording.add(game.server())?;
        }

        if let Some(ending) = ending {
            break ending;
        }
        if stop.load(Ordering::Relaxed) {
            break Ending::StoppedByUser;
        }
    };

    let outcome = game.finish(ending, &mut on_notice);
    if let Some(recording) = recording {
        recording.finish(game.server(), ending)?;
    }
    Ok(outcome)
}
