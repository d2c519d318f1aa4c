use app::{Changes, Command, Menu};
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;

use crate::frame::Frame;
use crate::keys::action_of;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, GodotConvert, Var, Export)]
#[godot(via = GString)]
pub enum MenuName {
    #[default]
    Start,
    Pause,
    Settings,
    Help,
}

/// Shows its children while its menu is the one on top, and keeps every key but the window's own from the board.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct MenuScreen {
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
        let is_the_windows = |command: &Command| {
            matches!(
                command,
                Command::Back
                    | Command::Menu(_)
                    | Command::Fullscreen
                    | Command::ChooseFile
                    | Command::Quit
            )
        };
        if self.is_open && !action_of(&event).is_some_and(|action| is_the_windows(&action.command))
        {
            self.base()
                .get_viewport()
                .into_iter()
                .for_each(|mut viewport| viewport.set_input_as_handled());
        }
    }
}

#[godot_api]
impl MenuScreen {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| {
            let on_top = match app.menu() {
                Some(Menu::Pause) => Some(MenuName::Pause),
                Some(Menu::Settings) => Some(MenuName::Settings),
                Some(Menu::Help) => Some(MenuName::Help),
                None => app.shows_start_menu().then_some(MenuName::Start),
            };
            let (is_open, was_open) = (on_top == Some(self.menu), self.is_open);
            self.is_open = is_open;
            self.base_mut().set_visible(is_open);
            self.first_focus
                .iter_mut()
                .filter(|_| is_open && !was_open)
                .for_each(|control| control.grab_focus());
        });
    }
}
