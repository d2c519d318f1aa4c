//! Servers, recordings and settings.

use super::*;

#[test]
fn a_new_game_replaces_the_picture_only_while_following_live() {
    let mut desk = Desk::new();
    let listener = desk.connect();
    let first = serve(&listener, "msz 5 5\ntna A\nseg A\n");
    desk.until(is_won);
    drop(first);
    let second = serve(&listener, "msz 6 6\n");
    desk.until(|app| width(app) == Some(6));

    desk.send(Command::Transport(Transport::Pause));
    drop(second);
    desk.until(|app| {
        words(panels::findings(app.game().unwrap()).into()).contains("closed-mid-game")
    });
    let _third = serve(&listener, "msz 7 7\n");
    desk.until(|app| app.control(&Command::WatchNewGame).visible);
    assert_eq!(width(&desk.app), Some(6));
    desk.send(Command::Transport(Transport::End));
    assert_eq!(
        (width(&desk.app), desk.game().playback.playhead().mode),
        (Some(7), Mode::Live)
    );

    desk.send(Command::Present);
    assert_eq!(
        (panels::tally(&desk.app, "A"), panels::tally(&desk.app, "B")),
        (Some(1), Some(0))
    );
    assert!(words(panels::final_standings(&desk.app, desk.game()).into()).contains("Wins"));
    assert_eq!(
        desk.app.settings().recent_servers,
        [listener.local_addr().unwrap().to_string()]
    );
}

#[test]
fn recordings_are_listed_copied_and_deleted_only_when_asked_twice() {
    let mut desk = Desk::new();
    let _server = serve(&desk.connect(), "msz 5 5\ntna A\ntna B\nseg B\n");
    desk.until(is_won);
    desk.send(Command::Leave);
    desk.until(|app| words(panels::recordings(app)).contains("A v B  B won"));

    let copy = desk.home.path().join("copy.zappy");
    desk.save_copy("copy.zappy");
    assert!(words(panels::recordings(&desk.app)).starts_with("Saved"));
    let recordings = || {
        desk.home
            .path()
            .join("recordings")
            .read_dir()
            .unwrap()
            .count()
    };
    desk.app.handle(Command::DeleteRecording);
    assert_eq!(recordings(), 1);
    desk.app.handle(Command::DeleteRecording);
    assert_eq!(recordings(), 0);
    desk.send(Command::Open {
        path: copy,
        game: None,
    });
    desk.until(|app| width(app) == Some(5));
}

#[test]
fn settings_are_kept_and_a_broken_file_is_set_aside() {
    let mut desk = Desk::new();
    let file = desk.home.path().join("settings.json");
    desk.send(Command::Set(Setting::Grid));
    let desk = Desk::at(desk.home);
    assert!(!desk.app.settings().grid && desk.app.quality() == Quality::Low);

    std::fs::write(
        &file,
        "\u{feff}{\"version\": 1, \"volume\": 7, \"quality\": \"high\", \"from_the_future\": 1}",
    )
    .unwrap();
    let mut desk = Desk::at(desk.home);
    assert_eq!(
        (desk.app.settings().volume, desk.app.quality()),
        (1.0, Quality::High)
    );
    desk.send(Command::Set(Setting::Muted));
    assert!(
        std::fs::read_to_string(&file)
            .unwrap()
            .contains("from_the_future")
    );

    std::fs::write(&file, "{\"grid\": tru").unwrap();
    let mut desk = Desk::at(desk.home);
    assert!(
        panels::banner(&desk.app)
            .unwrap()
            .text
            .contains("settings.broken-1.json")
    );
    desk.send(Command::Set(Setting::Muted));
    assert_eq!(
        std::fs::read_to_string(desk.home.path().join("settings.broken-1.json")).unwrap(),
        "{\"grid\": tru"
    );
}
