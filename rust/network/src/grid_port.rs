//! The overlay port with no Zappy server: programs send a whole grid game, and get the user's input.

mod program;
mod programs;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use overlay::{Input, InputKinds, Templates};
use parking_lot::Mutex;
use world::Ending;

use crate::listener::Listener;
use programs::Programs;

/// Takes the grid games of a [`GridPort`], one after another, on the port's thread.
///
/// A game begins with its first set-up or step. While a call lasts, the programs have to wait.
pub trait GridListener: Send + 'static {
    /// Takes the JSON of an [`overlay::Setup`].
    fn set_up(&mut self, json: &[u8]);

    /// Takes the JSON of an [`overlay::Step`].
    fn step(&mut self, json: &[u8]);

    /// Hears that nothing more has arrived for now.
    fn caught_up(&mut self);

    /// Hears that the game which had begun is over.
    fn ended(&mut self, ending: Ending);
}

/// How a [`GridPort`] stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridStatus {
    /// Whether a game is under way.
    pub has_game: bool,
    /// All the input that its programs have asked for.
    pub wanted_input: InputKinds,
}

/// Takes grid games until it is dropped, which tells their programs and finishes the game.
#[derive(Debug)]
pub struct GridPort {
    listener: Listener,
    inputs: Sender<Input>,
    status: Arc<Mutex<GridStatus>>,
}

impl GridPort {
    /// Starts to listen at `address`, on a free port if its port is 0.
    ///
    /// Every game may use the `templates`, and goes to `games`.
    pub fn bind(
        address: SocketAddr,
        templates: Templates,
        games: impl GridListener,
    ) -> io::Result<Self> {
        let (inputs, input_receiver) = channel();
        let status = Arc::default();
        let programs = Programs::new(games, templates, input_receiver, Arc::clone(&status));
        Ok(Self {
            listener: Listener::bind(address, programs)?,
            inputs,
            status,
        })
    }

    /// Returns the port on which it listens.
    pub fn port(&self) -> u16 {
        self.listener.port()
    }

    /// Returns how it stands now.
    pub fn status(&self) -> GridStatus {
        *self.status.lock()
    }

    /// Sends input to each program that has asked for its kind. It never waits.
    pub fn send(&self, input: Input) {
        if self.inputs.send(input).is_ok() {
            // If the thread cannot be woken, the input goes out when a program next speaks.
            let _ = self.listener.wake();
        }
    }

    /// Frees the port for others. The game is finished on the port's thread, which a drop waits for.
    pub fn close(&self) {
        // If this fails, whoever wants the port next is told that it is taken.
        let _ = self.listener.close();
    }
}
