//! The state of the connection, for scripts.

use app::{Changes, Command};
use godot::prelude::*;
use network::Status;

use crate::commands;
use crate::frame::Frame;

/// How far the connection has got. Scripts see the name as a string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, GodotConvert, Var)]
#[godot(via = GString)]
pub enum ConnectionState {
    /// No server is being watched.
    #[default]
    Disconnected,
    /// The server is being dialled.
    Connecting,
    /// The server has answered, and has not greeted yet.
    AwaitingWelcome,
    /// The game is coming in.
    Ready,
    /// The connection has failed, and may be tried again.
    Error,
}

/// The connection to the server, which lives on a thread of its own, as a node.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct ZappyConnection {
    /// Disconnected, Connecting, AwaitingWelcome, Ready or Error. In Error it may still be trying again.
    #[var(no_set)]
    state: ConnectionState,
    base: Base<Node>,
}

#[godot_api]
impl ZappyConnection {
    /// [member state] has changed.
    #[signal]
    fn state_changed(state: GString);

    /// Stops watching, and returns to the start menu.
    #[func]
    fn close(&self) {
        commands::send(Command::Leave);
    }

    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| {
            let state = match app.connection() {
                None => ConnectionState::Disconnected,
                Some(Status::Connecting) => ConnectionState::Connecting,
                Some(Status::AwaitingWelcome) => ConnectionState::AwaitingWelcome,
                Some(Status::Ready) => ConnectionState::Ready,
                Some(Status::Waiting(_) | Status::Failed(_)) => ConnectionState::Error,
            };
            if self.state != state {
                self.state = state;
                self.signals().state_changed().emit(&state.to_godot());
            }
        });
    }
}
