//! The one way up. Any node sends; `ZappyWorld` hands the queue to the app once a frame.
//! A queue, and not a call, so that a node may send while the world is calling it.

use std::cell::RefCell;

use app::Command;

thread_local! {
    static QUEUE: RefCell<Vec<Command>> = const { RefCell::new(Vec::new()) };
}

/// Queues a command for the next frame.
pub fn send(command: Command) {
    QUEUE.with_borrow_mut(|queue| queue.push(command));
}

/// Empties the queue, oldest command first.
pub fn take() -> Vec<Command> {
    QUEUE.take()
}
