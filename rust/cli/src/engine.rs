//! Finds and starts the exported Godot program that lies beside this command.

use std::path::{Path, PathBuf};
use std::process::Command;

use launch::Launch;

use crate::Failure;

const PROGRAM: &str = if cfg!(windows) {
    "zappy_gui_window.exe"
} else if cfg!(target_os = "macos") {
    "Zappy.app/Contents/MacOS/Zappy"
} else {
    "zappy_gui.x86_64"
};
/// The C library's loader, shipped where the engine was built against a newer system than the user's.
const LOADER: &str = "zappy_gui.ld";

pub struct Engine {
    folder: PathBuf,
}

impl Engine {
    pub fn find() -> Result<Self, Failure> {
        let folder = std::env::current_exe()?
            .canonicalize()?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        if !folder.join(PROGRAM).is_file() {
            return Err(format!(
                "the window's program is missing: {} (run make)",
                folder.join(PROGRAM).display()
            )
            .into());
        }
        Ok(Self { folder })
    }

    pub fn command(&self, launch: &Launch) -> Result<Command, Failure> {
        let (program, loader) = (self.folder.join(PROGRAM), self.folder.join(LOADER));
        let mut command = Command::new(if loader.is_file() { &loader } else { &program });
        if loader.is_file() {
            command
                .arg("--library-path")
                .arg(self.folder.join("lib"))
                .arg(program);
        }
        command
            .env(launch::VARIABLE, launch.to_json()?)
            .arg("--no-header");
        Ok(command)
    }
}

/// Whether a window can open. A stale `DISPLAY`, as after `ssh` or `sudo`, counts as none.
pub fn has_display() -> bool {
    if !cfg!(target_os = "linux") {
        return true;
    }
    let named = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
    let is_up = |display: String| match display
        .strip_prefix(':')
        .and_then(|rest| rest.split('.').next())
    {
        Some(number) => local_x_server_answers(&format!("/tmp/.X11-unix/X{number}")),
        None => true,
    };
    named("DISPLAY").is_some_and(is_up) || named("WAYLAND_DISPLAY").is_some()
}

#[cfg(target_os = "linux")]
fn local_x_server_answers(socket: &str) -> bool {
    // Looked up and not connected to: an X server resets when its last client leaves.
    let listed = |table: String| table.lines().any(|line| line.ends_with(socket));
    Path::new(socket).exists() || std::fs::read_to_string("/proc/net/unix").is_ok_and(listed)
}

#[cfg(not(target_os = "linux"))]
fn local_x_server_answers(_socket: &str) -> bool {
    true
}

pub fn open_window(launch: &Launch) -> Result<(), Failure> {
    if !has_display() {
        return Err(
            "no display to open a window on (record, state, check, stats and render need none)"
                .into(),
        );
    }
    if let Some(port) = launch.overlay_port {
        std::net::TcpListener::bind(("127.0.0.1", port))
            .map_err(|error| format!("overlay port {port}: {error}"))?;
    }
    let mut command = Engine::find()?.command(launch)?;
    if lacks_sound_device() {
        command.args(["--audio-driver", "Dummy"]);
    }
    Err(format!("cannot start the window: {}", replace_self(command)).into())
}

/// The engine would fall back by itself, after a page of errors.
fn lacks_sound_device() -> bool {
    let runtime = PathBuf::from(std::env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
    let has_server =
        std::env::var_os("PULSE_SERVER").is_some() || runtime.join("pulse/native").exists();
    cfg!(target_os = "linux") && !has_server && !Path::new("/dev/snd/controlC0").exists()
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
