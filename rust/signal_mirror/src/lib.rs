//! For tests only: a game rebuilt from nothing but signals, as a listening script would rebuild it.
//!
//! Tests hold it against the true state, both with and without the engine.

use std::collections::BTreeMap;

use app::{Place, Signal};
use world::{Report, WorldState};

/// All that the signals tell of a game.
#[derive(Debug, Default, PartialEq)]
pub struct Mirror {
    /// The width and the height.
    size: Option<[i64; 2]>,
    time_unit: Option<i64>,
    teams: Vec<String>,
    winner: Option<String>,
    tiles: BTreeMap<Place, [i64; 7]>,
    players: BTreeMap<i64, Player>,
    eggs: BTreeMap<i64, Egg>,
    /// The tile of each ritual under way, sorted. A tile may have several.
    rituals: Vec<Place>,
}

#[derive(Debug, PartialEq)]
struct Player {
    at: Place,
    orientation: i64,
    level: i64,
    team: String,
    inventory: Option<[i64; 7]>,
}

#[derive(Debug, PartialEq)]
struct Egg {
    parent: i64,
    at: Place,
}

impl Mirror {
    /// Returns what a right mirror of a state holds, going by what `zappy_gui state` prints.
    pub fn of(world: &WorldState) -> Self {
        let report = Report::new(world);
        let mut mirror = Self {
            time_unit: report.time_unit.map(i64::from),
            teams: report.teams.iter().map(|name| name.to_string()).collect(),
            winner: report.winner.map(str::to_owned),
            rituals: world
                .rituals()
                .map(|ritual| ritual.position.into())
                .collect(),
            ..Self::default()
        };
        mirror.rituals.sort();

        if let Some(size) = world.size() {
            mirror.size = Some([size.width().into(), size.height().into()]);
            for position in size.positions() {
                if let Some(stock) = world.tile(position) {
                    mirror.tiles.insert(position.into(), stock.0.map(i64::from));
                }
            }
        }
        for player in &report.players {
            let mirrored = Player {
                at: Place {
                    x: player.x.map_or(-1, i64::from),
                    y: player.y.map_or(-1, i64::from),
                },
                orientation: player.orientation.map_or(0, i64::from),
                level: player.level.map_or(0, |level| level.get().into()),
                team: player.team.unwrap_or_default().to_owned(),
                inventory: player.inventory.map(|stock| stock.0.map(i64::from)),
            };
            mirror.players.insert(player.id.0.into(), mirrored);
        }
        for egg in &report.eggs {
            let mirrored = Egg {
                parent: egg.parent.map_or(-1, |parent| parent.0.into()),
                at: Place {
                    x: egg.x.into(),
                    y: egg.y.into(),
                },
            };
            mirror.eggs.insert(egg.id.0.into(), mirrored);
        }
        mirror
    }

    /// Applies a signal. Returns false if it makes no sense, as a second spawn or a move of nobody.
    #[must_use]
    pub fn hear(&mut self, signal: Signal) -> bool {
        match signal {
            Signal::WorldReset => {
                *self = Self::default();
                true
            }
            Signal::MapInitialized { width, height } => {
                self.size.replace([width, height]).is_none()
            }
            Signal::TileUpdated { at, stock } => self.tiles.insert(at, stock) != Some(stock),
            Signal::TeamRegistered(name) => {
                let is_new = !self.teams.contains(&name);
                self.teams.push(name);
                is_new
            }
            Signal::PlayerSpawned {
                id,
                at,
                orientation,
                level,
                team,
            } => {
                let player = Player {
                    at,
                    orientation,
                    level,
                    team,
                    inventory: None,
                };
                self.players.insert(id, player).is_none()
            }
            Signal::PlayerMoved {
                id,
                at,
                orientation,
            } => self.change_player(id, |player| {
                player.at = at;
                player.orientation = orientation;
            }),
            Signal::PlayerLeveled { id, level } => {
                self.change_player(id, |player| player.level = level)
            }
            Signal::PlayerInventoryUpdated { id, stock, .. } => {
                self.change_player(id, |player| player.inventory = Some(stock))
            }
            Signal::PlayerDied(id) => self.players.remove(&id).is_some(),
            Signal::EggLaid { egg, parent, at } => {
                self.eggs.insert(egg, Egg { parent, at }).is_none()
            }
            Signal::EggRemoved(egg) => self.eggs.remove(&egg).is_some(),
            Signal::IncantationStarted { at, .. } => {
                self.rituals.push(at);
                self.rituals.sort();
                true
            }
            Signal::IncantationEnded { at, .. } => {
                let Ok(place) = self.rituals.binary_search(&at) else {
                    return false;
                };
                self.rituals.remove(place);
                true
            }
            Signal::TimeUpdated(time_unit) => self.time_unit.replace(time_unit) != Some(time_unit),
            Signal::GameOver(team) => self.winner.replace(team).is_none(),
            Signal::Broadcast { .. } | Signal::ServerMessage(_) => true,
        }
    }

    /// Returns whether there is such a player.
    fn change_player(&mut self, id: i64, change: impl FnOnce(&mut Player)) -> bool {
        let Some(player) = self.players.get_mut(&id) else {
            return false;
        };
        change(player);
        true
    }
}
