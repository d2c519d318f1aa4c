//! Finds and starts the exported Godot program that lies beside this command.

mod desktop;

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use launch::Launch;

use crate::{Failure, overlay_port};
pub use desktop::has_display;

/// On Linux, the program's name ends in Godot's name for the processor.
const PROGRAM: &str = if cfg!(windows) {
    "zappy_gui_window.exe"
} else if cfg!(target_os = "macos") {
    "Zappy.app/Contents/MacOS/Zappy"
} else if cfg!(target_arch = "aarch64") {
    "zappy_gui.arm64"
} else {
    "zappy_gui.x86_64"
};

/// The C library's loader. It is shipped, with the folder [`LIBRARIES`], where the engine was built
/// against a newer system than the user's.
const LOADER: &str = "zappy_gui.ld";
const LIBRARIES: &str = "lib";

/// What the user of a command with no engine is told.
const HOW_TO_GET_THE_WINDOW: &str = if cfg!(windows) {
    "Use the AppImage or the whole package inside WSL"
} else {
    "Use the AppImage or the whole package, or run `make install` in a checkout"
};

/// The exported program.
pub struct Engine {
    folder: PathBuf,
}

impl Engine {
    /// Looks for the program in this command's folder.
    pub fn find() -> Result<Self, Failure> {
        // An installed command is a link into that folder.
        let own_path = std::env::current_exe()?.canonicalize()?;
        let folder = own_path.parent().map(Path::to_owned).unwrap_or_default();
        let program = folder.join(PROGRAM);
        if !program.is_file() {
            return Err(format!(
                "this copy is the command alone, with no engine ({PROGRAM}) for the window or for render. \
                 {HOW_TO_GET_THE_WINDOW}. Without an engine, web and share show a game in a browser"
            )
            .into());
        }
        Ok(Self { folder })
    }

    /// Returns the folder that holds the program and this command.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Returns the command that starts the program with `launch`.
    pub fn command(&self, launch: &Launch) -> Result<Command, Failure> {
        let mut command = self.bare_command();
        command.env(launch::VARIABLE, launch.to_json()?);
        command.arg("--no-header");
        Ok(command)
    }

    fn bare_command(&self) -> Command {
        let program = self.folder.join(PROGRAM);
        let loader = self.folder.join(LOADER);
        if !loader.is_file() {
            return Command::new(program);
        }
        let mut command = Command::new(loader);
        command
            .arg("--library-path")
            .arg(self.folder.join(LIBRARIES));
        command.arg(program);
        command
    }
}

/// Turns this process into the window. It returns only if that fails.
pub fn open_window(launch: &Launch) -> Result<(), Failure> {
    if !has_display() {
        return Err(
            "no display to open a window on (web, share and render show a game without one)".into(),
        );
    }
    // A port that is taken is reported here, in the terminal where it was asked for.
    if let Some(address) = launch.overlay_port {
        TcpListener::bind(address).map_err(|error| overlay_port::failure(address, &error))?;
    }
    let mut command = Engine::find()?.command(launch)?;
    if !desktop::has_sound() {
        command.args(["--audio-driver", "Dummy"]);
    }
    Err(format!("cannot start the window: {}", replace_self(command)).into())
}

/// Signals and the exit status are then the window's own.
#[cfg(unix)]
fn replace_self(mut command: Command) -> std::io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(unix))]
fn replace_self(mut command: Command) -> std::io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(launch::FAILURE.into())),
        Err(error) => error,
    }
}
