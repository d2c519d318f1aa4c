//! The views that wrap, and the gamepad.

use page_driver::Browser;

use crate::picture::{ColorTest, GRASS, wait_for_color};
use crate::{Folder, button, demo_game, desktop_browser, expect_no_errors};

/// The ground outside a rider's cone of vision.
const DIMMED_GRASS: ColorTest =
    |[red, green, blue]| green < 110 && green > red + 5 && blue > red + 12 && red > 45;

/// Plugs in a gamepad, as far as the page can tell.
const PLUG_IN: &str = "window.pad = {mapping: 'standard', axes: [0, 0, 0, 0], \
    buttons: Array.from({length: 17}, () => ({pressed: false}))}; \
    navigator.getGamepads = () => [null, pad]";

// Places in the standard layout of buttons.
const SOUTH: u32 = 0;
const NORTH: u32 = 3;
const START: u32 = 9;
const DOWN: u32 = 13;

/// Holds a button of that gamepad down for two frames.
fn press(browser: &Browser, index: u32) {
    for is_pressed in [true, false] {
        browser.evaluate(&format!(
            "pad.buttons[{index}].pressed = {is_pressed}; \
             return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))"
        ));
    }
}

fn wait_until_lit(browser: &Browser, action: &str) {
    browser.wait_for_all(&format!("{}[aria-pressed=true]", button(action)), &[""]);
}

fn open_game(folder: &Folder) -> Browser {
    let browser = desktop_browser();
    browser.open_file(&folder.share(demo_game()), "#line=3000");
    wait_for_color(&browser, "views-island", GRASS, 0.1);
    browser
}

#[test]
#[ignore = "needs Chromium"]
fn each_view_is_drawn_at_both_qualities() {
    let folder = Folder::new();
    let browser = open_game(&folder);
    for quality in ["quality_low", "quality_high"] {
        browser.evaluate(&format!(
            "document.querySelector('{}').click()",
            button(quality)
        ));
        browser.click(&button("repeat_map"));
        wait_until_lit(&browser, "repeat_map");
        wait_for_color(&browser, &format!("repeated-{quality}"), GRASS, 0.3);
        browser.click(&button("ride"));
        wait_until_lit(&browser, "ride");
        wait_for_color(&browser, &format!("ride-{quality}"), DIMMED_GRASS, 0.08);
        browser.click(&button("torus"));
        wait_until_lit(&browser, "torus");
        wait_for_color(&browser, &format!("torus-{quality}"), GRASS, 0.1);
    }
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn a_gamepad_drives_the_board_and_the_menus() {
    let folder = Folder::new();
    let browser = open_game(&folder);
    browser.evaluate(PLUG_IN);
    press(&browser, NORTH);
    wait_until_lit(&browser, "ride");
    for index in [START, DOWN, SOUTH] {
        press(&browser, index);
    }
    browser.wait_for("dialog[open] h2", "Settings");
    expect_no_errors(&browser);
}
