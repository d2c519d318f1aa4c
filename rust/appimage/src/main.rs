//! The *runtime* of the AppImage: the program at the start of that file, which runs the rest.
//!
//! `scripts/package.sh` appends the whole viewer to it, as a SquashFS image. The usual runtime mounts
//! that image with FUSE, which many machines lack. This one unpacks it into the user's cache, once.

mod cache;
mod image;

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use directories::ProjectDirs;
use rustix::io::{FdFlags, fcntl_setfd};

use image::Image;

/// Any error here ends the program, and only has to say why.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Where `--appimage-extract` unpacks, as in every AppImage.
const EXTRACTED_FOLDER: &str = "squashfs-root";

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("zappy_gui: {error}");
        return ExitCode::from(launch::FAILURE);
    }
    ExitCode::SUCCESS
}

fn run() -> Result<()> {
    let own_path = std::env::current_exe()?;
    let image = Image::open(&own_path)?;
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    match arguments.first().and_then(|first| first.to_str()) {
        Some("--appimage-offset") => println!("{}", image.offset),
        Some("--appimage-extract") => {
            image.unpack(Path::new(EXTRACTED_FOLDER))?;
            println!("{EXTRACTED_FOLDER}");
        }
        // This runtime always does what that option asks for.
        Some("--appimage-extract-and-run") => start(&image, &own_path, &arguments[1..])?,
        _ => start(&image, &own_path, &arguments)?,
    }
    Ok(())
}

/// Turns this process into the image's command, in the same working folder. It returns only if that fails.
fn start(image: &Image, own_path: &Path, arguments: &[OsString]) -> Result<()> {
    let folders = ProjectDirs::from("", "", "zappy_gui")
        .ok_or("there is no home folder to unpack into; set HOME")?;
    let cache = folders.cache_dir().join("appimage");
    let copy = cache::unpacked_copy(&cache, &image.id(), |folder| image.unpack(folder))
        .map_err(|error| format!("{error} (XDG_CACHE_HOME moves {})", cache.display()))?;
    // The command inherits the lock, and holds it for as long as it runs.
    fcntl_setfd(&copy.lock, FdFlags::empty())?;

    let program = copy.folder.join("AppRun");
    let error = Command::new(&program)
        .arg0("zappy_gui")
        .args(arguments)
        .env("APPIMAGE", own_path)
        .env("APPDIR", &copy.folder)
        .exec();
    Err(format!("cannot start {}: {error}", program.display()).into())
}
