use app::panels::{Cell, Row, Tone};
use app::{ACTIONS, Changes, Menu};
use godot::classes::PanelContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::keys::keys_of;
use crate::widgets::Sheet;

/// Room for the longest keys of each column.
const KEY_WIDTHS: [f32; 3] = [116.0, 124.0, 64.0];

/// Every key, as this keyboard labels it.
#[derive(GodotClass)]
#[class(init, base = PanelContainer)]
pub struct HelpMenu {
    #[init(val = OnReady::from_base_fn(|node| node.get_node_as::<Node>("%Columns").get_children().iter_shared().map(Gd::cast).collect()))]
    columns: OnReady<Vec<Gd<Sheet>>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl HelpMenu {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            if app.menu() != Some(Menu::Help) {
                return;
            }
            let last = self.columns.len() - 1;
            let mut columns = vec![Vec::new(); last + 1];
            for (index, (group, actions)) in ACTIONS.iter().enumerate() {
                let column = &mut columns[index.min(last)];
                column.push(Row::heading(group));
                if *group == "Board" {
                    column.extend(camera_rows());
                }
                let keyed = actions
                    .iter()
                    .map(|action| (action.does, keys_of(action.name)))
                    .filter(|(_, keys)| !keys.is_empty());
                column.extend(keyed.map(|(does, keys)| row(does, &keys.join(" or "))));
            }
            for (rows, width) in columns.iter_mut().zip(KEY_WIDTHS) {
                rows.iter_mut()
                    .filter(|row| row.cells.len() > 1)
                    .for_each(|row| row.cells[0].width = Some(width));
            }
            self.columns
                .iter_mut()
                .zip(columns)
                .for_each(|(sheet, rows)| sheet.bind_mut().show_listing(rows.into(), false));
        });
    }
}

fn row(does: &str, keys: &str) -> Row {
    Row::new([Cell::new(keys).toned(Tone::Link), Cell::new(does)])
}

fn camera_rows() -> [Row; 8] {
    let first_keys = |actions: &[&str]| {
        actions
            .iter()
            .filter_map(|action| keys_of(action).into_iter().next())
            .collect::<Vec<_>>()
            .join(" ")
    };
    [
        row(
            "Pan; the arrows too",
            &first_keys(&["pan_up", "pan_left", "pan_down", "pan_right"]),
        ),
        row("Turn", &first_keys(&["turn_left", "turn_right"])),
        row("Select a player or a tile", "Click"),
        row("Pan", "Drag"),
        row("Turn", "Right drag"),
        row("Zoom to the pointer", "Wheel"),
        row("Copy a row of any list", "Right click"),
        row("Go through the controls", "Tab, Enter"),
    ]
}
