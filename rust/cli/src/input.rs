//! Reads the games of a file, for every verb that takes one.

mod preview;

use std::fmt::Display;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use files::{FileError, Log, OpenedFile, is_standard_input};
use history::{GameConsumer, GameStart};
use overlay::Templates;
use world::WorldState;

use crate::arguments::Moment;
use crate::{Failure, say};

pub use preview::{find_map, for_window};

/// Returns a failure that names the file which it is about.
pub fn about(path: &Path, error: impl Display) -> Failure {
    if is_standard_input(path) {
        return format!("standard input: {error}").into();
    }
    format!("{}: {error}", path.display()).into()
}

/// Returns whether a path names a folder. `-` never does.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir() && !is_standard_input(path)
}

/// Checks that a folder has files of games, and returns the path to give to the window.
pub fn folder_for_window(path: &Path) -> Result<PathBuf, Failure> {
    let logs = files::logs_in(path).map_err(|error| about(path, error))?;
    if logs.is_empty() {
        return Err(about(path, "this folder has no .zappy or .log file"));
    }
    Ok(std::path::absolute(path)?)
}

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<OpenedFile, Failure> {
    open_with(path, &Templates::default())
}

/// Does the same for a file that may use the `templates`, if it is a grid game.
pub fn open_with(path: &Path, templates: &Templates) -> Result<OpenedFile, Failure> {
    let opened = if is_standard_input(path) {
        // A verb reads it only once, and so needs no copy of it.
        OpenedFile::from_reader_with(std::io::stdin(), templates)
    } else {
        OpenedFile::open_with(path, templates)
    };
    opened.map_err(|error| about(path, error))
}

/// Opens a file that must be a recording or a plain log.
pub fn open_log(path: &Path) -> Result<Box<Log>, Failure> {
    match open(path)? {
        OpenedFile::Zappy(log) => Ok(log),
        OpenedFile::Grid(_) | OpenedFile::GridRecording(_) => Err(about(
            path,
            "this is a grid game, and only Zappy games have servers and teams",
        )),
    }
}

/// Opens a file, and hands `on_game` the wanted game, or every game.
pub fn each_game<Consumer: GameConsumer + Default>(
    path: &Path,
    wanted: Option<usize>,
    on_game: impl FnMut(GameStart, Consumer),
) -> Result<(), Failure> {
    let mut log = open_log(path)?;
    each_game_of(path, &mut log, wanted, on_game)
}

/// Hands `on_game` the wanted game of an opened file, or every game.
///
/// It fails if any of those games is past the limits. The caller must then discard them all.
pub fn each_game_of<Consumer: GameConsumer + Default>(
    path: &Path,
    log: &mut Log,
    wanted: Option<usize>,
    on_game: impl FnMut(GameStart, Consumer),
) -> Result<(), Failure> {
    each_game_made_by(path, log, wanted, |_| Consumer::default(), on_game)
}

/// Does the same with consumers that `new_game` makes.
pub fn each_game_made_by<Consumer: GameConsumer>(
    path: &Path,
    log: &mut Log,
    wanted: Option<usize>,
    new_game: impl FnMut(GameStart) -> Consumer,
    mut on_game: impl FnMut(GameStart, Consumer),
) -> Result<(), Failure> {
    let whole_game = Moment {
        line: None,
        game: wanted,
    };
    let mut exceeded = None;
    read(path, log, &whole_game, new_game, |start, game: Consumer| {
        exceeded = exceeded.or(game.world().exceeded());
        on_game(start, game);
    })?;
    match exceeded {
        Some(limit) => Err(about(path, limit)),
        None => Ok(()),
    }
}

/// Returns the game that holds a moment, as it was then.
pub fn game_at(
    path: &Path,
    log: &mut Log,
    moment: &Moment,
) -> Result<(GameStart, WorldState), Failure> {
    let mut found = None;
    let lines = read(
        path,
        log,
        moment,
        |_| WorldState::default(),
        |start, world| {
            found = Some((start, world));
        },
    )?;
    let Some((start, world)) = found else {
        return Err(about(path, FileError::no_map()));
    };
    if let Some(limit) = world.exceeded() {
        return Err(about(path, limit));
    }

    let last_of_game = start.lines_before + u64::from(world.now().line);
    match (moment.line, moment.game) {
        (Some(line), Some(game)) if line > last_of_game => Err(about(
            path,
            format!("game {game} ends at line {last_of_game}, before line {line}"),
        )),
        (Some(line), None) if line > lines => Err(about(
            path,
            format!("there is no line {line}: the last is {lines}"),
        )),
        _ => Ok((start, world)),
    }
}

/// Reads up to a moment, and hands `on_game` the games that it asks for. Returns the lines read.
fn read<Consumer: GameConsumer>(
    path: &Path,
    log: &mut Log,
    moment: &Moment,
    new_game: impl FnMut(GameStart) -> Consumer,
    mut on_game: impl FnMut(GameStart, Consumer),
) -> Result<u64, Failure> {
    let mut found = 0;
    let on_game_end = |start: GameStart, game| {
        found = start.number;
        if moment.game.is_none_or(|wanted| wanted == found) {
            on_game(start, game);
        }
        if moment.game == Some(found) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let lines = log
        .read_games(new_game, moment.line, on_game_end)
        .map_err(|error| about(path, error))?;
    // This comes before any failure, since damage may be why a line or a game is not there.
    say_note(path, log);

    if let Some(wanted) = moment.game
        && wanted > found
    {
        if moment.line == Some(lines) {
            let cause = format!("line {lines} is in game {found}, before game {wanted}");
            return Err(about(path, cause));
        }
        return Err(about(path, FileError::NoSuchGame { wanted, found }));
    }
    Ok(lines)
}

/// Tells the user which of the lines read so far are missing or in doubt, if any are.
pub fn say_note(path: &Path, log: &Log) {
    if let Some(note) = log.note() {
        say(&about(path, note).to_string());
    }
}

/// Fails when `path` exists and may not be replaced.
pub fn check_output(path: &Path, force: bool) -> Result<(), Failure> {
    if path.is_dir() {
        return Err(about(path, FileError::Folder));
    }
    if path.is_file() && !force {
        return Err(about(
            path,
            "this file exists; pick another name, or pass --force to replace it",
        ));
    }
    Ok(())
}
