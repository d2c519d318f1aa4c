//! The node that owns the sockets, the files and their threads.

use std::sync::Mutex;

use app::{Command, Settings, Status, SystemReport, SystemRequest};
use desktop::{Driver, DriverOptions, HeadStart};
use godot::prelude::*;
use launch::{Launch, Source};

use crate::commands::ZappyCommand;

/// The file that was begun before there was a scene, until the connection takes it over.
static HEAD_START: Mutex<Option<HeadStart>> = Mutex::new(None);

/// Starts to read the file of a render, if that is what the engine is being started for.
pub fn begin_head_start() {
    if let Ok(launch) = Launch::from_environment()
        && let Ok(mut held) = HEAD_START.lock()
    {
        *held = HeadStart::begin(&launch);
    }
}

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

/// What [signal ZappyWorld.system_requested] carries.
#[derive(GodotClass)]
#[class(no_init)]
pub struct Requests {
    /// What is to be done, in order.
    pub list: Vec<SystemRequest>,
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
        if list.is_empty() {
            return;
        }
        let states: Vec<_> = list.iter().filter_map(state_after_report).collect();
        let reports = Gd::from_object(Reports { list });
        self.signals().reported().emit(&reports);
        for state in states {
            self.set_state(state);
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

    /// [method close] has been called.
    #[signal]
    fn closed(command: Gd<ZappyCommand>);

    /// Stops watching, and returns to the start menu.
    #[func]
    fn close(&mut self) {
        self.signals()
            .closed()
            .emit(&ZappyCommand::of(Command::Leave));
    }

    #[func]
    fn _on_starting(&mut self, mut startup: Gd<Startup>) {
        let mut startup = startup.bind_mut();
        self.driver = Driver::new(startup.options.clone());
        if let Ok(mut held) = HEAD_START.lock()
            && let Some(head_start) = held.take()
        {
            self.driver.take_over(head_start);
        }
        startup.settings = self.driver.load_settings();
    }

    #[func]
    fn _on_system_requested(&mut self, mut requests: Gd<Requests>) {
        let requests = std::mem::take(&mut requests.bind_mut().list);
        for request in requests {
            let state = state_after_request(&request);
            self.driver.carry_out(request);
            if let Some(state) = state {
                self.set_state(state);
            }
        }
    }
}

impl ZappyConnection {
    fn set_state(&mut self, state: ConnectionState) {
        if self.state != state {
            self.state = state;
            self.signals().state_changed().emit(&state.to_godot());
        }
    }
}

fn state_after_request(request: &SystemRequest) -> Option<ConnectionState> {
    match request {
        SystemRequest::Stop | SystemRequest::Start(Source::File { .. }) => {
            Some(ConnectionState::Disconnected)
        }
        SystemRequest::Start(_) => Some(ConnectionState::Connecting),
        _ => None,
    }
}

fn state_after_report(report: &SystemReport) -> Option<ConnectionState> {
    match report {
        SystemReport::StartFailed(_) => Some(ConnectionState::Disconnected),
        SystemReport::ConnectionChanged(status) => Some(match status {
            Status::Connecting => ConnectionState::Connecting,
            Status::AwaitingWelcome => ConnectionState::AwaitingWelcome,
            Status::Ready => ConnectionState::Ready,
            Status::Waiting(_) | Status::Failed(_) => ConnectionState::Error,
        }),
        _ => None,
    }
}
