//! `zappy_gui state`: prints a game as it was at one moment.

use std::path::Path;

use files::{FileError, OpenedFile};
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
pub fn run(State { file, moment }: &State) -> Result<(), Failure> {
    match input::open(file)? {
        OpenedFile::Zappy(mut log) => {
            let (_, world) = input::game_at(file, &mut log, moment)?;
            print_json(serde_json::to_string(&Report::new(&world)))
        }
        OpenedFile::Grid(game) => print_grid_game(file, *game, moment),
    }
}

fn print_grid_game(file: &Path, game: GridGame, moment: &Moment) -> Result<(), Failure> {
    let steps = grid_steps(file, &game, moment)?;
    let renderables = game
        .shown_after(steps)
        .map_err(|error| input::about(file, error))?;
    print_json(serde_json::to_string(&GridReport { renderables }))
}

/// Returns how many steps of a grid game have run at a moment.
pub fn grid_steps(file: &Path, game: &GridGame, moment: &Moment) -> Result<usize, Failure> {
    if let Some(wanted) = moment.game
        && wanted > 1
    {
        return Err(input::about(
            file,
            FileError::NoSuchGame { wanted, found: 1 },
        ));
    }
    let all = game.step_count();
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
