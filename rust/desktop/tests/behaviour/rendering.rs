//! What `render` asks of the app: its cameras, and the presentation.

use app::{Command, Options};
use desktop::{DriverOptions, HeadlessViewer};
use launch::{Clip, RenderCamera, Subject};
use world::PlayerId;

use crate::announcements;
use crate::stakes::won_game;

/// A picture from the middle of the winning ritual.
const IN_RITUAL: Subject = Subject::Picture { line: Some(25) };
const AT_END: Subject = Subject::Picture { line: None };

const PLAIN: Options = Options {
    is_rendering: true,
    starts_presenting: false,
    is_passive: false,
    has_software_renderer: true,
    system_language: words::Language::French,
};
const PRESENTED: Options = Options {
    starts_presenting: true,
    ..PLAIN
};

/// Returns a viewer at the first frame of a render.
fn render(
    options: Options,
    subject: &Subject,
    camera: RenderCamera,
) -> Result<HeadlessViewer, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), won_game() + "41.000 pnw #30 9 9 1 1 blue\n").unwrap();
    let driver_options = DriverOptions {
        waits_for_files: true,
        ..DriverOptions::default()
    };
    let mut viewer = HeadlessViewer::new(options, driver_options);
    viewer.handle(Command::Open {
        path: file.path().to_owned(),
        game: None,
    });
    viewer.update(0.0);
    viewer.app.begin_render(subject, camera)?;
    viewer.update(0.0);
    Ok(viewer)
}

/// Returns whether the camera has left the overview, with a player near the middle of its view.
fn is_close_on(viewer: &HeadlessViewer, id: u32) -> bool {
    let camera = viewer.app.camera();
    let mut figures = viewer.app.instances().figures.iter();
    let Some(figure) = figures.find(|figure| figure.id == PlayerId(id)) else {
        return false;
    };
    let from_middle = camera
        .project(figure.feet)
        .distance(camera.free_area().center());
    !camera.is_framed() && from_middle < 150.0
}

#[test]
fn each_camera_shows_what_it_is_named_after() {
    let overview = render(PRESENTED, &IN_RITUAL, RenderCamera::Overview).unwrap();
    assert!(overview.app.camera().is_framed());
    assert!(is_close_on(
        &render(PLAIN, &IN_RITUAL, RenderCamera::Director).unwrap(),
        1
    ));
    assert!(is_close_on(
        &render(PLAIN, &IN_RITUAL, RenderCamera::Player(20)).unwrap(),
        20
    ));
}

#[test]
fn a_followed_player_must_live_during_the_render() {
    let refusal = render(PLAIN, &IN_RITUAL, RenderCamera::Player(30))
        .err()
        .unwrap();
    assert_eq!(refusal, "--camera: there is no player #30 at that line");

    let whole_game = Subject::Video(Clip {
        from: 0.0,
        to: None,
        speed: 1.0,
        samples: 0,
    });
    let before_it_joins = render(PLAIN, &whole_game, RenderCamera::Player(30)).unwrap();
    assert!(before_it_joins.app.camera().is_framed());
    assert!(render(PLAIN, &whole_game, RenderCamera::Player(31)).is_err());
}

#[test]
fn only_a_presented_render_has_the_end_screen() {
    let plain = render(PLAIN, &AT_END, RenderCamera::Overview).unwrap();
    assert!(!plain.app.shows_end_screen());
    assert_eq!(announcements(&plain.app), ["red wins"]);

    let presented = render(PRESENTED, &AT_END, RenderCamera::Overview).unwrap();
    assert!(presented.app.shows_end_screen());
    assert!(presented.app.camera().is_framed());
    assert!(!presented.app.is_fullscreen());
}

#[test]
fn the_first_frame_of_a_render_already_has_a_view_that_wraps() {
    for camera in [
        RenderCamera::Torus,
        RenderCamera::Repeated,
        RenderCamera::Eyes(20),
    ] {
        let viewer = render(PLAIN, &IN_RITUAL, camera).unwrap();
        let shown = viewer.app.camera();
        assert!(shown.wraps() && !shown.is_moving(), "{camera:?}");
        assert_eq!(shown.is_riding(), camera == RenderCamera::Eyes(20));
    }
    assert!(render(PLAIN, &IN_RITUAL, RenderCamera::Eyes(30)).is_err());
}
