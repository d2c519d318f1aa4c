//! Holds what a viewer believes against the true game.

use std::fmt::Debug;

use protocol::{Heading, Level, Position, Stock};
use simulation::Game;
use world::{TeamId, WorldState};

use crate::Server;

/// All that is compared of a player. A viewer may not know some of it.
#[derive(Debug, PartialEq)]
struct PlayerFacts<'a> {
    team: Option<&'a str>,
    position: Option<Position>,
    heading: Option<Heading>,
    level: Option<Level>,
    inventory: Option<Stock>,
    is_in_ritual: bool,
}

impl Server {
    /// Describes the first thing on which a viewer's state differs from the game, if any.
    pub fn difference(&self, world: &WorldState) -> Option<String> {
        let difference = compare_all(self.game(), world).err()?;
        Some(format!("at tick {}, {difference}", self.game().tick()))
    }
}

fn compare_all(game: &Game, world: &WorldState) -> Result<(), String> {
    compare(
        format_args!("the map's size"),
        world.size(),
        Some(game.size()),
    )?;
    compare(
        format_args!("the number of players"),
        world.players().len(),
        game.players().len(),
    )?;
    compare(
        format_args!("the number of eggs"),
        world.eggs().len(),
        game.eggs().len(),
    )?;
    let winner = game.winner().map(|team| game.teams()[team].as_str());
    compare(
        format_args!("the winner"),
        team_name(world, world.winner()),
        winner,
    )?;

    for player in game.players() {
        let believed = world
            .player(player.id)
            .map(|seen| believed_facts(world, seen));
        compare(
            format_args!("player {}", player.id),
            believed,
            Some(true_facts(game, player)),
        )?;
    }
    for egg in game.eggs() {
        let believed = world.egg(egg.id);
        compare(
            format_args!("the tile of egg {}", egg.id),
            believed.map(|seen| seen.position),
            Some(egg.position),
        )?;
        compare(
            format_args!("the parent of egg {}", egg.id),
            believed.and_then(|seen| seen.parent),
            egg.parent,
        )?;
    }
    for position in game.size().positions() {
        compare(
            format_args!("tile {position}"),
            world.tile(position),
            Some(game.tile(position)),
        )?;
    }
    Ok(())
}

fn compare<T: Debug + PartialEq>(
    what: std::fmt::Arguments<'_>,
    believed: T,
    real: T,
) -> Result<(), String> {
    if believed == real {
        return Ok(());
    }
    Err(format!("{what} is {believed:?} and should be {real:?}"))
}

fn believed_facts<'a>(world: &'a WorldState, player: &world::Player) -> PlayerFacts<'a> {
    PlayerFacts {
        team: team_name(world, player.team),
        position: player.position,
        heading: player.facing.map(|facing| world.compass().heading(facing)),
        level: player.level,
        inventory: player.inventory,
        is_in_ritual: player.ritual.is_some(),
    }
}

fn true_facts<'a>(game: &'a Game, player: &simulation::Player) -> PlayerFacts<'a> {
    PlayerFacts {
        team: Some(&game.teams()[player.team]),
        position: Some(player.position),
        heading: Some(player.heading),
        level: Some(player.level),
        inventory: Some(player.inventory),
        is_in_ritual: player.is_frozen,
    }
}

fn team_name(world: &WorldState, team: Option<TeamId>) -> Option<&str> {
    Some(&world.team(team?).name)
}
