//! `zappy_gui state`.

use files::OpenedFile;
use world::Report;

use crate::arguments::State;
use crate::{Failure, input, print_json};

pub fn run(State { file, moment }: &State) -> Result<(), Failure> {
    match input::open(file)? {
        OpenedFile::Zappy(mut log) => {
            let (_, world) = input::game_at(file, &mut log, moment)?;
            print_json(serde_json::to_string(&Report::new(&world)))
        }
        OpenedFile::Grid(game) => {
            #[derive(serde::Serialize)]
            struct Shown<'a> {
                renderables: Vec<&'a overlay::Renderable>,
            }

            let steps = grid_steps(file, &game, moment.line)?;
            let scene = game
                .scene_after(steps)
                .map_err(|error| input::about(file, error))?;
            print_json(serde_json::to_string(&Shown {
                renderables: scene.shown_at(steps as f64 - 1.0),
            }))
        }
    }
}

/// How many steps `--line` means.
pub fn grid_steps(
    file: &std::path::Path,
    game: &overlay::GridGame,
    line: Option<u64>,
) -> Result<usize, Failure> {
    match (line, game.steps.len()) {
        (Some(line), all) if line > all as u64 => Err(input::about(
            file,
            format!("there is no step {line}: the game has {all}"),
        )),
        (line, all) => Ok(line.map_or(all, |line| line as usize)),
    }
}
