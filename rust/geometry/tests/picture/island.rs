//! The ground that things stand on is the ground that is drawn, under a light that never jumps.

use geometry::{Camera, Daylight, Hills, Island, Rect, Terrain, Vec3};
use glam::Vec3Swizzles;
use proptest::prelude::*;
use world::MapSize;

use crate::game::{any_map, framed_camera, seeded, terrain};

/// Returns the triangles of the board, without those of the scenery.
fn board_triangles(island: &Island) -> Vec<[Vec3; 3]> {
    let (triangles, _) = island.surface.positions.as_chunks::<3>();
    let mut board = Vec::new();
    for (triangle, colors) in triangles.iter().zip(island.surface.colors.chunks(3)) {
        if colors[0].w == 1.0 {
            board.push(*triangle);
        }
    }
    board
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_height_of_the_ground_is_that_of_the_mesh(map in any_map()) {
        let terrain = terrain(map);
        for [first, second, third] in board_triangles(&Island::new(&terrain)) {
            let inside = first * 0.2 + second * 0.5 + third * 0.3;
            prop_assert!((terrain.height_at(inside.xz()) - inside.y).abs() < 0.001);
        }
    }

    #[test]
    fn the_usual_hills_hide_no_model(map in any_map()) {
        prop_assert!(!terrain(map).can_hide_models());
    }

    #[test]
    fn the_mesh_covers_the_board_and_faces_the_sky(map in any_map()) {
        let terrain = terrain(map);
        let mut area = 0.0;
        for [first, second, third] in board_triangles(&Island::new(&terrain)) {
            let area_from_above = (third - first).cross(second - first).y / 2.0;
            prop_assert!(area_from_above > 0.0);
            area += f64::from(area_from_above);
        }
        let board_area = f64::from(terrain.extent().element_product());
        prop_assert!((area / board_area - 1.0).abs() < 0.001);
    }

    #[test]
    fn the_scenery_is_finite_and_stands_beside_the_board(map in any_map()) {
        let terrain = terrain(map);
        let island = Island::new(&terrain);
        prop_assert!(island.surface.positions.iter().all(|position| position.is_finite()));
        prop_assert!(island.surface.normals.iter().all(|normal| normal.is_normalized()));
        prop_assert_eq!(island.lanterns.len(), 4);

        let clouds = Island::clouds(&terrain, 60.0);
        let board = Rect::from_size(terrain.extent());
        for thing in [island.trees, island.bushes, island.rocks, island.lanterns, clouds].concat() {
            prop_assert!(thing.origin().is_finite() && !board.contains(thing.origin().xz()));
        }
    }
}

#[test]
fn the_hills_follow_from_their_settings_and_are_level_at_the_edge() {
    let map = MapSize::new(20, 12).unwrap();
    let with_hills = |seed, height| Terrain::new(map, Hills { seed, height });
    let terrain = with_hills(1, 0.7);
    assert_eq!(terrain.heights, with_hills(1, 0.7).heights);
    assert_ne!(terrain.heights, with_hills(2, 0.7).heights);
    assert!(
        with_hills(1, 0.0)
            .heights
            .iter()
            .all(|height| *height == 0.0)
    );

    let [columns, rows] = terrain.cells;
    for column in 0..=columns {
        assert_eq!(terrain.corner(column, 0).y, 0.0);
        assert_eq!(terrain.corner(column, rows).y, 0.0);
    }
}

#[test]
fn the_light_changes_smoothly_and_is_never_too_dark_to_watch() {
    let mut before = Daylight::at(0.0);
    for thousandth in 1..=2000 {
        let light = Daylight::at(thousandth as f32 / 1000.0);
        assert!(light.sky_top.distance(before.sky_top) < 0.02);
        assert!(light.sun_direction.distance(before.sun_direction) < 0.02);
        assert!(light.ambient.truncate().min_element() > 0.4);
        before = light;
    }
    assert_eq!(Daylight::at(0.25).stars, 0.0);
    assert_eq!(Daylight::at(0.75).stars, 1.0);
}

#[test]
fn tall_hills_can_hide_models() {
    let hills = Hills {
        seed: 0,
        height: 2.0,
    };
    assert!(Terrain::new(MapSize::new(20, 20).unwrap(), hills).can_hide_models());
}

#[test]
fn trees_are_in_front_only_once_the_camera_has_turned() {
    let terrain = terrain(MapSize::new(20, 20).unwrap());
    let island = Island::new(&terrain);
    let mut camera = framed_camera(&terrain);
    let trees_in_front = |camera: &Camera| {
        let scenery = island.scenery(camera);
        let batch = scenery.iter().find(|batch| batch.name == "FrontTrees");
        batch.unwrap().instances.len()
    };
    assert_eq!(trees_in_front(&camera), 0);

    camera.turn(std::f32::consts::PI);
    camera.arrive();
    assert_eq!(trees_in_front(&camera), island.trees.len());
}
