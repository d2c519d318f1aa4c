//! The part of the start menu that asks for a server.

use app::panels::Tone;
use app::{App, Command};
use godot::classes::{Button, Control, Label, LineEdit, VBoxContainer};
use godot::prelude::*;
use words::tr;

use crate::commands::{self, ZappyCommand};
use crate::connection::ConnectionState;
use crate::convert::text;
use crate::view::View;
use crate::widgets::Ink;

/// Asks for a host and a port. It hides when the map arrives, and returns with the reason on an error.
#[derive(GodotClass)]
// The editor has a class named ConnectDialog already, so only the node goes by that name.
#[class(tool, init, base = VBoxContainer, rename = ZappyConnectDialog)]
pub struct ConnectDialog {
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(node = "%Host")]
    host: OnReady<Gd<LineEdit>>,
    #[init(node = "%Port")]
    port: OnReady<Gd<LineEdit>>,
    #[init(node = "%Status")]
    status: OnReady<Gd<Label>>,
    #[init(node = "%Recent")]
    recent: OnReady<Gd<Control>>,
    /// The server that the fields were last filled in from.
    filled_from: Option<String>,
    /// Whether the connection is busy with a server.
    is_connecting: bool,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl ConnectDialog {
    /// The user has asked to watch a server.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_controls_changed(&mut self, view: View) {
        let app = view.app();
        self.fill_fields(&app);
        self.show_recent(&app.settings().recent_servers);
        self.show_status(&app);
    }

    #[func]
    fn _on_state_changed(&mut self, state: ConnectionState) {
        self.is_connecting = state != ConnectionState::Disconnected;
    }

    #[func]
    fn _on_map_initialized(&mut self, _width: i64, _height: i64) {
        self.base_mut().hide();
    }

    #[func]
    fn _on_world_reset(&mut self) {
        self.base_mut().show();
    }

    #[func]
    fn _on_submitted(&self) {
        commands::send(
            &self.base(),
            Command::Connect {
                host: self.host.get_text().to_string(),
                port: self.port.get_text().to_string(),
            },
        );
    }

    #[func]
    fn _on_recent_pressed(&self, index: i32) {
        let Some(button) = self.recent.get_child(index) else {
            return;
        };
        // The button's text holds the port too.
        commands::send(
            &self.base(),
            Command::Connect {
                host: button.cast::<Button>().get_text().to_string(),
                port: String::new(),
            },
        );
    }
}

impl ConnectDialog {
    /// Fills in the latest server, once, so that what the user then types stays.
    fn fill_fields(&mut self, app: &App) {
        let most_recent = app.settings().recent_servers.first();
        let Some(latest) = app.server().or(most_recent.map(String::as_str)) else {
            return;
        };
        if self.filled_from.as_deref() != Some(latest)
            && let Some((host, port)) = latest.rsplit_once(':')
        {
            self.host.set_text(host);
            self.port.set_text(port);
            self.filled_from = Some(latest.to_owned());
        }
    }

    fn show_recent(&mut self, servers: &[String]) {
        self.recent.set_visible(!servers.is_empty());
        for (index, button) in self.recent.get_children().iter_shared().enumerate() {
            let mut button = button.cast::<Button>();
            button.set_visible(index < servers.len());
            button.set_text(&text(servers.get(index).map_or("", String::as_str)));
        }
    }

    fn show_status(&mut self, app: &App) {
        if let Some(cause) = app.trouble() {
            self.say(cause, Tone::Warning);
        } else if self.is_connecting {
            self.say(&tr!("connecting"), Tone::Muted);
        } else {
            self.status.hide();
        }
    }

    fn say(&mut self, words: &str, tone: Tone) {
        self.status.set_text(&text(words));
        self.status.set_self_modulate(self.ink.tone(tone));
        self.status.show();
    }
}
