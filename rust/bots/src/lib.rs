//! The built-in bots. They play a [`Game`] well enough to win it, and show every kind of event.
//!
//! Bots climb the levels in squads of six. Those that hatch when their team's squads are full are
//! troublemakers, who spoil rivals' rituals and forget to eat.
//!
//! They read the game directly, so they know more than a real bot can.

mod bot;
mod climbing;
mod squads;
mod troublemaking;
mod walking;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use protocol::{PlayerId, Position};
use simulation::{Control, Game, News, Player};

use bot::{Bot, Decision, Memory};
use squads::Squads;

/// How long a bot waits before it takes a starting egg, so that they do not all hatch at once.
const FIRST_JOIN_TICKS: Range<u32> = 10..70;

/// How long an egg that was laid lies on the board before a bot takes it.
const LATER_JOIN_TICKS: Range<u32> = 80..240;

/// Plays some or all of a game's teams, and fills every egg that those lay.
#[derive(Debug)]
pub struct Bots {
    random: fastrand::Rng,
    memories: BTreeMap<PlayerId, Memory>,
    squads: Squads,
    planned_joins: Vec<PlannedJoin>,
    /// The teams that these bots play.
    teams: BTreeSet<usize>,
}

#[derive(Debug)]
struct PlannedJoin {
    team: usize,
    tick: u32,
}

impl Bots {
    /// Makes the bots for a game. The same seed makes the same choices.
    pub fn new(seed: u64) -> Self {
        Self {
            // The game has the same seed, and the bots' chances must not echo its own.
            random: fastrand::Rng::with_seed(!seed),
            memories: BTreeMap::new(),
            squads: Squads::default(),
            planned_joins: Vec::new(),
            teams: BTreeSet::new(),
        }
    }

    /// Adds a bot that takes one of a team's starting eggs, early in the game.
    pub fn add_starter(&mut self, team: usize) {
        self.teams.insert(team);
        self.plan_join(team, 0, FIRST_JOIN_TICKS);
    }

    /// Returns whether any of the bots is alive, or is about to join.
    pub fn is_playing(&self) -> bool {
        !self.memories.is_empty() || !self.planned_joins.is_empty()
    }

    /// Returns the tile that a bot is making for.
    pub fn target_of(&self, id: PlayerId) -> Option<Position> {
        self.memories.get(&id)?.target
    }

    /// Takes in what has happened. All of a game's news must be shown to the bots, once.
    pub fn hear(&mut self, game: &Game, news: &[News]) {
        for item in news {
            match *item {
                News::EggLaid {
                    id,
                    parent: Some(_),
                    ..
                } => {
                    // An egg may have been destroyed in the tick in which it was laid.
                    if let Some(egg) = game.egg(id)
                        && self.teams.contains(&egg.team)
                    {
                        self.plan_join(egg.team, game.tick(), LATER_JOIN_TICKS);
                    }
                }
                News::Died { id, .. } => {
                    self.memories.remove(&id);
                    self.squads.remove(id);
                }
                _ => {}
            }
        }
    }

    /// Lets the bots act, once in each tick: those that are due join, and the idle pick an action.
    pub fn play(&mut self, game: &mut Game) {
        self.join_if_due(game);
        self.squads.regroup_if_due(game);

        let idle_players = game
            .players()
            .filter(|player| player.control == Control::BuiltIn && player.is_idle());
        let idle_ids: Vec<PlayerId> = idle_players.map(|player| player.id).collect();
        for id in idle_ids {
            // An earlier bot may just have drawn this one into a ritual.
            let Some(player) = game.player(id).filter(|player| player.is_idle()) else {
                continue;
            };
            match self.decide(game, player) {
                Decision::Act(command) => game.submit(id, [Ok(command)]),
                Decision::Leave => game.leave(id),
            }
        }
    }

    fn decide(&mut self, game: &Game, player: &Player) -> Decision {
        let mut bot = Bot {
            game,
            player,
            random: &mut self.random,
            memories: &mut self.memories,
            squads: &mut self.squads,
        };
        bot.decide()
    }

    fn plan_join(&mut self, team: usize, now: u32, wait: Range<u32>) {
        self.planned_joins.push(PlannedJoin {
            team,
            tick: now + self.random.u32(wait),
        });
    }

    fn join_if_due(&mut self, game: &mut Game) {
        let now = game.tick();
        for planned in self
            .planned_joins
            .extract_if(.., |planned| planned.tick <= now)
        {
            // The egg may have been destroyed meanwhile.
            let Some(joined) = game.join(planned.team, Control::BuiltIn) else {
                continue;
            };
            self.memories.insert(joined.id, Memory::default());
            self.squads.add(joined, planned.team, &mut self.random);
        }
    }
}
