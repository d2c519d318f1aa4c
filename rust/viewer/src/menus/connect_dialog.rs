use app::panels::Tone;
use app::{Changes, Command};
use godot::classes::{Button, Control, Label, LineEdit, VBoxContainer};
use godot::prelude::*;

use crate::commands;
use crate::convert::text;
use crate::frame::Frame;
use crate::widgets::Ink;

/// Host and port. It hides when the map arrives, and returns with the reason on an error.
#[derive(GodotClass)]
// The editor has a class named ConnectDialog already, so only the node goes by that name.
#[class(init, base = VBoxContainer, rename = ZappyConnectDialog)]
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
    base: Base<VBoxContainer>,
}

#[godot_api]
impl ConnectDialog {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| {
            let servers = &app.settings().recent_servers;
            let latest = app.server().or(servers.first().map(String::as_str));
            if let Some((host, port)) = latest
                .filter(|_| self.filled_from.as_deref() != latest)
                .and_then(|it| it.rsplit_once(':'))
            {
                self.host.set_text(host);
                self.port.set_text(port);
                self.filled_from = latest.map(str::to_owned);
            }
            self.recent.set_visible(!servers.is_empty());
            for (index, button) in self.recent.get_children().iter_shared().enumerate() {
                let mut button = button.cast::<Button>();
                button.set_visible(index < servers.len());
                button.set_text(&text(servers.get(index).map_or("", String::as_str)));
            }
            let status = app
                .trouble()
                .map(|cause| (cause, Tone::Warning))
                .or(app.server().map(|_| ("Connecting…", Tone::Muted)));
            self.status.set_visible(status.is_some());
            if let Some((words, tone)) = status {
                self.status.set_text(&text(words));
                self.status.set_self_modulate(self.ink.tone(tone));
            }
        });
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
        commands::send(Command::Connect {
            host: self.host.get_text().to_string(),
            port: self.port.get_text().to_string(),
        });
    }

    #[func]
    fn _on_recent_pressed(&self, index: i32) {
        let server = self
            .recent
            .get_child(index)
            .map(|button| button.cast::<Button>().get_text().to_string());
        commands::send(Command::Connect {
            host: server.unwrap_or_default(),
            port: String::new(),
        });
    }
}
