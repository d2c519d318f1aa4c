//! Presentation mode and the end screen.

use app::{App, Changes, Command, Menu, Sound, WindowRequest, panels};
use geometry::Prop;
use history::Transport;
use world::PlayerId;

use crate::{TestViewer, announcements, demo_log, heading, is_won, serve, width};

fn announcement(app: &App) -> String {
    announcements(app).join("\n")
}

/// Returns the sounds that the window has been asked to play.
fn take_sounds(viewer: &mut TestViewer) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for request in viewer.headless.app.take_window_requests() {
        if let WindowRequest::Play(sound) = request {
            sounds.push(sound);
        }
    }
    sounds
}

#[test]
fn a_presentation_hides_the_hosts_business_before_and_between_games() {
    let mut viewer = TestViewer::new();
    viewer.send(Command::Present);
    let listener = viewer.connect();
    viewer.update(5.0);
    assert!(!viewer.app().shows_start_menu());
    assert!(viewer.app().on_board().is_some());
    assert_eq!(announcement(viewer.app()), "The game begins soon");

    drop(serve(&listener, "msz 5 5\ntna A\nseg A\n"));
    viewer.wait_until(|app| app.shows_end_screen() && app.trouble().is_some());
    assert_eq!(panels::banner(viewer.app()), None);
    assert_eq!(announcement(viewer.app()), "Next game soon");
    assert!(heading(viewer.app()).starts_with("Game 1 "));

    let next = serve(&listener, "msz 6 6\ntna A\nseg A\n");
    viewer.wait_until(|app| app.trouble().is_none());
    viewer.update(0.0);
    assert_eq!(width(viewer.app()), Some(5), "the winner has its moment");

    drop(next);
    let _last = serve(&listener, "msz 7 7\n");
    viewer.wait_until(|app| width(app) == Some(6));
    viewer.wait_until(|app| panels::wins(app, "A") == Some(2));
    viewer.update(10.0);
    viewer.wait_until(|app| width(app) == Some(7));
}

#[test]
fn the_end_screen_takes_the_camera_to_the_winners_and_gives_it_back() {
    let mut viewer =
        TestViewer::with_log("msz 30 30\npnw #1 3 25 1 8 A\npnw #2 20 2 1 8 B\nseg B\n");
    viewer.send(Command::Transport(Transport::End));
    for _ in 0..20 {
        viewer.update(1.0);
    }

    let camera = viewer.app().camera();
    let instances = viewer.app().instances();
    let winner = instances.figures.last().unwrap();
    assert_eq!(winner.id, PlayerId(2));
    let middle = camera.free_area().center();
    assert!(camera.project(winner.feet).distance(middle) < 60.0);

    let confetti = instances.props[Prop::Sparks].iter();
    let fallen = confetti.filter(|paper| paper.origin().y < 1.5);
    assert!(fallen.count() > 100);

    let changes = viewer.update(1.0) - Changes::PANELS;
    assert_eq!(changes, Changes::empty(), "the celebration comes to rest");

    viewer.send(Command::Present);
    viewer.send(Command::Present);
    viewer.send(Command::DismissEnd);
    assert!(viewer.app().camera().is_framed());
}

#[test]
fn a_menu_pauses_a_replay_and_a_presentation_gives_nothing_away() {
    let mut viewer = TestViewer::with_log(demo_log());
    viewer.send(Command::Replay);
    viewer.send(Command::Back);
    viewer.update(1.0);
    assert_eq!(viewer.app().menu(), Some(Menu::Pause));
    assert_eq!(viewer.game().playback.now().tick, 0.0);

    viewer.send(Command::Present);
    let mut close_up_frames = 0;
    let mut announcement_frames = 0;
    while !is_won(viewer.app()) {
        assert!(!viewer.app().shows_tools());
        assert!(!viewer.app().shows_end_screen());
        assert_eq!(viewer.app().tab(), None);
        viewer.update(0.1);
        if !viewer.app().camera().is_framed() {
            close_up_frames += 1;
        }
        if !announcements(viewer.app()).is_empty() {
            announcement_frames += 1;
        }
    }
    assert!(close_up_frames > 100);
    assert!(announcement_frames > 100);

    let sounds = take_sounds(&mut viewer);
    assert_eq!(sounds.last(), Some(&Sound::Win));
    assert!((sounds.len() as f64) < viewer.game().seconds());
}
