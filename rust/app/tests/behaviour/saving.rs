//! "Save a copy", and games that are not being recorded.

use super::*;

#[test]
fn a_game_that_cannot_be_recorded_says_so_throughout_and_is_saved_all_the_same() {
    let mut desk = Desk::new();
    // Unlike a folder's permissions, a file in its place stops root too.
    std::fs::write(desk.home.path().join("recordings"), "").unwrap();
    let _server = serve(&desk.connect(), "msz 5 5\ntna A\nseg A\n");
    desk.until(is_won);
    desk.wait_out_notice();
    assert!(banner(&desk.app).starts_with("Not recording: "));
    assert!(heading(&desk.app).starts_with("[not recording]"));

    assert!(desk.save_copy("final").ends_with("final.zappy"));
    desk.wait_out_notice();
    assert!(banner(&desk.app).starts_with("Not recording: "));

    desk.open("final.zappy");
    assert!(is_won(&desk.app));
    assert_eq!(heading(&desk.app), "final.zappy");
    assert_eq!(banner(&desk.app), "");
}

#[test]
fn the_copy_is_of_the_game_that_was_on_show_when_the_dialog_opened() {
    let mut desk = Desk::new();
    let listener = desk.connect();
    let first = serve(&listener, "msz 5 5\n");
    desk.until(|app| width(app) == Some(5));
    desk.send(Command::SaveCopy);
    drop(first);
    let _second = serve(&listener, "msz 6 6\n");
    desk.until(|app| width(app) == Some(6));

    desk.save_copy("first.zappy");
    desk.open("first.zappy");
    assert_eq!(width(&desk.app), Some(5));
}

#[test]
fn a_copy_that_fails_is_never_called_saved() {
    let mut desk = Desk::with_log("msz 5 5\n");
    assert!(desk.save_copy("no/such/folder").contains("was not saved"));
    assert!(
        desk.save_copy("game.log")
            .ends_with("it is the file itself")
    );
}

#[test]
fn quitting_finishes_the_copy_and_the_recording() {
    let mut desk = Desk::new();
    let _server = serve(&desk.connect(), "msz 5 5\n");
    desk.until(|app| width(app) == Some(5));
    let copy = desk.home.path().join("copy.zappy");
    desk.app.handle(Command::SaveCopyTo(copy.clone()));
    desk.app.handle(Command::Leave);
    drop(desk.app);
    assert!(copy.exists());

    let mut desk = Desk::at(desk.home);
    desk.until(|app| words(panels::recordings(app)).contains("stopped by user"));
}
