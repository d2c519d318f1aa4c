//! What the user points at or selects is marked where it is.

use std::collections::BTreeSet;

use geometry::{BroadcastSource, Instance, Prop, Rect, TILE};
use glam::Vec3Swizzles;
use world::{Life, PlayerId, Position};

use crate::game::{Game, SETTLING_TICKS, center_of};

fn life_of(game: &Game, id: u32) -> Life {
    game.world.player(PlayerId(id)).unwrap().life
}

fn tiles_under(game: &Game, patches: &[Instance]) -> BTreeSet<Position> {
    let tile_under = |patch: &Instance| game.terrain.tile_at(patch.origin().xz()).unwrap();
    patches.iter().map(tile_under).collect()
}

#[test]
fn the_outline_of_a_tile_runs_along_its_four_sides() {
    let mut game = Game::new(10, 10);
    game.guides.hovered = Some(Position::new(3, 7));
    let lines = &game.picture(0.0).props[Prop::Patches];
    let outlined = Rect::around(lines.iter().map(|line| line.origin().xz()));
    assert_eq!(lines.len(), 4);
    assert_eq!(outlined.min, center_of(3, 7) - TILE / 2.0);
    assert_eq!(outlined.max, center_of(3, 7) + TILE / 2.0);
}

#[test]
fn a_selected_player_shows_what_it_sees_even_across_the_edge() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 9 5 2 1 red");
    game.guides.player = Some(life_of(&game, 0));
    let picture = game.picture(SETTLING_TICKS);

    let expected = [[9, 5], [0, 4], [0, 5], [0, 6]].map(|[x, y]| Position::new(x, y));
    let lit = tiles_under(&game, &picture.props[Prop::Patches]);
    assert_eq!(lit, BTreeSet::from(expected));
    assert_eq!(picture.props[Prop::Rings][0].origin().xz(), center_of(9, 5));
}

#[test]
fn a_trail_lies_on_the_tiles_walked_even_across_the_edge() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 8 5 2 1 red");
    game.tell(10.0, "ppo #0 9 5 2");
    game.tell(20.0, "ppo #0 0 5 2");
    game.guides.player = Some(life_of(&game, 0));

    let mut dashes = game.picture(SETTLING_TICKS).props[Prop::Patches].clone();
    dashes.retain(|patch| patch.color().with_w(1.0) == game.looks[0].color);
    let expected = [8, 9, 0].map(|x| Position::new(x, 5));
    assert_eq!(tiles_under(&game, &dashes), BTreeSet::from(expected));
}

#[test]
fn a_selected_broadcast_gives_each_listener_one_badge_and_the_sender_none() {
    let mut game = Game::new(10, 10);
    game.tell(
        0.0,
        "pnw #0 5 5 1 1 red\npnw #1 2 5 1 1 red\npnw #2 5 8 1 1 blue",
    );
    game.guides.broadcast = Some(BroadcastSource {
        sender: life_of(&game, 0),
        tile: Position::new(5, 5),
    });
    let badges = &game.picture(SETTLING_TICKS).props[Prop::Badges];
    let places: Vec<_> = badges.iter().map(|badge| badge.origin().xz()).collect();
    assert_eq!(places, [center_of(2, 5), center_of(5, 8)]);
}
