//! The overlay port beside a Zappy game: JSON Lines from any number of bots.

mod bot;
mod senders;

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;

use mio::net::TcpStream;
use overlay::Templates;

use crate::StepSender;
use crate::listener::{Clients, Listener, Turn};
use bot::Bot;
use senders::Senders;

/// Takes bots' drawings until it is dropped.
#[derive(Debug)]
pub struct OverlayPort {
    listener: Listener,
}

impl OverlayPort {
    /// Starts to listen at `address`, on a free port if its port is 0.
    ///
    /// Every bot may use the `templates`. Good lines go to `step_sender`.
    pub fn bind(
        address: SocketAddr,
        templates: Templates,
        step_sender: StepSender,
    ) -> io::Result<Self> {
        step_sender.note_port();
        let bots = Bots {
            by_number: HashMap::new(),
            senders: Senders::new(step_sender, templates),
        };
        let listener = Listener::bind(address, bots)?;
        Ok(Self { listener })
    }

    /// Returns the port on which it listens.
    pub fn port(&self) -> u16 {
        self.listener.port()
    }
}

struct Bots {
    by_number: HashMap<usize, Bot>,
    senders: Senders,
}

impl Clients for Bots {
    fn connect(&mut self, number: usize, stream: TcpStream) {
        self.by_number.insert(number, Bot::new(stream, number));
    }

    fn take_turn(&mut self, number: usize, buffer: &mut [u8]) -> Turn {
        let Some(bot) = self.by_number.get_mut(&number) else {
            return Turn::Left;
        };
        let turn = bot.take_turn(buffer, &mut self.senders);
        if turn == Turn::Left {
            self.by_number.remove(&number);
        }
        turn
    }
}
