//! Players are drawn where they are, apart from each other, and can be clicked.

use std::collections::BTreeSet;

use geometry::{Figure, Prop, TILE, Vec2, Vec3};
use glam::Vec3Swizzles;
use world::rules::ACTION_TICKS;
use world::{PlayerId, TeamId};

use crate::game::{Game, SETTLING_TICKS, center_of};

const STEP_TICKS: f64 = ACTION_TICKS as f64;
/// A body is about three quarters as wide as it is tall.
const BODY_WIDTH_SHARE: f32 = 0.75;

/// Returns a game with a crowd of players on the tile (5, 5), seen from close by.
fn crowd(players: u32) -> Game {
    let mut game = Game::new(10, 10);
    for id in 0..players {
        game.tell(0.0, &format!("pnw #{id} 5 5 1 1 red"));
    }
    game.zoom_in_on(5, 5);
    game
}

fn middle_pixel(game: &Game, figure: &Figure) -> Vec2 {
    let middle = figure.feet + Vec3::Y * figure.height / 2.0;
    game.camera.project(middle)
}

fn assert_stand_apart(figures: &[Figure]) {
    for (index, first) in figures.iter().enumerate() {
        for second in &figures[..index] {
            let touching = (first.height + second.height) / 2.0 * BODY_WIDTH_SHARE;
            let distance = first.feet.xz().distance(second.feet.xz());
            assert!(distance >= touching, "{first:?} overlaps {second:?}");
        }
    }
}

#[test]
fn a_lone_player_stands_on_the_ground_in_the_middle_of_its_tile() {
    let game = crowd(1);
    let picture = game.picture(SETTLING_TICKS);
    let ground = game.terrain.on_ground(center_of(5, 5));
    assert_eq!(picture.props[Prop::Figures][0].origin(), ground);
    assert_eq!(picture.props[Prop::Figures][0].color(), game.looks[0].color);
}

#[test]
fn the_players_of_one_tile_stand_apart_and_near_its_middle() {
    for players in 2..=24 {
        let figures = crowd(players).picture(SETTLING_TICKS).figures;
        assert_eq!(figures.len(), players as usize);
        assert_stand_apart(&figures);
        for figure in figures {
            assert!(figure.feet.xz().distance(center_of(5, 5)) < 0.65 * TILE);
        }
    }
}

#[test]
fn a_ritual_stands_in_a_circle_and_bystanders_keep_clear_of_it() {
    let mut game = crowd(8);
    game.tell(10.0, "pic 5 5 1 #0 #1 #2 #3 #4 #5");
    let figures = game.picture(100.0).figures;
    assert_stand_apart(&figures);

    let from_middle = |figure: &Figure| figure.feet.xz().distance(center_of(5, 5));
    let radius = from_middle(&figures[0]);
    for figure in &figures {
        let is_on_circle = (from_middle(figure) - radius).abs() < 0.001;
        assert_eq!(is_on_circle, figure.id.0 < 6);
    }
}

#[test]
fn nobody_jumps_while_a_player_walks_into_a_crowd() {
    let mut game = crowd(3);
    game.tell(0.0, "pnw #9 4 5 2 1 blue");
    let mut before = game.picture(100.0).figures;
    game.tell(100.0, "ppo #9 5 5 2");

    for hundredth in 0..=100 {
        let tick = 100.0 + STEP_TICKS * f64::from(hundredth) / 100.0;
        let after = game.picture(tick).figures;
        for (old, new) in before.iter().zip(&after) {
            assert!(old.feet.distance(new.feet) < 0.1 * TILE, "at tick {tick}");
        }
        before = after;
    }
    assert_stand_apart(&before);
}

#[test]
fn a_step_leads_evenly_from_one_tile_to_the_next() {
    let mut game = crowd(1);
    game.tell(100.0, "ppo #0 6 5 2");
    let player = game.world.player(PlayerId(0)).unwrap();
    for share in [0.0, 0.25, 0.5, 1.0] {
        let inputs = game.inputs(100.0 + STEP_TICKS * f64::from(share));
        let point = inputs.walk_point(player).unwrap();
        assert_eq!(point.at, center_of(5, 5).lerp(center_of(6, 5), share));
        assert_eq!(point.size_share, 1.0);
    }
}

#[test]
fn a_step_across_the_edge_leaves_on_one_side_and_arrives_on_the_other() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 9 5 2 1 red");
    game.tell(100.0, "ppo #0 0 5 2");
    let player = game.world.player(PlayerId(0)).unwrap();
    let point_at = |share: f64| {
        let inputs = game.inputs(100.0 + STEP_TICKS * share);
        inputs.walk_point(player).unwrap()
    };

    let quarter_step = Vec2::X * TILE / 4.0;
    assert_eq!(point_at(0.25).at, center_of(9, 5) + quarter_step);
    assert_eq!(point_at(0.5).size_share, 0.0);
    assert_eq!(point_at(0.75).at, center_of(0, 5) - quarter_step);
    assert_eq!(point_at(1.0).at, center_of(0, 5));
    assert_eq!(point_at(1.0).size_share, 1.0);
}

#[test]
fn a_click_picks_the_player_drawn_there() {
    let game = crowd(6);
    let picture = game.picture(SETTLING_TICKS);
    for figure in &picture.figures {
        let picked = picture.pick(&game.camera, middle_pixel(&game, figure), None);
        assert_eq!(picked, Some(figure));
    }
    assert_eq!(picture.pick(&game.camera, Vec2::ZERO, None), None);
}

#[test]
fn repeated_clicks_go_through_everyone_on_the_tile() {
    let game = crowd(12);
    let picture = game.picture(SETTLING_TICKS);
    let pixel = middle_pixel(&game, &picture.figures[0]);

    let mut picked = BTreeSet::new();
    let mut last = None;
    for _ in 0..12 {
        let life = picture.pick(&game.camera, pixel, last).unwrap().life;
        picked.insert(life);
        last = Some(life);
    }
    assert_eq!(picked.len(), 12);
}

#[test]
fn each_level_wears_its_own_gear_and_is_taller_than_the_last() {
    let mut height_before = 0.0;
    for level in 1..=8 {
        let mut game = crowd(0);
        game.tell(0.0, &format!("pnw #0 5 5 1 {level} red"));
        let picture = game.picture(SETTLING_TICKS);

        let gear_name = format!("Gear{level}");
        let gear = Prop::ALL
            .iter()
            .find(|prop| gear_name == <&str>::from(**prop));
        assert_eq!(picture.props[*gear.unwrap()].len(), 1);
        assert!(picture.figures[0].height > height_before);
        height_before = picture.figures[0].height;
    }
}

#[test]
fn on_the_largest_map_a_player_is_plain_but_still_visible() {
    let mut game = Game::new(1024, 1024);
    game.tell(0.0, "pnw #0 500 500 1 1 red");
    let picture = game.picture(SETTLING_TICKS);
    assert_eq!(picture.props[Prop::Pawns].len(), 1);
    assert!(picture.props[Prop::Figures].is_empty());
    assert!(picture.figures[0].height * game.camera.scale() > 8.0);
}

#[test]
fn what_is_off_screen_is_not_built() {
    let mut game = Game::new(100, 100);
    game.tell(0.0, "pnw #0 5 5 1 1 red\npnw #1 90 90 1 1 red");
    game.tell(0.0, "enw #0 #0 5 5\nenw #1 #1 90 90");
    game.zoom_in_on(5, 5);
    let picture = game.picture(SETTLING_TICKS);
    assert_eq!(picture.figures.len(), 1);
    assert_eq!(picture.props[Prop::Eggs].len(), 1);
}

#[test]
fn equals_on_a_tile_share_a_badge_until_the_camera_is_close() {
    let badges_of = |game: &Game| game.picture(SETTLING_TICKS).props[Prop::Badges].len();
    let for_one_player = badges_of(&crowd(1));
    assert!(for_one_player > 0);

    let mut game = crowd(3);
    // One whose badge would hide the face of another goes without.
    assert!(badges_of(&game) >= 2 * for_one_player);
    game.camera.frame();
    game.camera.arrive();
    assert_eq!(badges_of(&game), for_one_player);
}

#[test]
fn a_focus_on_one_team_dims_only_the_others() {
    let mut game = crowd(1);
    game.tell(0.0, "pnw #1 6 5 1 1 blue");
    game.focus = Some(TeamId(1));
    let bodies = &game.picture(SETTLING_TICKS).props[Prop::Figures];
    assert_ne!(bodies[0].color(), game.looks[0].color);
    assert_eq!(bodies[1].color(), game.looks[1].color);
}
