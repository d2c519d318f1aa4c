//! The camera shows what it is asked to, and the pointer finds what is drawn under it.

use std::f32::consts::TAU;

use geometry::{Bounds, Camera, Rect, TILE, Vec2, Vec3};
use proptest::prelude::*;
use world::Position;

use crate::game::{Game, SCREEN, any_map, center_of, framed_camera, seeded, terrain};

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const GLIDE_RATE: f32 = 12.0;

fn pixel_of(camera: &Camera, ground: Vec2) -> Vec2 {
    camera.project(Vec3::new(ground.x, 0.0, ground.y))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_overview_fits_the_whole_map_beside_the_panels(
        map in any_map(),
        width in 640.0..3840.0_f32,
        height in 480.0..2160.0_f32,
        panel in 0.0..400.0_f32,
        yaw in 0.0..TAU,
    ) {
        let terrain = terrain(map);
        let mut camera = framed_camera(&terrain);
        let free_area = Rect { min: Vec2::new(0.0, 40.0), max: Vec2::new(width - panel, height) };
        camera.set_screen(Vec2::new(width, height), free_area);
        camera.turn(yaw);
        camera.arrive();

        let corners = Rect::from_size(terrain.extent()).corners();
        let board = Rect::around(corners.map(|corner| pixel_of(&camera, corner)));
        prop_assert!(free_area.contains(board.min) && free_area.contains(board.max));
        let filled_share = (board.size() / free_area.size()).max_element();
        prop_assert!(filled_share > 0.15, "the board is lost on the screen: {filled_share}");
    }

    #[test]
    fn the_tile_under_a_pixel_is_the_one_drawn_there(
        map in any_map(),
        x in 0..1024_u16,
        y in 0..1024_u16,
        yaw in 0.0..TAU,
    ) {
        let terrain = terrain(map);
        let mut camera = framed_camera(&terrain);
        camera.turn(yaw);
        camera.arrive();

        let tile = Position::new(x % map.width(), y % map.height());
        let pixel = camera.project(terrain.on_ground(center_of(tile.x, tile.y)));
        prop_assert_eq!(camera.tile_under(pixel, &terrain), Some(tile));
    }
}

#[test]
fn there_is_no_tile_under_the_sky() {
    let game = Game::new(10, 10);
    for corner in game.camera.screen().corners() {
        assert_eq!(game.camera.tile_under(corner, &game.terrain), None);
    }
}

#[test]
fn the_ground_under_the_pointer_stays_there_all_through_a_zoom() {
    let mut camera = Game::new(30, 20).camera;
    let pointer = Vec2::new(650.0, 380.0);
    let ground = camera.ground_under(pointer);
    let scale_before = camera.scale();

    camera.zoom(3.0, Some(pointer));
    for _ in 0..120 {
        camera.glide(FRAME_SECONDS, GLIDE_RATE);
        assert!(pixel_of(&camera, ground).distance(pointer) < 0.1);
    }
    assert!(!camera.is_moving());
    assert_eq!(camera.scale(), 3.0 * scale_before);
}

#[test]
fn a_glide_gets_equally_far_at_any_frame_rate() {
    let mut slow = Game::new(30, 20).camera;
    slow.look_at(center_of(3, 4), 100.0);
    let mut fast = slow.clone();

    slow.glide(6.0 * FRAME_SECONDS, GLIDE_RATE);
    for _ in 0..6 {
        fast.glide(FRAME_SECONDS, GLIDE_RATE);
    }
    assert!(slow.is_moving());
    assert!(pixel_of(&slow, Vec2::ZERO).distance(pixel_of(&fast, Vec2::ZERO)) < 0.1);
}

#[test]
fn a_drag_moves_the_board_with_the_pointer_at_once() {
    let mut game = Game::new(30, 20);
    game.zoom_in_on(15, 10);
    let before = pixel_of(&game.camera, center_of(15, 10));
    let drag = Vec2::new(120.0, -70.0);

    game.camera.pan(drag);
    let after = pixel_of(&game.camera, center_of(15, 10));
    assert!(after.distance(before + drag) < 0.1);
}

#[test]
fn the_board_cannot_be_dragged_or_zoomed_out_of_sight() {
    let mut game = Game::new(30, 20);
    let overview_scale = game.camera.scale();
    game.camera.pan(Vec2::splat(1e6));
    game.camera.zoom(1e-6, None);
    game.camera.arrive();

    let middle = game.camera.ground_under(SCREEN / 2.0);
    assert!(Rect::from_size(game.terrain.extent()).is_within(0.01, middle));
    assert!(game.camera.scale() > overview_scale / 2.0);
}

#[test]
fn the_tiles_on_screen_hold_every_tile_that_shows_and_not_the_whole_map() {
    let mut game = Game::new(80, 80);
    game.zoom_in_on(40, 40);
    let range = game.camera.tiles_on_screen(&game.terrain);
    let listed: Vec<Position> = range.positions().collect();

    for tile in game.terrain.size.positions() {
        let ground = game.terrain.on_ground(center_of(tile.x, tile.y));
        if game.camera.screen().contains(game.camera.project(ground)) {
            assert!(listed.contains(&tile), "{tile} is missing");
        }
    }
    assert!(listed.len() < game.terrain.size.area() / 10);
    assert!(!game.camera.sees_whole_board());
}

#[test]
fn the_engine_draws_a_point_at_the_pixel_that_the_camera_gives() {
    let game = Game::new(30, 20);
    let view = game.camera.engine_view();
    for tile in game.terrain.size.positions() {
        let point = game.terrain.on_ground(center_of(tile.x, tile.y));
        let offset = point - view.position;
        let from_middle = Vec2::new(offset.dot(view.right), -offset.dot(view.up));
        let pixel = SCREEN / 2.0 + from_middle * SCREEN.y / view.height;
        assert!(pixel.distance(game.camera.project(point)) < 0.1);
        assert!((0.0..view.depth).contains(&-offset.dot(view.back)));
    }
}

#[test]
fn a_grid_game_is_seen_from_above_with_square_tiles() {
    let mut camera = Camera::default();
    camera.show(Bounds::flat(overlay::Zone {
        position: [-2.0, 0.0],
        size: [12.0, 8.0],
    }));
    let diagonal = pixel_of(&camera, Vec2::splat(TILE)) - pixel_of(&camera, Vec2::ZERO);
    assert!(diagonal.distance(Vec2::splat(camera.tile_pixels())) < 0.01);
}
