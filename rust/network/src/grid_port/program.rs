//! One program's connection to the port for grid games.

use std::io::{ErrorKind, Read, Write};

use bytes::{Buf, BytesMut};
use mio::net::TcpStream;
use overlay::{Input, InputKinds};
use protocol::Framer;

use crate::listener::Turn;

/// A line holds a whole step or an image, so it may be as long as a step of a file.
pub(super) const MAX_LINE_MIB: usize = 64;

/// A program that has left this much unread gets no more lines until it reads.
const MOST_UNSENT_BYTES: usize = 1 << 20;

/// A connected program.
pub(super) struct Program {
    framer: Framer,
    pub conversation: Conversation,
}

/// All of a program but its unfinished line.
pub(super) struct Conversation {
    stream: TcpStream,
    /// The replies and the input that the socket has not taken yet.
    unsent: BytesMut,
    lines_received: u64,
    /// Whether it has sent a good line. A game lasts while any such program is connected.
    pub takes_part: bool,
    pub wanted_input: InputKinds,
}

impl Program {
    /// Takes over a new connection, whose stream never blocks.
    pub fn new(stream: TcpStream) -> Self {
        // Without this, input is only a little slower.
        let _ = stream.set_nodelay(true);
        let conversation = Conversation {
            stream,
            unsent: BytesMut::new(),
            lines_received: 0,
            takes_part: false,
            wanted_input: InputKinds::empty(),
        };
        Self {
            framer: Framer::with_limit(MAX_LINE_MIB << 20),
            conversation,
        }
    }

    /// Reads up to one `buffer` of what the program has sent, and hands on each whole line.
    pub fn take_turn(
        &mut self,
        buffer: &mut [u8],
        mut on_line: impl FnMut(&mut Conversation, &[u8]),
    ) -> Turn {
        let read = self.conversation.stream.read(buffer);
        let count_and_hand_on = |line: &[u8]| {
            self.conversation.lines_received += 1;
            on_line(&mut self.conversation, line);
        };
        match read {
            Ok(length @ 1..) => {
                self.framer.feed(&buffer[..length], count_and_hand_on);
                Turn::Spoke
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => Turn::Silent,
            Ok(0) | Err(_) => {
                // A last line counts even without its newline.
                self.framer.finish(count_and_hand_on);
                Turn::Left
            }
        }
    }
}

impl Conversation {
    /// Says that the latest line was dropped, and why.
    pub fn refuse(&mut self, cause: &str) {
        let reply = serde_json::json!({ "error": cause, "line": self.lines_received });
        self.queue(&reply.to_string());
    }

    /// Says what is amiss with the latest line, which was not dropped.
    pub fn warn(&mut self, cause: &str) {
        let reply = serde_json::json!({ "warning": cause, "line": self.lines_received });
        self.queue(&reply.to_string());
    }

    /// Tells the program of some input, if it has asked for that kind.
    pub fn offer(&mut self, input: &Input) {
        if self.wanted_input.contains(input.kind()) {
            let line = serde_json::to_string(input).expect("input holds only what JSON can spell");
            self.queue(&line);
        }
    }

    /// Sends as much as the socket takes now.
    pub fn flush(&mut self) {
        while !self.unsent.is_empty() {
            // A full socket is tried again in a later round, and a closed one is noticed by a read.
            let Ok(length @ 1..) = self.stream.write(&self.unsent) else {
                return;
            };
            self.unsent.advance(length);
        }
    }

    /// Only whole lines are left out, so whatever the program reads is JSON.
    fn queue(&mut self, line: &str) {
        if self.unsent.len() < MOST_UNSENT_BYTES {
            self.unsent.extend_from_slice(line.as_bytes());
            self.unsent.extend_from_slice(b"\n");
        }
    }
}
