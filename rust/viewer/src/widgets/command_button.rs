//! The button that scenes use for every action.

use app::{Action, App, panels};
use godot::classes::{Button, Engine, IButton, InputEvent, Texture2D};
use godot::prelude::*;

use crate::commands::{self, ZappyCommand};
use crate::convert::text;
use crate::keys::{KeyboardLayout, keys_of};
use crate::sample::is_being_edited;

/// A button that sends the command of an action. It shows by itself whether that is possible, and switched on.
#[derive(GodotClass)]
#[class(tool, init, base = Button)]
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
    inactive_icon: Option<Gd<Texture2D>>,
    inactive_text: GString,
    known_action: Option<&'static Action>,
    /// The state that the button shows now.
    shown: Option<app::Control>,
    base: Base<Button>,
}

#[godot_api]
impl IButton for CommandButton {
    fn ready(&mut self) {
        self.known_action = Action::named(&self.action.to_string());
        // A button that has just been added in the editor has no action yet.
        if self.known_action.is_none() && !Engine::singleton().is_editor_hint() {
            let path = self.base().get_path();
            godot_error!("{path} names the unknown action \"{}\"", self.action);
        }
        self.inactive_icon = self.base().get_button_icon();
        self.inactive_text = self.base().get_text();
        if !is_being_edited(&self.base()) {
            self.base_mut().add_to_group(Self::GROUP);
        }
    }

    fn pressed(&mut self) {
        // A click has flipped the look, and only the app says what it should be.
        self.shown = None;
        if let Some(action) = self.known_action {
            commands::send(&self.base(), action.command.clone());
        }
    }

    /// A click must not keep the keyboard, or Space would press this button again instead of pausing.
    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if event.is_class("InputEventMouseButton") && event.is_released() {
            self.base_mut().call_deferred("release_focus", &[]);
        }
    }

    fn get_tooltip(&self, _at: Vector2) -> GString {
        let Some(action) = self.known_action else {
            return GString::new();
        };
        let keys = keys_of(action.name, &KeyboardLayout::current());
        text(&panels::tooltip(action, &keys))
    }
}

#[godot_api]
impl CommandButton {
    /// The button has been pressed. Connect it to `_on_command` of its scene's root.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);
}

impl CommandButton {
    /// The group of nodes that every command button joins.
    pub const GROUP: &str = "command_buttons";

    /// Makes the button show whether its command is on offer, possible and switched on.
    pub fn reflect(&mut self, app: &App) {
        let Some(action) = self.known_action else {
            return;
        };
        let control = app.control(&action.command);
        if self.shown == Some(control) {
            return;
        }
        self.shown = Some(control);

        let mut icon = self.inactive_icon.clone();
        if control.active && self.active_icon.is_some() {
            icon = self.active_icon.clone();
        }
        let mut words = self.inactive_text.clone();
        if control.active && !self.active_text.is_empty() {
            words = self.active_text.clone();
        }
        let mut button = self.base_mut();
        button.set_visible(control.visible);
        button.set_disabled(!control.enabled);
        button.set_pressed_no_signal(control.active);
        button.set_button_icon(icon.as_ref());
        button.set_text(&words);
    }
}
