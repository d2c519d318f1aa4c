//! Keyboards other than QWERTY.

use godot::classes::{Control, InputEventKey};
use godot::global::Key;
use godot::prelude::*;

use super::layout::cut_words;
use super::tester::{SMALL_GAME, Tester};
use crate::widgets::RowList;

/// Changes the layout of the virtual screen that the tests run on.
fn use_layout(arguments: &[&str]) {
    assert!(std::env::var_os("ZAPPY_VIRTUAL_SCREEN").is_some());
    let status = std::process::Command::new("setxkbmap")
        .args(arguments)
        .status();
    assert!(status.expect("setxkbmap comes with Xvfb").success());
}

async fn key_list(tester: &Tester) -> String {
    tester.act("help").await;
    assert_eq!(cut_words(tester), [""; 0]);
    let columns = ["Time", "Board", "Rest"].map(|name| {
        let list = tester.node::<RowList>(&format!("HelpMenu/{name}"));
        assert!(
            !list.bind().has_scroll_bar(),
            "the column {name} hides rows"
        );
        list.bind().renderer.words()
    });
    tester.act("back").await;
    columns.join(" | ")
}

/// Checks the list of keys under French, German, Dvorak and US layouts, and a tooltip in French.
pub async fn keys_are_named_as_the_layout_labels_them(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    let layouts: [(&[&str], &[&str]); 4] = [
        (
            &["fr"],
            &[
                "Z Q S D | Pan",
                "| ^ | Previous marker",
                "| Semicolon | Previous event",
                "| Comma | Mute",
                "| 1 | Players",
                "| Ctrl+Q | Quit",
            ],
        ),
        (
            &["de"],
            &["| ß | Slower", "| ´ | Faster", "| Ü | Previous marker"],
        ),
        (
            &["us", "-variant", "dvorak"],
            &["| W | Previous event", "| Ctrl+O | Open"],
        ),
        (
            &["us"],
            &[
                "W A S D | Pan",
                "| Comma | Previous event",
                "| [ | Previous marker",
                "| ? or F1 |",
            ],
        ),
    ];
    for (layout, expected_rows) in layouts {
        use_layout(layout);
        let list = key_list(&tester).await;
        for row in expected_rows {
            assert!(list.contains(row), "{row} is not in {list}");
        }
        if layout == ["fr"] {
            let tooltip = tester.node::<Control>("Timeline/MarkerBack").get_tooltip();
            assert_eq!(tooltip, "Previous marker  (^)");
        }
    }
}

/// Checks that these shortcuts go by the character that is typed, even when that takes Shift.
pub async fn digits_and_the_question_mark_work_as_azerty_types_them(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    let with_shift = |place: Key, typed: char| {
        let mut event = InputEventKey::new_gd();
        event.set_physical_keycode(place);
        event.set_unicode(typed.into());
        event.set_shift_pressed(true);
        event
    };
    tester.tap(&with_shift(Key::KEY_3, '3')).await;
    assert!(tester.shows("ChartsPanel"));
    // On QWERTY the same two keys type no digit, and mean nothing.
    tester.tap(&with_shift(Key::KEY_3, '#')).await;
    assert!(tester.shows("ChartsPanel"));
    tester.tap(&with_shift(Key::M, '?')).await;
    assert!(tester.shows("HelpMenu"));
}
