//! The buttons that name an action in their `data-action`.

use std::rc::Rc;

use app::{Action, App, panels};
use web_sys::{HtmlElement, MouseEvent};

use super::labels::Labels;
use crate::resources::Resources;
use crate::{commands, dom, input};

/// Every such button. Each shows by itself whether its command is possible, and switched on.
pub struct Buttons {
    resources: Rc<Resources>,
    buttons: Vec<Button>,
}

struct Button {
    element: HtmlElement,
    action: &'static Action,
}

impl Buttons {
    /// Finds the buttons, and gives them their commands.
    pub fn new(resources: &Rc<Resources>) -> Self {
        let mut buttons = Vec::new();
        for element in dom::all("button[data-action]") {
            let name = element.get_attribute("data-action").unwrap_or_default();
            let Some(action) = Action::named(&name) else {
                panic!("a button names the unknown action {name}");
            };
            dom::listen(&element, "click", |_: &MouseEvent| {
                commands::send(action.command.clone());
            });
            buttons.push(Button { element, action });
        }

        // A click must not keep the keyboard, or Space would press the button again and not pause.
        dom::listen(&dom::by_id("hud"), "click", |event: &MouseEvent| {
            let is_by_pointer = event.detail() > 0;
            if is_by_pointer
                && let Some(focused) = dom::document().active_element()
                && !dom::matches(&focused, "input")
            {
                input::give_up_focus(&focused);
            }
        });
        Self {
            resources: Rc::clone(resources),
            buttons,
        }
    }

    /// Gives each button its tooltip, in the language that is now spoken.
    pub fn show_tooltips(&self) {
        for Button { element, action } in &self.buttons {
            let keys = input::keys_of(&self.resources.assets, action.name);
            element.set_title(&panels::tooltip(action, &keys));
            if dom::matches(element, ".icon") {
                dom::set_attribute(element, "aria-label", &action.does());
            }
        }
    }

    /// Makes each button look as the app says.
    pub fn reflect(&self, app: &App, labels: &Labels) {
        for Button { element, action } in &self.buttons {
            let control = app.control(&action.command);
            dom::set_shown(element, control.visible);
            dom::set_flag(element, "disabled", !control.enabled);
            if element.has_attribute("aria-pressed") {
                dom::set_attribute(element, "aria-pressed", &control.active.to_string());
            }
            // The words are those that the scenes write on the window's button for the same action.
            if element.has_attribute("data-label") {
                let words = &self.resources.assets.button_texts[action.name];
                let english = match &words.active_text {
                    Some(active_text) if control.active => active_text,
                    _ => &words.text,
                };
                dom::set_text(element, labels.translate(english));
            }
        }
    }
}
