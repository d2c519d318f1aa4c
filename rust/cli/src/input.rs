//! Reading the games of a file, for every verb that takes one.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use files::{EXTENSION, FileError, Log, OpenedFile};
use history::{GameConsumer, GameSplitter, GameStart};
use world::WorldState;

use crate::arguments::Moment;
use crate::{Failure, say};

pub fn about(path: &Path, error: impl std::fmt::Display) -> Failure {
    format!("{}: {error}", path.display()).into()
}

pub fn open(path: &Path) -> Result<OpenedFile, Failure> {
    OpenedFile::open(path).map_err(|error| about(path, error))
}

/// Checks as much of a file as is quick, so that a bad one fails here and opens no window.
pub fn readable(path: &Path, game: Option<usize>) -> Result<PathBuf, Failure> {
    // A pipe can be read only once, and that is the window's turn.
    let is_pipe = path.exists() && !path.is_file() && !path.is_dir();
    if !is_pipe && let OpenedFile::Zappy(mut log) = open(path)? {
        let mut games = GameSplitter::new(|_| WorldState::default());
        let is_ready = |games: &GameSplitter<WorldState, _>| match games
            .start
            .number
            .cmp(&game.unwrap_or(1))
        {
            std::cmp::Ordering::Equal => {
                games.current.size().is_some() || games.current.exceeded().is_some()
            }
            order => order.is_gt(),
        };
        let mut more = true;
        while more && !is_ready(&games) {
            let read = log.read_some(|record| games.push(record, &mut (), |_, _| {}));
            let has_game = games.start.number > 1 || games.current.has_game();
            more = read
                .and_then(|more| log.goes_on(more, has_game))
                .map_err(|error| about(path, error))?;
        }
        if let Some(wanted) = game.filter(|wanted| *wanted > games.start.number) {
            return Err(about(
                path,
                FileError::NoSuchGame {
                    wanted,
                    found: games.start.number,
                },
            ));
        }
        if let Some(limit @ world::Limit::MapSide { .. }) = games.current.exceeded() {
            return Err(about(path, limit));
        }
        if !is_ready(&games) {
            return Err(about(path, FileError::no_map()));
        }
    }
    Ok(std::path::absolute(path)?)
}

/// The file itself, or a folder's recordings and logs in order of name.
pub fn games_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = path
        .read_dir()
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|error| about(path, error))?;
    let mut files: Vec<_> = entries.iter().map(std::fs::DirEntry::path).collect();
    files.retain(|file| {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION) || it.eq_ignore_ascii_case("log"))
    });
    files.sort();
    Ok(files)
}

/// Hands `each` the wanted game, or every game.
pub fn each_game<F: GameConsumer + Default>(
    path: &Path,
    wanted: Option<usize>,
    mut each: impl FnMut(GameStart, F),
) -> Result<(), Failure> {
    match open(path)? {
        OpenedFile::Zappy(mut log) => {
            let mut exceeded = None;
            read(
                path,
                &mut log,
                &Moment {
                    line: None,
                    game: wanted,
                },
                |start, game: F| {
                    exceeded = exceeded.or(game.world().exceeded());
                    each(start, game);
                },
            )?;
            exceeded.map_or(Ok(()), |limit| Err(about(path, limit)))
        }
        OpenedFile::Grid(_) => Err(about(
            path,
            "this is a grid game, and only Zappy games have servers and teams",
        )),
    }
}

/// The game that holds a moment, as it was then.
pub fn game_at(
    path: &Path,
    log: &mut Log,
    moment: &Moment,
) -> Result<(GameStart, WorldState), Failure> {
    let mut found = None;
    let lines = read(path, log, moment, |start, world: WorldState| {
        found = Some((start, world))
    })?;
    let (start, world) = found.ok_or_else(|| about(path, FileError::no_map()))?;
    world
        .exceeded()
        .map_or(Ok(()), |limit| Err(about(path, limit)))?;
    let last = start.lines_before + u64::from(world.now().line);
    match (moment.line, moment.game) {
        (Some(line), Some(game)) if line > last => Err(about(
            path,
            format!("game {game} ends at line {last}, before line {line}"),
        )),
        (Some(line), None) if line > lines => Err(about(
            path,
            format!("there is no line {line}: the last is {lines}"),
        )),
        _ => Ok((start, world)),
    }
}

fn read<F: GameConsumer + Default>(
    path: &Path,
    log: &mut Log,
    moment: &Moment,
    mut each: impl FnMut(GameStart, F),
) -> Result<u64, Failure> {
    let mut found = 0;
    let read = log.read_games(
        |_| F::default(),
        moment.line,
        |start, game| {
            found = start.number;
            if moment.game.is_none_or(|wanted| wanted == start.number) {
                each(start, game);
            }
            if moment.game == Some(found) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    let lines = read.map_err(|error| about(path, error))?;
    match (moment.game.filter(|wanted| *wanted > found), moment.line) {
        (Some(wanted), Some(line)) if line == lines => {
            return Err(about(
                path,
                format!("line {line} is in game {found}, before game {wanted}"),
            ));
        }
        (Some(wanted), _) => return Err(about(path, FileError::NoSuchGame { wanted, found })),
        (None, _) => {}
    }
    log.note()
        .into_iter()
        .for_each(|note| say(&format!("{}: {note}", path.display())));
    Ok(lines)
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
