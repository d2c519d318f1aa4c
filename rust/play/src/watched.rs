//! Plays a game on a thread of its own, for a window that watches it and steers its clock.

use std::io;
use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use launch::Play;
use server::{ClockState, JournalLine, Server, Steering};
use session::LineHandler;
use world::Ending;

use crate::recording::{GREETING, OBSERVER_NAME};
use crate::running_game::RunningGame;
use crate::{Notice, PlayError};

/// What the game's thread tells the window, besides the game's lines.
#[derive(Debug)]
pub enum Update {
    /// The starting bots have joined, and the game's first lines are on their way.
    Started,
    /// The game's clock is now in this state.
    Clock(ClockState),
    /// Something has happened to a program.
    Notice(Notice),
    /// The game is over, and its clock can no longer be steered.
    Ended,
    /// The game cannot go on.
    Failed(PlayError),
}

/// A handle on a game's thread.
///
/// Dropping it ends the game, and waits until the recording is finished and the programs are gone.
#[derive(Debug)]
pub struct WatchedGame {
    /// Closing this channel ends the game.
    steering: Option<Sender<Steering>>,
    updates: Receiver<Update>,
    thread: Option<JoinHandle<()>>,
}

impl WatchedGame {
    /// Starts the game. `handler` gets its lines with their times in a replay, so a pause or a jump
    /// leaves no trace in them.
    pub fn start(play: Play, handler: impl LineHandler + Send + 'static) -> io::Result<Self> {
        let (steering_sender, steering) = channel();
        let (update_sender, updates) = channel();
        let worker = Worker {
            handler,
            steering,
            updates: update_sender,
        };
        let thread = thread::Builder::new()
            .name("game".into())
            .spawn(move || worker.run(&play))?;
        Ok(Self {
            steering: Some(steering_sender),
            updates,
            thread: Some(thread),
        })
    }

    /// Passes a wish on to the game's clock.
    pub fn steer(&self, steering: Steering) {
        if let Some(sender) = &self.steering {
            // A game that is over has nothing to steer.
            let _ = sender.send(steering);
        }
    }

    /// Returns the next update, if there has been one.
    pub fn next_update(&self) -> Option<Update> {
        self.updates.try_recv().ok()
    }
}

impl Drop for WatchedGame {
    fn drop(&mut self) {
        self.steering = None;
        if let Some(thread) = self.thread.take() {
            // A panic in the thread has been printed already.
            let _ = thread.join();
        }
    }
}

/// The game's thread.
struct Worker<Handler> {
    handler: Handler,
    steering: Receiver<Steering>,
    updates: Sender<Update>,
}

impl<Handler: LineHandler> Worker<Handler> {
    fn run(mut self, play: &Play) {
        let mut game = match RunningGame::start(play) {
            Ok(game) => game,
            Err(error) => {
                self.tell(Update::Failed(error));
                return;
            }
        };
        self.handler.opened(Duration::ZERO);
        self.handler.received(GREETING, Duration::ZERO, &mut ());
        self.handler.sent(OBSERVER_NAME, Duration::ZERO);

        let ending = self.play(&mut game).unwrap_or_else(|error| {
            self.tell(Update::Failed(error));
            Ending::StoppedByUser
        });
        self.tell(Update::Ended);
        game.finish(ending, &mut |notice| {
            self.tell(Update::Notice(notice.clone()));
        });
        if game.has_started() {
            self.pass_on_lines(game.server());
        }
        self.handler.closed(ending, game.server().replay_time());
    }

    fn play(&mut self, game: &mut RunningGame) -> Result<Ending, PlayError> {
        let mut told_clock = None;
        while self.obey(game.server()).is_continue() {
            let ending = game.turn(&mut |notice| self.tell(Update::Notice(notice.clone())))?;
            // A game whose bots never come is not shown, and leaves no recording.
            if !game.has_started() {
                continue;
            }
            let clock = game.server().clock_state();
            if told_clock.is_none() {
                self.tell(Update::Started);
                // The window takes a game that has no clock for one that is over.
                self.tell(Update::Clock(clock));
            }
            self.pass_on_lines(game.server());
            if told_clock.replace(clock) != Some(clock) {
                self.tell(Update::Clock(clock));
            }
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
        Ok(Ending::StoppedByUser)
    }

    /// Carries out the window's wishes, and breaks if the window has let go of the game.
    fn obey(&self, server: &mut Server) -> ControlFlow<()> {
        loop {
            match self.steering.try_recv() {
                Ok(steering) => server.steer(steering),
                Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
                Err(TryRecvError::Disconnected) => return ControlFlow::Break(()),
            }
        }
    }

    fn pass_on_lines(&mut self, server: &mut Server) {
        server.read_journal(|at, line| match line {
            JournalLine::Observed(line) => self.handler.received(line, at, &mut ()),
            JournalLine::Overheard(line) => self.handler.overheard(line, at),
        });
        self.handler.caught_up(server.replay_time());
    }

    fn tell(&self, update: Update) {
        // A window that has gone needs no news.
        let _ = self.updates.send(update);
    }
}
