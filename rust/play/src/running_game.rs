//! A game under way: the server on its port, and the bots' programs.

use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use bots::Bots;
use host::Host;
use launch::{Bot, Play};
use server::{Options, Pace, Server, StopOn};
use world::Ending;

use crate::roster::Roster;
use crate::{BotFailure, Notice, PlayError, new_server};

/// The longest that a turn waits, so that a stop or a bot's exit is soon noticed.
const LONGEST_WAIT: Duration = Duration::from_millis(15);

/// How long a bot may take to start a child. The clock does not jump meanwhile, and a game whose
/// players are all dead does not end.
const TIME_TO_START_A_CHILD: Duration = Duration::from_secs(1);

/// How a game went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Why it ended.
    pub ending: Ending,
    /// The team that won, as a place in the list of teams.
    pub winner: Option<usize>,
    /// How many ticks were played.
    pub ticks: u32,
    /// The highest level that each team has reached, or 0 if it never had a player.
    pub levels: Vec<u8>,
    /// The programs that failed, in order.
    pub failures: Vec<BotFailure>,
}

/// A game under way. Dropping it closes the port and kills the programs.
#[derive(Debug)]
pub(crate) struct RunningGame {
    host: Host,
    roster: Roster,
    /// Since when nobody has been alive, or on the way.
    empty_since: Option<Instant>,
    failures: Vec<BotFailure>,
}

impl RunningGame {
    /// Starts the server on a free loopback port. Its journal has been started.
    pub fn start(play: &Play) -> Result<Self, PlayError> {
        let listener = host::listen((Ipv4Addr::LOCALHOST, 0).into()).map_err(PlayError::Port)?;
        let port = listener.local_addr().map_err(PlayError::Port)?.port();
        Ok(Self {
            host: Host::new(listener, server_for(play)?),
            roster: Roster::new(play, port),
            empty_since: None,
            failures: Vec::new(),
        })
    }

    /// Returns the server, to read or to steer.
    pub fn server(&mut self) -> &mut Server {
        &mut self.host.server
    }

    /// Returns whether the starting bots have all joined or failed, so that the clock has started.
    pub fn has_started(&self) -> bool {
        self.roster.has_started()
    }

    /// Plays for a moment. Returns the game's ending, once it has one.
    pub fn turn(
        &mut self,
        on_notice: &mut impl FnMut(&Notice),
    ) -> Result<Option<Ending>, PlayError> {
        let updated = self.roster.update(&mut self.host.server);
        self.pass_on_notices(on_notice);
        updated?;

        // No bot gains by being quicker to start than another.
        self.host.server.set_held(!self.roster.has_started());
        // What a bot has printed before a command then comes before it in the transcript.
        let after_reading = |server: &mut Server, client| self.roster.catch_up_with(server, client);
        self.host
            .turn_with(LONGEST_WAIT, after_reading)
            .map_err(PlayError::Port)?;
        Ok(self.ending())
    }

    /// Closes the bots' connections, and gives their programs a moment to end by themselves.
    pub fn finish(&mut self, ending: Ending, on_notice: &mut impl FnMut(&Notice)) -> Outcome {
        self.roster.note_end(&self.host.server);
        let game = self.host.server.game();
        let mut outcome = Outcome {
            ending,
            winner: game.winner(),
            ticks: game.tick(),
            levels: Vec::new(),
            failures: Vec::new(),
        };
        for team in 0..game.teams().len() {
            let level = game.tally(team).highest_level;
            outcome.levels.push(level.map_or(0, |level| level.get()));
        }

        self.host.close_clients();
        self.roster.wait_for_exits(&mut self.host.server);
        self.pass_on_notices(on_notice);
        outcome.failures = std::mem::take(&mut self.failures);
        outcome
    }

    fn pass_on_notices(&mut self, on_notice: &mut impl FnMut(&Notice)) {
        for notice in self.roster.take_notices() {
            on_notice(&notice);
            if let Notice::Failed(failure) = notice {
                // What it printed is its team's secret, and stays out of the game's public lines.
                self.host.server.announce(&failure.to_string());
                self.failures.push(failure);
            }
        }
    }

    fn ending(&mut self) -> Option<Ending> {
        if !self.has_started() {
            return None;
        }
        let server = &self.host.server;
        if server.game().winner().is_some() {
            return Some(Ending::Won);
        }
        // A game that has stopped at its last death waits for the user like any other.
        if server.clock_state().pace != Pace::Running {
            return None;
        }
        if server.is_over() {
            return Some(Ending::OutOfTicks);
        }
        if server.has_players() || self.roster.expects_bots() {
            self.empty_since = None;
            return None;
        }
        let empty_since = self.empty_since.get_or_insert_with(Instant::now);
        let may_revive = self.roster.could_join(server.game());
        if may_revive && empty_since.elapsed() < TIME_TO_START_A_CHILD {
            return None;
        }
        Some(Ending::AllDead)
    }
}

fn server_for(play: &Play) -> Result<Server, PlayError> {
    let options = Options {
        hatching_patience: TIME_TO_START_A_CHILD,
        last_tick: play.max_ticks,
        ..Options::default()
    };
    let names = play.teams.iter().map(|team| team.name.clone()).collect();
    let mut server = new_server(&play.server, names, options)?;

    let mut built_in_bots = Bots::new(play.server.seed);
    for _ in 0..play.bots {
        for (place, team) in play.teams.iter().enumerate() {
            if team.bot == Bot::BuiltIn {
                built_in_bots.add_starter(place);
            }
        }
    }
    if built_in_bots.is_playing() {
        server.add_built_in_bots(built_in_bots);
    }
    server.set_stop_on(StopOn {
        failed_ritual: play.stops_on_failed_ritual,
        death: play.stops_on_death,
    });
    server.set_held(true);
    server.start_journal();
    Ok(server)
}
