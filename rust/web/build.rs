//! Hands the web page to the compiler, or an empty file if there is none to be had.
//!
//! In a checkout, `scripts/page.sh` builds the page beforehand. Under `cargo install --git` nothing
//! runs beforehand, so the page is built here, by the same two steps.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The environment variable that names a page that was built beforehand. `.cargo/config.toml` sets it.
const BUILT_PAGE: &str = "ZAPPY_BUILT_PAGE";
const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// The project's root, from this crate's folder.
const ROOT: &str = "../..";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={BUILT_PAGE}");
    let out_folder = PathBuf::from(variable("OUT_DIR")?);
    let page = out_folder.join("page.html");

    if let Some(built_page) = env::var_os(BUILT_PAGE) {
        return fs::write(page, read_built_page(Path::new(&built_page))?);
    }
    let build_folder = out_folder.join("build");
    if has_wasm_target()? {
        return build_page(&build_folder, &page);
    }
    // That folder is missing, so cargo runs this again next time, when the target may have been added.
    println!("cargo::rerun-if-changed={}", build_folder.display());
    println!(
        "cargo::warning=`share` and `web` will not work, because their page needs Rust's target {WASM_TARGET}. \
         Run `rustup target add {WASM_TARGET}`, and then this command again with --force."
    );
    fs::write(page, "")
}

/// Returns the page, or nothing if it is not there yet, and has cargo watch for a new one.
fn read_built_page(path: &Path) -> io::Result<Vec<u8>> {
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    // Cargo would build this crate afresh every time if it were told to watch a missing path. Where
    // the folder cannot be made, that is all the harm.
    let _ = fs::create_dir_all(folder);
    let (page, watched) = match fs::read(path) {
        Ok(page) => (page, path),
        Err(error) if error.kind() == ErrorKind::NotFound => (Vec::new(), folder),
        Err(error) => return Err(error),
    };
    println!("cargo::rerun-if-changed={}", watched.display());
    Ok(page)
}

/// Returns whether this Rust has its standard library for browsers.
fn has_wasm_target() -> io::Result<bool> {
    let output = Command::new(variable("RUSTC")?)
        .args(["--print", "target-libdir", "--target", WASM_TARGET])
        .output()?;
    let folder = String::from_utf8_lossy(&output.stdout);
    Ok(Path::new(folder.trim()).is_dir())
}

/// Compiles the `page` crate to WebAssembly, and has `page_build` pack it into the file `page`.
fn build_page(build_folder: &Path, page: &Path) -> io::Result<()> {
    let mut compile = cargo("build", build_folder)?;
    compile.args(["-p", "page", "--profile", "page", "--target", WASM_TARGET]);
    run(compile)?;

    let mut pack = cargo("run", build_folder)?;
    pack.args(["-p", "page_build", "--example", "page_build"]);
    pack.args(["--target", &variable("HOST")?, "--"]);
    pack.arg(build_folder.join(WASM_TARGET).join("page/page.wasm"));
    pack.arg(page);
    run(pack)
}

/// Prepares a second cargo. It needs a build folder of its own, since the first has locked its one.
fn cargo(verb: &str, build_folder: &Path) -> io::Result<Command> {
    let mut command = Command::new(variable("CARGO")?);
    command.current_dir(ROOT).args([verb, "--locked"]);
    command.env("CARGO_TARGET_DIR", build_folder);
    command.env("CARGO_BUILD_BUILD_DIR", build_folder);
    // Flags for this machine's own processor or linker mean nothing to a browser.
    command.env("CARGO_ENCODED_RUSTFLAGS", "");
    Ok(command)
}

fn run(mut command: Command) -> io::Result<()> {
    // Cargo takes what this script prints on standard output for instructions.
    let status = command.stdout(io::stderr()).status()?;
    if !status.success() {
        return Err(io::Error::other(format!("{command:?} failed ({status})")));
    }
    Ok(())
}

/// Returns one of the variables that cargo sets for a build script.
fn variable(name: &str) -> io::Result<String> {
    env::var(name).map_err(io::Error::other)
}
