//! How a game ended, and why a board is empty.

use std::io::Write;

use app::{App, Command};
use history::{Index, Transport};
use world::Limit;

use crate::{TestViewer, banner, findings, heading, is_won, recordings, serve, width};

const UUID_PLAYER: &str = "pnw #3f2b8c1e-7d4a-4e0b-9c55-0a1b2c3d4e5f 1 1 1 1 A\n";

fn has_ended(app: &App) -> bool {
    app.game()
        .is_some_and(|game| game.history().index().ending.is_some())
}

/// Leaves the server, waits until the list shows `label`, and opens that recording at its end.
fn replay_recording(viewer: &mut TestViewer, label: &str) {
    viewer.send(Command::Leave);
    viewer.wait_until(|app| recordings(app).contains(label));
    viewer.send(Command::OpenRecording);
    viewer.send(Command::Transport(Transport::End));
}

#[test]
fn a_server_that_died_is_named_in_the_list_and_in_the_replay() {
    let mut viewer = TestViewer::new();
    let listener = viewer.connect();
    drop(serve(&listener, "msz 5 5\ntna red\nseg re"));
    drop(listener);
    viewer.wait_until(has_ended);
    viewer.update(0.0);
    // A live game's heading has no tag in front, which would only say the same again.
    viewer.wait_until(|app| heading(app).starts_with("Disconnected: "));
    assert!(!is_won(viewer.app()));

    replay_recording(&mut viewer, "server closed");
    assert!(heading(viewer.app()).starts_with("[server closed]"));
    assert!(banner(viewer.app()).starts_with("The server closed the connection"));
    assert!(findings(viewer.app()).contains("closed-mid-game"));

    viewer.send(Command::Present);
    assert!(!heading(viewer.app()).contains("closed"));
}

#[test]
fn the_users_own_stop_is_not_blamed_on_the_server() {
    let mut viewer = TestViewer::new();
    viewer.send(Command::Demo(launch::Demo {
        size: 10,
        players: 4,
        seed: 1,
    }));
    viewer.wait_until(|app| width(app).is_some());
    replay_recording(&mut viewer, "stopped by user");
    assert!(heading(viewer.app()).starts_with("[stopped by user]"));
    assert!(!findings(viewer.app()).contains("closed-mid-game"));
}

#[test]
fn lines_that_cannot_be_understood_are_explained_until_most_can() {
    let mut viewer = TestViewer::new();
    let mut server = serve(&viewer.connect(), &format!("msz 5 5\ntna A\n{UUID_PLAYER}"));
    viewer.wait_until(|app| banner(app).starts_with("Players are missing"));
    viewer.wait_out_notice();
    assert!(banner(viewer.app()).contains("Line 4: pnw #3f2b8c1e-"));

    server.write_all(b"pnw #1 1 1 1 1 A\n").unwrap();
    viewer.wait_until(|app| banner(app).is_empty());
}

#[test]
fn a_replay_explains_each_missing_part_and_keeps_quiet_about_a_stray_line() {
    let foreign = "player 1 joined\n".repeat(20);
    let cases = [
        (UUID_PLAYER, "Players are missing"),
        ("bct 0 0 food=1\n", "Resources are missing"),
        ("pnw #1 0 0 1 1 A\nppo #1 (1,0) N\n", "Moves are missing"),
        ("enw egg-a #-1 0 0\n", "Eggs are missing"),
        (foreign.as_str(), "No player is shown"),
        ("ok\n", ""),
        ("pnw #1 0 0 1 1 A\npnw #x 0 0 1 1 A\n", ""),
    ];
    for (lines, expected) in cases {
        let viewer = TestViewer::with_log(format!("msz 5 5\ntna A\n{lines}"));
        let said = banner(viewer.app());
        assert_eq!(said.split(',').next(), Some(expected), "{lines}");
    }
}

#[test]
fn a_game_with_too_many_teams_says_so_for_good() {
    let mut log = String::from("msz 5 5\n");
    for number in 0..=Limit::TEAMS {
        log += &format!("tna team{number}\n");
    }
    let mut viewer = TestViewer::with_log(log);
    viewer.wait_out_notice();
    assert!(banner(viewer.app()).starts_with("Not all is shown"));
}

#[test]
fn a_game_with_too_many_lives_says_what_is_left_out() {
    let mut log = String::from("msz 5 5\ntna A\n");
    for id in 0..=Index::MOST_RECORDS {
        log += &format!("pnw #{id} 0 0 1 1 A\npdi #{id}\n");
    }
    let viewer = TestViewer::with_log(log);
    assert!(banner(viewer.app()).contains("no marker and no explanation"));
}
