//! The bots' programs: starting them in turn, and waiting for them at the end.

mod bot_process;
mod team;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use launch::{Bot, Play};
use server::{ConnectionId, Server};
use simulation::Game;

use crate::{Notice, PlayError};
use team::TeamRoster;

/// Each program is started when the one before it has joined, or has had this long to do so.
///
/// So quick bots always join in the same order, and it is known which player each has.
const HEAD_START: Duration = Duration::from_millis(400);

/// How long the programs get to end by themselves after the game, for those that save something.
const TIME_TO_END: Duration = Duration::from_millis(500);

/// How often they are looked at meanwhile.
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(2);

/// The programs of every team that has one. Dropping it kills them.
#[derive(Debug)]
pub(crate) struct Roster {
    keeper: PathBuf,
    folder: PathBuf,
    teams: Vec<TeamRoster>,
    fills_eggs: bool,
    /// Whether the starting bots have all joined or failed.
    has_started: bool,
    notices: Vec<Notice>,
}

impl Roster {
    /// Plans the programs of a game whose server is on a loopback port. None is started yet.
    pub fn new(play: &Play, port: u16) -> Self {
        let mut teams = Vec::new();
        for (place, team) in play.teams.iter().enumerate() {
            if let Bot::Command(words) = &team.bot {
                teams.push(TeamRoster::new(place, &team.name, words, port, play.bots));
            }
        }
        Self {
            keeper: play.keeper.clone().into(),
            folder: play.folder.clone().into(),
            teams,
            fills_eggs: play.fills_eggs,
            has_started: false,
            notices: vec![Notice::Listening(port)],
        }
    }

    /// Returns whether the starting bots have all joined or failed, so that the clock may start.
    pub fn has_started(&self) -> bool {
        self.has_started
    }

    /// Returns whether any program is about to be started, or is on its way to joining.
    pub fn expects_bots(&self) -> bool {
        self.teams.iter().any(TeamRoster::expects_bots)
    }

    /// Returns whether a program is left that could still fill one of its team's eggs.
    pub fn could_join(&self, game: &Game) -> bool {
        self.teams.iter().any(|team| team.could_join(game))
    }

    /// Returns what there is to tell since the last call.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Notes who has joined and who has ended, and starts the next program if one is due.
    pub fn update(&mut self, server: &mut Server) -> Result<(), PlayError> {
        for team in &mut self.teams {
            team.note_joins(server, &mut self.notices);
            team.note_output_and_failures(server, &mut self.notices);
            team.plan(server.game(), self.fills_eggs);
        }
        self.start_next()?;

        if !self.has_started {
            for team in &self.teams {
                team.check_that_anyone_joins(server.game())?;
            }
            self.has_started = !self.expects_bots();
        }
        Ok(())
    }

    /// Records what the program of one client has printed up to this very moment.
    pub fn catch_up_with(&self, server: &mut Server, client: ConnectionId) {
        let Some(player) = server.player_of(client) else {
            return;
        };
        if let Some(bot) = self.teams.iter().find_map(|team| team.program_of(player)) {
            bot.process.catch_up_with_output();
            bot.pass_on_output(server);
        }
    }

    /// Gives the programs a moment to end, once the game is over and their sockets are closed.
    ///
    /// Only those that had lost their players by then are reported if they fail. The others fail
    /// because the server has gone.
    pub fn wait_for_exits(&mut self, server: &mut Server) {
        let until = Instant::now() + TIME_TO_END;
        while Instant::now() < until && self.teams.iter().any(TeamRoster::has_processes) {
            std::thread::sleep(TIME_BETWEEN_LOOKS);
            for team in &mut self.teams {
                team.note_output_and_failures(server, &mut self.notices);
            }
        }
    }

    /// Notes that the game is over, before the sockets are closed.
    pub fn note_end(&mut self, server: &Server) {
        for team in &mut self.teams {
            team.note_joins(server, &mut self.notices);
            team.excuse_survivors(server.game());
        }
    }

    /// The teams take turns, so that none has all the oldest players.
    fn start_next(&mut self) -> Result<(), PlayError> {
        if self
            .teams
            .iter()
            .any(|team| team.has_newcomer_younger_than(HEAD_START))
        {
            return Ok(());
        }
        let waiting_teams = self
            .teams
            .iter_mut()
            .filter(|team| team.has_bots_to_start());
        if let Some(team) = waiting_teams.min_by_key(|team| team.started()) {
            team.start_one(&self.folder, &self.keeper)?;
        }
        Ok(())
    }
}
