//! The menus, each of which is a `dialog`.

use app::{App, Command, Menu, panels};
use page_assets::Assets;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement};

use crate::dom::{self, Node, View};
use crate::{commands, input};

const MENUS: [(&str, Menu); 3] = [
    ("pause-menu", Menu::Pause),
    ("settings-menu", Menu::Settings),
    ("help-menu", Menu::Help),
];

/// Fills the list of keys.
pub fn show_keys(assets: &Assets) {
    let mut groups = panels::key_groups(|action| input::keys_of(assets, action));
    groups.extend(panels::gamepad_groups());
    let list = dom::by_id("keys");
    // A new view knows nothing of the list that was shown in another language.
    dom::set_text(&list, "");
    View::new(&list).show(groups.iter().map(key_group).collect());
}

/// Has the app hear of each way in which a browser closes a dialog.
pub fn set_up() {
    for (id, _) in MENUS {
        let dialog = dom::by_id(id);
        // A phone's "back" comes as this.
        dom::listen(&dialog, "cancel", |event: &Event| {
            event.prevent_default();
            commands::send(Command::Back);
        });
        // The dialog's contents cover all of it, so a click on the dialog itself is one beside it.
        dom::listen(&dialog, "click", |event: &Event| {
            if event.target() == event.current_target() {
                commands::send(Command::Back);
            }
        });
    }
}

/// Opens the menu that is on top, and closes the others.
pub fn show(app: &App) {
    let volume = format!("{:.0}%", app.settings().volume * 100.0);
    dom::set_text(&dom::by_id("volume"), &volume);

    let mut to_open = None;
    for (id, menu) in MENUS {
        let dialog: HtmlDialogElement = dom::by_id(id).unchecked_into();
        if app.menu() != Some(menu) {
            dialog.close();
        } else if !dialog.open() {
            to_open = Some(dialog);
        }
    }
    if let Some(dialog) = to_open {
        dialog
            .show_modal()
            .expect("the dialog is in the document, and closed");
    }
}

fn key_group(group: &panels::KeyGroup) -> Node {
    let mut rows = Vec::new();
    for row in &group.rows {
        rows.push(Node::new("dt").text(&row.keys));
        rows.push(Node::new("dd").text(&row.does));
    }
    let title = Node::new("h3").text(&group.title);
    Node::new("section").children([title, Node::new("dl").children(rows)])
}
