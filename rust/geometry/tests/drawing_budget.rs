//! How renderables are laid out, and what a frame leaves out when there are too many.

use geometry::{
    Bounds, Camera, Canvas, Color, Hills, Stroke, Terrain, Vec2, draw_board, draw_scene,
};
use overlay::{Scene, Zone, parse_bot_line};
use world::MapSize;

const RED: Color = Color::new(1.0, 0.0, 0.0, 1.0);
const BLUE: Color = Color::new(0.0, 0.0, 1.0, 1.0);
const WHITE: Color = Color::ONE;

fn board(side: f32) -> Zone {
    Zone {
        position: [0.0; 2],
        size: [side; 2],
    }
}

fn camera_on(bounds: Bounds) -> Camera {
    let mut camera = Camera::default();
    camera.show(bounds);
    camera
}

fn scene_of(line: &str) -> Scene {
    let mut scene = Scene::default();
    scene.apply(parse_bot_line(line.as_bytes()).unwrap(), 0.0);
    scene
}

/// Returns `count` changes with the same fields, to go in a list.
fn copies(count: usize, fields: &str) -> String {
    let changes: Vec<_> = (0..count)
        .map(|id| format!(r#"{{"id": {id}, {fields}}}"#))
        .collect();
    changes.join(",")
}

fn draw<'a>(scene: &Scene, camera: &'a Camera, terrain: Option<&'a Terrain>) -> Canvas<'a> {
    let mut canvas = Canvas::new(camera, terrain);
    draw_scene(&mut canvas, scene, 0.0, 0.0, &[]);
    canvas
}

/// Returns the colour of each flat triangle, from the bottom up.
fn colors_of(canvas: &Canvas<'_>) -> Vec<Color> {
    let mut colors = Vec::new();
    for stroke in &canvas.strokes {
        if let Stroke::Triangles(triangles) = stroke {
            colors.extend(triangles.colors.iter().step_by(3));
        }
    }
    colors
}

#[test]
fn layers_and_shapes_are_drawn_from_the_bottom_up() {
    let scene = scene_of(
        r#"{"templates": {"two": [{"shape": "rectangle", "size": [1, 1], "color": "red"},
                                  {"shape": "rectangle", "size": [1, 1], "color": "blue"}]},
            "changes": [{"id": 1, "assetPath": "two", "layer": 1}, {"id": 2, "assetPath": "tile"}]}"#,
    );
    let camera = camera_on(Bounds::flat(board(10.0)));
    let canvas = draw(&scene, &camera, None);
    assert_eq!(colors_of(&canvas), [WHITE, WHITE, RED, RED, BLUE, BLUE]);
    assert!(!canvas.is_incomplete());
}

#[test]
fn a_pile_of_map_sized_tiles_keeps_its_top_and_the_small_things_below() {
    let pile = copies(2000, r#""assetPath": "tile", "size": [10, 10]"#);
    let scene = scene_of(&format!(
        r#"[{pile}, {{"id": "top", "assetPath": "tile", "size": [10, 10], "color": "red"}},
            {{"id": "small", "position": [5, 5], "layer": -1, "color": "blue"}}]"#
    ));
    let camera = camera_on(Bounds::flat(board(10.0)));
    let canvas = draw(&scene, &camera, None);
    let colors = colors_of(&canvas);
    assert!(canvas.is_incomplete());
    assert!(colors.len() < 100, "{} triangles", colors.len());
    assert_eq!(colors.first(), Some(&BLUE));
    assert_eq!(colors.last(), Some(&RED));
}

#[test]
fn on_hills_a_pile_covers_the_map_fewer_than_twenty_times() {
    let terrain = Terrain::new(MapSize::new(10, 10).unwrap(), Hills::default());
    let camera = camera_on(Bounds::of(&terrain));
    let triangles_of = |count| {
        let pile = copies(count, r#""assetPath": "tile", "size": [10, 10]"#);
        draw(&scene_of(&format!("[{pile}]")), &camera, Some(&terrain))
            .on_ground
            .len()
    };
    assert_eq!(triangles_of(3), 3 * triangles_of(1));
    assert!(triangles_of(2000) < 20 * triangles_of(1));
}

#[test]
fn many_copies_of_a_large_template_stop_at_the_budget() {
    let shapes = [r#"{"shape": "circle", "radius": 0.05}"#; 2000].join(",");
    let users = copies(2000, r#""assetPath": "many""#);
    let scene = scene_of(&format!(
        r#"{{"templates": {{"many": [{shapes}]}}, "changes": [{users}]}}"#
    ));
    let camera = camera_on(Bounds::flat(board(10.0)));
    let canvas = draw(&scene, &camera, None);
    assert!(canvas.is_incomplete());
    assert!(colors_of(&canvas).len() <= 520_000);
}

#[test]
fn the_largest_grid_game_is_drawn_whole() {
    let dots: Vec<_> = (0..Scene::MOST_RENDERABLES)
        .map(|id| {
            format!(
                r#"{{"id": {id}, "position": [{}, {}]}}"#,
                id % 500,
                id / 500
            )
        })
        .collect();
    let scene = scene_of(&format!("[{}]", dots.join(",")));
    let camera = camera_on(Bounds::flat(board(500.0)));
    let canvas = draw(&scene, &camera, None);
    assert!(!canvas.is_incomplete());
    assert_eq!(colors_of(&canvas).len(), 2 * Scene::MOST_RENDERABLES);
}

#[test]
fn a_close_view_of_a_huge_board_has_its_grid() {
    let mut camera = camera_on(Bounds::flat(board(100_000.0)));
    camera.look_at(Vec2::splat(1000.0), 40.0);
    camera.arrive();
    let mut canvas = Canvas::new(&camera, None);
    draw_board(&mut canvas, board(100_000.0));

    // The screen is 32 tiles by 18, and a line is two triangles.
    let lines = colors_of(&canvas).len() / 2 - 1;
    assert!((50..=52).contains(&lines), "{lines} lines");
}
