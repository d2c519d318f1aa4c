//! The state as `zappy_gui state` prints it. The names of the fields are the keys of its JSON.

use protocol::{EggId, Level, MapSize, PlayerId, Stock};
use serde::Serialize;

use crate::{Egg, North, Player, TeamId, WorldState};

/// A state in a stable order and in the subject's terms. What is unknown is `None`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Report<'a> {
    /// The number of tiles along x.
    pub width: Option<u16>,
    /// The number of tiles along y.
    pub height: Option<u16>,
    /// The number of ticks in a second.
    pub time_unit: Option<u32>,
    /// Which way the server's north lies.
    pub north: Option<North>,
    /// The names of the teams that compete, in the order in which they were first named.
    pub teams: Vec<&'a str>,
    /// The name of the team that has won.
    pub winner: Option<&'a str>,
    /// What lies on each tile, at the index `y * width + x`.
    pub tiles: Vec<Option<&'a Stock>>,
    /// The living players, in order of id.
    pub players: Vec<PlayerReport<'a>>,
    /// The eggs on the map, in order of id.
    pub eggs: Vec<EggReport<'a>>,
}

/// A player in a [`Report`].
#[derive(Debug, PartialEq, Serialize)]
pub struct PlayerReport<'a> {
    /// The server's number for the player.
    pub id: PlayerId,
    /// The name of its team.
    pub team: Option<&'a str>,
    /// The column of its tile.
    pub x: Option<u16>,
    /// The row of its tile.
    pub y: Option<u16>,
    /// The way it faces: 1 to 4 for north, east, south and west, however the server counts.
    pub orientation: Option<u8>,
    /// The level that it has reached.
    pub level: Option<Level>,
    /// What it carries.
    pub inventory: Option<Stock>,
    /// Whether it is taking part in a ritual.
    pub incanting: bool,
}

/// An egg in a [`Report`].
#[derive(Debug, PartialEq, Serialize)]
pub struct EggReport<'a> {
    /// The server's number for the egg.
    pub id: EggId,
    /// The player who laid it.
    pub parent: Option<PlayerId>,
    /// The name of the parent's team.
    pub team: Option<&'a str>,
    /// The column of its tile.
    pub x: u16,
    /// The row of its tile.
    pub y: u16,
}

impl<'a> Report<'a> {
    /// Describes a state.
    pub fn new(world: &'a WorldState) -> Self {
        let mut tiles = Vec::new();
        if let Some(size) = world.size() {
            tiles.extend(size.positions().map(|position| world.tile(position)));
        }

        let mut players: Vec<_> = world
            .players()
            .map(|player| PlayerReport::new(world, player))
            .collect();
        players.sort_by_key(|player| player.id);

        let mut eggs: Vec<_> = world.eggs().map(|egg| EggReport::new(world, egg)).collect();
        eggs.sort_by_key(|egg| egg.id);

        Self {
            width: world.size().map(MapSize::width),
            height: world.size().map(MapSize::height),
            time_unit: world.time_unit(),
            north: world.compass().north(),
            teams: world.contenders().map(|(_, team)| &*team.name).collect(),
            winner: team_name(world, world.winner()),
            tiles,
            players,
            eggs,
        }
    }
}

impl<'a> PlayerReport<'a> {
    fn new(world: &'a WorldState, player: &Player) -> Self {
        let compass = world.compass();
        Self {
            id: player.id,
            team: team_name(world, player.team),
            x: player.position.map(|position| position.x),
            y: player.position.map(|position| position.y),
            orientation: player.facing.map(|facing| compass.orientation(facing)),
            level: player.level,
            inventory: player.inventory,
            incanting: player.ritual.is_some(),
        }
    }
}

impl<'a> EggReport<'a> {
    fn new(world: &'a WorldState, egg: &Egg) -> Self {
        Self {
            id: egg.id,
            parent: egg.parent,
            team: team_name(world, egg.team),
            x: egg.position.x,
            y: egg.position.y,
        }
    }
}

fn team_name(world: &WorldState, team: Option<TeamId>) -> Option<&str> {
    Some(&world.team(team?).name)
}
