//! How a game ended, and why a board is empty.

use super::*;

const UUID_PLAYER: &str = "pnw #3f2b8c1e-7d4a-4e0b-9c55-0a1b2c3d4e5f 1 1 1 1 A\n";

fn findings(app: &App) -> String {
    words(panels::findings(app.game().unwrap()).into())
}

/// Leaves the server, waits until the list shows `label`, and opens that recording at its end.
fn replay_recording(desk: &mut Desk, label: &str) {
    desk.send(Command::Leave);
    desk.until(|app| words(panels::recordings(app)).contains(label));
    desk.app.handle(Command::OpenRecording);
    desk.app.finish_loading();
    desk.send(Command::Transport(Transport::End));
}

#[test]
fn a_server_that_died_is_named_in_the_list_and_in_the_replay() {
    let mut desk = Desk::new();
    drop(serve(&desk.connect(), "msz 5 5\ntna red\nseg re"));
    desk.until(|app| heading(app).starts_with("[server closed]"));
    assert!(!is_won(&desk.app));

    replay_recording(&mut desk, "server closed");
    assert!(heading(&desk.app).starts_with("[server closed]"));
    assert!(banner(&desk.app).starts_with("The server closed the connection"));
    assert!(findings(&desk.app).contains("closed-mid-game"));

    desk.send(Command::Present);
    assert!(!heading(&desk.app).contains("closed"));
}

#[test]
fn the_users_own_stop_is_not_blamed_on_the_server() {
    let mut desk = Desk::new();
    desk.send(Command::Demo(launch::Demo {
        size: 10,
        players: 4,
        seed: 1,
    }));
    desk.until(|app| width(app).is_some());
    replay_recording(&mut desk, "stopped by user");
    assert!(heading(&desk.app).starts_with("[stopped by user]"));
    assert!(!findings(&desk.app).contains("closed-mid-game"));
}

#[test]
fn lines_that_cannot_be_understood_are_explained_until_most_can() {
    let mut desk = Desk::new();
    let mut server = serve(&desk.connect(), &format!("msz 5 5\ntna A\n{UUID_PLAYER}"));
    desk.until(|app| banner(app).starts_with("Players are missing"));
    desk.wait_out_notice();
    assert!(banner(&desk.app).contains("Line 4: pnw #3f2b8c1e-"));

    server.write_all(b"pnw #1 1 1 1 1 A\n").unwrap();
    desk.until(|app| banner(app).is_empty());
}

#[test]
fn a_replay_explains_each_missing_part_and_keeps_quiet_about_a_stray_line() {
    let foreign = "player 1 joined\n".repeat(20);
    for (lines, expected) in [
        (UUID_PLAYER, "Players are missing"),
        ("bct 0 0 food=1\n", "Resources are missing"),
        ("pnw #1 0 0 1 1 A\nppo #1 (1,0) N\n", "Moves are missing"),
        ("enw egg-a #-1 0 0\n", "Eggs are missing"),
        (&foreign, "No player is shown"),
        ("ok\n", ""),
        ("pnw #1 0 0 1 1 A\npnw #x 0 0 1 1 A\n", ""),
    ] {
        let desk = Desk::with_log(format!("msz 5 5\ntna A\n{lines}"));
        let said = banner(&desk.app);
        assert_eq!(said.split(',').next(), Some(expected), "{lines}");
    }
}

#[test]
fn a_game_past_a_limit_says_so_for_good() {
    let teams: String = (0..=world::Limit::TEAMS)
        .map(|number| format!("tna team{number}\n"))
        .collect();
    let mut desk = Desk::with_log(format!("msz 5 5\n{teams}"));
    desk.wait_out_notice();
    assert!(banner(&desk.app).starts_with("Not all is shown"));

    let lives: String = (0..=history::Index::MOST_RECORDS)
        .map(|id| format!("pnw #{id} 0 0 1 1 A\npdi #{id}\n"))
        .collect();
    let desk = Desk::with_log(format!("msz 5 5\ntna A\n{lives}"));
    assert!(banner(&desk.app).contains("no marker and no explanation"));
}
