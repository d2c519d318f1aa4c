//! The list of keys.

use app::Menu;
use app::panels::{self, Cell, KeyGroup, Row, Tone};
use godot::classes::PanelContainer;
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::keys::{KeyboardLayout, keys_of};
use crate::view::View;
use crate::widgets::RowList;

/// The room for the longest keys of each column.
const KEY_WIDTHS: [f32; 3] = [116.0, 124.0, 76.0];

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
        let groups = if view.app().lists_gamepad() {
            panels::gamepad_groups()
        } else {
            let layout = KeyboardLayout::current();
            panels::key_groups(|action| keys_of(action, &layout))
        };
        let lists = self.columns.get_children();
        for (list, rows) in lists.iter_shared().zip(columns(&groups)) {
            list.cast::<RowList>().bind_mut().show_listing(rows.into());
        }
    }
}

/// Gives each group of actions a column. The last column takes all the groups that are left.
fn columns(groups: &[KeyGroup]) -> [Vec<Row>; KEY_WIDTHS.len()] {
    let mut columns = KEY_WIDTHS.map(|_| Vec::new());

    for (index, group) in groups.iter().enumerate() {
        let column = index.min(KEY_WIDTHS.len() - 1);
        let rows = &mut columns[column];
        rows.push(Row::heading(&group.title));
        for row in &group.rows {
            let keys = Cell::new(&row.keys)
                .toned(Tone::Link)
                .wide(KEY_WIDTHS[column]);
            rows.push(Row::new([keys, Cell::new(&row.does)]));
        }
    }
    columns
}
