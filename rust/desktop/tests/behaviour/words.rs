//! What the panels say.

use app::{Command, Selection, Tab, panels};
use world::{Life, TeamId};

use crate::{TestViewer, demo_log, text_of};

#[test]
fn the_list_of_the_dead_keeps_to_the_focused_team() {
    let mut viewer =
        TestViewer::with_log("msz 9 9\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 B\npdi #1\npdi #2\n");
    viewer.send(Command::FocusTeam(TeamId(1)));
    let said = viewer.inspector();
    assert!(said.ends_with("1 dead\n#2  B  died  0:00.0"), "{said}");
}

#[test]
fn the_inspector_says_why_a_player_died_and_what_another_lacks() {
    let mut viewer = TestViewer::with_log(
        "msz 9 9\nsgt 10\nbct 2 4 1 0 0 0 0 0 0\nbct 5 5 0 0 0 0 0 0 0\n\
         pnw #1 2 2 1 1 A\npnw #2 5 5 1 2 A\npin #2 5 5 3 1 0 0 0 0 0\n\
         pgt #1 0\npin #1 2 2 0 0 0 0 0 0 0\npdi #1\n",
    );
    viewer.send(Command::Select(Some(Selection::Player(Life(0)))));
    viewer.expect_in_inspector(&[
        "Starved at 0:00.7",
        "Last ate  0:00.7",
        "Nearest food  2 steps away, at (2, 4)",
        "#1 starved",
        "#1 took food",
    ]);
    viewer.send(Command::Select(Some(Selection::Player(Life(1)))));
    viewer.expect_in_inspector(&[
        "Food lasts  49.7 s",
        "Players  1 of 2 on its tile",
        "not set down 1 linemate",
        "Lacks 1 deraumere, 1 sibur",
    ]);
}

#[test]
fn a_broadcast_in_the_log_leads_to_where_each_player_heard_it() {
    let mut viewer = TestViewer::with_log(
        "msz 9 9\npnw #1 0 0 1 1 A\npnw #2 1 0 1 1 B\npbc #1 [b]\x1b[2J\nppo #2 1 8 1\n",
    );
    viewer.send(Command::Tab(Tab::Log));
    viewer.send(Command::FocusTeam(TeamId(0)));
    let log = text_of(panels::log(viewer.game()));
    assert_eq!(log, "0:00.0  #1 joined A\n#1: [b]\\u{1b}[2J");

    let broadcast_row = (panels::log(viewer.game()).row)(1);
    viewer.send(broadcast_row.command.unwrap());
    let said = viewer.inspector();
    assert!(said.ends_with("#2  B  3  the left"), "{said}");
}

#[test]
fn markers_merge_when_dense() {
    let viewer = TestViewer::with_log(demo_log());
    let game = viewer.game();
    let mut marker_count = 0;
    for list in game.history().index().markers.lists() {
        marker_count += list.iter().count();
    }

    let marks = panels::marks(game, 8);
    let merged_count: usize = marks.iter().map(|mark| mark.count).sum();
    assert!(marks.len() <= 9);
    assert_eq!(merged_count, marker_count);
    assert!(marks.last().unwrap().name(game).contains(" won"));

    for slots in [8, 30, 80] {
        let ticks_per_slot = game.playback.length() / slots as f64;
        for pair in panels::marks(game, slots).windows(2) {
            let gap = pair[1].marker.at.tick - pair[0].marker.at.tick;
            assert!(gap >= ticks_per_slot, "with {slots} slots");
        }
    }
}

#[test]
fn clicks_on_a_merged_mark_visit_each_of_its_markers() {
    let mut viewer = TestViewer::with_log(
        "msz 9 9\npnw #1 0 0 1 1 A\npnw #2 1 1 1 1 A\n\
         pic 0 0 1 #1\npic 1 1 1 #2\npie 0 0 0\nplv #2 2\npie 1 1 1\n",
    );
    let marks = panels::marks(viewer.game(), 80);
    assert_eq!(marks.len(), 1);
    let mark = &marks[0];
    assert!(mark.has_failure);

    for expected_line in [7, 6, 7] {
        let click = mark.command(viewer.game());
        viewer.send(click);
        assert_eq!(viewer.game().playback.now().line, expected_line);
    }
}
