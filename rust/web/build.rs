//! Hands the built web page to the compiler, or an empty file if the page has not been built.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Where `scripts/page.sh` leaves the page, from this crate's folder.
const PAGE_FOLDER: &str = "../target/page";
const PAGE_FILE: &str = "page.html";

fn main() -> io::Result<()> {
    // Cargo would build this crate afresh every time if it were told to watch a missing path. Where
    // the folder cannot be made, that is all the harm.
    let _ = fs::create_dir_all(PAGE_FOLDER);
    let source = Path::new(PAGE_FOLDER).join(PAGE_FILE);
    let (page, watched) = match fs::read(&source) {
        Ok(page) => (page, source.as_path()),
        Err(error) if error.kind() == ErrorKind::NotFound => (Vec::new(), Path::new(PAGE_FOLDER)),
        Err(error) => return Err(error),
    };
    println!("cargo::rerun-if-changed={}", watched.display());

    let out_folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(ErrorKind::NotFound)?);
    fs::write(out_folder.join(PAGE_FILE), page)
}
