//! What `render` asks of the app: its cameras, and the presentation.

use std::io::Write;

use app::{App, Command, Options, Settings};
use desktop::{Driver, DriverOptions, HeadStart, HeadlessViewer};
use flate2::Compression;
use flate2::write::GzEncoder;
use launch::{Clip, Encoding, Launch, Render, RenderCamera, Source, Subject};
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
    let log = won_game() + "41.000 pnw #30 9 9 1 1 blue\n";
    render_file(log.as_bytes(), options, subject, camera)
}

/// Does the same for a file with these contents.
fn render_file(
    contents: &[u8],
    options: Options,
    subject: &Subject,
    camera: RenderCamera,
) -> Result<HeadlessViewer, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), contents).unwrap();
    let driver_options = DriverOptions {
        waits_for_files: true,
        last_line: subject.last_line(),
        skips_checks: true,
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

#[test]
fn a_render_with_a_head_start_shows_a_line_of_the_file_in_the_game_that_holds_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = "msz 5 5\ntna red\nmsz 6 6\ntna blue\ntna green\nmsz 7 7\n";
    std::fs::write(file.path(), log).unwrap();
    let subject = Subject::Picture { line: Some(4) };
    let source = Source::File {
        path: file.path().into(),
        game: None,
        line: None,
    };
    let launch = Launch {
        source: Some(source.clone()),
        render: Some(Render {
            subject: subject.clone(),
            camera: RenderCamera::Overview,
            size: [640, 360],
            encoding: Encoding::Png,
        }),
        ..Launch::default()
    };
    // This driver's own options would have it read on to the last game.
    let mut driver = Driver::new(DriverOptions {
        waits_for_files: true,
        ..DriverOptions::default()
    });
    driver.take_over(HeadStart::begin(&launch).unwrap());
    let mut app = App::new(PLAIN, Settings::default());
    app.start(source);
    for request in app.take_system_requests() {
        driver.carry_out(request);
    }
    for report in driver.take_reports() {
        app.receive(report);
    }
    app.update(0.0);
    app.begin_render(&subject, RenderCamera::Overview).unwrap();
    app.update(0.0);

    let world = app.playback().unwrap().world();
    assert_eq!(world.size().unwrap().width(), 6);
    assert_eq!(world.teams().len(), 1);
}

/// Returns whether a picture of `file`, taken after `line`, would have the command check that file.
fn is_doubted(file: &[u8], line: Option<u64>) -> bool {
    let subject = Subject::Picture { line };
    let viewer = render_file(file, PLAIN, &subject, RenderCamera::Overview).unwrap();
    viewer.app.doubts_rendered_file(&subject)
}

#[test]
fn a_file_is_doubted_only_if_it_has_nothing_to_draw_at_the_line() {
    let two_games = b"tna red\nmsz 5 5\nsgt 9\nWELCOME\nmsz 6 6\ntna blue\n";
    for line in [None, Some(2), Some(3), Some(5), Some(6)] {
        assert!(!is_doubted(two_games, line), "{line:?}");
    }
    for line in [1, 4, 7] {
        assert!(is_doubted(two_games, Some(line)), "{line}");
    }
}

#[test]
fn damage_is_doubted_even_when_reading_stops_early() {
    let log = format!("msz 5 5\n{}", "bct 1 1 2 0 0 0 0 0 0\n".repeat(400_000));
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(log.as_bytes()).unwrap();
    let mut packed = packer.finish().unwrap();
    assert!(!is_doubted(&packed, Some(10)));

    // A gzip file ends with its checksum and its length, in four bytes each.
    let checksum_at = packed.len() - 8;
    packed[checksum_at] ^= 1;
    assert!(is_doubted(&packed, Some(10)));
    assert!(is_doubted(&packed, None));
}
