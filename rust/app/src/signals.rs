//! The scripting signals, worked out by comparing the state with the one last announced.
//! That makes them right after any play, seek or reconnect, and once a frame at most.

#[cfg(feature = "mirror")]
mod mirror;

use std::sync::{Arc, Weak};

use history::{EntryKind, History, Playback};
use world::{Level, Outcome, Player, Position, Stock, TeamId, WorldState};

#[cfg(feature = "mirror")]
pub use mirror::Mirror;

/// After a jump, older texts than these are not told.
const MOST_TEXTS: usize = 4096;

/// As `ZappyWorld` emits them. An unknown place is -1, an unknown number 0 and an unknown name empty.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    WorldReset,
    MapInitialized {
        width: i64,
        height: i64,
    },
    TileUpdated {
        at: [i64; 2],
        stock: [i64; 7],
    },
    TeamRegistered(String),
    PlayerSpawned {
        id: i64,
        at: [i64; 2],
        orientation: i64,
        level: i64,
        team: String,
    },
    PlayerMoved {
        id: i64,
        at: [i64; 2],
        orientation: i64,
    },
    PlayerLeveled {
        id: i64,
        level: i64,
    },
    PlayerInventoryUpdated {
        id: i64,
        at: [i64; 2],
        stock: [i64; 7],
    },
    PlayerDied(i64),
    EggLaid {
        egg: i64,
        parent: i64,
        at: [i64; 2],
    },
    EggRemoved(i64),
    IncantationStarted {
        at: [i64; 2],
        level: i64,
        ids: Vec<i64>,
    },
    IncantationEnded {
        at: [i64; 2],
        success: bool,
    },
    Broadcast {
        id: i64,
        message: String,
    },
    TimeUpdated(i64),
    ServerMessage(String),
    GameOver(String),
}

/// Which of the costly groups of signals anyone listens to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listeners {
    pub tiles: bool,
    /// Players, eggs and rituals.
    pub entities: bool,
    pub texts: bool,
}

#[derive(Debug, Default)]
pub struct Announcer {
    game: Option<Weak<History>>,
    line: u32,
    has_map: bool,
    time_unit: Option<u32>,
    teams: Vec<TeamId>,
    over: bool,
    tiles: Option<world::Tiles>,
    entities: Option<WorldState>,
}

impl Announcer {
    /// `listeners` is asked only when there is something to tell.
    pub fn announce(
        &mut self,
        playback: Option<&Playback>,
        listeners: impl FnOnce() -> Listeners,
    ) -> Vec<Signal> {
        let (mut signals, line) = (
            Vec::new(),
            playback.map_or(0, |playback| playback.now().line),
        );
        let game = playback.map(|playback| Arc::downgrade(playback.history()));
        let same_game = self.game.as_ref().map(Weak::as_ptr) == game.as_ref().map(Weak::as_ptr);
        let rewound = same_game && line < self.line;
        if !same_game || rewound {
            *self = Self {
                game,
                line: if rewound { line } else { 0 },
                ..Self::default()
            };
            signals.push(Signal::WorldReset);
        }
        let Some(playback) = playback.filter(|_| line > self.line || rewound) else {
            return signals;
        };
        let (world, listeners) = (playback.world(), listeners());
        self.announce_map(world, &mut signals);
        let told = std::mem::replace(
            &mut self.tiles,
            world.tiles().filter(|_| listeners.tiles).cloned(),
        );
        self.tiles
            .iter()
            .for_each(|tiles| announce_tiles(told.as_ref(), tiles, &mut signals));
        let told = std::mem::replace(
            &mut self.entities,
            listeners.entities.then(|| world.clone()),
        );
        if listeners.entities {
            announce_entities(&told.unwrap_or_default(), playback, &mut signals);
        }
        if listeners.texts {
            announce_texts(playback.history(), self.line, line, &mut signals);
        }
        if let Some(winner) = world.winner().filter(|_| !self.over) {
            signals.push(Signal::GameOver(world.team(winner).name.to_string()));
        }
        (self.line, self.over) = (line, world.winner().is_some());
        signals
    }

    fn announce_map(&mut self, world: &WorldState, signals: &mut Vec<Signal>) {
        if let Some(size) = world.size().filter(|_| !self.has_map) {
            self.has_map = true;
            signals.push(Signal::MapInitialized {
                width: size.width().into(),
                height: size.height().into(),
            });
        }
        if std::mem::replace(&mut self.time_unit, world.time_unit()) != world.time_unit() {
            signals.extend(
                world
                    .time_unit()
                    .map(|time_unit| Signal::TimeUpdated(time_unit.into())),
            );
        }
        for (id, team) in world.contenders() {
            if !self.teams.contains(&id) {
                self.teams.push(id);
                signals.push(Signal::TeamRegistered(team.name.to_string()));
            }
        }
    }
}

fn place(position: Option<Position>) -> [i64; 2] {
    position.map_or([-1; 2], |Position { x, y }| [x.into(), y.into()])
}

fn counts(stock: &Stock) -> [i64; 7] {
    stock.0.map(i64::from)
}

fn announce_tiles(told: Option<&world::Tiles>, tiles: &world::Tiles, signals: &mut Vec<Signal>) {
    let changed = (0..tiles.revisions().len()).filter(|&chunk| {
        told.is_none_or(|told| told.revisions()[chunk] != tiles.revisions()[chunk])
    });
    for tile in changed.flat_map(|chunk| tiles.chunk_positions(chunk)) {
        let stock = tiles
            .get(tile)
            .filter(|stock| told.and_then(|told| told.get(tile)) != Some(stock));
        signals.extend(stock.map(|stock| Signal::TileUpdated {
            at: place(Some(tile)),
            stock: counts(stock),
        }));
    }
}

fn announce_entities(told: &WorldState, playback: &Playback, signals: &mut Vec<Signal>) {
    let world = playback.world();
    fn same<'a>(player: &Player, other: &'a WorldState) -> Option<&'a Player> {
        other
            .player(player.id)
            .filter(|it| (it.life, it.team) == (player.life, player.team))
    }
    let orientation = |player: &Player, of: &WorldState| {
        player
            .facing
            .map_or(0, |it| of.compass().orientation(it).into())
    };

    for ritual in told
        .rituals()
        .filter(|ritual| world.ritual(ritual.id).is_none())
    {
        let outcome = playback
            .history()
            .index()
            .ritual(ritual.id)
            .and_then(|record| record.outcome());
        let success = matches!(outcome, Some(Outcome::Succeeded));
        signals.push(Signal::IncantationEnded {
            at: place(Some(ritual.position)),
            success,
        });
    }
    signals.extend(
        told.players()
            .filter(|it| same(it, world).is_none())
            .map(|it| Signal::PlayerDied(it.id.0.into())),
    );
    for player in world.players() {
        let (id, at, before) = (
            player.id.0.into(),
            place(player.position),
            same(player, told),
        );
        let (facing, level) = (
            orientation(player, world),
            player.level.map_or(0, Level::get).into(),
        );
        match before {
            Some(before) => {
                let moved =
                    (before.position, orientation(before, told)) != (player.position, facing);
                signals.extend(moved.then_some(Signal::PlayerMoved {
                    id,
                    at,
                    orientation: facing,
                }));
                signals.extend(
                    (before.level != player.level).then_some(Signal::PlayerLeveled { id, level }),
                );
            }
            None => {
                let team = player
                    .team
                    .map_or_else(String::new, |team| world.team(team).name.to_string());
                signals.push(Signal::PlayerSpawned {
                    id,
                    at,
                    orientation: facing,
                    level,
                    team,
                });
            }
        }
        let inventory = player
            .inventory
            .filter(|_| before.and_then(|it| it.inventory) != player.inventory);
        signals.extend(inventory.map(|stock| Signal::PlayerInventoryUpdated {
            id,
            at,
            stock: counts(&stock),
        }));
    }
    if told.revisions().eggs != world.revisions().eggs {
        signals.extend(
            told.eggs()
                .filter(|egg| world.egg(egg.id) != Some(egg))
                .map(|egg| Signal::EggRemoved(egg.id.0.into())),
        );
        signals.extend(
            world
                .eggs()
                .filter(|egg| told.egg(egg.id) != Some(egg))
                .map(|egg| Signal::EggLaid {
                    egg: egg.id.0.into(),
                    parent: egg.parent.map_or(-1, |parent| parent.0.into()),
                    at: place(Some(egg.position)),
                }),
        );
    }
    signals.extend(
        world
            .rituals()
            .filter(|ritual| told.ritual(ritual.id).is_none())
            .map(|ritual| Signal::IncantationStarted {
                at: place(Some(ritual.position)),
                level: ritual.level.get().into(),
                ids: ritual.players.iter().map(|id| id.0.into()).collect(),
            }),
    );
}

/// Every server message, and each player's latest broadcast.
fn announce_texts(history: &History, after: u32, until: u32, signals: &mut Vec<Signal>) {
    let (mut heard, mut lines) = (foldhash::HashSet::default(), history.world.lines());
    let told = history
        .entries
        .between(after, until, MOST_TEXTS)
        .rev()
        .filter(|entry| match entry.kind() {
            EntryKind::Broadcast => heard.insert(entry.player()),
            kind => kind == EntryKind::ServerText,
        });
    for entry in told.collect::<Vec<_>>().iter().rev() {
        let message = String::from_utf8_lossy(History::text_of(entry, &mut lines)).into_owned();
        signals.push(match entry.player() {
            Some(history::Actor { id, .. }) => Signal::Broadcast {
                id: id.0.into(),
                message,
            },
            None => Signal::ServerMessage(message),
        });
    }
}
