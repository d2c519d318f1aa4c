//! The programs of one team.

use std::path::Path;
use std::time::Duration;

use processes::Process;
use protocol::PlayerId;
use server::Server;
use simulation::{Game, Tally};

use super::bot_process::{BotProcess, Stage};
use crate::{BotFailure, Fault, Notice, PlayError};

const HOST: &str = "127.0.0.1";

/// No more programs than this run for one team, however many eggs it lays.
const MOST_PROCESSES: usize = 200;

/// After this many programs in a row have failed to join, no more are started.
const MOST_FAILED_STARTS: u32 = 3;

#[derive(Debug)]
pub(super) struct TeamRoster {
    /// The team's place in the game's list.
    place: usize,
    name: String,
    /// The command, with the server's address and the team's name in it.
    words: Vec<String>,
    processes: Vec<BotProcess>,
    started: u32,
    to_start: u32,
    /// The joins and forks that have been dealt with.
    seen: Tally,
    failed_starts_in_a_row: u32,
    latest_failure: Option<BotFailure>,
}

impl TeamRoster {
    /// Plans to start so many bots.
    pub fn new(place: usize, name: &str, command: &[String], port: u16, bots: u32) -> Self {
        Self {
            place,
            name: name.to_owned(),
            words: complete(command, name, port),
            processes: Vec::new(),
            started: 0,
            to_start: bots,
            seen: Tally::default(),
            failed_starts_in_a_row: 0,
            latest_failure: None,
        }
    }

    /// Returns how many programs have been started so far.
    pub fn started(&self) -> u32 {
        self.started
    }

    /// Returns whether any program runs, or anything that one has started.
    pub fn has_processes(&self) -> bool {
        !self.processes.is_empty()
    }

    /// Returns whether a program is due, and there is room for it.
    pub fn has_bots_to_start(&self) -> bool {
        self.to_start > 0 && self.processes.len() < MOST_PROCESSES
    }

    /// Returns whether any program is about to be started, or is on its way to joining.
    pub fn expects_bots(&self) -> bool {
        self.has_bots_to_start() || self.newcomers().next().is_some()
    }

    /// Returns whether a program that is on its way to joining was started within this time.
    pub fn has_newcomer_younger_than(&self, age: Duration) -> bool {
        self.newcomers().any(|bot| bot.started_at.elapsed() < age)
    }

    /// Returns whether a program is left that could still fill one of the team's eggs.
    pub fn could_join(&self, game: &Game) -> bool {
        self.has_processes() && game.free_slots(self.place) > 0
    }

    /// Starts one of the programs that are due.
    pub fn start_one(&mut self, folder: &Path, keeper: &Path) -> Result<(), PlayError> {
        let process = Process::start_in(folder, keeper, &self.words).map_err(|cause| {
            let team = self.name.clone();
            PlayError::Start { team, cause }
        })?;
        self.processes.push(BotProcess::new(process));
        self.started += 1;
        self.to_start -= 1;
        Ok(())
    }

    /// Works out how many more programs to start. None is started for a slot that a bot's own child
    /// has taken.
    pub fn plan(&mut self, game: &Game, fills_eggs: bool) {
        let forks = game.tally(self.place).forks;
        if fills_eggs {
            self.to_start += forks - self.seen.forks;
        }
        self.seen.forks = forks;

        let newcomers = self.newcomers().count() as u32;
        let unclaimed_slots = game.free_slots(self.place).saturating_sub(newcomers);
        self.to_start = self.to_start.min(unclaimed_slots);
        if self.failed_starts_in_a_row >= MOST_FAILED_STARTS {
            self.to_start = 0;
        }
    }

    /// Credits each new player to its program. Where that cannot be known, a program that has been on
    /// its way the longest counts as having joined.
    pub fn note_joins(&mut self, server: &Server, notices: &mut Vec<Notice>) {
        let tally = server.game().tally(self.place);
        let mut new_players = (tally.joins - self.seen.joins) as usize;
        if new_players == 0 {
            return;
        }
        self.seen.joins = tally.joins;
        self.failed_starts_in_a_row = 0;

        if new_players == 1 && self.newcomers().count() == 1 {
            self.credit(|_| true, tally.latest_player, notices);
            return;
        }
        let is_ours = |player| {
            server
                .game()
                .player(player)
                .is_some_and(|player| player.team == self.place)
        };
        let joined = server.latest_ports().filter(|(player, _)| is_ours(*player));
        for (player, port) in joined.take(new_players).collect::<Vec<_>>() {
            if self.credit(|process| process.has_port(port), Some(player), notices) {
                new_players -= 1;
            }
        }
        for _ in 0..new_players {
            self.credit(|_| true, None, notices);
        }
    }

    /// Returns the program that is known to play a player.
    pub fn program_of(&self, player: PlayerId) -> Option<&BotProcess> {
        self.processes.iter().find(|bot| bot.player == Some(player))
    }

    /// Records what the programs have printed, reports those that have failed, and forgets those that
    /// are gone.
    pub fn note_output_and_failures(&mut self, server: &mut Server, notices: &mut Vec<Notice>) {
        for bot in &mut self.processes {
            bot.pass_on_output(server);
            let Some(fault) = bot.take_fault() else {
                continue;
            };
            if !matches!(fault, Fault::Crashed(_)) {
                self.failed_starts_in_a_row += 1;
            }
            let failure = BotFailure {
                team: self.name.clone(),
                player: bot.player,
                fault,
                last_lines: bot.process.last_lines(),
            };
            self.latest_failure = Some(failure.clone());
            notices.push(Notice::Failed(failure));
        }
        let is_over = |bot: &mut BotProcess| bot.stage == Stage::Settled && bot.process.is_gone();
        for bot in self.processes.extract_if(.., is_over) {
            // Its very last lines may have come since.
            bot.pass_on_output(server);
        }
    }

    /// Fails if every program has had its chance, and the team still has never had a player.
    pub fn check_that_anyone_joins(&self, game: &Game) -> Result<(), PlayError> {
        if game.tally(self.place).joins == 0
            && !self.expects_bots()
            && let Some(failure) = &self.latest_failure
        {
            return Err(PlayError::NobodyJoined(failure.clone()));
        }
        Ok(())
    }

    /// Stops reporting on the programs that may have been playing when the game ended.
    pub fn excuse_survivors(&mut self, game: &Game) {
        let has_survivors = game.players().any(|player| player.team == self.place);
        for bot in &mut self.processes {
            let may_be_alive = match bot.player {
                Some(player) => game.player(player).is_some(),
                None => has_survivors || bot.is_starting(),
            };
            if may_be_alive {
                bot.stage = Stage::Settled;
            }
        }
    }

    /// Notes that the first newcomer which `is_it` accepts has joined. Returns whether there was one.
    fn credit(
        &mut self,
        is_it: impl Fn(&Process) -> bool,
        player: Option<PlayerId>,
        notices: &mut Vec<Notice>,
    ) -> bool {
        let mut processes = self.processes.iter_mut();
        let Some(bot) = processes.find(|bot| bot.is_starting() && is_it(&bot.process)) else {
            return false;
        };
        bot.stage = Stage::Running;
        bot.player = player;
        notices.push(Notice::Joined {
            team: self.name.clone(),
            process: bot.process.id(),
            player,
        });
        true
    }

    fn newcomers(&self) -> impl Iterator<Item = &BotProcess> {
        self.processes.iter().filter(|bot| bot.is_starting())
    }
}

/// Fills a command's placeholders. One that has none gets the subject's flags.
fn complete(command: &[String], team: &str, port: u16) -> Vec<String> {
    let port = port.to_string();
    let values = [
        ("{port}", port.as_str()),
        ("{host}", HOST),
        ("{team}", team),
    ];
    if let Some(words) = processes::fill(command, &values) {
        return words;
    }
    let mut words = command.to_vec();
    words.extend(["-p", &port, "-n", team, "-h", HOST].map(String::from));
    words
}
