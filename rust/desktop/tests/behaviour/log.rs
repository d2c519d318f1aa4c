//! The log opens on what matters, and folds repeats.

use analysis::Topic;
use app::{Command, Tab, panels};

use crate::TestViewer;

const START: &str = "msz 9 9\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 A\n";

fn with_open_log(lines: &str) -> TestViewer {
    let mut viewer = TestViewer::with_log(format!("{START}{lines}"));
    viewer.send(Command::Tab(Tab::Log));
    viewer
}

/// Returns each row's words, without its time.
fn rows(viewer: &TestViewer) -> Vec<String> {
    let mut listing = panels::log(viewer.game());
    let mut rows = Vec::new();
    for index in 0..listing.len {
        let cells = (listing.row)(index).cells;
        let words: Vec<_> = cells[1..].iter().map(|cell| cell.text.as_str()).collect();
        rows.push(words.join(" "));
    }
    rows
}

#[test]
fn takes_show_only_when_asked_for_and_each_players_repeats_share_a_row() {
    let meals = "pgt #1 0\npgt #2 0\n".repeat(3);
    let mut viewer = with_open_log(&format!("{meals}pdr #1 0\npgt #1 0\nplv #1 2\nplv #2 2\n"));
    assert_eq!(rows(&viewer), ["2 joined A", "2 players reached level 2"]);
    assert!(
        viewer
            .app()
            .control(&Command::LogTopic(Topic::Rituals))
            .active
    );

    viewer.send(Command::LogTopic(Topic::Items));
    let expected = [
        "2 joined A",
        "#1 took food ×3",
        "#2 took food ×3",
        "#1 dropped food",
        "#1 took food",
        "2 players reached level 2",
    ];
    assert_eq!(rows(&viewer), expected);
}

#[test]
fn players_who_come_and_go_at_the_first_level_share_two_rows() {
    let mut lines = String::new();
    for id in 10..15 {
        lines += &format!("pnw #{id} 0 0 1 1 A\npdi #{id}\n");
    }
    let viewer = with_open_log(&(lines + "plv #1 2\npdi #1\npbc #2 bye\npdi #2\n"));
    let expected = [
        "7 joined A",
        "5 players died at level 1",
        "#1 reached level 2",
        "#1 died",
        "#2: bye",
        "#2 died",
    ];
    assert_eq!(rows(&viewer), expected);
}

#[test]
fn a_search_finds_every_event_of_every_topic() {
    let mut viewer = with_open_log("pgt #1 0\npgt #1 0\npgt #2 0\n");
    viewer.send(Command::LogSearch("#1".into()));
    assert_eq!(
        rows(&viewer),
        ["#1 joined A", "#1 took food", "#1 took food"]
    );
    viewer.send(Command::LogSearch(String::new()));
    assert_eq!(rows(&viewer), ["2 joined A"]);
}

#[test]
fn messages_show_from_the_start_unless_they_flood_the_log() {
    let viewer = with_open_log("pbc #1 here\npbc #1 here\npbc #1 go\nsmg hello\n");
    assert_eq!(
        rows(&viewer),
        ["2 joined A", "#1: here ×2", "#1: go", "Server: hello"]
    );

    let chatter: Vec<_> = (0..100)
        .map(|number| format!("pbc #1 {number}\n"))
        .collect();
    let mut viewer = with_open_log(&chatter.concat());
    assert_eq!(rows(&viewer), ["2 joined A"]);
    viewer.send(Command::LogTopic(Topic::Messages));
    assert_eq!(rows(&viewer).len(), 101);
}
