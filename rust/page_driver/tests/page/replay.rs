//! A game that `share` has put into one file.

use page_driver::{Browser, Graphics, Key};
use serde_json::Value;

use crate::picture::{GRASS, screenshot, wait_for_color};
use crate::{
    Folder, SHORT_GAME, button, demo_game, desktop_browser, expect_no_errors, wait_for_address,
};

const RESOURCES: [&str; 7] = [
    "food",
    "linemate",
    "deraumere",
    "sibur",
    "mendiane",
    "phiras",
    "thystame",
];

/// Returns the number after `key=` in the page's address, once it has one.
fn number_in_address(browser: &Browser, key: &str) -> u64 {
    wait_for_address(browser, key);
    let address = browser.address();
    let value = address.split_once(key).unwrap().1;
    value.split('&').next().unwrap().parse().unwrap()
}

/// Checks the totals on the ground and the scoreboard against what `state` printed.
fn expect_board_of(browser: &Browser, state: &Value) {
    let tiles = state["tiles"].as_array().unwrap();
    let total_of = |resource: usize| {
        tiles
            .iter()
            .map(|tile| tile[resource].as_u64().unwrap())
            .sum::<u64>()
    };
    let totals: Vec<String> = (0..RESOURCES.len())
        .map(|resource| total_of(resource).to_string())
        .collect();
    browser.wait_for_all("#ground li", &totals);

    for team in state["teams"].as_array().unwrap() {
        let players = state["players"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|player| player["team"] == *team);
        let levels: Vec<u64> = players
            .map(|player| player["level"].as_u64().unwrap())
            .collect();
        let highest = levels.iter().max().unwrap();
        let row = format!("{} {} {highest}", team.as_str().unwrap(), levels.len());
        browser.wait_for("#scoreboard tr", &row);
    }
}

/// Checks the inspector against a player that `state` printed.
fn expect_inspector_of(browser: &Browser, player: &Value) {
    let rows = "#inspector .row";
    browser.wait_for("#inspector .title", &format!("#{}", player["id"]));
    browser.wait_for(rows, &format!("Tile ({}, {})", player["x"], player["y"]));
    browser.wait_for(rows, &format!("Level {}", player["level"]));
    browser.wait_for(rows, &format!("food {}", player["inventory"][0]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_shared_file_shows_what_state_prints_and_asks_no_host() {
    let folder = Folder::new();
    let page = folder.share(demo_game());
    let browser = desktop_browser();

    let state = folder.state(9000);
    let player = &state["players"][3];
    browser.open_file(&page, &format!("#line=9000&player={}", player["id"]));
    expect_board_of(&browser, &state);
    expect_inspector_of(&browser, player);
    wait_for_color(&browser, "player", GRASS, 0.08);

    // A click on the bar seeks, and the address follows.
    browser.click_at(browser.point_in("#bar", 0.8, 0.75));
    browser.wait_until(|| match number_in_address(&browser, "line=") {
        9000 => Err("the click has not moved the playhead".to_owned()),
        _ => Ok(()),
    });
    let state = folder.state(number_in_address(&browser, "line="));
    expect_board_of(&browser, &state);

    // That address is a link to the same moment and the same player.
    browser.reload();
    expect_board_of(&browser, &state);
    let players = state["players"].as_array().unwrap();
    expect_inspector_of(
        &browser,
        players
            .iter()
            .find(|later| later["id"] == player["id"])
            .unwrap(),
    );

    for request in browser.take_requests() {
        assert!(
            request.starts_with("data:") || request.contains("game.html"),
            "{request}"
        );
    }
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn the_windows_keys_reach_every_panel() {
    let folder = Folder::new();
    let page = folder.share(demo_game());
    let browser = desktop_browser();
    browser.open_file(&page, "#line=9000");
    browser.wait_for("#scoreboard", "Otters");

    browser.click_at(browser.point_in("#board-area", 0.5, 0.4));
    browser.wait_for("#inspector", "All players");

    browser.press("2");
    browser.click("#search");
    browser.press("failed");
    browser.wait_for("#log .row:first-child", "failed");
    screenshot(&browser, "log");
    browser.click("#log .row");
    browser.wait_for("#inspector .title", "Ritual for level");
    browser.wait_for("#inspector", "Why");
    wait_for_address(&browser, "ritual=");

    browser.press("3");
    browser.wait_for("#chart", "Otters");
    browser.click(&button("heat_visits"));
    browser.wait_for("#hover", "Heat map of visits");
    screenshot(&browser, "charts");
    browser.press("4");
    browser.wait_for("#findings", "Findings");

    browser.press("=");
    browser.wait_for("#speed", "2×");
    browser.press("?");
    browser.wait_for("#keys", "Space or K Play or pause");
    screenshot(&browser, "keys");
    browser.press(&Key::Escape);
    browser.wait_for_all("#keys", &[""; 0]);

    browser.press(&Key::End);
    browser.wait_for("#won-after", "won after");
    screenshot(&browser, "end");
    browser.press(&Key::Home);
    browser.wait_for("#time", "0:00.0 /");
    browser.press("p");
    browser.wait_for_all("#timeline", &[""; 0]);
    browser.click("#stop-presenting button");
    browser.wait_for("#time", "0:00.0 /");
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn the_high_quality_draws_the_island_and_is_remembered() {
    let folder = Folder::new();
    let browser = desktop_browser();
    browser.open_file(&folder.share(SHORT_GAME), "#line=7");
    browser.click(&format!("#tools {}", button("back")));
    browser.click(&button("settings"));
    browser.click(&button("quality_high"));
    let chosen = format!("{}[aria-pressed=true]", button("quality_high"));
    browser.wait_for(&chosen, "High");
    screenshot(&browser, "settings");

    browser.reload();
    wait_for_color(&browser, "high", GRASS, 0.1);
    assert_eq!(
        browser.evaluate(&format!(
            "return document.querySelectorAll('{chosen}').length"
        )),
        1
    );
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn names_and_messages_stay_text() {
    const NAME: &str = "</script><img/src=x/onerror=alert(1)>";
    const MESSAGE: &str = "<b id=\"planted\">&amp;</b>";
    let folder = Folder::new();
    let game = format!(
        "WELCOME\nmsz 5 5\nsgt 100\ntna {NAME}\npnw #1 0 0 1 1 {NAME}\npbc #1 {MESSAGE}\nseg {NAME}\n"
    );
    let browser = desktop_browser();
    browser.open_file(&folder.share(game), "#line=6&player=1");

    let start_of_name = &NAME[..4];
    let count_planted = "return document.querySelectorAll('img[src^=x], #planted').length";
    browser.wait_for("#scoreboard", start_of_name);
    browser.wait_for("#inspector", start_of_name);
    browser.press("2");
    browser.wait_for("#log", NAME);
    browser.wait_for("#log", MESSAGE);
    assert_eq!(browser.evaluate(count_planted), 0);
    browser.press(&Key::End);
    browser.wait_for("#winner", start_of_name);
    assert_eq!(browser.evaluate(count_planted), 0);
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn without_webgl_the_page_says_so_and_keeps_its_panels() {
    let folder = Folder::new();
    let browser = Browser::start(Graphics::HeadlessWithoutWebGl);
    browser.use_screen(1024, 600);
    browser.open_file(&folder.share(SHORT_GAME), "");
    browser.wait_for("#board-trouble", "no WebGL2");
    browser.wait_for("#scoreboard", "blue 1 2");
    screenshot(&browser, "no-webgl");
}
