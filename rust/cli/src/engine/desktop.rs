//! Looks for a display and for sound on Linux, before the engine does.
//!
//! The engine copes badly with the lack of either. Without a display it prints a page of errors
//! and exits with 1. Without sound it prints a page of errors before it carries on.

use std::env;
use std::path::{Path, PathBuf};

/// Returns whether a window can open. A stale variable, as after `ssh` or `sudo`, counts as none.
pub fn has_display() -> bool {
    !cfg!(target_os = "linux") || has_x11_display() || has_wayland_display()
}

/// Returns whether there is a sound server or a sound card.
pub fn has_sound() -> bool {
    !cfg!(target_os = "linux")
        || env::var_os("PULSE_SERVER").is_some()
        || runtime_folder().join("pulse/native").exists()
        || Path::new("/dev/snd/controlC0").exists()
}

fn has_x11_display() -> bool {
    let display = env::var("DISPLAY").unwrap_or_default();
    let Some(local) = display.strip_prefix(':') else {
        // Only the engine can find out whether another machine's display answers.
        return !display.is_empty();
    };
    // In `:1.0`, the server is number 1.
    let number = local.split('.').next().unwrap_or_default();
    is_listening(&format!("/tmp/.X11-unix/X{number}"))
}

/// The socket is looked up and not connected to, because an X server resets when its last client
/// leaves. It may be a file, or only a name in the kernel's table.
fn is_listening(socket: &str) -> bool {
    if Path::new(socket).exists() {
        return true;
    }
    let table = std::fs::read_to_string("/proc/net/unix").unwrap_or_default();
    table.lines().any(|line| line.ends_with(socket))
}

fn has_wayland_display() -> bool {
    let socket = env::var_os("WAYLAND_DISPLAY").unwrap_or_default();
    !socket.is_empty() && runtime_folder().join(socket).exists()
}

fn runtime_folder() -> PathBuf {
    env::var_os("XDG_RUNTIME_DIR").unwrap_or_default().into()
}
