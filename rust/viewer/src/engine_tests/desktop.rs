//! The viewer on other people's desktops.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::{Control, Engine, ProjectSettings, TranslationServer};
use godot::prelude::*;

use super::tester::{SMALL_GAME, Tester, demo_log, subtree, watch_live};
use crate::window_controller::{Screen, WindowController};

/// Checks that the start menu, a pause, a win and a closed connection let the screen saver run.
pub async fn the_screen_saver_is_blocked_only_while_a_game_plays_or_is_presented(
    mut tester: Tester,
) {
    let setting = "display/window/energy_saving/keep_screen_on";
    assert!(
        !ProjectSettings::singleton()
            .get_setting(setting)
            .to::<bool>()
    );
    let controller = tester.node::<WindowController>("WindowController");
    let is_blocked = || controller.bind().blocks_screen_saver;
    assert!(!is_blocked(), "the start menu");

    tester.open(&demo_log(1)).await;
    let steps = [
        ("play_forward", true),
        ("back", false),
        ("back", true),
        ("play_pause", false),
        ("present", true),
        ("present", false),
    ];
    for (action, expected) in steps {
        tester.act(action).await;
        assert_eq!(is_blocked(), expected, "after {action}");
    }

    let mut server = watch_live(&tester, SMALL_GAME).await;
    tester
        .until("a live game blocks it", |_| is_blocked())
        .await;
    server.write_all(b"seg red\n").unwrap();
    tester.until("the win frees it", |_| !is_blocked()).await;
    let server = watch_live(&tester, SMALL_GAME).await;
    tester
        .until("the next game blocks it", |_| is_blocked())
        .await;
    drop(server);
    tester.until("the close frees it", |_| !is_blocked()).await;
}

/// Checks that a right-to-left locale leaves every control laid out from left to right.
pub async fn an_arabic_locale_mirrors_nothing(tester: Tester) {
    // Text with no letters, such as "1×", takes its direction from the locale, so the project fixes that too.
    let fixed_locale = ProjectSettings::singleton().get_setting("internationalization/locale/test");
    assert_eq!(fixed_locale.to_string(), "en");

    let node = tester.window.clone().upcast();
    drop(tester);
    let mut translations = TranslationServer::singleton();
    let usual = translations.get_locale();
    translations.set_locale("ar");
    let mut tester = Tester::new(&node).await;
    tester.open(SMALL_GAME).await;
    for node in subtree(&tester.world.clone().upcast()) {
        if let Ok(control) = node.try_cast::<Control>() {
            assert!(!control.is_layout_rtl(), "{}", control.get_path());
        }
    }
    assert!(tester.rect("TeamPanel").end().x < tester.rect("Tools").position.x);
    translations.set_locale(&usual);
}

/// Checks the window's first size on wide, upright, dense and tiny screens that have a bar.
pub async fn the_window_fits_any_screen(tester: Tester) {
    const BARS: Vector2i = Vector2i::new(0, 60);
    let screen = |width, height| {
        let size = Vector2i::new(width, height);
        let room = Rect2i::new(BARS, size - BARS);
        Screen { size, room }
    };
    let cases = [
        (screen(1920, 1080), Vector2i::new(1280, 720)),
        (screen(3840, 2160), Vector2i::new(2560, 1440)),
        (screen(1080, 1920), Vector2i::new(1080, 720)),
        (screen(2160, 3840), Vector2i::new(2160, 1440)),
        (screen(1366, 768), Vector2i::new(1280, 708)),
        (screen(600, 400), Vector2i::new(600, 340)),
    ];
    for (screen, expected) in cases {
        assert_eq!(screen.window_size(Vector2i::new(1280, 720)), expected);
        assert_eq!(screen.smallest_window().coord_max(expected), expected);
    }
    let real = Screen::of(&tester.window);
    assert_eq!(real.room.size, real.size, "the virtual screen has no bars");
}

/// Checks that the cap comes on while a server sends without pause, and goes when it stops.
pub async fn the_frame_rate_is_capped_during_a_flood(tester: Tester) {
    let cap = || Engine::singleton().get_max_fps();
    let mut server = watch_live(&tester, SMALL_GAME).await;
    assert_eq!(cap(), 0);

    let should_stop = Arc::new(AtomicBool::new(false));
    let stop = Arc::clone(&should_stop);
    let flood = std::thread::spawn(move || {
        let lines = "ppo #7 3 2 1\nppo #7 3 2 2\n".repeat(10_000);
        while !should_stop.load(Ordering::Relaxed) {
            server.write_all(lines.as_bytes()).unwrap();
        }
    });
    tester.until("the cap is on", |_| cap() == 500).await;
    stop.store(true, Ordering::Relaxed);
    tester
        .until("the cap is off", |_| flood.is_finished() && cap() == 0)
        .await;
    flood.join().unwrap();
}
