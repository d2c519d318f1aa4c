//! One program that was started to play, and how far it has got.

use std::time::{Duration, Instant};

use processes::Process;
use protocol::PlayerId;
use server::Server;

use crate::Fault;

/// A program that has not joined after this long is reported, and the game goes on without it.
const TIME_TO_JOIN: Duration = Duration::from_secs(10);

#[derive(Debug)]
pub(super) struct BotProcess {
    pub process: Process,
    pub started_at: Instant,
    pub stage: Stage,
    /// Its player, unless that could also be another program's.
    pub player: Option<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It is on its way to joining.
    Starting,
    /// It has joined, or has been given up on. A crash is still news.
    Running,
    /// Nothing more is to be told of it.
    Settled,
}

impl BotProcess {
    /// Takes charge of a program that has just been started.
    pub fn new(process: Process) -> Self {
        Self {
            process,
            started_at: Instant::now(),
            stage: Stage::Starting,
            player: None,
        }
    }

    /// Returns whether it is on its way to joining.
    pub fn is_starting(&self) -> bool {
        self.stage == Stage::Starting
    }

    /// Adds what it has printed to its player's transcript. Until it has a player, that waits.
    pub fn pass_on_output(&self, server: &mut Server) {
        if let Some(player) = self.player {
            for line in self.process.take_printed() {
                server.note_printed(player, &line);
            }
        }
    }

    /// Returns what it has done wrong since the last call.
    pub fn take_fault(&mut self) -> Option<Fault> {
        let exit = self.process.exit();
        match (self.stage, exit) {
            // A script may start the real bot in the background, and then end with success.
            (Stage::Starting, Some(exit)) if !exit.is_success() || self.process.is_gone() => {
                self.stage = Stage::Settled;
                Some(Fault::EndedEarly(exit))
            }
            (Stage::Starting, _) if self.started_at.elapsed() > TIME_TO_JOIN => {
                self.stage = Stage::Running;
                Some(Fault::Late(TIME_TO_JOIN))
            }
            (Stage::Running, Some(exit)) => {
                self.stage = Stage::Settled;
                (!exit.is_success()).then_some(Fault::Crashed(exit))
            }
            _ => None,
        }
    }
}
