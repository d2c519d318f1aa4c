//! The one state of a game, and how it is read. The submodules are how it changes.

mod answers;
mod apply;
mod boundaries;
mod eggs;
mod ejects;
mod facings;
mod levels;
mod pacing;
mod players;
mod pulse;
mod pushers;
mod rituals;
mod sibur;
mod strangers;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use protocol::{EggId, Level, MapSize, PlayerId, Position, Stock};

use crate::rules::DEFAULT_TIME_UNIT;
use crate::{Compass, Egg, Limit, Moment, Player, Ritual, RitualId, Team, TeamId, Tiles};

type Map<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// Everything known of a game after some of its lines. Only [`WorldState::apply`] changes it.
///
/// A clone shares the ground and the eggs with the original, which makes it a cheap keyframe.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WorldState {
    now: Moment,
    revisions: Revisions,
    tiles: Option<Tiles>,
    /// Tiles told before the map's size.
    early_tiles: Arc<BTreeMap<Position, Stock>>,
    time_unit: Option<u32>,
    teams: Vec<Team>,
    winner: Option<TeamId>,
    players: Map<PlayerId, Player>,
    lives: u32,
    /// The latest deaths, so that a stray line does not bring a player back.
    graves: Arc<VecDeque<PlayerId>>,
    strangers: strangers::Strangers,
    eggs: Arc<Map<EggId, Egg>>,
    hatching: eggs::Hatching,
    ejects: ejects::Ejects,
    pushers: pushers::Pushers,
    rituals: rituals::Rituals,
    sibur: sibur::SiburEvidence,
    facings: facings::Facings,
    pulse: pulse::Pulse,
    boundaries: boundaries::Boundaries,
    compass: Compass,
    habits: Habits,
    exceeded: Option<Limit>,
}

/// The line that last changed each part. Two states of one game agree on a part where these agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revisions {
    pub tiles: u32,
    pub eggs: u32,
    /// Teams, the winner, and who is alive at which level.
    pub roster: u32,
}

/// What the stream has shown of its server's ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Habits {
    /// A message has been understood. Before it, a log may hold a shell's prompt.
    has_spoken: bool,
    /// The log also holds what the observer typed.
    transcript: bool,
    sends_ppo: bool,
    sends_pnw: bool,
    /// A `pgt` or a `pdr` has come.
    tells_takes: bool,
    /// A `plv` has come with a ritual's success.
    tells_levels: bool,
    /// A player has played on after a ritual's success, with no `plv`.
    withholds_levels: bool,
    /// A `pin` has contradicted `ppo`.
    pin_misplaces: bool,
    ritual_names_target: bool,
    food_in_ticks: bool,
    lives_without_food: bool,
    result_is_level: bool,
    lists_internal_teams: bool,
}

impl WorldState {
    #[inline]
    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn revisions(&self) -> Revisions {
        self.revisions
    }

    #[inline]
    pub fn size(&self) -> Option<MapSize> {
        self.tiles.as_ref().map(Tiles::size)
    }

    #[inline]
    pub fn tiles(&self) -> Option<&Tiles> {
        self.tiles.as_ref()
    }

    #[inline]
    pub fn tile(&self, position: Position) -> Option<&Stock> {
        self.tiles.as_ref()?.get(position)
    }

    /// As the server told it.
    pub fn time_unit(&self) -> Option<u32> {
        self.time_unit
    }

    /// The time unit, or the usual one until the server tells.
    #[inline]
    pub fn ticks_per_second(&self) -> f64 {
        self.time_unit.unwrap_or(DEFAULT_TIME_UNIT).into()
    }

    /// Indexed by [`TeamId`].
    pub fn teams(&self) -> &[Team] {
        &self.teams
    }

    pub fn team(&self, id: TeamId) -> &Team {
        &self.teams[usize::from(id.0)]
    }

    /// The teams in the race. A server that lists `GRAPHIC` lists its other internal teams too,
    /// so there a team counts once it has had a player.
    pub fn contenders(&self) -> impl Iterator<Item = (TeamId, &Team)> {
        let teams = (0..=u8::MAX).map(TeamId).zip(&self.teams);
        teams.filter(|&(id, team)| {
            team.has_played || !self.habits.lists_internal_teams || self.winner == Some(id)
        })
    }

    pub fn winner(&self) -> Option<TeamId> {
        self.winner
    }

    /// The living players, in no meaningful order.
    #[inline]
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> + Clone {
        self.players.values()
    }

    #[inline]
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id)
    }

    pub fn players_on(&self, position: Position) -> impl Iterator<Item = &Player> {
        self.players()
            .filter(move |player| player.position == Some(position))
    }

    /// How many living players each team has at each level, indexed by [`TeamId`] and `Level::index`.
    pub fn census(&self) -> Vec<[u32; Level::COUNT]> {
        let mut census = vec![[0; Level::COUNT]; self.teams.len()];
        for player in self.players() {
            if let (Some(team), Some(level)) = (player.team, player.level) {
                census[usize::from(team.0)][level.index()] += 1;
            }
        }
        census
    }

    pub fn eggs(&self) -> impl ExactSizeIterator<Item = &Egg> + Clone {
        self.eggs.values()
    }

    pub fn egg(&self, id: EggId) -> Option<&Egg> {
        self.eggs.get(&id)
    }

    /// The rituals under way, oldest first.
    pub fn rituals(&self) -> impl ExactSizeIterator<Item = &Ritual> + Clone {
        self.rituals.running.iter()
    }

    /// A ritual that is under way.
    pub fn ritual(&self, id: RitualId) -> Option<&Ritual> {
        self.rituals.get(id)
    }

    pub fn compass(&self) -> &Compass {
        &self.compass
    }

    /// Whether this server has shown a player acting with no food. Others kill it as its last unit goes.
    pub fn lives_without_food(&self) -> bool {
        self.habits.lives_without_food
    }

    /// Whether the positions in this server's `pin` have proved false.
    pub fn pin_misplaces(&self) -> bool {
        self.habits.pin_misplaces
    }

    /// The first limit that the game went past. What lay beyond it is missing from the state.
    pub fn exceeded(&self) -> Option<Limit> {
        self.exceeded
    }

    /// Whether any line has told something of a game.
    pub fn has_game(&self) -> bool {
        self.tiles.is_some()
            || !self.teams.is_empty()
            || self.lives > 0
            || !self.eggs.is_empty()
            || self.exceeded.is_some()
    }

    /// A clone to keep. A plain one has room to spare, as much again as it holds.
    pub fn compact_clone(&self) -> Self {
        // Collected and not shrunk, since a block that was once larger fits no hole that an older keyframe leaves.
        Self {
            players: self
                .players()
                .map(|player| (player.id, player.clone()))
                .collect(),
            ..self.clone()
        }
    }

    /// Roughly the memory that this state holds and `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        const MAP_OVERHEAD: usize = 24;
        let shares_eggs = other.is_some_and(|other| Arc::ptr_eq(&self.eggs, &other.eggs));
        size_of::<Self>()
            + self
                .tiles()
                .map_or(0, |tiles| tiles.bytes_beyond(other.and_then(Self::tiles)))
            + self.players.len() * (size_of::<Player>() + MAP_OVERHEAD)
            + if shares_eggs {
                0
            } else {
                self.eggs.len() * (size_of::<Egg>() + MAP_OVERHEAD)
            }
            + self.early_tiles.len() * size_of::<(Position, Stock)>()
            + self.graves.len() * size_of::<PlayerId>()
            + self.strangers.bytes()
            + self.ejects.bytes()
            + self.rituals.bytes()
    }
}
