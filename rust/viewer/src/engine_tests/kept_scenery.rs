//! What is kept from earlier frames looks like what would be drawn afresh.

use app::{CameraMove, Command};
use geometry::Vec2;
use godot::classes::{
    BoxMesh, Engine, Label, Mesh, MeshInstance3D, MultiMeshInstance3D, RenderingServer,
};
use godot::prelude::*;
use history::{Direction, Transport};

use super::tester::{Tester, demo_log};
use crate::board::{Backdrop, BackdropKind, PartialFrames};
use crate::meshes;

const BYTES_PER_PIXEL: usize = 4;
/// Colours that differ by no more than this look the same.
const UNSEEN_DIFFERENCE: u8 = 8;
/// Without the ground's depth, what touches the ground shows a little more of itself.
const MOST_SHARE_CHANGED_BY_DEPTH: f64 = 0.005;
/// Where two faces meet, the order of their corners can decide which is in front.
const MOST_SHARE_CHANGED_BY_ROUNDING: f64 = 0.00005;
const PARTIAL_FRAMES_TO_CHECK: u32 = 12;
const SECONDS_BEYOND_ANY_LAG: f64 = 0.65;
const MOST_FRAMES: u32 = 600;
const SCRUBBED_FRAMES: u32 = 12;

fn send(tester: &Tester, command: Command) {
    tester.world.bind().queue(command);
}

fn pixels_on_screen(tester: &Tester) -> PackedByteArray {
    let image = tester.window.get_texture().unwrap().get_image();
    image.unwrap().get_data()
}

/// Draws the same moment once more. Nothing has moved since the last frame, so this one is whole.
fn draw_again(tester: &Tester) -> PackedByteArray {
    RenderingServer::singleton().force_draw();
    pixels_on_screen(tester)
}

fn share_that_differs(first: &PackedByteArray, second: &PackedByteArray, tolerance: u8) -> f64 {
    assert_eq!(first.len(), second.len());
    let first_pixels = first.as_slice().as_chunks::<BYTES_PER_PIXEL>().0;
    let second_pixels = second.as_slice().as_chunks::<BYTES_PER_PIXEL>().0;
    let mut differing = 0;
    for (one, other) in first_pixels.iter().zip(second_pixels) {
        if one
            .iter()
            .zip(other)
            .any(|(a, b)| a.abs_diff(*b) > tolerance)
        {
            differing += 1;
        }
    }
    f64::from(differing) / first_pixels.len() as f64
}

fn was_partial(tester: &Tester) -> bool {
    tester
        .node::<PartialFrames>("PartialFrames")
        .bind()
        .is_partial()
}

async fn open_in_mid_game(tester: &mut Tester) {
    tester.open(&demo_log(3)).await;
    let end = tester.world.bind().app().playback().unwrap().span().end;
    send(tester, Command::Transport(Transport::Tick(end / 2.0)));
    tester.frames(2).await;
    tester.until_camera_rests().await;
}

/// Plays on, and compares partial frames with whole ones, pixel for pixel.
async fn check_partial_frames(tester: &Tester, what: &str) {
    send(
        tester,
        Command::Transport(Transport::Play(Direction::Forward)),
    );
    let mut checked = 0;
    let mut checks_this_one = false;
    for _ in 0..MOST_FRAMES {
        tester.frames(1).await;
        if !was_partial(tester) {
            continue;
        }
        // A check repairs the picture, so every other partial frame is left to build on the last.
        checks_this_one = !checks_this_one;
        if checks_this_one {
            let partial = pixels_on_screen(tester);
            let share = share_that_differs(&partial, &draw_again(tester), 0);
            assert_eq!(share, 0.0, "a partial frame is stale {what}");
            checked += 1;
        }
        if checked == PARTIAL_FRAMES_TO_CHECK {
            return;
        }
    }
    panic!("only {checked} frames were partial {what}");
}

/// On a slow machine the panels would change in every frame, and no frame would be partial.
async fn slow_down_time(tester: &Tester) {
    Engine::singleton().set_time_scale(0.1);
    tester.frames(1).await;
}

/// Checks partial frames on the whole island, under panels, close up, and with a fractional scale.
pub async fn a_partial_frame_equals_a_whole_one(mut tester: Tester) {
    open_in_mid_game(&mut tester).await;
    slow_down_time(&tester).await;
    check_partial_frames(&tester, "on the whole island").await;

    tester.act("next_player").await;
    tester.act("deselect").await;
    send(
        &tester,
        Command::Camera(CameraMove::Pan(Vec2::new(-300.0, 150.0))),
    );
    tester.frames(2).await;
    tester.until_camera_rests().await;
    check_partial_frames(&tester, "close up and under the panels").await;

    tester.window.set_size(Vector2i::new(1801, 1013));
    tester.act("interface_larger").await;
    tester.act("frame").await;
    tester.until_camera_rests().await;
    assert!(tester.window.get_content_scale_factor().fract() > 0.0);
    check_partial_frames(&tester, "with a larger interface").await;

    tester.act("tab_log").await;
    tester.point_at(tester.rect("Timeline/Bar").center()).await;
    tester.until_camera_rests().await;
    check_partial_frames(&tester, "beside the log and the timeline's hint").await;

    // A user's own label changes when it likes, far from the board.
    let mut label = Label::new_alloc();
    tester.node::<Node>("Hud").add_child(&label);
    for count in 0..PARTIAL_FRAMES_TO_CHECK {
        label.set_text(&count.to_string());
        tester.frames(1).await;
        assert!(!was_partial(&tester));
    }
    check_partial_frames(&tester, "with a label of the user's").await;

    // Nobody knows where a user's own model draws.
    let mut model = MeshInstance3D::new_alloc();
    model.set_mesh(&BoxMesh::new_gd());
    tester.world.add_child(&model);
    for _ in 0..PARTIAL_FRAMES_TO_CHECK {
        tester.frames(1).await;
        assert!(!was_partial(&tester));
    }
    Engine::singleton().set_time_scale(1.0);
}

/// Waits for longer than the kept picture may lag, and compares it with a new one.
async fn check_kept_picture(tester: &Tester, change: &str) {
    tester.frames(2).await;
    tester.until_camera_rests().await;
    let timer = tester
        .window
        .get_tree()
        .create_timer(SECONDS_BEYOND_ANY_LAG);
    timer.signals().timeout().to_future().await;
    tester.frames(2).await;

    let kept = pixels_on_screen(tester);
    tester.node::<Node>("KeptScenery").call("redraw", &[]);
    tester.frames(2).await;
    let share = share_that_differs(&kept, &draw_again(tester), 0);
    assert_eq!(share, 0.0, "the kept scenery is stale after {change}");
}

/// Makes each kind of change that the scenery shows, and then compares with a window that keeps nothing.
pub async fn the_kept_scenery_follows_every_change(mut tester: Tester) {
    open_in_mid_game(&mut tester).await;
    check_kept_picture(&tester, "opening a game").await;

    let actions = [
        "grid",
        "heat_visits",
        "action_forward",
        "skip_forward",
        "heat_off",
        "zoom_in",
        "tab_log",
        "torus",
        "torus",
        "frame",
    ];
    for action in actions {
        tester.act(action).await;
        check_kept_picture(&tester, action).await;
    }
    send(&tester, Command::Camera(CameraMove::Turn(2.5)));
    check_kept_picture(&tester, "turning").await;
    tester
        .node::<Node>("MapTerrain")
        .call("randomize_seed", &[]);
    check_kept_picture(&tester, "growing other hills").await;
    tester.window.set_size(Vector2i::new(1111, 777));
    check_kept_picture(&tester, "resizing").await;

    assert!(!tester.node::<Node3D>("DayNightCycle/Sky").is_visible());
    let kept = pixels_on_screen(&tester);
    tester.node::<Node>("KeptScenery").free();
    tester.frames(2).await;
    assert!(tester.node::<Node3D>("DayNightCycle/Sky").is_visible());
    let share = share_that_differs(&kept, &draw_again(&tester), UNSEEN_DIFFERENCE);
    assert!(
        share < MOST_SHARE_CHANGED_BY_DEPTH,
        "{share} of the pixels differ"
    );
}

/// Checks that the sky is painted flat, and that the same moment looks alike with the usual sky.
fn check_flat_sky(tester: &Tester, what: &str) {
    let mut backdrop = tester.node::<Backdrop>("Backdrop");
    assert_eq!(backdrop.bind().kind(), BackdropKind::FlatSky, "{what}");
    let flat = draw_again(tester);
    backdrop.bind_mut().switch_to(BackdropKind::UsualSky);
    let share = share_that_differs(&flat, &draw_again(tester), UNSEEN_DIFFERENCE);
    assert!(
        share < MOST_SHARE_CHANGED_BY_DEPTH,
        "{share} of the pixels differ {what}"
    );
}

/// Where a kept picture would last for one frame only, none is kept.
pub async fn the_sky_is_painted_flat_while_all_else_changes(mut tester: Tester) {
    open_in_mid_game(&mut tester).await;
    let end = tester.world.bind().app().playback().unwrap().span().end;
    for frame in 0..SCRUBBED_FRAMES {
        let share = if frame % 2 == 0 { 0.2 } else { 0.7 };
        send(&tester, Command::Transport(Transport::Tick(end * share)));
        tester.frames(1).await;
    }
    check_flat_sky(&tester, "while scrubbing");

    send(
        &tester,
        Command::Transport(Transport::Play(Direction::Forward)),
    );
    tester.frames(SCRUBBED_FRAMES).await;
    let kind = tester.node::<Backdrop>("Backdrop").bind().kind();
    assert_eq!(kind, BackdropKind::KeptPicture);

    send(&tester, Command::Camera(CameraMove::Turn(1.0)));
    tester.frames(2).await;
    check_flat_sky(&tester, "while the camera turns");

    tester.act("torus").await;
    tester.until_camera_rests().await;
    check_flat_sky(&tester, "round the torus");
}

/// Draws the stones and the players' gear again with the models of their files, which have more vertices.
pub async fn models_with_shared_vertices_look_the_same(mut tester: Tester) {
    open_in_mid_game(&mut tester).await;
    let with_shared_vertices = draw_again(&tester);
    let vertex_count = |mesh: &Gd<Mesh>| meshes::read(mesh).unwrap().vertices.len();
    for name in ["Linemate", "Phiras", "Thystame", "Gear3", "Gear4"] {
        let batch = tester.node::<MultiMeshInstance3D>(name);
        let given: Gd<Mesh> = batch.get("mesh").to();
        let mut copies = batch.get_multimesh().unwrap();
        assert!(
            vertex_count(&copies.get_mesh().unwrap()) * 2 < vertex_count(&given),
            "{name}"
        );
        copies.set_mesh(&given);
    }
    let share = share_that_differs(&with_shared_vertices, &draw_again(&tester), 1);
    assert!(
        share < MOST_SHARE_CHANGED_BY_ROUNDING,
        "{share} of the pixels differ"
    );
}
