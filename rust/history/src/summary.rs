//! A game at a glance, for lists of games.

use std::sync::Arc;

use protocol::MapSize;
use world::{Ending, Observer, When, WorldState};

use crate::GameConsumer;

/// What a list of games says of one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The map's size, if the server told it.
    pub size: Option<MapSize>,
    /// The names of the teams that play.
    pub teams: Vec<Arc<str>>,
    /// The name of the team that won.
    pub winner: Option<Arc<str>>,
    /// How long the game lasted, up to the win if there was one.
    pub seconds: f64,
    /// How the game's stream ended, where that is known.
    pub ending: Option<Ending>,
    /// Whether it is a grid game, which has no map, teams or winner.
    pub is_grid_game: bool,
}

impl Summary {
    pub(crate) fn new(world: &WorldState, seconds: f64, ending: Option<Ending>) -> Self {
        let teams = world.contenders().map(|(_, team)| team.name.clone());
        Self {
            size: world.size(),
            teams: teams.collect(),
            winner: world.winner().map(|team| world.team(team).name.clone()),
            seconds,
            ending,
            is_grid_game: false,
        }
    }
}

/// The consumer that keeps only enough of a game to give its [`Summary`].
#[derive(Debug, Default)]
pub struct Summarizer {
    world: WorldState,
    seconds: f64,
    has_had_player: bool,
    ending: Option<Ending>,
}

impl Summarizer {
    /// Sums up the lines so far.
    pub fn summary(&self) -> Summary {
        Summary::new(&self.world, self.seconds, self.ending)
    }
}

impl GameConsumer for Summarizer {
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        // The wait for this line passed at the old time unit, even if the line changes it.
        let tick_before = self.world.now().tick;
        let ticks_per_second = self.world.ticks_per_second();
        let was_over = self.world.winner().is_some();

        self.world.apply(line, when, observer);

        let ticks_passed = self.world.now().tick - tick_before;
        if !was_over && ticks_passed > 0.0 {
            self.seconds += ticks_passed / ticks_per_second;
        }
        // The game's clock starts with its first player.
        if !self.has_had_player && self.world.players().len() > 0 {
            self.has_had_player = true;
            self.seconds = 0.0;
        }
    }

    fn ended(&mut self, ending: Ending) {
        self.ending = Some(ending);
    }
}
