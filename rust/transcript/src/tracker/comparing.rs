//! The second stage: holds each observation against the recent past, once that is complete.

use protocol::PlayerId;
use world::rules::ACTION_TICKS;
use world::{Life, WorldState};

use super::Bots;
use crate::findings::{self, BotCode};
use crate::judging::Evidence;
use crate::matching::Joining;
use crate::observation::{LastMoment, Observation, Observed};
use crate::recent::Recent;
use crate::timeline::Window;
use crate::walk::{Origin, Pose};
use crate::{BotId, Identity, Walk};

/// A bot's line and the observer's line about the same thing seldom come further apart than this.
const SKEW_SECONDS: f64 = 0.25;
/// When many programs start at once, the observer's may be this late. Matching allows for that.
const DELAY_SECONDS: f64 = 1.0;
/// A player cannot appear before its bot has asked, but for the error of the two clocks.
const CLOCK_ERROR_SECONDS: f64 = 0.01;

/// A moving bot's walk is tied to the map anew once its player has been elsewhere so many times.
const MISSES_TO_REPLACE: u32 = 8;
/// It bounds the memory on a server whose players never are where they should be.
const MOST_ORIGINS: usize = 1000;

impl Bots {
    /// Returns how many ticks an observation waits for the observer's lines.
    pub(super) fn delay(&self, world: &WorldState) -> f64 {
        self.ticks(DELAY_SECONDS, world)
    }

    /// Returns by how many ticks the observer may be told of something before its bot.
    pub(super) fn earliness(&self, world: &WorldState) -> f64 {
        if self.is_exact {
            return 0.0;
        }
        // Many servers carry a command out as it starts, and answer only when it ends.
        f64::from(ACTION_TICKS) + self.ticks(SKEW_SECONDS, world)
    }

    /// Deals with the observations from before a tick.
    pub(super) fn compare_until(&mut self, tick: f64, world: &WorldState) {
        let is_due = |observation: &mut Observation| observation.at.tick < tick;
        while let Some(observation) = self.results.observations.pop_front_if(is_due) {
            self.compare(&observation, world);
        }
    }

    /// Writes what matching has found into the bots' records.
    pub(super) fn take_matches(&mut self) {
        while let Some(narrowed) = self.matching.next_narrowed() {
            match narrowed.lives[..] {
                [life] => self.identify(narrowed.bot, life),
                _ => {
                    let record = &mut self.all[narrowed.bot.0 as usize].conversation.record;
                    record.identity = Identity::Uncertain(narrowed.lives);
                    self.changed.insert(narrowed.bot);
                }
            }
        }
    }

    /// Converts an allowance for late lines to ticks. The server's own record needs none.
    fn ticks(&self, seconds: f64, world: &WorldState) -> f64 {
        if self.is_exact {
            return 0.0;
        }
        seconds * world.ticks_per_second()
    }

    fn compare(&mut self, observation: &Observation, world: &WorldState) {
        let bot = observation.bot;
        match observation.what {
            Observed::Named(id) => self.identify_by_id(bot, id),
            Observed::Joined { .. } if self.is_exact => {}
            Observed::Joined { asked_at, joining } => {
                self.begin_search(observation, asked_at, joining, world);
            }
            _ => match self.all[bot.0 as usize].conversation.record.life() {
                Some(life) => self.check(observation, life, world),
                None => self.weigh(observation, world),
            },
        }
        if let Observed::Ended(last_moment) = observation.what {
            self.matching.conclude(bot);
            self.take_matches();
            self.explain_end(observation, last_moment);
        }
        self.take_matches();
    }

    fn identify_by_id(&mut self, bot: BotId, id: PlayerId) {
        let mut players = self.recent.players.iter().rev();
        if let Some((life, _)) = players.find(|(_, past)| past.id == id) {
            self.identify(bot, *life);
        }
    }

    fn identify(&mut self, bot: BotId, life: Life) {
        let record = &mut self.all[bot.0 as usize].conversation.record;
        record.identity = Identity::Player(life);
        record.origins.extend(first_origin(&self.recent, life));
        self.changed.insert(bot);
    }

    fn begin_search(
        &mut self,
        observation: &Observation,
        asked_at: f64,
        joining: Joining,
        world: &WorldState,
    ) {
        let earliest = asked_at - self.ticks(CLOCK_ERROR_SECONDS, world);
        let window = earliest..=observation.at.tick + self.delay(world);

        let record = &self.all[observation.bot.0 as usize].conversation.record;

        let candidates = self.recent.players.iter().filter(|(_, past)| {
            let is_of_team = |team| record.has_named(&world.team(team).name);
            window.contains(&past.joined_at) && past.team.is_none_or(is_of_team)
        });
        let lives = candidates.map(|(life, _)| *life);
        self.matching.begin(observation.bot, joining, lives);
    }

    /// Asks of each of a bot's candidates whether it could have made an observation.
    fn weigh(&mut self, observation: &Observation, world: &WorldState) {
        let tick = observation.at.tick;
        let window = tick - self.earliness(world)..=tick + self.delay(world);
        let recent = &self.recent;
        self.matching.weigh(observation.bot, |life| {
            let Some(evidence) = evidence_of(recent, life, window.clone(), world) else {
                return false;
            };
            // Nothing speaks against a player who has never been placed.
            let Some(origin) = first_origin(recent, life) else {
                return true;
            };
            let viewpoint = origin.place(observation.walk, evidence.size, world.compass());
            evidence.explains(observation, viewpoint)
        });
    }

    /// Keeps a matched bot's walk tied to the map, and has the judge look at what it was told.
    fn check(&mut self, observation: &Observation, life: Life, world: &WorldState) {
        let tick = observation.at.tick;
        let window = tick - self.earliness(world)..=tick + self.ticks(SKEW_SECONDS, world);
        let Some(evidence) = evidence_of(&self.recent, life, window.clone(), world) else {
            return;
        };
        let Some(told_pose) = evidence.past.poses.at(tick) else {
            return;
        };
        let told = told_pose.viewpoint(evidence.size, world.compass());

        let bot = &mut self.all[observation.bot.0 as usize];
        let record = &mut bot.conversation.record;
        let reckoned = record.viewpoint(tick, observation.walk, evidence.size, world.compass());
        let confirmed = reckoned.filter(|reckoned| evidence.stands_at(*reckoned));
        let is_standing_still = observation.moved_at < *window.start();
        if matches!(observation.what, Observed::Moved) {
            self.judge.note_place(confirmed.is_some());
        }

        // A bot that stands still is where the observer has it, even if it was put there. But one
        // move further on, it has only not had its answer yet.
        let is_where_told =
            |walk| record.viewpoint(tick, walk, evidence.size, world.compass()) == Some(told);
        let next_walks = observation.walk.after_each_move();
        let was_put_elsewhere = is_standing_still
            && confirmed != Some(told)
            && !next_walks.into_iter().any(is_where_told);
        let is_lost = confirmed.is_none() || was_put_elsewhere;
        bot.misses = if is_lost { bot.misses + 1 } else { 0 };
        if is_lost
            && (is_standing_still || bot.misses >= MISSES_TO_REPLACE)
            && record.origins.len() < MOST_ORIGINS
        {
            bot.misses = 0;
            record.origins.push_back(origin_at(observation, told_pose));
            self.changed.insert(observation.bot);
        }

        match confirmed {
            Some(reckoned) if reckoned != told => {
                self.judge.judge(observation, &evidence, &[reckoned, told]);
            }
            Some(_) => self.judge.judge(observation, &evidence, &[told]),
            None if is_standing_still => self.judge.judge(observation, &evidence, &[told]),
            None => {}
        }
    }

    /// Names what a bot that has starved did wrong.
    fn explain_end(&mut self, observation: &Observation, last_moment: LastMoment) {
        let conversation = &mut self.all[observation.bot.0 as usize].conversation;
        let life = conversation.record.life();
        let death = life.and_then(|life| self.recent.players.get(&life)?.death);
        // Not every server says `dead`.
        let has_starved = last_moment.was_told_dead || death.is_some_and(|death| death.has_starved);
        self.changed.insert(observation.bot);
        if last_moment.gave_food_away {
            findings::retract(&mut conversation.record.findings, BotCode::Stalled);
            return;
        }
        if !has_starved {
            return;
        }

        let tick = observation.at.tick;
        if last_moment.was_silent {
            conversation.note_stall();
        } else if last_moment.was_in_ritual {
            conversation.find(BotCode::StarvedInRitual, tick, b"");
        } else if death.is_some_and(|death| death.was_near_food) {
            conversation.find(BotCode::StarvedNearFood, tick, b"");
        }
    }
}

fn evidence_of<'a>(
    recent: &'a Recent,
    life: Life,
    window: Window,
    world: &'a WorldState,
) -> Option<Evidence<'a>> {
    Some(Evidence {
        world,
        size: world.size()?,
        recent,
        past: recent.players.get(&life)?,
        window,
    })
}

/// Ties the start of a walk to where a player appeared.
fn first_origin(recent: &Recent, life: Life) -> Option<Origin> {
    Some(Origin {
        tick: 0.0,
        walk: Walk::default(),
        pose: recent.players.get(&life)?.first_pose?,
    })
}

fn origin_at(observation: &Observation, pose: Pose) -> Origin {
    Origin {
        tick: observation.at.tick,
        walk: observation.walk,
        pose,
    }
}
