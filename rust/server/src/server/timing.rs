//! Lets time pass: at the time unit, by jumps, or a step at a time.

use std::time::Duration;

use simulation::{News, Time};

use super::Server;
use crate::connection::{RemoteBot, Role};
use crate::{ClockState, Pace, Steering, StopOn};

/// A fast clock hands control back after this many jumps, so that its owner can serve the clients.
const MOST_JUMPS_AT_ONCE: usize = 64;

/// How long a fast clock keeps from jumping for a client that has not named its team yet.
const NEWCOMER_PATIENCE: Duration = Duration::from_secs(1);

impl Server {
    /// Plays what is due by `now`. A fast clock then jumps, if every bot is waiting for a reply.
    pub fn advance_to(&mut self, now: Duration) {
        self.catch_up(now);
        for _ in 0..MOST_JUMPS_AT_ONCE {
            if !self.may_jump() {
                return;
            }
            let Some(moment) = self.next_moment() else {
                return;
            };
            self.clock.jump_to(moment);
            self.play_moment(moment);
        }
    }

    /// Returns the real time by which [`Self::advance_to`] should be called, unless nothing will
    /// happen before a client acts.
    pub fn next_deadline(&self) -> Option<Duration> {
        if !self.is_running() {
            return None;
        }
        let moment = self.next_moment()?;
        if self.may_jump() {
            return Some(self.clock.real());
        }
        let mut deadline = self.clock.real_time_of(moment, self.time_owed());
        if self.options.is_fast
            && let Some(until) = self.newcomers_awaited_until()
        {
            deadline = deadline.min(until);
        }
        Some(deadline)
    }

    /// Returns the present moment's time in a replay, which has no pause and no jump.
    pub fn replay_time(&self) -> Duration {
        self.clock.replay_time(self.game.now())
    }

    /// Returns whether a team has won, or the last tick has been played.
    pub fn is_over(&self) -> bool {
        self.game.winner().is_some()
            || self.limited(self.game.now() + Time::ticks(1)) == self.game.now()
    }

    /// Returns whether the game runs, and what stops it.
    pub fn clock_state(&self) -> ClockState {
        ClockState {
            pace: self.pace,
            stop_on: self.stop_on,
        }
    }

    /// Carries out a wish of whoever owns the clock.
    pub fn steer(&mut self, steering: Steering) {
        match steering {
            Steering::TogglePause if self.pace == Pace::Running => self.pace = Pace::Paused,
            Steering::TogglePause => self.pace = Pace::Running,
            Steering::Step => self.step(),
            Steering::ToggleStopOnFailedRitual => {
                self.stop_on.failed_ritual = !self.stop_on.failed_ritual;
            }
            Steering::ToggleStopOnDeath => self.stop_on.death = !self.stop_on.death,
            Steering::SetTimeUnit(time_unit) => self.set_time_unit(time_unit),
        }
    }

    /// Returns whether any bot has a living player, or a built-in one is about to join.
    pub fn has_players(&self) -> bool {
        !self.connections_of_players.is_empty() || self.has_built_in_players()
    }

    /// Chooses the events at which the game stops by itself.
    pub fn set_stop_on(&mut self, stop_on: StopOn) {
        self.stop_on = stop_on;
    }

    /// Keeps time from passing, or lets it go, for a reason of the owner's that is not a pause.
    pub fn set_held(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// Plays one tick of a game between built-in bots, whatever the time. Returns the tick's news.
    pub fn play_tick(&mut self) -> &[News] {
        self.play_moment(self.game.now().next_multiple_of(1));
        self.clock.jump_to(self.game.now());
        &self.news
    }

    /// Plays what is due by `now`, without a jump.
    pub fn catch_up(&mut self, now: Duration) {
        self.news.clear();
        if !self.is_running() {
            self.clock.stand_at(self.game.now(), now);
            return;
        }
        self.clock.run_until(now, self.time_owed());

        let mut due = self.limited(self.clock.time());
        // A fast game has only whole ticks. Quick bots then act together, and lose nothing to the
        // moments that their commands take to arrive.
        if self.options.is_fast {
            due = due.start_of_tick();
        }
        while self.game.now() < due && self.is_running() {
            let moment = self.next_moment().unwrap_or(due);
            self.play_moment(moment.min(due));
        }
        if !self.is_running() {
            self.clock.stand_at(self.game.now(), now);
        }
    }

    fn step(&mut self) {
        let was_stopped = matches!(self.pace, Pace::Stopped(_));
        self.pace = Pace::Paused;
        if was_stopped || self.is_held {
            return;
        }
        while let Some(moment) = self.next_moment() {
            if self.play_moment(moment) {
                break;
            }
        }
        self.clock.stand_at(self.game.now(), self.clock.real());
    }

    /// Plays up to a moment, before which nothing may be due. Returns whether anything happened.
    fn play_moment(&mut self, moment: Time) -> bool {
        self.news.clear();
        self.game.advance_to(moment);
        let mut has_happened = self.publish();

        // The built-in bots decide once in each tick.
        if let Some(bots) = &mut self.built_in_bots
            && moment == moment.start_of_tick()
            && self.game.winner().is_none()
        {
            bots.play(&mut self.game);
            has_happened |= self.publish();
        }
        has_happened
    }

    /// Returns the next moment at which anything may happen.
    fn next_moment(&self) -> Option<Time> {
        if self.is_over() {
            return None;
        }
        let mut moment = self.game.next_event();
        if self.has_built_in_players() {
            let next_tick = self.game.now().next_multiple_of(1);
            moment = Some(moment.map_or(next_tick, |event| event.min(next_tick)));
        }
        Some(self.limited(moment?))
    }

    fn limited(&self, moment: Time) -> Time {
        match self.options.last_tick {
            Some(last_tick) => moment.min(Time::ticks(last_tick)),
            None => moment,
        }
    }

    fn is_running(&self) -> bool {
        self.pace == Pace::Running && !self.is_held && !self.is_over()
    }

    fn has_built_in_players(&self) -> bool {
        self.built_in_bots
            .as_ref()
            .is_some_and(bots::Bots::is_playing)
    }

    fn may_jump(&self) -> bool {
        self.options.is_fast
            && self.has_players()
            && self.is_running()
            && self.thinking_bots().next().is_none()
            && self.newcomers_awaited_until().is_none()
    }

    /// Goes through the bots that are not waiting for any reply.
    fn thinking_bots(&self) -> impl Iterator<Item = &RemoteBot> {
        self.connections.values().filter_map(|connection| {
            let Role::Bot(bot) = &connection.role else {
                return None;
            };
            self.game.player(bot.player)?.is_idle().then_some(bot)
        })
    }

    /// Returns for how long the clock must stand still, to give back to thinking bots the time that
    /// it has jumped over.
    fn time_owed(&self) -> Time {
        if !self.options.is_fast {
            return Time::ZERO;
        }
        let owed = self
            .thinking_bots()
            .map(|bot| bot.thinking.time_owed(&self.clock));
        owed.max().unwrap_or(Time::ZERO)
    }

    /// Returns until when the clock keeps from jumping for bots that are on their way, if any are.
    fn newcomers_awaited_until(&self) -> Option<Duration> {
        let mut until = self.expected_bots.until();
        for connection in self.connections.values() {
            if let Role::Newcomer { since } = connection.role {
                until = until.max(Some(since + NEWCOMER_PATIENCE));
            }
        }
        until.filter(|until| *until > self.clock.real())
    }
}
