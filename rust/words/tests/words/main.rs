//! Tests of the languages, and of the message files against the code and the scenes.

mod code;

mod labels;
mod messages;
mod speaking;

use std::path::{Path, PathBuf};

/// Returns the path of a file or a folder of the project.
fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// Lists the files with an ending in a folder and below.
fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            paths.extend(files_in(&path, ending));
        } else if path.extension().is_some_and(|found| found == ending) {
            paths.push(path);
        }
    }
    paths
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}
