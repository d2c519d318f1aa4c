//! The Bots tab, driven by clicks and keys.

use godot::classes::Control;
use godot::prelude::*;

use super::layout::cut_words;
use super::tester::Tester;
use crate::widgets::RowList;

const RECORDING: &str = include_str!("../../../transcript/tests/hung_bot.zappy");

/// The first bot's row is the fourth, after the heading, the finding's code and its meaning.
const FIRST_BOT_ROW: f32 = 3.5;
const ROW_HEIGHT: f32 = 22.0;

fn words_of(tester: &Tester, list: &str) -> String {
    tester.node::<RowList>(list).bind().renderer.words()
}

/// Checks that a fault is named by one click and explained by a second, in the smallest window.
pub async fn a_bots_fault_is_explained_within_two_clicks(mut tester: Tester) {
    tester.window.set_size(Vector2i::new(1024, 600));
    tester.open(RECORDING.as_bytes()).await;
    tester.click_on("TabBots").await;
    assert!(words_of(&tester, "BotsPanel/Summary").contains("refused-ritual"));
    assert!(!tester.shows("BotsPanel/Transcript"));
    assert_eq!(cut_words(&tester), [""; 0]);

    let list = tester.rect("BotsPanel/Summary");
    let first_bot = Vector2::new(
        list.center().x,
        list.position.y + FIRST_BOT_ROW * ROW_HEIGHT,
    );
    tester.click(first_bot).await;
    tester.frames(3).await;
    assert!(words_of(&tester, "BotsPanel/Summary").contains("The server refused"));
    assert!(words_of(&tester, "BotsPanel/Transcript/Lines").contains("Incantation"));

    tester
        .node::<Control>("BotsPanel/Transcript/Search")
        .grab_focus();
    tester.type_in("rise").await;
    tester.frames(3).await;
    let found = words_of(&tester, "BotsPanel/Transcript/Lines");
    assert!(
        found.contains("plan: rise") && !found.contains("Incantation"),
        "{found}"
    );
}
