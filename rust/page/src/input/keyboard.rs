//! The keyboard, with the keys of the window's InputMap.

use std::cell::RefCell;
use std::rc::Rc;

use app::steering::{self, HELD_ACTIONS, HeldAction};
use app::{Action, Command, Menu};
use page_assets::{Assets, Key, KeyName};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use crate::resources::Resources;
use crate::{commands, dom};

/// The action that typing `?` means, wherever the layout has that character.
const HELP_ACTION: &str = "help";

/// The keys of these actions are left to the browser, or belong to a game that takes input.
const ACTIONS_OF_WINDOW_ONLY: [&str; 5] =
    ["quit", "fullscreen", "game_keys", "pause_game", "step_game"];

/// Sends the command of each key, and moves the camera while its keys are down.
pub struct Keyboard {
    held: Rc<RefCell<Vec<HeldKey>>>,
}

struct HeldKey {
    /// The key's place, by which its release is known.
    code: String,
    action: &'static HeldAction,
    /// A tap that is shorter than a frame still moves the camera once.
    is_released: bool,
}

impl Keyboard {
    /// Begins to listen.
    pub fn new(resources: Rc<Resources>) -> Self {
        let held = Rc::<RefCell<Vec<HeldKey>>>::default();
        let on_press = Rc::clone(&held);
        dom::listen(&dom::window(), "keydown", move |event: &KeyboardEvent| {
            handle_press(event, &resources.assets, &mut on_press.borrow_mut());
        });
        let on_release = Rc::clone(&held);
        dom::listen(&dom::window(), "keyup", move |event: &KeyboardEvent| {
            for key in on_release.borrow_mut().iter_mut() {
                key.is_released |= key.code == event.code();
            }
        });
        // Another window hears of the release.
        let on_blur = Rc::clone(&held);
        dom::listen(&dom::window(), "blur", move |_: &Event| {
            on_blur.borrow_mut().clear();
        });
        Self { held }
    }

    /// Moves the camera as far as the held keys take it in a frame of some length.
    pub fn move_camera(&self, seconds: f32) {
        let mut held = self.held.borrow_mut();
        let actions: Vec<&HeldAction> = held.iter().map(|key| key.action).collect();
        let pixels = steering::PAN_SPEED * seconds;
        let radians = steering::TURN_SPEED * seconds;
        for movement in steering::held_moves(&actions, pixels, radians) {
            commands::send(Command::Camera(movement));
        }
        held.retain(|key| !key.is_released);
    }
}

/// Names an action's keys as a QWERTY keyboard labels them, such as `Shift+N`.
pub fn keys_of(assets: &Assets, action: &str) -> Vec<String> {
    let mut names = Vec::new();
    if action == HELP_ACTION {
        names.push("?".to_owned());
    }
    for key in keys(assets).filter(|key| key.action == action) {
        let ctrl = if key.ctrl { "Ctrl+" } else { "" };
        let shift = if key.shift { "Shift+" } else { "" };
        names.push(format!("{ctrl}{shift}{}", key.label));
    }
    names
}

fn keys(assets: &Assets) -> impl Iterator<Item = &Key> {
    let is_of_page = |key: &&Key| !ACTIONS_OF_WINDOW_ONLY.contains(&key.action.as_str());
    assets.keys.iter().filter(is_of_page)
}

fn handle_press(event: &KeyboardEvent, assets: &Assets, held: &mut Vec<HeldKey>) {
    if event.default_prevented() || is_for_focused_element(event) {
        return;
    }
    let Some(name) = action_name_of(event, assets) else {
        return;
    };
    let action = Action::named(name);
    let is_for_menus = action
        .is_some_and(|action| matches!(action.command, Command::Back | Command::Menu(Menu::Help)));
    if !is_for_menus && !dom::all("dialog[open]").is_empty() {
        return;
    }

    event.prevent_default();
    if let Some(action) = action {
        if !event.repeat() || steering::repeats(&action.command) {
            commands::send(action.command.clone());
        }
    } else if let Some(action) = HELD_ACTIONS.iter().find(|action| action.name == name) {
        held.retain(|key| key.code != event.code());
        held.push(HeldKey {
            code: event.code(),
            action,
            is_released: false,
        });
    }
}

/// A field takes every key, and a button its Space. Esc hands the keys back to the board.
fn is_for_focused_element(event: &KeyboardEvent) -> bool {
    let Some(focused) = dom::target_of(event) else {
        return false;
    };
    if event.key() == "Escape" && dom::matches(&focused, "#hud *") {
        give_up_focus(&focused);
        return true;
    }
    // The start screen scrolls, and has no game for the keys to move.
    let is_shortcut = event.ctrl_key() || event.meta_key();
    let is_scrolling = !dom::by_id("start").hidden() && !is_shortcut;
    let presses_button = event.key() == " " && dom::matches(&focused, "button");
    dom::matches(&focused, "input") || presses_button || is_scrolling
}

/// Hands the keys back to the board.
pub fn give_up_focus(element: &Element) {
    // An element that has no focus has none to lose.
    let _ = element.unchecked_ref::<HtmlElement>().blur();
}

fn action_name_of<'a>(event: &KeyboardEvent, assets: &'a Assets) -> Option<&'a str> {
    if event.alt_key() {
        return None;
    }
    let ctrl = event.ctrl_key() || event.meta_key();
    let typed = event.key().to_lowercase();
    if typed == "?" && !ctrl {
        return Some(HELP_ACTION);
    }
    let mut place = event.code();
    let mut shift = event.shift_key();
    // A digit counts as its own key however it is typed. AZERTY, for one, needs Shift for it.
    if typed.parse::<u8>().is_ok() {
        place = format!("Digit{typed}");
        shift = false;
    }
    let is_pressed = |key: &&Key| {
        let is_same_key = match &key.key {
            KeyName::Place(code) => *code == place,
            KeyName::Letter(letter) => typed == letter.to_string(),
        };
        is_same_key && key.ctrl == ctrl && key.shift == shift
    };
    Some(&keys(assets).find(is_pressed)?.action)
}
