//! A game rebuilt from nothing but signals, as a listener's script would. Tests hold it against the state.

use std::collections::BTreeMap;

use world::{Report, WorldState};

use super::{Signal, counts, place};

/// Place, orientation, level, team and inventory.
type MirroredPlayer = ([i64; 2], i64, i64, String, Option<[i64; 7]>);

#[derive(Debug, Default, PartialEq)]
pub struct Mirror {
    size: Option<(i64, i64)>,
    time_unit: Option<i64>,
    teams: Vec<String>,
    winner: Option<String>,
    tiles: BTreeMap<[i64; 2], [i64; 7]>,
    players: BTreeMap<i64, MirroredPlayer>,
    eggs: BTreeMap<i64, (i64, [i64; 2])>,
    rituals: BTreeMap<[i64; 2], usize>,
}

impl Mirror {
    /// What a right mirror of `world` holds.
    pub fn of(world: &WorldState) -> Self {
        let report = Report::new(world);
        let player = |it: &world::PlayerReport<'_>| {
            let at = [it.x, it.y].map(|along| along.map_or(-1, i64::from));
            let (orientation, level) = (
                it.orientation.map_or(0, i64::from),
                it.level.map_or(0, |level| level.get().into()),
            );
            (
                it.id.0.into(),
                (
                    at,
                    orientation,
                    level,
                    it.team.unwrap_or_default().to_owned(),
                    it.inventory.as_ref().map(counts),
                ),
            )
        };
        let tiles = world.size().into_iter().flat_map(world::MapSize::positions);
        let mut rituals = BTreeMap::new();
        world
            .rituals()
            .for_each(|ritual| *rituals.entry(place(Some(ritual.position))).or_default() += 1);
        Self {
            size: world
                .size()
                .map(|size| (size.width().into(), size.height().into())),
            time_unit: report.time_unit.map(i64::from),
            teams: report.teams.iter().map(|name| (*name).to_owned()).collect(),
            winner: report.winner.map(str::to_owned),
            tiles: tiles
                .filter_map(|at| Some((place(Some(at)), counts(world.tile(at)?))))
                .collect(),
            players: report.players.iter().map(player).collect(),
            eggs: report
                .eggs
                .iter()
                .map(|it| {
                    (
                        it.id.0.into(),
                        (
                            it.parent.map_or(-1, |id| id.0.into()),
                            [it.x.into(), it.y.into()],
                        ),
                    )
                })
                .collect(),
            rituals,
        }
    }

    /// Returns false for a signal that makes no sense here, such as a second spawn or a move of nobody.
    #[must_use]
    pub fn hear(&mut self, signal: Signal) -> bool {
        let mut change = |id, change: &dyn Fn(&mut MirroredPlayer)| {
            self.players.get_mut(&id).map(change).is_some()
        };
        match signal {
            Signal::PlayerMoved {
                id,
                at,
                orientation,
            } => {
                return change(id, &|it| (it.0, it.1) = (at, orientation));
            }
            Signal::PlayerLeveled { id, level } => return change(id, &|it| it.2 = level),
            Signal::PlayerInventoryUpdated { id, stock, .. } => {
                return change(id, &|it| it.4 = Some(stock));
            }
            Signal::PlayerSpawned {
                id,
                at,
                orientation,
                level,
                team,
            } => {
                return self
                    .players
                    .insert(id, (at, orientation, level, team, None))
                    .is_none();
            }
            Signal::PlayerDied(id) => return self.players.remove(&id).is_some(),
            Signal::EggLaid { egg, parent, at } => {
                return self.eggs.insert(egg, (parent, at)).is_none();
            }
            Signal::EggRemoved(egg) => return self.eggs.remove(&egg).is_some(),
            Signal::MapInitialized { width, height } => {
                return self.size.replace((width, height)).is_none();
            }
            Signal::TileUpdated { at, stock } => {
                return self.tiles.insert(at, stock) != Some(stock);
            }
            Signal::GameOver(team) => return self.winner.replace(team).is_none(),
            Signal::IncantationEnded { at, .. } => match self.rituals.remove(&at) {
                None => return false,
                Some(count) => self.rituals.extend((count > 1).then_some((at, count - 1))),
            },
            Signal::IncantationStarted { at, .. } => *self.rituals.entry(at).or_default() += 1,
            Signal::WorldReset => *self = Self::default(),
            Signal::TeamRegistered(name) => self.teams.push(name),
            Signal::TimeUpdated(time_unit) => self.time_unit = Some(time_unit),
            Signal::Broadcast { .. } | Signal::ServerMessage(_) => {}
        }
        true
    }
}
