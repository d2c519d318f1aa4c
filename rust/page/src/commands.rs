//! The one queue to which every key, button and touch sends its command.

use std::cell::RefCell;

use app::Command;

thread_local! {
    static QUEUE: RefCell<Vec<Command>> = RefCell::default();
}

/// Leaves a command for the next frame.
pub fn send(command: Command) {
    QUEUE.with_borrow_mut(|queue| queue.push(command));
}

/// Returns the commands that have been sent since the last call, in order.
pub fn take() -> Vec<Command> {
    QUEUE.take()
}
