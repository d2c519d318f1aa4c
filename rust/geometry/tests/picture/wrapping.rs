//! The repeated map, the torus, and the view from a player.

use geometry::{
    BoardInstances, BoardShape, Camera, Eyes, Island, PileLists, Prop, Seat, TILE, Vec2, Vec3,
    WrappedGround, piles_for_view,
};
use proptest::prelude::*;
use world::{PlayerId, Position};

use crate::game::{
    Game, SCREEN, SETTLING_TICKS, any_map, center_of, framed_camera, seeded, terrain,
};

fn shaped(width: u32, height: u32, shape: BoardShape) -> Game {
    let mut game = Game::new(width, height);
    game.camera.set_shape(shape);
    game.camera.arrive();
    game
}

fn picture(game: &Game, tick: f64) -> BoardInstances {
    let mut picture = BoardInstances::default();
    picture.build_for_view(&game.inputs(tick), game.history(), &game.guides);
    picture
}

fn ride_with_first_player(game: &mut Game, tick: f64, seat: Seat) {
    let player = game.world.player(PlayerId(1)).unwrap();
    let eyes = Eyes::of(&game.inputs(tick), player, seat);
    game.camera.set_eyes(eyes);
}

/// Returns the pixel at which the engine draws a point, going by what it is told of the camera.
fn engine_pixel(camera: &Camera, point: Vec3) -> Vec2 {
    let view = camera.engine_view();
    let way = point - view.position;
    let depth = -way.dot(view.back);
    assert!(depth > 0.0 && depth < view.depth, "{point} is cut off");
    let height = match view.field_of_view {
        Some(angle) => 2.0 * depth * (angle / 2.0).tan(),
        None => view.height,
    };
    SCREEN / 2.0 + Vec2::new(way.dot(view.right), -way.dot(view.up)) * SCREEN.y / height
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_tile_of_any_torus_can_be_brought_into_view_and_clicked(size in any_map(), x: u16, y: u16) {
        let terrain = terrain(size);
        let tile = Position::new(x % size.width(), y % size.height());
        let mut camera = framed_camera(&terrain);
        camera.set_shape(BoardShape::Torus);
        camera.arrive();
        camera.look_at(center_of(tile.x, tile.y), 76.0);
        camera.arrive();

        let pixel = camera.project(terrain.on_ground(center_of(tile.x, tile.y)));
        prop_assert!(camera.screen().contains(pixel));
        prop_assert_eq!(camera.tile_under(pixel, &terrain), Some(tile));
    }

    #[test]
    fn the_work_of_the_repeated_map_is_bounded(size in any_map()) {
        let terrain = terrain(size);
        let mut camera = framed_camera(&terrain);
        camera.set_shape(BoardShape::Repeated);
        camera.zoom(0.01, None);
        camera.arrive();
        let scenery = Island::default().scenery(&camera);
        let copies = scenery.iter().find(|batch| batch.name == "RepeatedGround").unwrap();
        prop_assert!((2..=100).contains(&copies.instances.len()));
    }
}

#[test]
fn opposite_edges_meet_on_the_torus_and_it_fits_the_screen() {
    for (width, height) in [(20, 20), (30, 8), (8, 30)] {
        let game = shaped(width, height, BoardShape::Torus);
        let extent = game.terrain.extent();
        let mut seen = 0;
        for tile in game.terrain.size.positions() {
            let point = game.terrain.on_ground(center_of(tile.x, tile.y));
            let pixel = game.camera.project(point);
            if pixel == Camera::HIDDEN {
                continue;
            }
            seen += 1;
            assert!(game.camera.screen().contains(pixel));
            let a_map_away = point + Vec3::new(extent.x, 0.0, -extent.y);
            assert!(game.camera.project(a_map_away).distance(pixel) < 0.1);
        }
        let area = game.terrain.size.area();
        assert!(seen > area / 3 && seen < area * 4 / 5, "{seen} of {area}");
    }
}

#[test]
fn a_player_on_the_torus_is_drawn_where_it_is_clicked_and_has_no_badge_behind_it() {
    let mut game = shaped(20, 20, BoardShape::Torus);
    game.tell(0.0, "pnw #1 12 11 1 3 red\npnw #2 10 0 1 3 blue");
    let picture = picture(&game, SETTLING_TICKS);
    let pixel = game.camera.project(picture.figures[0].feet);
    let drawn = engine_pixel(&game.camera, picture.props[Prop::Figures][0].origin());
    assert!(drawn.distance(pixel) < 0.1);
    assert_eq!(
        picture
            .pick(&game.camera, pixel - Vec2::Y * 8.0, None)
            .unwrap()
            .id,
        PlayerId(1)
    );

    // The second player stands on the underside.
    assert_eq!(game.camera.project(picture.figures[1].feet), Camera::HIDDEN);
    assert!(!picture.props[Prop::Badges].is_empty());
    for badge in &picture.props[Prop::Badges] {
        assert!(engine_pixel(&game.camera, badge.origin()).distance(pixel) < 100.0);
    }
}

#[test]
fn the_island_folds_and_unfolds_without_a_jump() {
    let mut game = Game::new(12, 12);
    game.tell(0.0, "pnw #1 1 7 1 1 red");
    let drawn_at = |game: &Game| {
        let origin = picture(game, SETTLING_TICKS).props[Prop::Figures][0].origin();
        engine_pixel(&game.camera, origin)
    };
    let start = drawn_at(&game);
    for shape in [BoardShape::Torus, BoardShape::Island] {
        game.camera.set_shape(shape);
        let mut frames = 0;
        while game.camera.is_moving() {
            let before = drawn_at(&game);
            game.camera.glide(1.0 / 60.0, 12.0);
            assert!(drawn_at(&game).distance(before) < 40.0, "in frame {frames}");
            frames += 1;
        }
        assert!((60..240).contains(&frames));
    }
    assert!(!game.camera.wraps());
    assert!(drawn_at(&game).distance(start) < 0.1);
}

#[test]
fn the_folded_ground_is_round_even_for_one_tile() {
    let ground = WrappedGround::new(&Game::new(1, 1).terrain);
    assert!(ground.folded.positions.len() > 100 * ground.repeated.positions.len());
}

#[test]
fn panning_the_repeated_map_never_ends_and_comes_round_again() {
    let mut game = shaped(10, 10, BoardShape::Repeated);
    game.tell(0.0, "pnw #1 0 5 1 1 red");
    game.zoom_in_on(0, 5);
    let east = game.camera.project(Vec3::X) - game.camera.project(Vec3::ZERO);
    for step in 1..=25 {
        game.camera.pan(east * TILE);
        game.camera.arrive();
        let middle = game.camera.ground_under(SCREEN / 2.0);
        assert!(middle.distance(center_of((30 - step) % 10, 5)) < 0.01);
    }

    // From the last column, the first one is next door.
    game.zoom_in_on(9, 5);
    let picture = picture(&game, SETTLING_TICKS);
    assert_eq!(picture.figures.len(), 1);
    assert_eq!(picture.figures[0].feet.x, 10.5 * TILE);
}

#[test]
fn a_rider_sees_across_the_edge_and_all_outside_its_cone_is_dimmed() {
    let mut game = Game::new(20, 20);
    // The player faces east from the last column, and sees two rows.
    game.tell(0.0, "pnw #1 19 5 2 2 red");
    for tile in ["1 7", "1 8", "2 5"] {
        game.tell(0.0, &format!("bct {tile} 1 0 0 0 0 0 0"));
    }
    ride_with_first_player(&mut game, SETTLING_TICKS, Seat::default());

    let mut piles = PileLists::default();
    piles_for_view(
        game.world.tiles().unwrap(),
        &game.terrain,
        &game.camera,
        &mut piles,
    );
    let mut shown = Vec::new();
    for food in &piles[0] {
        let pixel = engine_pixel(&game.camera, food.origin());
        assert!(pixel.distance(game.camera.project(food.origin())) < 0.1);
        let tile = game.camera.tile_under(pixel, &game.terrain).unwrap();
        shown.push(format!("{} {} {}", tile.x, tile.y, food.dimness()));
    }
    shown.sort();
    assert_eq!(shown, ["1 7 0", "1 8 1", "2 5 1"]);
    assert_eq!(
        game.camera.tile_under(Vec2::new(800.0, 5.0), &game.terrain),
        None
    );
}

#[test]
fn a_rider_keeps_its_size_across_an_edge_and_does_not_see_itself_from_its_eyes() {
    let mut game = Game::new(30, 30);
    game.tell(0.0, "pnw #1 29 5 2 1 red");
    game.tell(100.0, "ppo #1 0 5 2");
    let mut heights = Vec::new();
    for tick in [100.0, 103.4, 103.6, 107.0] {
        ride_with_first_player(&mut game, tick, Seat::default());
        heights.push(picture(&game, tick).figures[0].height);
    }
    assert_eq!(heights, [heights[0]; 4]);

    // Perspective makes the near figure large, and a click on its feet must still hit it.
    let near = picture(&game, 107.0);
    let above_feet = game.camera.project(near.figures[0].feet) - Vec2::Y * 4.0;
    assert!(near.pick(&game.camera, above_feet, None).is_some());

    let mut in_its_eyes = Seat::default();
    in_its_eyes.zoom(100.0);
    ride_with_first_player(&mut game, SETTLING_TICKS, in_its_eyes);
    assert!(picture(&game, SETTLING_TICKS).props[Prop::Figures].is_empty());
}
