//! `zappy_gui register`: has a Linux desktop open `.zappy` files with this copy of the viewer.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use clap::Args;
use directories::BaseDirs;

use crate::engine::Engine;
use crate::{Failure, input, say};

/// Where each file lies in a data folder, such as `~/.local/share`.
const ENTRY_PATH: &str = "applications/zappy_gui.desktop";
const FILE_TYPE_PATH: &str = "mime/packages/zappy_gui.xml";
const ICON_PATH: &str = "icons/hicolor/scalable/apps/zappy_gui.svg";

const ENTRY: &str = include_str!("register/zappy_gui.desktop");
const FILE_TYPE: &str = include_str!("register/zappy_gui.xml");
const ICON: &str = include_str!("../../../assets/icon.svg");

/// The arguments of `register`.
#[derive(Debug, Args)]
pub struct Register {
    /// Take the menu entry and the file type away again
    #[arg(long)]
    remove: bool,
}

/// Writes or removes the user's menu entry, file type and icon.
pub fn run(options: &Register) -> Result<(), Failure> {
    if !cfg!(target_os = "linux") {
        return Err("register works on Linux only".into());
    }
    let folders = BaseDirs::new().ok_or("there is no home folder to register in")?;
    let data_folder = folders.data_dir();
    if options.remove {
        remove_files(data_folder)?;
        refresh_indexes(data_folder)?;
        say("the menu entry and the file type are removed");
        return Ok(());
    }

    let command = lasting_path(&Engine::find()?)?;
    write_files(data_folder, &command)?;
    refresh_indexes(data_folder)?;
    say(&format!(".zappy files now open with {}", command.display()));
    Ok(())
}

/// Writes the menu entry, the file type and the icon into a data folder. The entry starts `command`.
pub fn write_files(data_folder: &Path, command: &Path) -> Result<(), Failure> {
    let Some(command) = command.to_str() else {
        return Err(input::about(command, "a menu entry needs a path in UTF-8"));
    };
    let entry = ENTRY.replace("{command}", &quoted(command));
    for (place, text) in [
        (ENTRY_PATH, entry.as_str()),
        (FILE_TYPE_PATH, FILE_TYPE),
        (ICON_PATH, ICON),
    ] {
        let path = data_folder.join(place);
        let folder = path.parent().unwrap_or(data_folder);
        fs::create_dir_all(folder).map_err(|error| input::about(folder, error))?;
        fs::write(&path, text).map_err(|error| input::about(&path, error))?;
    }
    Ok(())
}

fn remove_files(data_folder: &Path) -> Result<(), Failure> {
    for place in [ENTRY_PATH, FILE_TYPE_PATH, ICON_PATH] {
        let path = data_folder.join(place);
        if let Err(error) = fs::remove_file(&path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(input::about(&path, error));
        }
    }
    Ok(())
}

/// Returns the path that will start this viewer tomorrow. An AppImage runs from a copy in the cache.
fn lasting_path(engine: &Engine) -> Result<PathBuf, Failure> {
    // The variables may be those of another AppImage, such as the terminal's.
    if let Some(image) = env::var_os("APPIMAGE")
        && let Some(unpacked) = env::var_os("APPDIR")
        && files::is_same_file(Path::new(&unpacked), engine.folder())
    {
        return Ok(image.into());
    }
    Ok(env::current_exe()?)
}

/// Makes a path one word of an `Exec` line, by the rules of the Desktop Entry Specification.
fn quoted(path: &str) -> String {
    // Some desktops do not understand quotes, so a path that needs none gets none.
    let is_plain = |letter: char| letter.is_alphanumeric() || "/._-".contains(letter);
    if path.chars().all(is_plain) {
        return path.to_owned();
    }
    let mut word = String::new();
    for letter in path.chars() {
        // The line is unescaped twice: as a value of the file, and then as a command.
        match letter {
            '"' | '`' | '$' => word.extend(['\\', '\\', letter]),
            '\\' => word.push_str(r"\\\\"),
            '\n' => word.push_str(r"\n"),
            '%' => word.push_str("%%"),
            _ => word.push(letter),
        }
    }
    format!("\"{word}\"")
}

/// Desktops read indexes of these files, and not the files themselves.
fn refresh_indexes(data_folder: &Path) -> Result<(), Failure> {
    let file_types = data_folder.join("mime");
    refresh_index(&file_types, "update-mime-database", "shared-mime-info")?;
    let entries = data_folder.join("applications");
    refresh_index(&entries, "update-desktop-database", "desktop-file-utils")
}

fn refresh_index(folder: &Path, program: &str, package: &str) -> Result<(), Failure> {
    if !folder.is_dir() {
        return Ok(());
    }
    // What these programs print is about other applications' files.
    let outcome = Command::new(program)
        .arg(folder)
        .stdin(Stdio::null())
        .output();
    match outcome {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => {
            let said = String::from_utf8_lossy(&output.stderr);
            Err(format!("{program} failed: {}", said.trim()).into())
        }
        Err(error) => {
            Err(format!("cannot run {program}: {error}; install {package}, and try again").into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unusual_path_is_quoted() {
        assert_eq!(
            quoted("/opt/zappy-1.2/zappy_gui"),
            "/opt/zappy-1.2/zappy_gui"
        );
        assert_eq!(quoted("/my apps/100%"), r#""/my apps/100%%""#);
        assert_eq!(quoted(r#"/$a"b\c"#), r#""/\\$a\\"b\\\\c""#);
    }
}
