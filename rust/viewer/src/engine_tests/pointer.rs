//! What the pointer brings up goes when the pointer does.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::tester::{SMALL_GAME, Tester, demo_log};
use super::watching::on_screen;
use crate::widgets::{ChartView, RowList};

/// Drags from the timeline, a chart and the log onto the board, and checks that each hover ends.
pub async fn a_drag_that_ends_off_a_control_leaves_no_hover(mut tester: Tester) {
    tester.open(&demo_log(1)).await;
    let board = tester.rect("Middle/BoardArea").center();
    let bar = tester.rect("Bar");
    let track = Vector2::new(bar.center().x, bar.end().y - 6.0);
    tester.point_at(track).await;
    assert!(tester.shows("Bar/Hint"));
    tester.drag(track, board).await;
    assert!(!tester.shows("Bar/Hint"));
    tester.drag(track, track + Vector2::new(40.0, 0.0)).await;
    assert!(tester.shows("Bar/Hint"), "the pointer is still on the bar");

    tester.act("tab_charts").await;
    let chart = tester.node::<ChartView>("ChartsPanel/Chart");
    let on_chart = tester.rect("ChartsPanel/Chart").center();
    tester.drag(on_chart, board).await;
    let after_drag = chart.bind().renderer.words();
    chart.clone().emit_signal("mouse_exited", &[]);
    assert_eq!(chart.bind().renderer.words(), after_drag);

    tester.act("tab_log").await;
    let log = tester.node::<RowList>("BroadcastLog/List");
    let on_log = tester.rect("BroadcastLog/List").center();
    tester.point_at(on_log).await;
    assert!(log.bind().cursor().is_some());
    tester.drag(on_log, board).await;
    assert_eq!(log.bind().cursor(), None);
}

/// Checks that a tile's hover ends when the pointer or the focus leaves, or a menu opens.
pub async fn the_boards_hover_ends_with_the_pointer_or_the_focus(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    tester.until_camera_rests().await;
    let tile = on_screen(&tester, 1, 1, 0.0);
    let is_hovering = |app: &app::App| app.game().unwrap().hovered.is_some();
    for ending in [
        NodeNotification::WM_MOUSE_EXIT,
        NodeNotification::WM_WINDOW_FOCUS_OUT,
    ] {
        tester.point_at(tile).await;
        tester.until("the tile is named", is_hovering).await;
        tester.node::<Node>("SelectionController").notify(ending);
        tester.until("the name goes", |app| !is_hovering(app)).await;
    }
    tester.point_at(tile).await;
    tester.act("back").await;
    assert!(!is_hovering(&tester.world.bind().app()));
}
