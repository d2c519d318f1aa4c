//! Files that are dropped on the page or listed by it, of every kind.

use std::fs::File;

use page_driver::Key;

use crate::picture::{GRASS, screenshot, wait_for_color};
use crate::{
    Folder, SHORT_GAME, button, demo_game, desktop_browser, expect_no_errors, wait_for_address,
};

const GRID_GAME: &str = r##"{"config": {"gridSize": [2, 1]}, "steps": [
    {"changes": [{"id": "flag", "assetPath": "flag.svg", "position": [0, 0]}]},
    {"changes": [{"id": "word", "assetPath": "label", "position": [1, 0], "text": "WW", "color": "#ff00ff"}]}]}"##;
const RED_IMAGE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="red"/></svg>"#;

/// Returns a recording of format 1, which is one frame of zstd.
fn first_format_recording(game: &str) -> Vec<u8> {
    let mut text =
        r#"zappy-recording 1 {"started":"2027-01-01T10:00:00Z","server":"test"}"#.to_owned();
    for line in game.lines() {
        text += &format!("\n0 < {line}");
    }
    zstd::encode_all(format!("{text}\n").as_bytes(), 1).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn a_dropped_file_opens_and_a_bad_one_says_why_not() {
    let folder = Folder::new();
    let browser = desktop_browser();
    browser.open_file(&folder.share(SHORT_GAME), "");
    browser.wait_for("#scoreboard", "blue");

    let old = first_format_recording(&SHORT_GAME.replace("blue", "green"));
    browser.drop_file(&folder.write("old.zappy", &old));
    browser.wait_for("#scoreboard", "green 1 2");

    browser.download_into(&folder.path("downloads"));
    browser.press(&Key::Escape);
    browser.click(&format!("dialog {}", button("save_copy")));
    browser.wait_until(|| match std::fs::read(folder.path("downloads/old.zappy")) {
        Ok(copy) if copy == old => Ok(()),
        other => Err(format!("the copy is {other:?}")),
    });
    browser.press(&Key::Escape);

    // Whatever comes before the cut is shown.
    let packed = zstd::encode_all(&demo_game()[..], 1).unwrap();
    browser.drop_file(&folder.write("cut.log.zst", &packed[..packed.len() - 100]));
    browser.wait_for("#scoreboard", "Otters");
    browser.wait_for("#banner", "the file is cut off");

    let huge = folder.path("huge.zappy");
    File::create(&huge).unwrap().set_len(300 << 20).unwrap();
    browser.drop_file(&huge);
    browser.wait_for("#banner", "too large for a browser's tab");

    browser.drop_file(&folder.write("notes.txt", "milk\neggs\n"));
    browser.wait_for("#start-trouble", "notes.txt: the file holds no game");
    wait_for_color(&browser, "start", GRASS, 0.03);
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn a_damaged_frame_is_left_out_as_on_the_desktop() {
    let folder = Folder::new();
    let page = folder.share(demo_game());
    let browser = desktop_browser();
    browser.download_into(&folder.path(""));
    browser.open_file(&page, "#line=1");
    browser.click(&format!("#tools {}", button("back")));
    browser.click(&format!("dialog {}", button("save_copy")));
    let copy = folder.path("game.zappy");
    browser.wait_until(|| {
        copy.metadata()
            .map(|_| ())
            .map_err(|error| error.to_string())
    });
    browser.press(&Key::Escape);

    // The last byte of a frame belongs to its checksum, so nothing else can show this damage.
    let mut recording = std::fs::read(copy).unwrap();
    let mut end = 0;
    for _ in 0..2 {
        end += zstd::zstd_safe::find_frame_compressed_size(&recording[end..]).unwrap();
    }
    recording[end - 1] ^= 1;
    browser.drop_file(&folder.write("damaged.zappy", recording));

    let said = folder
        .command("state damaged.zappy")
        .output()
        .unwrap()
        .stderr;
    let said = String::from_utf8(said).unwrap();
    let note = said
        .lines()
        .next()
        .unwrap()
        .split_once("damaged.zappy: ")
        .expect(&said)
        .1;
    browser.wait_for("#banner, #start-trouble", note);
}

#[test]
#[ignore = "needs Chromium"]
fn a_folder_lists_its_games_and_each_is_a_click_away() {
    let folder = Folder::new();
    folder.write("final.log", format!("{SHORT_GAME}seg blue\n"));
    let serving = folder.serve(".");
    let browser = desktop_browser();
    browser.open(&serving.link);
    browser.wait_for("#folder tr", "blue won");
    screenshot(&browser, "folder");

    browser.click("#folder a");
    browser.wait_for("#winner", "blue");
    browser.click("#source .to-list");
    browser.wait_for("#folder tr", "blue won");
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn the_address_names_one_of_several_games() {
    let folder = Folder::new();
    let second = SHORT_GAME.replace("blue", "green");
    let page = folder.share(format!("{SHORT_GAME}seg blue\n{second}"));
    let browser = desktop_browser();
    browser.open_file(&page, "#game=1&line=7&tile=3,3");
    browser.wait_for("#heading", "Game 1 of 2");
    browser.wait_for("#inspector", "#2 blue");

    browser.open_file(&page, "#game=2&line=15&player=2");
    browser.wait_for("#inspector .title", "#2 green");
    browser.click(&button("previous_game"));
    wait_for_address(&browser, "game=1");
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn a_grid_game_shows_its_images_and_texts_step_by_step() {
    let folder = Folder::new();
    folder.write("flag.svg", RED_IMAGE);
    folder.write("grid.json", GRID_GAME);
    folder.run("share grid.json -o grid.html");
    let browser = desktop_browser();
    browser.open_file(&folder.path("grid.html"), "#line=1");
    browser.wait_for("#time", "Step 1 / 2");
    wait_for_color(&browser, "grid", |color| color == [255, 0, 0], 0.1);

    browser.press(".");
    browser.wait_for("#time", "Step 2 / 2");
    wait_for_color(&browser, "grid", |color| color == [255, 0, 255], 0.001);

    // A file that is dropped comes without its folder.
    browser.drop_file(&folder.path("grid.json"));
    browser.wait_for("#banner", "The image \"flag.svg\" is missing.");
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn a_bots_drawings_lie_on_the_island() {
    let mut recording =
        r#"zappy-recording 2 {"started":"2027-01-01T10:00:00Z","server":"test"}"#.to_owned();
    for line in SHORT_GAME.lines() {
        recording += &format!("\n0 < {line}");
    }
    let dot =
        r##"{"id":"goal","assetPath":"dot","position":[2,2],"size":[3,3],"color":"#ff00ff"}"##;
    let label = r#"{"id":"word","assetPath":"label","position":[4,1],"text":"goal"}"#;
    recording += &format!(
        "\n0 + {{\"sender\":\"scout\",\"changes\":[{dot},{label}]}}\n0 ! stopped-by-user\n"
    );

    let folder = Folder::new();
    let browser = desktop_browser();
    browser.open_file(&folder.share(recording), "");
    wait_for_color(&browser, "overlay", |color| color == [255, 0, 255], 0.001);
    browser.press("4");
    browser.wait_for("#findings .row", "scout shown");
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_that_outgrows_the_tab_stays_as_far_as_it_was_read() {
    // Compressed pieces may simply be joined, and 1,500 of these hold 1.5 GB of lines.
    let long_lines = format!("pbc #1 {}\n", "z".repeat(50_000)).repeat(20);
    let piece = zstd::encode_all(long_lines.as_bytes(), 1).unwrap();
    let mut packed = zstd::encode_all(SHORT_GAME.replace("blue", "green").as_bytes(), 1).unwrap();
    packed.extend(piece.repeat(1500));

    let folder = Folder::new();
    let browser = desktop_browser();
    browser.open_file(&folder.share(SHORT_GAME), "");
    browser.wait_for("#scoreboard", "blue");
    browser.drop_file(&folder.write("long.log.zst", packed));
    browser.wait_for("#scoreboard", "green");
    // A board at rest leaves the processor to the reading.
    browser.press(" ");
    browser.wait_for("#banner", "too large for a browser's tab");
    browser.wait_for("#scoreboard", "green 1 2");

    // The next game has that memory to itself.
    browser.drop_file(&folder.write("next.log", demo_game()));
    browser.wait_for_all("#heading", &["next.log"]);
    assert_eq!(browser.texts("#banner"), [""; 0]);
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_has_the_bots_side_only_if_it_was_asked_for() {
    let folder = Folder::new();
    let browser = desktop_browser();
    let page = folder.share(include_str!("../../../transcript/tests/hung_bot.zappy"));
    browser.open_file(&page, "#line=5");
    browser.wait_for("#scoreboard", "red");
    browser.press("5");
    browser.wait_for("#bots", "--transcripts");

    folder.run("share game.log -o secret.html --transcripts");
    browser.open_file(&folder.path("secret.html"), "#line=5");
    browser.wait_for("#bots-badge", "3");
    if browser.texts("#bots .row").is_empty() {
        browser.press("5");
    }
    browser.wait_for("#bots", "queue-overflow");
    browser.click("#bots .row:nth-child(4)");
    browser.wait_for("#bots", "The tile lacked");
    browser.wait_for("#transcript", "Incantation");
    let is_heard_arrow = |color: [i32; 3]| color == [255, 128, 219];
    wait_for_color(&browser, "bots", is_heard_arrow, 0.0001);

    browser.click("#transcript-search");
    browser.press("rise");
    browser.wait_for("#transcript .row:first-child", "plan: rise");
    expect_no_errors(&browser);
}
