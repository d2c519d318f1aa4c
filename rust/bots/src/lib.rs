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

use std::collections::BTreeMap;
use std::ops::Range;

use protocol::{PlayerId, Position};
use simulation::{Game, News, Player};

use bot::{Bot, Decision, Memory};
use squads::Squads;

/// How long a bot waits before it takes a starting egg, so that they do not all hatch at once.
const FIRST_JOIN_TICKS: Range<u32> = 10..70;

/// How long an egg that was laid lies on the board before a bot takes it.
const LATER_JOIN_TICKS: Range<u32> = 80..240;

/// Plays every player of a game, and fills every egg with a new one.
#[derive(Debug)]
pub struct Bots {
    random: fastrand::Rng,
    memories: BTreeMap<PlayerId, Memory>,
    squads: Squads,
    planned_joins: Vec<PlannedJoin>,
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
        }
    }

    /// Returns the tile that a bot is making for.
    pub fn target_of(&self, id: PlayerId) -> Option<Position> {
        self.memories.get(&id)?.target
    }

    /// Takes in what has happened. All of a game's news must be shown to the bots, once.
    pub fn hear(&mut self, game: &Game, news: &[News]) {
        for item in news {
            match *item {
                News::EggLaid { id, .. } => {
                    // An egg may have been destroyed in the tick in which it was laid.
                    if let Some(egg) = game.eggs().find(|egg| egg.id == id) {
                        self.plan_join(egg, game.tick());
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

        let idle_players = game.players().filter(|player| player.is_idle());
        let idle_ids: Vec<PlayerId> = idle_players.map(|player| player.id).collect();
        for id in idle_ids {
            // An earlier bot may just have drawn this one into a ritual.
            let Some(player) = game.player(id).filter(|player| player.is_idle()) else {
                continue;
            };
            match self.decide(game, player) {
                Decision::Act(action) => {
                    game.submit(id, action)
                        .expect("an idle player's queue is empty");
                }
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

    fn plan_join(&mut self, egg: &simulation::Egg, now: u32) {
        let wait = match egg.parent {
            None => FIRST_JOIN_TICKS,
            Some(_) => LATER_JOIN_TICKS,
        };
        self.planned_joins.push(PlannedJoin {
            team: egg.team,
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
            let Some(joined) = game.join(planned.team) else {
                continue;
            };
            self.memories.insert(joined.id, Memory::default());
            self.squads.add(joined, planned.team, &mut self.random);
        }
    }
}
