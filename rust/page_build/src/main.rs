//! `page_build WASM OUTPUT` packs the page into one HTML file. It runs in the project's root.
//!
//! The file holds the markup, styles and script of `web/`, the WebAssembly of the `page` crate,
//! and what `assets` reads from the Godot project. `scripts/page.sh` runs this.

mod assets;
mod godot_file;
mod html;
mod keys;
mod meshes;
mod shaders;
mod theme;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Any error here ends the build, and only has to say why.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A shared game may be this much larger than its recording.
const MOST_BYTES: usize = 2_000_000;

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &paths[..] {
        [wasm, output] => build(wasm, output),
        _ => Err("usage: page_build WASM OUTPUT".into()),
    };
    if let Err(error) = outcome {
        eprintln!("page_build: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn build(wasm: &Path, output: &Path) -> Result<()> {
    let page = html::pack(Path::new("."), wasm)?;
    if page.len() > MOST_BYTES {
        return Err(format!(
            "the page has {} bytes, and may have {MOST_BYTES}",
            page.len()
        )
        .into());
    }
    // A new date on the file would have cargo build the command again.
    if std::fs::read_to_string(output).is_ok_and(|old| old == page) {
        return Ok(());
    }
    let draft = output.with_extension("draft");
    std::fs::write(&draft, page)?;
    std::fs::rename(draft, output)?;
    Ok(())
}

/// Reads a file. The error names it.
fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8(read(path)?)?)
}

/// Lists the files with an ending in a folder and below, in order.
fn files_in(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            paths.extend(files_in(&path, ending)?);
        } else if path.extension().is_some_and(|found| found == ending) {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Returns a file's name without its folder and its ending.
fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}
