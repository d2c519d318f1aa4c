//! `zappy_gui record` with no server: writes the first grid game that a program sends.

use std::net::SocketAddr;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;

use overlay::Templates;
use sources::GridHandler;

use super::CHECK_EVERY;
use super::destination::{FileDestination, RecordingNews};
use crate::{Failure, overlay_port, say};

/// What `record` works with while it waits for a program.
pub struct GridRecording<'a> {
    pub address: SocketAddr,
    pub templates: Templates,
    pub destination: FileDestination,
    pub output: &'a Path,
}

impl GridRecording<'_> {
    /// Records until the game ends or the user stops.
    pub fn run(
        self,
        news: &Receiver<RecordingNews>,
        interrupted: &AtomicBool,
    ) -> Result<(), Failure> {
        let output = self.output.display();
        let games = GridHandler::new(self.destination);
        let port = overlay_port::for_programs(self.address, self.templates, games)?;

        let mut last_news = None;
        while last_news.is_none() && !interrupted.load(Ordering::Relaxed) {
            match news.recv_timeout(CHECK_EVERY) {
                Ok(RecordingNews::Began) => say(&format!("recording a grid game to {output}")),
                Ok(other) => last_news = Some(other),
                Err(_) => {}
            }
        }
        // This ends the game, if nothing else has, and so brings the last news.
        drop(port);

        for item in last_news.into_iter().chain(news.try_iter()) {
            match item {
                RecordingNews::WriteFailed(error) => {
                    return Err(format!("{output}: cannot write the recording: {error}").into());
                }
                RecordingNews::Ended(ending) => {
                    let how = ending.explanation_in_grid_game();
                    say(&format!("saved {output}: {how}"));
                    return Ok(());
                }
                RecordingNews::Began | RecordingNews::Won | RecordingNews::PastLimit(_) => {}
            }
        }
        say("stopped before any game began; nothing was written");
        Ok(())
    }
}
