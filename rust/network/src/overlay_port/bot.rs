//! One bot's connection to the overlay port.

use std::io::{ErrorKind, Read, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::net::TcpStream;

use protocol::Framer;

use super::senders::Senders;
use crate::listener::Turn;

const MAX_LINE_KIB: usize = 256;
const MAX_LINE_BYTES: usize = MAX_LINE_KIB * 1024;
const BYTES_PER_SECOND: usize = 512 * 1024;

/// What a line costs beyond its bytes, which caps a bot at about 4,000 short lines a second.
const LINE_COST_BYTES: usize = 96;

/// A connected bot.
pub(super) struct Bot {
    framer: Framer,
    conversation: Conversation,
}

/// All of a bot but its unfinished line.
struct Conversation {
    stream: TcpStream,
    /// Its place in the order of connection, from 1.
    number: usize,
    /// Its first good line settles this.
    name: Option<Arc<str>>,
    /// The port from which it has connected to the game, once a line has said.
    bot_port: Option<u16>,
    lines_received: u64,
    /// How much more it may send in the current second.
    bytes_left: usize,
    second_began: Instant,
}

impl Bot {
    /// Takes over a new connection, whose place in the order of connection is `number`. The stream
    /// must be non-blocking, or a silent bot would hold up all the others.
    pub fn new(stream: TcpStream, number: usize) -> Self {
        let conversation = Conversation {
            stream,
            number,
            name: None,
            bot_port: None,
            lines_received: 0,
            bytes_left: BYTES_PER_SECOND,
            second_began: Instant::now(),
        };
        Self {
            framer: Framer::with_limit(MAX_LINE_BYTES),
            conversation,
        }
    }

    /// Reads up to one `buffer` of what the bot has sent, and handles each whole line.
    pub fn take_turn(&mut self, buffer: &mut [u8], senders: &mut Senders) -> Turn {
        match self.conversation.stream.read(buffer) {
            Ok(length @ 1..) => {
                self.receive(&buffer[..length], senders);
                if length == buffer.len() || self.conversation.bytes_left == 0 {
                    Turn::Flooded
                } else {
                    Turn::Spoke
                }
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => Turn::Silent,
            Ok(0) | Err(_) => {
                // A last line counts even without its newline.
                self.receive(b"\n", senders);
                if let Some(name) = &self.conversation.name {
                    senders.disconnect(name);
                }
                Turn::Left
            }
        }
    }

    fn receive(&mut self, bytes: &[u8], senders: &mut Senders) {
        let conversation = &mut self.conversation;
        if conversation.second_began.elapsed() >= Duration::from_secs(1) {
            conversation.bytes_left = BYTES_PER_SECOND;
            conversation.second_began = Instant::now();
        }
        self.framer
            .feed(bytes, |line| conversation.answer(line, senders));
    }
}

impl Conversation {
    /// Passes a good line on, and replies to a bad one.
    fn answer(&mut self, line: &[u8], senders: &mut Senders) {
        self.lines_received += 1;
        if let Err(error) = self.pass_on(line, senders) {
            let reply = serde_json::json!({ "error": error, "line": self.lines_received });
            // A bot that never reads its replies only loses them.
            drop(self.stream.write(format!("{reply}\n").as_bytes()));
        }
    }

    fn pass_on(&mut self, line: &[u8], senders: &mut Senders) -> Result<(), String> {
        if line.len() > MAX_LINE_BYTES {
            return Err(format!("dropped: a line may have up to {MAX_LINE_KIB} KiB"));
        }
        let was_told_to_slow_down = self.bytes_left == 0;
        if was_told_to_slow_down || line.trim_ascii().is_empty() {
            return Ok(());
        }
        self.bytes_left = self.bytes_left.saturating_sub(line.len() + LINE_COST_BYTES);
        if self.bytes_left == 0 {
            return Err("too fast: this line and the rest of this second's are dropped".to_owned());
        }

        let mut step = senders.parse(self.name.as_deref(), line)?;
        self.bot_port = step.bot_port.or(self.bot_port);
        step.bot_port = self.bot_port;
        let name = self
            .name
            .get_or_insert_with(|| senders.connect(step.sender.as_deref(), self.number));
        senders.send(name, step)
    }
}
