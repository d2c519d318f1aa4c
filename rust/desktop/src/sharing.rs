//! Saves a game of the window as a web page.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use overlay::Templates;
use sources::Original;
use web::{GameFile, Page};
use words::text;

/// Saves a page that opens this `game` of the original, and returns where it is.
///
/// The file of a grid game may use the `templates`.
pub(crate) fn save_page(
    page: &Page,
    original: &Original,
    game: Option<usize>,
    templates: &Templates,
    chosen: &Path,
) -> io::Result<PathBuf> {
    let scratch = tempfile::tempdir()?;
    let source = match original.path() {
        Some(path) => path.to_owned(),
        // A live game is first made into a whole recording of what has been shown so far.
        None => original.save_copy(&scratch.path().join(original.file_name()))?,
    };
    if files::is_same_file(&source, chosen) {
        return Err(io::Error::other(text!("page-over-game")));
    }

    let file = GameFile {
        game,
        ..GameFile::open(&source, templates).map_err(io::Error::other)?
    };
    let shared = web::share(page, file).map_err(io::Error::other)?;
    files::copy(chosen, Some(OsStr::new("html")), |draft| {
        std::fs::write(draft, &shared.html)
    })
}
