//! Servers, recordings and settings.

use app::{Command, Quality, Setting, panels};
use history::{Mode, Transport};

use crate::{TestViewer, banner, findings, is_won, recordings, serve, text_of, width};

fn count_recording_files(viewer: &TestViewer) -> usize {
    let folder = viewer.path("recordings");
    folder.read_dir().unwrap().count()
}

/// Starts a viewer that finds this text in its settings file.
fn viewer_with_settings(text: &str) -> TestViewer {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.json"), text).unwrap();
    TestViewer::in_folder(home)
}

#[test]
fn a_new_game_replaces_the_picture_only_while_following_live() {
    let mut viewer = TestViewer::new();
    let listener = viewer.connect();
    let first = serve(&listener, "msz 5 5\ntna A\nseg A\n");
    viewer.wait_until(is_won);
    drop(first);
    let second = serve(&listener, "msz 6 6\n");
    viewer.wait_until(|app| width(app) == Some(6));

    viewer.send(Command::Transport(Transport::Pause));
    drop(second);
    viewer.wait_until(|app| findings(app).contains("closed-mid-game"));
    let _third = serve(&listener, "msz 7 7\n");
    viewer.wait_until(|app| app.control(&Command::WatchNewGame).visible);
    assert_eq!(width(viewer.app()), Some(6));
    viewer.send(Command::Transport(Transport::End));
    assert_eq!(width(viewer.app()), Some(7));
    assert_eq!(viewer.game().playback.playhead().mode, Mode::Live);

    viewer.send(Command::Present);
    assert_eq!(panels::wins(viewer.app(), "A"), Some(1));
    assert_eq!(panels::wins(viewer.app(), "B"), Some(0));
    let standings = panels::final_standings(viewer.app(), viewer.game());
    assert!(text_of(standings.into()).contains("Wins"));
    let address = listener.local_addr().unwrap().to_string();
    assert_eq!(viewer.app().settings().recent_servers, [address]);
}

#[test]
fn recordings_are_listed_copied_and_deleted_only_when_asked_twice() {
    let mut viewer = TestViewer::new();
    let _server = serve(&viewer.connect(), "msz 5 5\ntna A\ntna B\nseg B\n");
    viewer.wait_until(is_won);
    viewer.send(Command::Leave);
    viewer.wait_until(|app| recordings(app).contains("A v B  B won"));

    viewer.save_copy("copy.zappy");
    assert!(recordings(viewer.app()).starts_with("Saved"));

    viewer.send(Command::DeleteRecording);
    assert_eq!(count_recording_files(&viewer), 1);
    viewer.send(Command::DeleteRecording);
    viewer.wait_until(|app| !recordings(app).contains("B won"));
    assert_eq!(count_recording_files(&viewer), 0);

    viewer.open("copy.zappy");
    assert_eq!(width(viewer.app()), Some(5));
}

#[test]
fn settings_are_kept_between_runs() {
    let mut viewer = TestViewer::new();
    viewer.send(Command::Set(Setting::Grid));
    let home = viewer.quit();

    let viewer = TestViewer::in_folder(home);
    assert!(!viewer.app().settings().grid);
    assert_eq!(viewer.app().quality(), Quality::Low);
}

#[test]
fn settings_edited_by_hand_are_kept_in_range_and_lose_no_key() {
    let mut viewer = viewer_with_settings(
        "\u{feff}{\"version\": 1, \"volume\": 7, \"quality\": \"high\", \"from_the_future\": 1}",
    );
    assert_eq!(viewer.app().settings().volume, 1.0);
    assert_eq!(viewer.app().quality(), Quality::High);

    viewer.send(Command::Set(Setting::Muted));
    let saved = std::fs::read_to_string(viewer.path("settings.json")).unwrap();
    assert!(saved.contains("from_the_future"));
}

#[test]
fn a_broken_settings_file_is_set_aside() {
    let broken = "{\"grid\": tru";
    let mut viewer = viewer_with_settings(broken);
    viewer.update(0.0);
    assert!(banner(viewer.app()).contains("settings.broken-1.json"));

    viewer.send(Command::Set(Setting::Muted));
    let set_aside = std::fs::read_to_string(viewer.path("settings.broken-1.json")).unwrap();
    assert_eq!(set_aside, broken);
}

#[test]
fn a_file_can_open_paused_after_a_line() {
    let mut viewer = TestViewer::new();
    let path = viewer.path("game.log");
    std::fs::write(&path, "msz 5 5\ntna A\npnw #1 0 0 1 1 A\npdi #1\nseg A\n").unwrap();
    viewer.headless.app.start(launch::Source::File {
        path: path.into(),
        game: None,
        line: Some(3),
    });
    viewer.wait_until(|app| {
        app.game()
            .is_some_and(|game| game.playback.playhead().mode == Mode::Paused)
    });
    viewer.update(1.0);
    assert_eq!(viewer.game().playback.world().now().line, 3);
}
