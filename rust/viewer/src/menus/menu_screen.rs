//! The layer that a menu lies on.

use app::{App, Command, Menu};
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;

use crate::keys::action_of;
use crate::view::View;

/// The menus that a screen can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = GString)]
pub enum MenuName {
    /// What shows while there is no game.
    #[default]
    Start,
    /// What Esc opens during a game.
    Pause,
    /// The settings.
    Settings,
    /// The list of keys.
    Help,
}

/// Shows its children while its menu is the one on top, and keeps every key but the window's own from the board.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct MenuScreen {
    /// The menu that this screen holds.
    #[export]
    menu: MenuName,
    /// Gets the keyboard when the menu opens.
    #[export]
    first_focus: Option<Gd<Control>>,
    is_open: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for MenuScreen {
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if !self.is_open {
            return;
        }
        let passes = action_of(&event).is_some_and(|action| works_in_menus(&action.command));
        if !passes && let Some(mut viewport) = self.base().get_viewport() {
            viewport.set_input_as_handled();
        }
    }
}

#[godot_api]
impl MenuScreen {
    #[func]
    fn _on_menu_changed(&mut self, view: View) {
        let is_open = menu_on_top(&view.app()) == Some(self.menu);
        let has_just_opened = is_open && !self.is_open;
        self.is_open = is_open;
        self.base_mut().set_visible(is_open);
        if has_just_opened
            && let Some(control) = &mut self.first_focus
            && control.is_instance_valid()
        {
            control.grab_focus();
        }
    }
}

fn menu_on_top(app: &App) -> Option<MenuName> {
    match app.menu() {
        Some(Menu::Pause) => Some(MenuName::Pause),
        Some(Menu::Settings) => Some(MenuName::Settings),
        Some(Menu::Help) => Some(MenuName::Help),
        None if app.shows_start_menu() => Some(MenuName::Start),
        None => None,
    }
}

fn works_in_menus(command: &Command) -> bool {
    matches!(
        command,
        Command::Back
            | Command::Menu(_)
            | Command::Fullscreen
            | Command::ChooseFile
            | Command::Quit
    )
}
