//! The page on small and large screens, and under fingers.

use page_driver::{Browser, Graphics, Key};

use crate::picture::{GRASS, screenshot, share_of, wait_for_color};
use crate::{Folder, button, demo_game, expect_no_errors, wait_for_address};

/// Lists the panels that overlap, and the panels and the player's buttons that are not wholly on screen.
const FIND_FAULTS: &str = "
    const shown = selector => [...document.querySelectorAll(selector)].filter(element => element.checkVisibility());
    const faults = [];
    for (const element of shown('#hud .card, #timeline button, #tools button, #ground li')) {
        const area = element.getBoundingClientRect();
        if (area.left < 0 || area.top < 0 || area.right > innerWidth || area.bottom > innerHeight) {
            faults.push(`${element.id || element.title} is off the screen`);
        }
    }
    const panels = shown('#hud .card');
    for (const [place, panel] of panels.entries()) {
        for (const other of panels.slice(0, place)) {
            const a = panel.getBoundingClientRect();
            const b = other.getBoundingClientRect();
            if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) {
                faults.push(`${panel.id} overlaps ${other.id}`);
            }
        }
    }
    return faults;";

#[track_caller]
pub fn expect_all_to_fit(browser: &Browser, name: &str) {
    screenshot(browser, name);
    assert_eq!(
        browser.evaluate(FIND_FAULTS),
        serde_json::json!([]),
        "{name}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_taps_pinches_and_scrubs() {
    let folder = Folder::new();
    let browser = Browser::start(Graphics::Headless);
    browser.use_phone(390, 760);
    browser.open_file(&folder.share(demo_game()), "#line=9000");
    // On a phone the whole island is small, and the resources tint some of its grass.
    wait_for_color(&browser, "phone", GRASS, 0.03);

    let overview = share_of(&browser, "phone", GRASS);
    let middle = browser.point_in("#board-area", 0.5, 0.45);
    let close_together = [middle.moved_right(-25.0), middle.moved_right(25.0)];
    browser.swipe(
        &close_together,
        &[middle.moved_right(-100.0), middle.moved_right(100.0)],
    );
    wait_for_color(&browser, "phone-pinched", GRASS, 2.0 * overview);
    assert_eq!(browser.texts("#dock"), [""; 0], "a pinch is no tap");

    browser.tap(middle);
    browser.wait_for("#inspector", "All players");
    expect_all_to_fit(&browser, "phone-inspector");

    browser.swipe(
        &[browser.point_in("#bar", 0.5, 0.7)],
        &[browser.point_in("#bar", 0.0, 0.7)],
    );
    browser.wait_for("#time", "0:00.0 /");
    browser.tap(browser.point_in(&button("to_end"), 0.5, 0.5));
    browser.wait_for("#won-after", "won after");
    expect_all_to_fit(&browser, "phone-end");
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn no_panel_overlaps_or_leaves_a_screen_of_any_size() {
    let folder = Folder::new();
    let browser = Browser::start(Graphics::Headless);
    browser.use_screen(1024, 600);
    browser.open_file(&folder.share(demo_game()), "#line=9000&tile=4,4");
    wait_for_address(&browser, "tile=");
    browser.wait_for("#inspector", "(4, 4)");
    browser.press("3");
    browser.wait_for("#chart", "Otters");

    for [width, height] in [[1920, 1080], [1024, 600], [870, 600]] {
        browser.use_screen(width, height);
        expect_all_to_fit(&browser, &format!("charts-{width}"));
    }
    let phones = [[768, 1024], [360, 640], [320, 568], [740, 360]];
    for [width, height] in phones {
        browser.use_phone(width, height);
        expect_all_to_fit(&browser, &format!("charts-{width}"));
    }
    browser.press(&Key::End);
    browser.wait_for("#won-after", "won after");
    for [width, height] in phones {
        browser.use_phone(width, height);
        expect_all_to_fit(&browser, &format!("end-{width}"));
    }
}
