//! One server plays game after game, with other teams each time.

use std::net::TcpListener;

use app::{App, Command, panels};
use geometry::TeamLook;
use history::Direction;

use crate::{TestViewer, announcements, banner, heading, serve, text_of, width};

/// Returns the start of a game in which the first team is at level 3 and the second at level 1.
fn game_of(side: u16, first: &str, second: &str) -> String {
    format!(
        "msz {side} {side}\ntna {first}\ntna {second}\n\
         pnw #1 0 0 1 3 {first}\npnw #2 0 0 1 1 {second}\n"
    )
}

/// Serves a game, hangs up, and waits for its end screen.
fn play(viewer: &mut TestViewer, listener: &TcpListener, side: u16, lines: &str) {
    // The last game's end screen has had its time.
    viewer.update(20.0);
    let server = serve(listener, lines);
    viewer.wait_until(|app| width(app) == Some(side));
    drop(server);
    viewer.wait_until(|app| app.shows_end_screen() && app.trouble().is_some());
    viewer.update(0.0);
}

fn look_of(app: &App, name: &str) -> TeamLook {
    let teams = panels::scoreboard(app, app.game().unwrap()).teams;
    teams.iter().find(|team| team.name == name).unwrap().look
}

#[test]
fn every_team_keeps_its_look_and_its_place_in_the_standings() {
    let mut viewer = TestViewer::new();
    viewer.send(Command::Present);
    let listener = viewer.connect();
    play(
        &mut viewer,
        &listener,
        5,
        &(game_of(5, "A", "B") + "seg B\n"),
    );
    let look_of_a = look_of(viewer.app(), "A");
    let look_of_b = look_of(viewer.app(), "B");

    play(&mut viewer, &listener, 6, &game_of(6, "B", "C"));
    assert_eq!(look_of(viewer.app(), "B"), look_of_b);
    assert_ne!(look_of(viewer.app(), "C").color, look_of_a.color);
    let results = panels::results(viewer.app(), viewer.game());
    assert_eq!(results.title, "Cut short");
    assert!(results.subtitle.ends_with("\nB led by 2 levels."));
    assert!(!results.has_winner);
    assert_eq!(banner(viewer.app()), "");

    viewer.update(20.0);
    let _next = serve(&listener, "msz 7 7\ntna D\ntna A\n");
    viewer.wait_until(|app| {
        width(app) == Some(7) && app.game().unwrap().playback.world().teams().len() == 2
    });
    viewer.wait_until(|app| app.game().unwrap().looks.len() == 2 && app.trouble().is_none());
    assert_eq!(look_of(viewer.app(), "A"), look_of_a);
    assert!(viewer.app().shows_results());
    assert_eq!(announcements(viewer.app()), ["Waiting for the players"]);
    assert_eq!(heading(viewer.app()), "Game 3   0:00.0");
    let standings = panels::results(viewer.app(), viewer.game()).standings;
    assert_eq!(
        text_of(standings.into()),
        "Team  Played  Wins\n1  B  2  1\n2  C  1  0\n3  A  1  0\n4  D  0  0"
    );
}

#[test]
fn outside_a_presentation_the_banner_says_who_led_a_game_that_was_cut_short() {
    let mut viewer = TestViewer::new();
    let listener = viewer.connect();
    let server = serve(&listener, &game_of(5, "A", "B"));
    viewer.wait_until(|app| width(app) == Some(5));
    drop(server);
    viewer.wait_until(|app| banner(app).ends_with("A led by 2 levels."));
    assert!(!viewer.app().shows_end_screen());
}

#[test]
fn a_team_keeps_its_look_through_the_games_of_a_file() {
    let first = game_of(5, "A", "B") + "seg A\n";
    let second = game_of(6, "C", "A") + "seg A\n";
    let mut viewer = TestViewer::new();
    let path = viewer.path("games.log");
    std::fs::write(&path, first + &second).unwrap();
    viewer.send(Command::Open {
        path,
        game: Some(1),
    });
    let look = look_of(viewer.app(), "A");

    viewer.send(Command::StepGame(Direction::Forward));
    assert_eq!(width(viewer.app()), Some(6));
    assert_eq!(look_of(viewer.app(), "A"), look);
}
