//! Writes the models and sounds into the folder that its one argument names.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [folder] = arguments.as_slice() else {
        eprintln!("usage: art ASSETS_FOLDER");
        return ExitCode::FAILURE;
    };
    if !folder.is_dir() {
        eprintln!("art: {} is not a folder", folder.display());
        return ExitCode::FAILURE;
    }

    for asset in art::meshes().into_iter().chain(art::sounds()) {
        let path = folder.join(&asset.path);
        // A file that keeps its date causes no new import and no new export.
        let is_current = fs::read(&path).is_ok_and(|bytes| bytes == asset.bytes);
        if is_current {
            continue;
        }
        if let Err(error) = write(&path, &asset.bytes) {
            eprintln!("art: cannot write {}: {error}", path.display());
            return ExitCode::FAILURE;
        }
        println!("Wrote {}", path.display());
    }
    ExitCode::SUCCESS
}

/// Writes a file, and creates its folder if that is missing.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, bytes)
}
