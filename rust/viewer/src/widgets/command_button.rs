use app::{Action, App};
use godot::classes::{Button, IButton, InputEvent, Texture2D};
use godot::prelude::*;

use crate::commands;
use crate::keys::keys_of;

/// A button that sends the command of an action. It shows by itself whether that is possible, and switched on.
#[derive(GodotClass)]
#[class(init, base = Button)]
pub struct CommandButton {
    /// The action's name, as in rust/app/src/actions.rs and the InputMap.
    #[export]
    action: GString,
    /// Replaces the icon while the command is on, in place of a pressed look.
    #[export]
    active_icon: Option<Gd<Texture2D>>,
    /// Replaces the text while the command is on.
    #[export]
    active_text: GString,
    resting: (Option<Gd<Texture2D>>, GString),
    known: Option<&'static Action>,
    shown: Option<app::Control>,
    base: Base<Button>,
}

#[godot_api]
impl IButton for CommandButton {
    fn ready(&mut self) {
        self.known = Action::named(&self.action.to_string());
        if self.known.is_none() {
            godot_error!(
                "{} names the unknown action \"{}\"",
                self.base().get_path(),
                self.action
            );
        }
        self.resting = (self.base().get_button_icon(), self.base().get_text());
        self.base_mut().add_to_group(Self::GROUP);
    }

    fn pressed(&mut self) {
        // A click has flipped the look, and only the app says what it should be.
        self.shown = None;
        self.known
            .into_iter()
            .for_each(|action| commands::send(action.command.clone()));
    }

    /// A click must not keep the keyboard, or Space would press this button again instead of pausing.
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if event.is_class("InputEventMouseButton") && event.is_released() {
            self.base_mut().call_deferred("release_focus", &[]);
        }
    }

    fn get_tooltip(&self, _at: Vector2) -> GString {
        let Some(Action { name, does, .. }) = self.known else {
            return GString::new();
        };
        let keys = keys_of(name).join(" or ");
        if keys.is_empty() || does.is_empty() {
            (*does).into()
        } else {
            format!("{does}  ({keys})").as_str().into()
        }
    }
}

impl CommandButton {
    pub const GROUP: &str = "command_buttons";

    pub fn reflect(&mut self, app: &App) {
        let Some(control) = self
            .known
            .map(|action| app.control(&action.command))
            .filter(|it| self.shown.replace(*it) != Some(*it))
        else {
            return;
        };
        let icon = self
            .active_icon
            .clone()
            .filter(|_| control.active)
            .or(self.resting.0.clone());
        let text = if control.active && !self.active_text.is_empty() {
            self.active_text.clone()
        } else {
            self.resting.1.clone()
        };
        let mut button = self.base_mut();
        button.set_visible(control.visible);
        button.set_disabled(!control.enabled);
        button.set_pressed_no_signal(control.active);
        button.set_button_icon(icon.as_ref());
        button.set_text(&text);
    }
}
