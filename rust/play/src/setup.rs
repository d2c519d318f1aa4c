//! Makes the server that a command line asks for.

use launch::{RuleBook, ServerSetup};
use protocol::MapSize;
use server::{Options, Server};
use simulation::{Game, Rules, Setup};

use crate::PlayError;

/// Makes a server whose teams have their starting eggs. Its clock is as `setup` says, and the rest
/// as in `options`.
pub fn new_server(
    setup: &ServerSetup,
    teams: Vec<String>,
    options: Options,
) -> Result<Server, PlayError> {
    let ServerSetup { width, height, .. } = *setup;
    let size = MapSize::new(width, height).ok_or(PlayError::MapSize { width, height })?;
    let mut rules = match setup.rules {
        RuleBook::Reference => Rules::REFERENCE,
        RuleBook::Subject => Rules::SUBJECT,
    };
    rules.exposes_eggs = setup.exposes_eggs;

    let mut game = Game::new(Setup {
        size,
        teams,
        seed: setup.seed,
        rules,
        is_endless: false,
    });
    for team in 0..game.teams().len() {
        for _ in 0..setup.slots {
            game.add_egg(team);
        }
    }
    let options = Options {
        time_unit: setup.time_unit,
        is_fast: setup.is_fast,
        ..options
    };
    Ok(Server::new(game, options))
}
