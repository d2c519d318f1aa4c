//! Looks at what is on the screen.

use page_driver::Browser;

/// Says whether a pixel's red, green and blue are those of something.
pub type ColorTest = fn([i32; 3]) -> bool;

pub const GRASS: ColorTest = |[red, green, blue]| green > red + 12 && green > blue + 20;

/// Takes a screenshot, and keeps it under a name if screenshots are wanted.
pub fn screenshot(browser: &Browser, name: &str) -> Vec<u8> {
    let png = browser.screenshot();
    if let Some(folder) = std::env::var_os("ZAPPY_SCREENSHOTS") {
        std::fs::write(
            std::path::Path::new(&folder).join(format!("{name}.png")),
            &png,
        )
        .unwrap();
    }
    png
}

/// Returns the share of the screen that has some colour, from 0 to 1.
pub fn share_of(browser: &Browser, name: &str, has_color: ColorTest) -> f64 {
    let png = std::io::Cursor::new(screenshot(browser, name));
    let mut reader = png::Decoder::new(png).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(frame.color_type.samples());
    let colored = pixels.filter(|pixel| has_color([pixel[0], pixel[1], pixel[2]].map(i32::from)));
    colored.count() as f64 / f64::from(frame.width * frame.height)
}

/// Waits until more than some share of the screen has a colour.
#[track_caller]
pub fn wait_for_color(browser: &Browser, name: &str, has_color: ColorTest, least_share: f64) {
    browser.wait_until(|| {
        let share = share_of(browser, name, has_color);
        if share > least_share {
            return Ok(());
        }
        Err(format!(
            "{name}: the colour covers {share} of the screen, and not {least_share}"
        ))
    });
}
