//! Makes one file that holds both the page and a game.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use files::{Effort, FileError};

use crate::page::PageData;
use crate::{GameFile, Page};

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
    let mut recording = Vec::new();
    let note = file.repack(Effort::Thorough, &mut recording)?;

    let data = PageData::Embedded {
        name: &name,
        recording: &BASE64_STANDARD.encode(recording),
        game,
        note: note.as_deref(),
    };
    let html = page.filled_with(&data).concat();
    Ok(SharedPage { html, note })
}
