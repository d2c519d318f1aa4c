//! The state of a game, and how it is read.
//!
//! The submodules change it. `apply` parses a line and passes each message to the module for its
//! subject. Those modules refer to a player by its `index` in `WorldState::players`, which saves
//! looking its id up again. An index holds until a player dies.
//!
//! Millions of lines a second pass through here, so the handlers of common messages are marked
//! `#[inline]`, and what few lines need is marked `#[cold]`.

mod actions;
mod apply;
mod boundaries;
mod dialect;
mod eggs;
mod ejects;
mod estimated_clock;
mod false_answers;
mod ground;
mod inventories;
mod joins;
mod levels;
mod memory;
mod moves;
mod numbering;
mod pauses;
mod player_ids;
mod players;
mod pushers;
mod rituals;
mod sibur;
mod teams;

use protocol::{EggId, Level, MapSize, PlayerId, Position, Resource, Stock};

use crate::rules::DEFAULT_TIME_UNIT;
use crate::{Compass, Egg, Limit, Moment, Player, Ritual, RitualId, Team, TeamId, Tiles};

/// A hash map whose order depends only on what was done to it, so that a replay is always the same.
type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// Everything known of a game after some of its lines. Only [`WorldState::apply`] changes it.
///
/// A clone shares the tiles and the eggs with the original, so it is cheap to keep many.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldState {
    now: Moment,
    time_unit: Option<u32>,

    // What is in the game.
    ground: ground::Ground,
    teams: teams::Teams,
    players: players::Players,
    eggs: eggs::Eggs,
    rituals: rituals::Rituals,

    // What earlier lines have shown that is needed to understand later ones.
    dialect: dialect::Dialect,
    player_ids: player_ids::PlayerIds,
    ejects: ejects::Ejects,
    pushers: pushers::Pushers,
    pauses: pauses::Pauses,
    boundaries: boundaries::Boundaries,

    revisions: Revisions,
    exceeded: Option<Limit>,
}

/// The line that last changed each part of a state.
///
/// Where two states of one game have the same number, that part is the same in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    /// The line that last changed a tile.
    pub tiles: u32,
    /// The line that last added or removed an egg.
    pub eggs: u32,
}

impl WorldState {
    /// Returns the line and the tick that the game has reached.
    #[inline]
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Returns the lines that last changed the tiles and the eggs.
    pub fn revisions(&self) -> Revisions {
        self.revisions
    }

    /// Returns the map's size, once the server has told it.
    #[inline]
    pub fn size(&self) -> Option<MapSize> {
        self.tiles().map(Tiles::size)
    }

    /// Returns the map's tiles, once the server has told its size.
    #[inline]
    pub fn tiles(&self) -> Option<&Tiles> {
        self.ground.tiles.as_ref()
    }

    /// Returns what lies on a tile, if the server has told.
    #[inline]
    pub fn tile(&self, position: Position) -> Option<&Stock> {
        self.tiles()?.get(position)
    }

    /// Returns the nearest tile that was last told to have food, within so many steps of another.
    pub fn nearest_food(&self, from: Position, most_steps: i32) -> Option<Position> {
        let has_food = |tile: &Position| {
            let stock = self.tile(*tile);
            stock.is_some_and(|stock| stock[Resource::Food] > 0)
        };
        self.size()?.nearest_first(from, most_steps).find(has_food)
    }

    /// Returns the number of ticks in a second, if the server has told it.
    pub fn time_unit(&self) -> Option<u32> {
        self.time_unit
    }

    /// Returns the time unit, or the usual one until the server tells its own.
    #[inline]
    pub fn ticks_per_second(&self) -> f64 {
        f64::from(self.time_unit.unwrap_or(DEFAULT_TIME_UNIT))
    }

    /// Returns every team that has been named, indexed by [`TeamId`].
    pub fn teams(&self) -> &[Team] {
        &self.teams.all
    }

    /// Returns a team.
    ///
    /// # Panics
    ///
    /// Panics if this state has no such team, as when the id comes from a later line.
    pub fn team(&self, id: TeamId) -> &Team {
        &self.teams.all[usize::from(id.0)]
    }

    /// Goes through the teams that compete.
    ///
    /// A server that lists `GRAPHIC` as a team lists its other internal teams too. On such a
    /// server, a team counts once it has had a player.
    pub fn contenders(&self) -> impl Iterator<Item = (TeamId, &Team)> {
        let ids = (0..=u8::MAX).map(TeamId);
        ids.zip(self.teams()).filter(|&(id, team)| {
            team.has_played || !self.dialect.lists_internal_teams || self.winner() == Some(id)
        })
    }

    /// Returns the team that has won, once the game is over.
    pub fn winner(&self) -> Option<TeamId> {
        self.teams.winner
    }

    /// Goes through the living players, in no meaningful order.
    #[inline]
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> + Clone {
        self.players.iter()
    }

    /// Returns the living player who has this id.
    #[inline]
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(id)
    }

    /// Goes through the players on a tile. It has to look at every player to find them.
    pub fn players_on(&self, position: Position) -> impl Iterator<Item = &Player> {
        self.players()
            .filter(move |player| player.position == Some(position))
    }

    /// Counts each team's living players at each level, indexed by [`TeamId`] and [`Level::index`].
    pub fn census(&self) -> Vec<[u32; Level::COUNT]> {
        let mut census = vec![[0; Level::COUNT]; self.teams().len()];
        for player in self.players() {
            if let Some(team) = player.team
                && let Some(level) = player.level
            {
                census[usize::from(team.0)][level.index()] += 1;
            }
        }
        census
    }

    /// Goes through the eggs on the map, in no meaningful order.
    pub fn eggs(&self) -> impl ExactSizeIterator<Item = &Egg> + Clone {
        self.eggs.by_id.values()
    }

    /// Returns an egg that has neither hatched nor died.
    pub fn egg(&self, id: EggId) -> Option<&Egg> {
        self.eggs.by_id.get(&id)
    }

    /// Goes through the rituals under way, the oldest first.
    pub fn rituals(&self) -> impl ExactSizeIterator<Item = &Ritual> + Clone {
        self.rituals.running.iter()
    }

    /// Returns a ritual, if it is still under way.
    pub fn ritual(&self, id: RitualId) -> Option<&Ritual> {
        self.rituals.get(id)
    }

    /// Returns what this server's orientation numbers mean.
    #[inline]
    pub fn compass(&self) -> &Compass {
        &self.dialect.compass
    }

    /// Returns whether this server has let a player act with no food.
    ///
    /// Other servers kill a player as its last food runs out.
    pub fn lives_without_food(&self) -> bool {
        self.dialect.lives_without_food
    }

    /// Returns whether the positions in this server's `pin` have proved false.
    pub fn pin_misplaces(&self) -> bool {
        self.dialect.pin_misplaces
    }

    /// Returns the first limit that the game went past. What lay beyond it is not in the state.
    pub fn exceeded(&self) -> Option<Limit> {
        self.exceeded
    }

    /// Returns whether any line has told something of a game.
    pub fn has_game(&self) -> bool {
        self.tiles().is_some()
            || !self.teams().is_empty()
            || self.player_ids.has_anyone_joined()
            || !self.eggs.by_id.is_empty()
            || self.exceeded.is_some()
    }
}
