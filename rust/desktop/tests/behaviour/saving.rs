//! "Save a copy", and games that are not being recorded.

use app::Command;

use crate::{TestViewer, banner, heading, is_won, recordings, serve, width};

#[test]
fn a_game_that_cannot_be_recorded_says_so_throughout_and_is_saved_all_the_same() {
    let mut viewer = TestViewer::new();
    // Unlike a folder's permissions, a file in its place stops root too.
    std::fs::write(viewer.path("recordings"), "").unwrap();
    let _server = serve(&viewer.connect(), "msz 5 5\ntna A\nseg A\n");
    viewer.wait_until(is_won);
    viewer.wait_out_notice();
    assert!(banner(viewer.app()).starts_with("Not recording: "));
    assert!(heading(viewer.app()).starts_with("[not recording]"));

    let said = viewer.save_copy("final");
    assert!(said.ends_with("final.zappy"), "{said}");
    viewer.wait_out_notice();
    assert!(banner(viewer.app()).starts_with("Not recording: "));

    viewer.open("final.zappy");
    assert!(is_won(viewer.app()));
    assert_eq!(heading(viewer.app()), "final.zappy");
    assert_eq!(banner(viewer.app()), "");
}

#[test]
fn the_copy_is_of_the_game_that_was_on_show_when_the_dialog_opened() {
    let mut viewer = TestViewer::new();
    let listener = viewer.connect();
    let first = serve(&listener, "msz 5 5\n");
    viewer.wait_until(|app| width(app) == Some(5));
    viewer.send(Command::SaveCopy);
    drop(first);
    let _second = serve(&listener, "msz 6 6\n");
    viewer.wait_until(|app| width(app) == Some(6));

    viewer.save_copy("first.zappy");
    viewer.open("first.zappy");
    assert_eq!(width(viewer.app()), Some(5));
}

#[test]
fn a_copy_that_fails_is_never_called_saved() {
    let mut viewer = TestViewer::with_log("msz 5 5\n");
    let said = viewer.save_copy("no/such/folder");
    assert!(said.contains("was not saved"), "{said}");
    let said = viewer.save_copy("game.log");
    assert!(said.ends_with("it is the file itself"), "{said}");
}

#[test]
fn quitting_finishes_the_copy_and_the_recording() {
    let mut viewer = TestViewer::new();
    let _server = serve(&viewer.connect(), "msz 5 5\n");
    viewer.wait_until(|app| width(app) == Some(5));
    let copy = viewer.path("copy.zappy");
    viewer.headless.handle(Command::SaveCopyTo(copy.clone()));
    viewer.headless.handle(Command::Leave);
    let home = viewer.quit();
    assert!(copy.exists());

    let mut viewer = TestViewer::in_folder(home);
    viewer.wait_until(|app| recordings(app).contains("stopped by user"));
}
