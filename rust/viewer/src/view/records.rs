//! The answers that scripts get from a `ZappyView`.

use analysis::Standing;
use app::{Place, ShownGame};
use godot::prelude::*;
use history::Mode;
use world::{Player, Position, Stock, WorldState};

use crate::convert::{color, text};

/// A living player, at the moment when [ZappyView] was asked.
#[derive(GodotClass)]
#[class(no_init)]
pub struct ZappyPlayer {
    /// The number by which the server knows it.
    #[var(no_set)]
    id: i64,
    /// Its team's name, or empty if the server has not told.
    #[var(no_set)]
    team: GString,
    /// Its tile, or (-1, -1) if the server has not told.
    #[var(no_set)]
    position: Vector2i,
    /// 1 to 4 for north, east, south and west, or 0 if the server has not told.
    #[var(no_set)]
    orientation: i64,
    /// 1 to 8, or 0 if the server has not told.
    #[var(no_set)]
    level: i64,
    /// Its counts of food and of the six stones in protocol order, or empty if the server has not told.
    #[var(no_set)]
    inventory: PackedInt64Array,
    /// Whether it is taking part in a ritual.
    #[var(no_set)]
    is_in_ritual: bool,
}

impl ZappyPlayer {
    pub(super) fn of(player: &Player, world: &WorldState) -> Gd<Self> {
        let team = player.team.map(|team| text(&world.team(team).name));
        let orientation = player
            .facing
            .map(|facing| world.compass().orientation(facing));
        Gd::from_object(Self {
            id: player.id.0.into(),
            team: team.unwrap_or_default(),
            position: vector_of(player.position.into()),
            orientation: orientation.map_or(0, i64::from),
            level: player.level.map_or(0, |level| level.get().into()),
            inventory: counts_of(player.inventory.as_ref()),
            is_in_ritual: player.ritual.is_some(),
        })
    }
}

/// A tile, at the moment when [ZappyView] was asked.
#[derive(GodotClass)]
#[class(no_init)]
pub struct ZappyTile {
    /// Its column and row.
    #[var(no_set)]
    position: Vector2i,
    /// The counts of food and of the six stones on it in protocol order, or empty if the server has not told.
    #[var(no_set)]
    resources: PackedInt64Array,
    /// The ids of the players on it.
    #[var(no_set)]
    player_ids: PackedInt64Array,
    /// The ids of the eggs on it.
    #[var(no_set)]
    egg_ids: PackedInt64Array,
}

impl ZappyTile {
    pub(super) fn of(position: Position, world: &WorldState) -> Gd<Self> {
        let players = world.players_on(position);
        let eggs = world.eggs().filter(|egg| egg.position == position);
        Gd::from_object(Self {
            position: vector_of(position.into()),
            resources: counts_of(world.tile(position)),
            player_ids: players.map(|player| i64::from(player.id.0)).collect(),
            egg_ids: eggs.map(|egg| i64::from(egg.id.0)).collect(),
        })
    }
}

/// A team, at the moment when [ZappyView] was asked.
#[derive(GodotClass)]
#[class(no_init)]
pub struct ZappyTeam {
    /// Its name. It comes from the network, so show it as plain text.
    #[var(no_set)]
    name: GString,
    /// The colour of its players.
    #[var(no_set)]
    color: Color,
    /// How many of its players are alive.
    #[var(no_set)]
    player_count: i64,
    /// How many of them are at each level. Index 0 is level 1.
    #[var(no_set)]
    players_by_level: PackedInt64Array,
    /// The share of the way to six players at level 8, from 0 to 1.
    #[var(no_set)]
    progress: f32,
    /// Whether it has won the game.
    #[var(no_set)]
    has_won: bool,
}

impl ZappyTeam {
    pub(super) fn of(standing: &Standing, game: &ShownGame) -> Gd<Self> {
        let world = game.playback.world();
        Gd::from_object(Self {
            name: text(&world.team(standing.team).name),
            color: color(game.look(Some(standing.team)).color),
            player_count: standing.players.into(),
            players_by_level: standing.by_level.map(i64::from).into(),
            progress: standing.progress(),
            has_won: world.winner() == Some(standing.team),
        })
    }
}

/// The moment on screen, when [ZappyView] was asked.
#[derive(GodotClass)]
#[class(no_init)]
pub struct ZappyPlayhead {
    /// The last line of the game that has been applied, as [method ZappyWorld.seek_to_line] counts them.
    #[var(no_set)]
    line: i64,
    /// The moment in ticks, the game's unit of time.
    #[var(no_set)]
    tick: f64,
    /// The tick at the end of the timeline. It grows during a live game.
    #[var(no_set)]
    last_tick: f64,
    /// The moment in seconds of game time.
    #[var(no_set)]
    seconds: f64,
    /// How many seconds of the game pass in a real second, while it plays.
    #[var(no_set)]
    speed: f64,
    /// "paused", "playing", "rewinding" or "live".
    #[var(no_set)]
    mode: GString,
}

impl ZappyPlayhead {
    pub(super) fn of(game: &ShownGame) -> Gd<Self> {
        let playback = &game.playback;
        let mode = match playback.playhead().mode {
            Mode::Paused => "paused",
            Mode::Playing => "playing",
            Mode::Rewinding => "rewinding",
            Mode::Live => "live",
        };
        Gd::from_object(Self {
            line: playback.now().line.into(),
            tick: playback.now().tick,
            last_tick: playback.length(),
            seconds: game.seconds(),
            speed: playback.playhead().speed,
            mode: mode.into(),
        })
    }
}

fn vector_of(place: Place) -> Vector2i {
    Vector2i::new(place.x as i32, place.y as i32)
}

fn counts_of(stock: Option<&Stock>) -> PackedInt64Array {
    match stock {
        Some(stock) => stock.0.map(i64::from).into(),
        None => PackedInt64Array::new(),
    }
}
