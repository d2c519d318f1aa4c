//! What the panels say.

use super::*;

#[test]
fn the_list_of_the_dead_keeps_to_the_focused_team() {
    let mut desk = Desk::with_log("msz 9 9\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 B\npdi #1\npdi #2\n");
    desk.send(Command::FocusTeam(TeamId(1)));
    assert!(
        desk.inspector().ends_with("1 dead\n#2  B  died  0:00.0"),
        "{}",
        desk.inspector()
    );
}

#[test]
fn the_inspector_says_why_a_player_died_and_what_another_lacks() {
    let mut desk = Desk::with_log(
        "msz 9 9\nsgt 10\nbct 2 4 1 0 0 0 0 0 0\nbct 5 5 0 0 0 0 0 0 0\npnw #1 2 2 1 1 A\npnw #2 5 5 1 2 A\npin #2 5 5 3 1 0 0 0 0 0\n\
         pgt #1 0\npin #1 2 2 0 0 0 0 0 0 0\npdi #1\n",
    );
    desk.send(Command::Select(Some(Selection::Player(Life(0)))));
    desk.expect_in_inspector(&[
        "Starved at 0:00.7",
        "Last ate  0:00.7",
        "Nearest food  2 steps away, at (2, 4)",
        "#1 starved",
        "#1 took food",
    ]);
    desk.send(Command::Select(Some(Selection::Player(Life(1)))));
    desk.expect_in_inspector(&[
        "Food lasts  49.7 s",
        "Players  1 of 2 on its tile",
        "not set down 1 linemate",
        "Lacks 1 deraumere, 1 sibur",
    ]);
}

#[test]
fn a_broadcast_in_the_log_leads_to_where_each_player_heard_it() {
    let mut desk = Desk::with_log(
        "msz 9 9\npnw #1 0 0 1 1 A\npnw #2 1 0 1 1 B\npbc #1 [b]\x1b[2J\nppo #2 1 8 1\n",
    );
    desk.send(Command::Tab(Tab::Log));
    desk.send(Command::FocusTeam(TeamId(0)));
    assert_eq!(
        words(panels::log(desk.game())),
        "0:00.0  #1 joined A\n#1: [b]\\u{1b}[2J"
    );
    let click = (panels::log(desk.game()).row)(1).command.unwrap();
    desk.send(click);
    assert!(
        desk.inspector().ends_with("#2  B  3  the left"),
        "{}",
        desk.inspector()
    );
}

#[test]
fn markers_merge_when_dense() {
    let desk = Desk::with_log(demo_log());
    let all: usize = desk
        .game()
        .history()
        .index()
        .markers
        .lists()
        .map(|list| list.iter().count())
        .iter()
        .sum();
    let marks = panels::marks(desk.game(), 8);
    assert!(marks.len() <= 9 && marks.iter().map(|mark| mark.count).sum::<usize>() == all);
    assert!(marks.last().unwrap().name(desk.game()).contains(" won"));
    for slots in [8, 30, 80] {
        let slot = desk.game().playback.length() / slots as f64;
        assert!(
            panels::marks(desk.game(), slots)
                .is_sorted_by(|a, b| b.marker.at.tick - a.marker.at.tick >= slot)
        );
    }
}

#[test]
fn clicks_on_a_merged_mark_visit_each_of_its_markers() {
    let mut desk = Desk::with_log(
        "msz 9 9\npnw #1 0 0 1 1 A\npnw #2 1 1 1 1 A\npic 0 0 1 #1\npic 1 1 1 #2\npie 0 0 0\nplv #2 2\npie 1 1 1\n",
    );
    let [mark] = &panels::marks(desk.game(), 80)[..] else {
        panic!()
    };
    let lines = [(); 3].map(|()| {
        desk.send(mark.command(desk.game()));
        desk.game().playback.now().line
    });
    assert_eq!((mark.has_failure, lines), (true, [7, 6, 7]));
}
