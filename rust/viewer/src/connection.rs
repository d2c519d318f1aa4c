//! The node that owns the sockets, the files and their threads.

use app::{Changes, Command, Settings, Status, SystemReport};
use desktop::{Driver, DriverOptions};
use godot::prelude::*;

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

/// What [signal ZappyWorld.starting] carries.
#[derive(GodotClass)]
#[class(no_init)]
pub struct Startup {
    /// How the connection is to behave.
    pub options: DriverOptions,
    /// The user's settings, which the connection fills in.
    pub settings: Settings,
}

/// What [signal ZappyConnection.reported] carries.
#[derive(GodotClass)]
#[class(no_init)]
pub struct Reports {
    /// What has happened since the last frame, in order.
    pub list: Vec<SystemReport>,
}

/// Owns the connection to the server, the open file and the recordings. Their work is done on other threads.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct ZappyConnection {
    /// Disconnected, Connecting, AwaitingWelcome, Ready or Error. In Error it may still be trying again.
    #[var(no_set)]
    state: ConnectionState,
    driver: Driver,
    base: Base<Node>,
}

#[godot_api]
impl INode for ZappyConnection {
    fn ready(&mut self) {
        // Before the world, so that what has arrived is shown in the same frame.
        self.base_mut().set_process_priority(-1);
    }

    fn process(&mut self, _delta: f64) {
        let list = self.driver.take_reports();
        if !list.is_empty() {
            let reports = Gd::from_object(Reports { list });
            self.signals().reported().emit(&reports);
        }
    }

    fn exit_tree(&mut self) {
        // Dropping the driver ends every thread and finishes the recording.
        self.driver = Driver::default();
    }
}

#[godot_api]
impl ZappyConnection {
    /// [member state] has changed.
    #[signal]
    fn state_changed(state: GString);

    /// Something has happened outside the viewer. [ZappyWorld] listens to this.
    #[signal]
    fn reported(reports: Gd<Reports>);

    /// Stops watching, and returns to the start menu.
    #[func]
    fn close(&self) {
        commands::send(Command::Leave);
    }

    #[func]
    fn _on_starting(&mut self, mut startup: Gd<Startup>) {
        let mut startup = startup.bind_mut();
        self.driver = Driver::new(startup.options.clone());
        startup.settings = self.driver.load_settings();
    }

    #[func]
    fn _on_frame(&mut self, mut frame: Gd<Frame>) {
        let requests = std::mem::take(&mut frame.bind_mut().system_requests);
        for request in requests {
            self.driver.carry_out(request);
        }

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
