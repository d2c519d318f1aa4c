//! Where a recording is made, and copies of it. No file is ever replaced by accident or by halves.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{EXTENSION, Header, mark_as_being_recorded};

/// How much of the server's name goes into a file's name.
const SERVER_CHARS: usize = 60;
/// How the name of an automatic recording begins.
const DATE_FORMAT: &str = "%Y-%m-%d_%H-%M-%S";

impl Header {
    /// Returns a file name for this recording, made of its local date and its server.
    pub fn file_name(&self) -> String {
        // WebAssembly has no system to ask for its time zone.
        let time_zone = if cfg!(target_family = "wasm") {
            jiff::tz::TimeZone::UTC
        } else {
            jiff::tz::TimeZone::system()
        };
        let started = self.started.to_zoned_datetime(time_zone);
        let date = started.strftime(DATE_FORMAT);
        let server: String = self.server.chars().take(SERVER_CHARS).collect();
        let is_unsafe = |character: char| !character.is_ascii_alphanumeric() && character != '.';
        format!("{date}_{}.{EXTENSION}", server.replace(is_unsafe, "-"))
    }
}

/// Makes a new file for a recording in `folder`, and returns it with its path.
pub fn create_in(folder: &Path, header: &Header) -> io::Result<(PathBuf, File)> {
    std::fs::create_dir_all(folder)?;
    let (path, file) = create_under_free_name(&folder.join(header.file_name()))?;
    mark_as_being_recorded(&file);
    Ok((path, file))
}

/// Returns whether a file has a name such as [`create_in`] gives.
pub fn has_automatic_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let date = jiff::fmt::strtime::BrokenDownTime::parse_prefix(DATE_FORMAT, name);
    date.is_ok() && has_extension(path, EXTENSION.as_ref())
}

/// Saves a copy under the name that the user has `chosen`, and returns where it is.
///
/// `write` fills the empty file at the path that it is given. That draft takes the copy's name only
/// once it is whole and on the disk.
///
/// A file at `chosen` is replaced, since the dialog has asked about that. But if `extension` has to
/// be added to the name, nobody has been asked about the result, so a free name is taken.
pub fn copy(
    chosen: &Path,
    extension: Option<&OsStr>,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let chosen = std::path::absolute(chosen)?;
    let folder = chosen.parent().ok_or(ErrorKind::IsADirectory)?;
    // Made this way, the draft has the permissions of any new file, and errors do not name it.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write(draft.path())?;
    draft.as_file().sync_all()?;

    let target = match extension {
        Some(extension) if !has_extension(&chosen, extension) => {
            // The empty file holds the name until the draft replaces it.
            create_under_free_name(&chosen.with_added_extension(extension))?.0
        }
        _ => chosen.clone(),
    };
    draft.persist(&target)?;

    // This puts the new name on the disk as well. Not every system can do it.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(target)
}

/// Returns whether two paths lead to one file, which exists.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    match (one.canonicalize(), other.canonicalize()) {
        (Ok(one), Ok(other)) => one == other,
        _ => false,
    }
}

fn has_extension(path: &Path, extension: &OsStr) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Creates `game.zappy`, or if that exists `game_2.zappy`, and so on.
fn create_under_free_name(wanted: &Path) -> io::Result<(PathBuf, File)> {
    let mut path = wanted.to_owned();
    let mut number = 1;
    loop {
        match File::create_new(&path) {
            Ok(file) => return Ok((path, file)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{number}."));
        name.push(wanted.extension().unwrap_or_default());
        path.set_file_name(name);
    }
}
