//! `zappy_gui state`: prints a game as it was at one moment.

use std::path::Path;

use files::{FileError, Log, OpenedFile, PlayedGrid};
use overlay::{GridGame, Renderable};
use world::Report;

use crate::arguments::{Moment, State};
use crate::{Failure, input, print_json};

/// What is printed for a grid game.
#[derive(serde::Serialize)]
struct GridReport {
    /// They are listed from the bottom up.
    renderables: Vec<Renderable>,
}

/// Prints the state as one line of JSON.
pub fn run(
    State {
        file,
        moment,
        templates,
    }: &State,
) -> Result<(), Failure> {
    match input::open_with(file, &templates.read()?)? {
        OpenedFile::Zappy(mut log) => {
            let (_, world) = input::game_at(file, &mut log, moment)?;
            print_json(serde_json::to_string(&Report::new(&world)))
        }
        OpenedFile::Grid(game) => print_grid_game(file, *game, moment),
        OpenedFile::GridRecording(mut log) => {
            let played = play_grid_recording(file, &mut log, moment)?;
            let renderables = played.scene.shown_after_steps(played.steps);
            print_json(serde_json::to_string(&GridReport { renderables }))
        }
    }
}

fn print_grid_game(file: &Path, game: GridGame, moment: &Moment) -> Result<(), Failure> {
    let steps = grid_steps(file, game.step_count(), moment)?;
    let renderables = game
        .shown_after(steps)
        .map_err(|error| input::about(file, error))?;
    print_json(serde_json::to_string(&GridReport { renderables }))
}

/// Plays the recording of a grid game up to a moment.
pub fn play_grid_recording(
    file: &Path,
    log: &mut Log,
    moment: &Moment,
) -> Result<PlayedGrid, Failure> {
    let most_steps = moment.line.map(|line| line as usize);
    let played = log
        .play_grid_game(most_steps)
        .map_err(|error| input::about(file, error))?;
    input::say_note(file, log);
    grid_steps(file, played.steps, moment)?;
    Ok(played)
}

/// Returns how many steps have run at a moment, in a grid game that has `all` of them.
pub fn grid_steps(file: &Path, all: usize, moment: &Moment) -> Result<usize, Failure> {
    if let Some(wanted) = moment.game
        && wanted > 1
    {
        return Err(input::about(
            file,
            FileError::NoSuchGame { wanted, found: 1 },
        ));
    }

    let Some(line) = moment.line else {
        return Ok(all);
    };
    if line > all as u64 {
        return Err(input::about(
            file,
            format!("there is no step {line}: the game has {all}"),
        ));
    }
    Ok(line as usize)
}
