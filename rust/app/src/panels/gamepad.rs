//! The list of what a gamepad's sticks and buttons do.

use words::tr;

use super::{KeyGroup, KeyRow};
use crate::Action;
use crate::gamepad::PadButton;

/// Lists the gamepad's controls, in the form of the list of keys.
pub fn gamepad_groups() -> Vec<KeyGroup> {
    use PadButton::*;
    let mut on_board = vec![
        row(tr!("pad-left-stick"), tr!("pad-pan")),
        row(tr!("pad-right-stick"), tr!("pad-turn-and-zoom")),
    ];
    let board_buttons = [
        South,
        East,
        North,
        LeftShoulder,
        RightShoulder,
        Select,
        LeftStick,
        RightStick,
    ];
    on_board.extend(board_buttons.map(row_of_button));
    let time_buttons = [West, LeftTrigger, RightTrigger, Up, Down, Left, Right];
    vec![
        KeyGroup {
            title: tr!("pad-title-time"),
            rows: time_buttons.map(row_of_button).into(),
        },
        KeyGroup {
            title: tr!("pad-title-board"),
            rows: on_board,
        },
        KeyGroup {
            title: tr!("pad-title-menus"),
            rows: vec![
                row_of_button(Start),
                row(tr!("pad-cross"), tr!("pad-move")),
                row(name_of(South), tr!("pad-press")),
                row(name_of(East), tr!("pad-close")),
            ],
        },
    ]
}

fn row(keys: String, does: String) -> KeyRow {
    KeyRow { keys, does }
}

fn row_of_button(button: PadButton) -> KeyRow {
    let does = Action::named(button.action_on_board()).map(Action::does);
    row(name_of(button), does.unwrap_or_default())
}

/// Names a button as an Xbox pad labels it.
fn name_of(button: PadButton) -> String {
    let label = match button {
        PadButton::South => "A",
        PadButton::East => "B",
        PadButton::West => "X",
        PadButton::North => "Y",
        PadButton::LeftShoulder => "LB",
        PadButton::RightShoulder => "RB",
        PadButton::LeftTrigger => "LT",
        PadButton::RightTrigger => "RT",
        PadButton::Select => "Select",
        PadButton::Start => "Start",
        PadButton::LeftStick => return tr!("pad-left-stick-pressed"),
        PadButton::RightStick => return tr!("pad-right-stick-pressed"),
        PadButton::Up => return tr!("pad-up"),
        PadButton::Down => return tr!("pad-down"),
        PadButton::Left => return tr!("pad-left"),
        PadButton::Right => return tr!("pad-right"),
    };
    label.to_owned()
}
