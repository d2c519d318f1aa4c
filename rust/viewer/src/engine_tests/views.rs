//! The views that wrap, and the gamepad.

use app::Menu;
use geometry::BoardShape;
use godot::classes::{Camera3D, Input, InputEventJoypadButton, InputEventJoypadMotion};
use godot::global::{JoyAxis, JoyButton, Key};
use godot::prelude::*;
use history::Mode;

use super::tester::{SMALL_GAME, Tester};
use crate::convert::{vec2, vector3};

/// Checks that the engine draws a player's middle at the pixel that the app goes by, and returns it.
fn pixel_of_first_figure(tester: &Tester) -> Vector2 {
    let world = tester.world.bind();
    let app = world.app();
    let drawn = app.instances().props[geometry::Prop::Figures]
        .iter()
        .map(|body| body.origin());
    let engine_camera = tester.node::<Camera3D>("RtsCamera");
    for (figure, origin) in app.instances().figures.iter().zip(drawn) {
        let pixel = app.camera().project(figure.feet);
        if app.camera().free_area().contains(pixel) {
            let in_engine = engine_camera.unproject_position(vector3(origin));
            assert!(
                vec2(in_engine).distance(pixel) < 2.0,
                "{in_engine} is not {pixel}"
            );
            return in_engine;
        }
    }
    panic!("no player is in view");
}

async fn open_with_one_player(tester: &mut Tester) {
    tester
        .open(b"msz 20 20\ntna red\npnw #7 10 10 2 3 red\n")
        .await;
    tester.act("to_end").await;
    tester.until_camera_rests().await;
}

/// Goes through the three views by key and by button, and clicks on a player in each.
pub async fn each_view_has_a_key_and_a_button_and_can_be_clicked_in(mut tester: Tester) {
    open_with_one_player(&mut tester).await;
    for (key, button) in [(Key::T, "Torus"), (Key::X, "RepeatMap"), (Key::V, "Ride")] {
        tester.key(key).await;
        tester
            .until("the world wraps", |app| app.camera().wraps())
            .await;
        tester.until_camera_rests().await;
        tester
            .click(pixel_of_first_figure(&tester) + Vector2::UP * 6.0)
            .await;
        tester
            .until("it is selected", |app| {
                app.game().unwrap().selected_player().is_some()
            })
            .await;

        tester.click_on(&format!("Views/{button}")).await;
        tester
            .until("the island is back", |app| !app.camera().wraps())
            .await;
        tester.act("deselect").await;
    }
}

/// Presses a gamepad's button, and lets go of it.
pub async fn press(tester: &Tester, button: JoyButton) {
    for is_pressed in [true, false] {
        let mut event = InputEventJoypadButton::new_gd();
        event.set_button_index(button);
        event.set_pressed(is_pressed);
        Input::singleton().parse_input_event(&event);
    }
    tester.frames(5).await;
}

fn lean(axis: JoyAxis, value: f32) {
    let mut event = InputEventJoypadMotion::new_gd();
    event.set_axis(axis);
    event.set_axis_value(value);
    Input::singleton().parse_input_event(&event);
}

/// Uses the window with nothing but the events of a gamepad.
pub async fn a_gamepad_drives_the_camera_time_selection_and_menus(mut tester: Tester) {
    tester.open(SMALL_GAME).await;
    tester.act("to_end").await;
    tester.until_camera_rests().await;
    let scale = tester.world.bind().app().camera().scale();
    lean(JoyAxis::RIGHT_Y, -1.0);
    tester
        .until("it zooms", |app| app.camera().scale() > scale * 1.2)
        .await;
    lean(JoyAxis::RIGHT_Y, 0.0);

    press(&tester, JoyButton::RIGHT_SHOULDER).await;
    assert!(tester.shows("InventoryPanel"));
    press(&tester, JoyButton::Y).await;
    assert!(tester.world.bind().app().camera().is_riding());
    press(&tester, JoyButton::BACK).await;
    assert_eq!(
        tester.world.bind().app().camera().shape(),
        BoardShape::Repeated
    );

    lean(JoyAxis::TRIGGER_LEFT, 1.0);
    lean(JoyAxis::TRIGGER_LEFT, 0.0);
    tester
        .until("it skips back", |app| {
            app.playback().unwrap().now().tick == 0.0
        })
        .await;

    // Settings comes after Resume.
    press(&tester, JoyButton::START).await;
    assert_eq!(tester.world.bind().app().menu(), Some(Menu::Pause));
    press(&tester, JoyButton::DPAD_DOWN).await;
    press(&tester, JoyButton::A).await;
    assert_eq!(tester.world.bind().app().menu(), Some(Menu::Settings));
    press(&tester, JoyButton::X).await;
    assert_eq!(
        tester
            .world
            .bind()
            .app()
            .playback()
            .unwrap()
            .playhead()
            .mode,
        Mode::Paused
    );
    press(&tester, JoyButton::B).await;
    press(&tester, JoyButton::B).await;
    assert_eq!(tester.world.bind().app().menu(), None);
}
