//! Makes one file that holds both the page and a game.

mod frames;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use files::{Effort, FileError};

use crate::page::PageData;
use crate::{GameFile, Page};
use frames::Frames;

/// A page with a game in it.
#[derive(Debug)]
pub struct SharedPage {
    /// The whole file.
    pub html: Vec<u8>,
    /// Which lines of the game's file are missing or in doubt. The page shows this too.
    pub note: Option<String>,
}

/// Returns a page that replays a file from the disk, with no server.
pub fn share(page: &Page, file: GameFile) -> Result<SharedPage, FileError> {
    let name = file.name.clone();
    let game = file.game;
    // A pipe has no size to go by, so its game is made as small as it can be.
    let file_bytes = file.path.metadata().map_or(0, |found| found.len());
    let mut frames = Frames::default();
    let note = file.repack(Effort::Thorough, &mut frames)?;
    // In base64, which writes three bytes as four, the game should take no more room than its file.
    frames.shrink_to(file_bytes / 4 * 3)?;

    let data = PageData::Embedded {
        name: &name,
        recording: &BASE64_STANDARD.encode(frames.joined()),
        game,
        note: note.as_deref(),
    };
    let html = page.filled_with(&data).concat();
    Ok(SharedPage { html, note })
}
