//! Presentation mode and the end screen.

use super::*;

#[test]
fn a_presentation_hides_the_hosts_business_before_and_between_games() {
    let mut desk = Desk::new();
    desk.send(Command::Present);
    let listener = desk.connect();
    desk.app.update(5.0);
    assert!(!desk.app.shows_start_menu() && desk.app.on_board().is_some());
    assert_eq!(
        panels::milestone(&desk.app).unwrap().1,
        "The game begins soon"
    );

    drop(serve(&listener, "msz 5 5\ntna A\nseg A\n"));
    desk.until(|app| app.shows_end_screen() && app.trouble().is_some());
    assert_eq!(
        (
            panels::banner(&desk.app),
            panels::milestone(&desk.app).unwrap().1.as_str()
        ),
        (None, "Next game soon")
    );
    assert!(panels::heading(&desk.app).unwrap().1.starts_with("Game 1 "));

    let next = serve(&listener, "msz 6 6\ntna A\nseg A\n");
    desk.until(|app| app.trouble().is_none());
    desk.app.update(0.0);
    assert_eq!(width(&desk.app), Some(5), "the winner has its moment");
    drop(next);
    let _last = serve(&listener, "msz 7 7\n");
    desk.until(|app| width(app) == Some(6));
    desk.until(|app| panels::tally(app, "A") == Some(2));
    desk.app.update(10.0);
    desk.until(|app| width(app) == Some(7));
}

#[test]
fn the_end_screen_takes_the_camera_to_the_winners_and_gives_it_back() {
    let mut desk = Desk::with_log("msz 30 30\npnw #1 3 25 1 8 A\npnw #2 20 2 1 8 B\nseg B\n");
    desk.send(Command::Transport(Transport::End));
    for _ in 0..20 {
        desk.app.update(1.0);
    }
    let (camera, winner) = (desk.app.camera(), desk.app.cast().figures.last().unwrap());
    assert!(
        winner.id.0 == 2
            && camera
                .project(winner.feet)
                .distance(camera.free_area().center())
                < 60.0
    );
    assert!(
        desk.app.cast().props[Prop::Sparks]
            .iter()
            .filter(|paper| paper.origin().y < 1.5)
            .count()
            > 100
    );
    assert_eq!(
        desk.app.update(1.0) - Changes::PANELS,
        Changes::empty(),
        "the celebration comes to rest"
    );
    for command in [Command::Present, Command::Present, Command::DismissEnd] {
        desk.send(command);
    }
    assert!(desk.app.camera().is_framed());
}

#[test]
fn a_menu_pauses_a_replay_and_a_presentation_gives_nothing_away() {
    let mut desk = Desk::with_log(demo_log());
    desk.send(Command::Replay);
    desk.send(Command::Back);
    desk.app.update(1.0);
    assert_eq!(
        (desk.app.menu(), desk.game().playback.now().tick),
        (Some(Menu::Pause), 0.0)
    );

    desk.send(Command::Present);
    let (mut close_ups, mut announcements) = (0, 0);
    while !is_won(&desk.app) {
        assert!(
            !desk.app.shows_tools() && !desk.app.shows_end_screen() && desk.app.tab().is_none()
        );
        desk.app.update(0.1);
        close_ups += u32::from(!desk.app.camera().is_framed());
        announcements += u32::from(panels::milestone(&desk.app).is_some());
    }
    assert!(close_ups > 100 && announcements > 100);
    let cues = desk
        .app
        .take_requests()
        .into_iter()
        .filter(|request| matches!(request, Request::Play(_)))
        .collect::<Vec<_>>();
    assert!(
        cues.last() == Some(&Request::Play(Cue::Win))
            && (cues.len() as f64) < desk.game().seconds()
    );
}
