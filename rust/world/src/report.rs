//! The state as `zappy_gui state` prints it.

use protocol::{EggId, Level, MapSize, PlayerId, Stock};
use serde::Serialize;

use crate::{North, TeamId, WorldState};

/// A state in a stable order and in the document's terms. What is unknown is `None`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Report<'a> {
    pub width: Option<u16>,
    pub height: Option<u16>,
    pub time_unit: Option<u32>,
    pub north: Option<North>,
    pub teams: Vec<&'a str>,
    pub winner: Option<&'a str>,
    /// In rows: `y * width + x`.
    pub tiles: Vec<Option<&'a Stock>>,
    pub players: Vec<PlayerReport<'a>>,
    pub eggs: Vec<EggReport<'a>>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct PlayerReport<'a> {
    pub id: PlayerId,
    pub team: Option<&'a str>,
    pub x: Option<u16>,
    pub y: Option<u16>,
    pub orientation: Option<u8>,
    pub level: Option<Level>,
    pub inventory: Option<Stock>,
    pub incanting: bool,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct EggReport<'a> {
    pub id: EggId,
    pub parent: Option<PlayerId>,
    pub team: Option<&'a str>,
    pub x: u16,
    pub y: u16,
}

impl<'a> Report<'a> {
    pub fn new(world: &'a WorldState) -> Self {
        let name = |team: TeamId| &*world.team(team).name;
        let players = world.players().map(|player| PlayerReport {
            id: player.id,
            team: player.team.map(name),
            x: player.position.map(|position| position.x),
            y: player.position.map(|position| position.y),
            orientation: player
                .facing
                .map(|facing| world.compass().orientation(facing)),
            level: player.level,
            inventory: player.inventory,
            incanting: player.ritual.is_some(),
        });
        let eggs = world.eggs().map(|egg| EggReport {
            id: egg.id,
            parent: egg.parent,
            team: egg.team.map(name),
            x: egg.position.x,
            y: egg.position.y,
        });
        let mut report = Self {
            width: world.size().map(MapSize::width),
            height: world.size().map(MapSize::height),
            time_unit: world.time_unit(),
            north: world.compass().north(),
            teams: world.contenders().map(|(_, team)| &*team.name).collect(),
            winner: world.winner().map(name),
            tiles: world
                .size()
                .into_iter()
                .flat_map(MapSize::positions)
                .map(|at| world.tile(at))
                .collect(),
            players: players.collect(),
            eggs: eggs.collect(),
        };
        report.players.sort_by_key(|player| player.id);
        report.eggs.sort_by_key(|egg| egg.id);
        report
    }
}
