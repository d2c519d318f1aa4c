//! The list of keys.

use app::panels::{Cell, Row, Tone};
use app::{ACTIONS, Menu};
use godot::classes::PanelContainer;
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::keys::{KeyboardLayout, keys_of};
use crate::view::View;
use crate::widgets::RowList;

/// The room for the longest keys of each column.
const KEY_WIDTHS: [f32; 3] = [116.0, 124.0, 76.0];
/// The group of actions that the camera's and the mouse's rows are listed with.
const BOARD_GROUP: &str = "Board";

/// Lists every key, as this keyboard labels it.
#[derive(GodotClass)]
#[class(tool, init, base = PanelContainer)]
pub struct HelpMenu {
    #[init(node = "%Columns")]
    columns: OnReady<Gd<Node>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl HelpMenu {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        if view.app().menu() != Some(Menu::Help) {
            return;
        }
        let lists = self.columns.get_children();
        for (list, rows) in lists.iter_shared().zip(columns(&KeyboardLayout::current())) {
            list.cast::<RowList>().bind_mut().show_listing(rows.into());
        }
    }
}

/// Gives each group of actions a column. The last column takes all the groups that are left.
fn columns(layout: &KeyboardLayout) -> [Vec<Row>; KEY_WIDTHS.len()] {
    let mut columns = KEY_WIDTHS.map(|_| Vec::new());
    for (index, group) in ACTIONS.iter().enumerate() {
        let column = index.min(KEY_WIDTHS.len() - 1);
        let rows = &mut columns[column];
        rows.push(Row::heading(group.title));
        let mut add = |keys: &str, does: &str| {
            let keys = Cell::new(keys).toned(Tone::Link).wide(KEY_WIDTHS[column]);
            rows.push(Row::new([keys, Cell::new(does)]));
        };
        if group.title == BOARD_GROUP {
            let pan = ["pan_up", "pan_left", "pan_down", "pan_right"];
            add(&first_keys(&pan, layout), "Pan; the arrows too");
            add(&first_keys(&["turn_left", "turn_right"], layout), "Turn");
            add("Click", "Select a player or a tile");
            add("Drag", "Pan");
            add("Right drag", "Turn");
            add("Wheel", "Zoom to the pointer");
            add("Right click", "Copy a row of any list");
            add("Tab, Enter", "Go through the controls");
        }
        for action in group.actions {
            let keys = keys_of(action.name, layout);
            if !keys.is_empty() {
                add(&keys.join(" or "), action.does);
            }
        }
    }
    columns
}

/// Names the first key of each action, such as `W A S D`.
fn first_keys(actions: &[&str], layout: &KeyboardLayout) -> String {
    let mut names = Vec::new();
    for action in actions {
        names.extend(keys_of(action, layout).into_iter().next());
    }
    names.join(" ")
}
