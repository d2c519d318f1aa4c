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
    if let Err(error) = generate(folder) {
        eprintln!("art: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Writes the files that differ from their sources, and returns their paths.
fn generate(folder: &Path) -> Result<Vec<PathBuf>, String> {
    if !folder.is_dir() {
        return Err(format!("{} is not a folder", folder.display()));
    }
    let mut written = Vec::new();
    for asset in art::meshes().into_iter().chain(art::sounds()) {
        let path = folder.join(&asset.path);
        // A file that keeps its date causes no new import and no new export.
        let is_current = fs::read(&path).is_ok_and(|bytes| bytes == asset.bytes);
        if is_current {
            continue;
        }
        write(&path, &asset.bytes)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        println!("Wrote {}", path.display());
        written.push(path);
    }
    Ok(written)
}

/// Writes a file, and creates its folder if that is missing.
fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::write(path, bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_writes_only_the_files_that_differ() {
        let folder = tempfile::tempdir().unwrap();
        generate(folder.path()).unwrap();
        let egg = folder.path().join("meshes/egg.obj");
        fs::write(&egg, "edited").unwrap();

        assert_eq!(generate(folder.path()).unwrap(), [egg]);
        for asset in art::meshes().into_iter().chain(art::sounds()) {
            let written = fs::read(folder.path().join(asset.path)).unwrap();
            assert_eq!(written, asset.bytes);
        }
    }

    #[test]
    fn the_generator_refuses_a_folder_that_is_missing() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = generate(&folder.path().join("missing")).unwrap_err();
        assert!(refusal.contains("missing is not a folder"));
    }
}
