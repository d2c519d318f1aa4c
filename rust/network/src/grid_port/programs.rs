//! All the programs on the port for grid games, and the one game that they share.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

use mio::net::TcpStream;
use overlay::{Input, InputKinds, LiveGame, Templates};
use parking_lot::Mutex;
use world::Ending;

use super::program::{Conversation, MAX_LINE_MIB, Program};
use super::{GridListener, GridStatus};
use crate::listener::{Clients, Turn};

/// Each program may hold a long unfinished line, so their number bounds the memory.
const MOST_PROGRAMS: usize = 16;

/// What the port's thread works with.
pub(super) struct Programs<L: GridListener> {
    by_number: BTreeMap<usize, Program>,
    game: CurrentGame<L>,
    inputs: Receiver<Input>,
    status: Arc<Mutex<GridStatus>>,
    /// Whether a program that takes part has had more to say in this round.
    is_busy: bool,
}

/// The game that is under way, or the one that the next good line will begin.
struct CurrentGame<L> {
    listener: L,
    /// Every game starts with these.
    templates: Templates,
    checker: LiveGame,
    has_begun: bool,
}

impl<L: GridListener> Programs<L> {
    /// Starts with no program. `status` is kept up to date, and `inputs` are passed on.
    pub fn new(
        listener: L,
        templates: Templates,
        inputs: Receiver<Input>,
        status: Arc<Mutex<GridStatus>>,
    ) -> Self {
        let game = CurrentGame {
            listener,
            checker: LiveGame::new(&templates),
            templates,
            has_begun: false,
        };
        Self {
            by_number: BTreeMap::new(),
            game,
            inputs,
            status,
            is_busy: false,
        }
    }

    fn conversations(&mut self) -> impl Iterator<Item = &mut Conversation> {
        let programs = self.by_number.values_mut();
        programs.map(|program| &mut program.conversation)
    }

    fn disconnect(&mut self, number: usize) {
        if let Some(mut program) = self.by_number.remove(&number) {
            // It may have closed only its own half, and still read the replies.
            program.conversation.flush();
        }
        if !self.conversations().any(|other| other.takes_part) {
            self.game.end(Ending::ProgramLeft);
        }
    }

    fn send_waiting_input(&mut self, last: Option<Input>) {
        let inputs: Vec<Input> = self.inputs.try_iter().chain(last).collect();
        for conversation in self.conversations() {
            for input in &inputs {
                conversation.offer(input);
            }
            conversation.flush();
        }
    }
}

impl<L: GridListener> Clients for Programs<L> {
    fn connect(&mut self, number: usize, stream: TcpStream) {
        let mut program = Program::new(stream);
        if self.by_number.len() < MOST_PROGRAMS {
            self.by_number.insert(number, program);
            return;
        }
        let cause = format!("up to {MOST_PROGRAMS} programs may be connected at once");
        program.conversation.refuse(&cause);
        program.conversation.flush();
    }

    fn take_turn(&mut self, number: usize, buffer: &mut [u8]) -> Turn {
        let Some(program) = self.by_number.get_mut(&number) else {
            return Turn::Left;
        };
        // A program that has quit may still have lines to be read. Its successor waits for them,
        // or it would join the old game.
        if self.is_busy && !program.conversation.takes_part {
            return Turn::Spoke;
        }
        let turn = program.take_turn(buffer, |conversation, line| {
            self.game.receive(line, conversation);
        });
        match turn {
            Turn::Spoke | Turn::Flooded => self.is_busy |= program.conversation.takes_part,
            Turn::Left => self.disconnect(number),
            Turn::Silent => {}
        }
        turn
    }

    fn finish_round(&mut self) {
        self.is_busy = false;
        // The status comes first, so that a game is never on show before its input is wanted.
        let mut wanted_input = InputKinds::empty();
        for conversation in self.conversations() {
            wanted_input |= conversation.wanted_input;
        }
        *self.status.lock() = GridStatus {
            has_game: self.game.has_begun,
            wanted_input,
        };
        self.game.listener.caught_up();
        self.send_waiting_input(None);
    }
}

impl<L: GridListener> Drop for Programs<L> {
    fn drop(&mut self) {
        self.send_waiting_input(Some(Input::Exit));
        self.game.end(Ending::StoppedByUser);
    }
}

impl<L: GridListener> CurrentGame<L> {
    /// Passes a good line on, and replies to a bad one.
    fn receive(&mut self, line: &[u8], conversation: &mut Conversation) {
        if line.len() > MAX_LINE_MIB << 20 {
            conversation.refuse(&format!(
                "dropped: a line may have up to {MAX_LINE_MIB} MiB"
            ));
            return;
        }
        if line.trim_ascii().is_empty() {
            return;
        }
        let accepted = match self.checker.receive(line) {
            Ok(accepted) => accepted,
            Err(cause) => {
                conversation.refuse(&cause);
                return;
            }
        };

        conversation.takes_part = true;
        if let Some(kinds) = accepted.input {
            conversation.wanted_input = kinds;
        }
        for warning in &accepted.warnings {
            conversation.warn(warning);
        }
        if let Some(setup) = &accepted.setup {
            self.has_begun = true;
            self.listener.set_up(setup);
        }
        if let Some(step) = &accepted.step {
            self.has_begun = true;
            self.listener.step(step);
        }
        if accepted.ends_game {
            self.end(Ending::EndedByProgram);
        }
    }

    /// Ends the game if it has begun, and gets ready for the next.
    fn end(&mut self, ending: Ending) {
        if self.has_begun {
            self.listener.ended(ending);
        }
        self.has_begun = false;
        self.checker = LiveGame::new(&self.templates);
    }
}
