//! The page in a browser that prefers French.

use page_driver::{Browser, Key};

use crate::screens::expect_all_to_fit;
use crate::{Folder, SHORT_GAME, button, demo_game, desktop_browser, expect_no_errors};

fn french_browser() -> Browser {
    let browser = desktop_browser();
    browser.prefer_languages("de-DE,fr-CA,en");
    browser
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_follows_the_browser_until_a_language_is_chosen() {
    let folder = Folder::new();
    let browser = french_browser();
    browser.open_file(&folder.share(demo_game()), "#line=9000&tile=4,4");
    browser.wait_for("#inspector", "Case (4, 4)");
    assert_eq!(
        browser.evaluate("return document.documentElement.lang"),
        "fr"
    );
    for tab in ["2", "3", "4"] {
        browser.press(tab);
        expect_all_to_fit(&browser, &format!("french-tab-{tab}"));
    }
    browser.wait_for("#server-tab", "Unité de temps du serveur");

    browser.press(&Key::Escape);
    browser.click(&button("settings"));
    browser.wait_for(&button("grid"), "Grille");
    expect_all_to_fit(&browser, "french-settings");
    browser.click(&button("language_english"));
    browser.wait_for("#settings-title", "Settings");
    browser.wait_for(&button("grid"), "Grid");

    browser.reload();
    browser.wait_for("#heading", "game");
    assert_eq!(
        browser.evaluate("return document.documentElement.lang"),
        "en"
    );
    expect_no_errors(&browser);
}

#[test]
#[ignore = "needs Chromium"]
fn the_server_words_a_folders_list_for_each_visitor() {
    let folder = Folder::new();
    folder.write("first.log", format!("{SHORT_GAME}seg red\n"));
    folder.write("second.log", format!("{SHORT_GAME}seg blue\n"));
    let serving = folder.serve(".");
    let browser = french_browser();
    browser.open(&serving.link);
    browser.wait_for("#folder", "Classement après 2 parties");
    browser.wait_for("#folder", "victoire de red");
}
