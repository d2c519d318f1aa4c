//! What drawing a grid game costs.

use godot::classes::{Control, TextServerManager};
use godot::prelude::*;

use super::tester::Tester;

/// One large text in the middle of a small board.
const GAME: &str = r#"{"index": 0, "changes": [{"id": 1, "assetPath": "label", "text": "W", "position": [1, 1]}, {"id": 2, "position": [0, 0]}, {"id": 3, "position": [2, 2]}]}
"#;

/// Counts the sizes above the interface's own for which the engine keeps pictures of letters.
fn count_large_font_sizes(tester: &Tester) -> usize {
    let font = tester
        .node::<Control>("TeamPanel")
        .get_theme_default_font()
        .unwrap();
    let text_server = TextServerManager::singleton()
        .get_primary_interface()
        .unwrap();
    let sizes = text_server.font_get_size_cache_list(font.get_rids().at(0));
    sizes.iter_shared().filter(|size| size.x > 40).count()
}

/// Checks that a zoom, which passes through many sizes of text, leaves only a few in memory.
pub async fn zooming_in_on_a_text_keeps_few_font_sizes(mut tester: Tester) {
    let before = count_large_font_sizes(&tester);
    tester.open(GAME.as_bytes()).await;
    tester.act("to_end").await;
    for action in ["zoom_out", "zoom_in"] {
        for _ in 0..8 {
            tester.act(action).await;
            tester.until_camera_rests().await;
        }
    }
    let added = count_large_font_sizes(&tester) - before;
    // There are six large sizes, and each may be kept with an outline too.
    assert!((1..=12).contains(&added), "{added} sizes were added");
}
