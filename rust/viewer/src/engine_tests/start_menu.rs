//! The start menu's recordings.

use std::path::PathBuf;

use godot::classes::{Control, Label};
use godot::global::{JoyButton, Key};

use super::layout::{LANGUAGE_ACTIONS, SMALLEST_FULL_SIZE, check_places, cut_words};
use super::tester::{Tester, new_world};
use super::views::press;

/// More than the list shows at once.
const RECORDINGS: usize = 9;

/// Starts the viewer again in the smallest window, with a folder of recordings that is returned.
async fn restart_with_recordings(tester: Tester) -> (Tester, PathBuf) {
    let folder = desktop::Folders::of_user().recordings.unwrap();
    if folder.exists() {
        std::fs::remove_dir_all(&folder).unwrap();
    }
    std::fs::create_dir_all(&folder).unwrap();
    let header = r#"zappy-recording 2 {"started":"2020-01-01T10:00:00Z","server":"demo"}"#;
    for number in 0..RECORDINGS {
        let name = format!("2020-01-01_10-00-{number:02}_localhost-4242.zappy");
        std::fs::write(folder.join(name), format!("{header}\n0 < msz 5 5\n")).unwrap();
    }
    let mut tester = tester.restart(new_world()).await;
    tester.window.set_size(SMALLEST_FULL_SIZE);
    tester
        .until("they are listed", |_| tester.shows("Library"))
        .await;
    (tester, folder)
}

fn has_focus(tester: &Tester, name: &str) -> bool {
    tester.node::<Control>(name).has_focus()
}

/// Checks that each question has room in each language, and that a click on Delete answers it.
pub async fn the_question_before_a_deletion_fits_the_smallest_window(tester: Tester) {
    let (tester, folder) = restart_with_recordings(tester).await;
    for language in LANGUAGE_ACTIONS {
        tester.act(language).await;
        for button in ["CancelDeletion", "DeleteRecording", "AllScope"] {
            if tester.shows(button) {
                tester.click_on(button).await;
            }
            tester.frames(3).await;
            check_places(&tester, "StartScreen", button);
            assert_eq!(cut_words(&tester), Vec::<String>::new());
        }
    }
    let question = tester.node::<Label>("Question").get_text().to_string();
    assert!(question.contains("9 enregistrements"), "{question}");
    tester.click_on("ConfirmDeletion").await;
    tester
        .until("none is left", |_| !tester.shows("Library"))
        .await;
    assert_eq!(folder.read_dir().unwrap().count(), 0);
}

/// Deletes one recording with the keyboard, and the others with a gamepad.
pub async fn recordings_are_deleted_without_a_mouse(tester: Tester) {
    let (tester, folder) = restart_with_recordings(tester).await;
    let count_files = || folder.read_dir().unwrap().count();
    let mut delete_button = tester.node::<Control>("DeleteRecording");

    // The second press lands on Cancel.
    delete_button.grab_focus();
    tester.key(Key::ENTER).await;
    tester
        .until("it asks", |_| has_focus(&tester, "CancelDeletion"))
        .await;
    tester.key(Key::ENTER).await;
    tester
        .until("it is over", |_| has_focus(&tester, "Recordings"))
        .await;
    assert_eq!(count_files(), RECORDINGS);

    for key in [
        Key::TAB,
        Key::TAB,
        Key::TAB,
        Key::ENTER,
        Key::LEFT,
        Key::ENTER,
    ] {
        tester.key(key).await;
        tester.frames(2).await;
    }
    tester
        .until("one is gone", |_| count_files() == RECORDINGS - 1)
        .await;

    delete_button.grab_focus();
    press(&tester, JoyButton::A).await;
    press(&tester, JoyButton::B).await;
    assert!(!tester.shows("Deletion"));
    delete_button.grab_focus();
    for button in [
        JoyButton::A,
        JoyButton::DPAD_UP,
        JoyButton::DPAD_UP,
        JoyButton::A,
        JoyButton::DPAD_DOWN,
        JoyButton::A,
    ] {
        press(&tester, button).await;
        tester.frames(2).await;
    }
    tester
        .until("the focus moves on", |_| {
            has_focus(&tester, "Others/OpenFile")
        })
        .await;
    assert_eq!(count_files(), 0);
}
