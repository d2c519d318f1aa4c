//! Times the page in Chromium: its first picture, and its frames beside the window's.

use std::io;
use std::path::Path;
use std::process::Command;

use page_driver::{Browser, Graphics};

use crate::games::{SIZES, write_recording};
use crate::table::Table;
use crate::window::{Drawing, run_in_engine};

/// How many times the page is opened. The median is given.
const OPENINGS: usize = 3;

/// Gives the milliseconds from the start of loading until the first picture of the game is on
/// screen, which it is once the browser asks for the second frame after it.
const TIME_FIRST_PICTURE: &str = "
    const nextFrame = () => new Promise(requestAnimationFrame);
    while (performance.getEntriesByName('first-picture').length === 0) await nextFrame();
    await nextFrame();
    await nextFrame();
    return performance.now();";

/// Gives the mean milliseconds of a frame over three seconds, after one to warm up in.
const TIME_FRAMES: &str = "
    const nextFrame = () => new Promise(requestAnimationFrame);
    await new Promise(resolve => setTimeout(resolve, 1000));
    await nextFrame();
    const start = performance.now();
    let frames = 0;
    for (; performance.now() < start + 3000; frames++) await nextFrame();
    return (performance.now() - start) / frames;";

/// What the window's benchmark calls the figure that the page's frames are compared with.
const WINDOW_FIGURE: &str = "frame, playing, ms";

/// Shares the smallest of the recordings, and times the page that this gives.
pub fn time_page(folder: &Path) -> io::Result<Table> {
    let recording = folder.join("shared.zappy");
    let page = folder.join("shared.html");
    write_recording(&recording, &SIZES[0])?;
    let mut share = Command::new("rust/target/release/zappy_gui");
    if !share
        .arg("share")
        .arg(&recording)
        .arg("-o")
        .arg(&page)
        .status()?
        .success()
    {
        return Err(io::Error::other("the game could not be shared"));
    }

    let mut table = Table::default();
    table.start_column("Mesa");
    time_in_browser(&mut table, &page, Graphics::SystemGl);
    for figure in run_in_engine(Drawing::Drawn, "ZAPPY_BENCH_FILE", recording.as_os_str())? {
        if figure.what == WINDOW_FIGURE {
            table.add("Window: frame, playing, ms", figure.value);
        }
    }
    table.start_column("SwiftShader");
    time_in_browser(&mut table, &page, Graphics::Headless);
    Ok(table)
}

fn time_in_browser(table: &mut Table, page: &Path, graphics: Graphics) {
    let browser = Browser::start(graphics);
    browser.use_screen(1280, 720);
    let milliseconds_of = |script| {
        browser
            .evaluate(script)
            .as_f64()
            .expect("the script gives a time")
    };

    let mut openings = Vec::new();
    for _ in 0..OPENINGS {
        browser.open("about:blank");
        browser.open_file(page, "");
        openings.push(milliseconds_of(TIME_FIRST_PICTURE));
    }
    table.add("Page: first picture in a new browser, ms", openings[0]);
    openings.sort_by(f64::total_cmp);
    table.add("Page: first picture, median ms", openings[OPENINGS / 2]);

    // The window's frames are timed from the middle of the game too.
    browser.click_at(browser.point_in("#bar", 0.5, 0.75));
    table.add("Page: frame, playing, ms", milliseconds_of(TIME_FRAMES));
}
