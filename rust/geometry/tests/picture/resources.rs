//! Resources show as piles from near and as a tint from afar, and heat maps count what they say.

use geometry::{Heat, PileLists, Tint, piles};
use glam::Vec3Swizzles;
use world::{Position, Resource};

use crate::game::Game;

fn piles_of(game: &Game) -> PileLists {
    let mut lists = PileLists::default();
    let tiles = game.world.tiles().unwrap();
    piles(tiles, &game.terrain, &game.camera, &mut lists);
    lists
}

fn pixel_of(tint: &Tint, game: &Game, x: u16, y: u16) -> [u8; 4] {
    tint.pixels[game.terrain.size.index(Position::new(x, y))]
}

fn opacity([.., opacity]: [u8; 4]) -> u8 {
    opacity
}

fn brightness([red, green, blue, _]: [u8; 4]) -> u32 {
    u32::from(red) + u32::from(green) + u32::from(blue)
}

#[test]
fn a_tile_shows_the_kinds_that_it_has_and_heaps_up_many() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "bct 4 6 1 0 2 3 50 0 1");
    game.zoom_in_on(4, 6);
    let lists = piles_of(&game);
    assert_eq!(lists.each_ref().map(Vec::len), [1, 0, 2, 3, 10, 0, 1]);

    for piece in lists.concat() {
        let point = piece.origin().xz();
        assert_eq!(game.terrain.tile_at(point), Some(Position::new(4, 6)));
        assert!(piece.origin().y >= game.terrain.height_at(point));
    }
}

#[test]
fn a_bigger_pile_is_bigger_but_a_hoard_stays_on_its_tile() {
    let mut game = Game::new(10, 10);
    game.zoom_in_on(4, 6);
    let mut volumes = Vec::new();
    for count in [1, 2, 3, 6, 24, 1_000_000] {
        game.tell(0.0, &format!("bct 4 6 {count} 0 0 0 0 0 0"));
        let food = &piles_of(&game)[Resource::Food as usize];
        let volume = food.iter().map(|piece| piece.scale().element_product());
        volumes.push(volume.sum::<f32>());
        assert!(food[0].scale().max_element() < 2.0);
    }
    assert!(
        volumes.is_sorted_by(|less, more| less < more),
        "{volumes:?}"
    );
}

#[test]
fn from_afar_the_tint_takes_the_place_of_the_piles() {
    let mut game = Game::new(200, 200);
    game.tell(0.0, "bct 4 6 1 0 0 0 0 0 0");
    assert!(piles_of(&game).concat().is_empty());
    assert_eq!(Tint::strength(&game.camera, &game.terrain), 1.0);

    game.zoom_in_on(4, 6);
    assert_eq!(piles_of(&game).concat().len(), 1);
    assert_eq!(Tint::strength(&game.camera, &game.terrain), 0.0);
}

#[test]
fn the_tint_is_stronger_where_there_is_more_and_follows_changes() {
    let mut game = Game::new(20, 20);
    let mut tint = Tint::new(game.terrain.size);
    game.tell(0.0, "bct 1 1 1 0 0 0 0 0 0\nbct 15 2 9 0 0 0 0 0 0");
    tint.paint_resources(game.world.tiles().unwrap());
    assert_eq!(opacity(pixel_of(&tint, &game, 0, 0)), 0);
    assert!(opacity(pixel_of(&tint, &game, 1, 1)) > 0);
    assert!(opacity(pixel_of(&tint, &game, 15, 2)) > opacity(pixel_of(&tint, &game, 1, 1)));

    game.tell(10.0, "bct 15 2 0 0 0 0 0 0 0");
    tint.paint_resources(game.world.tiles().unwrap());
    assert_eq!(opacity(pixel_of(&tint, &game, 15, 2)), 0);
}

#[test]
fn a_heat_map_is_lighter_where_there_is_more_and_leaves_no_trace() {
    let mut game = Game::new(20, 20);
    game.tell(0.0, "bct 1 1 0 1 0 0 0 0 0\nbct 15 2 0 9 0 0 0 0 0");
    let mut tint = Tint::new(game.terrain.size);
    tint.paint_resources(game.world.tiles().unwrap());
    let resources = tint.pixels.clone();

    let heat = Heat::Resource(Resource::Linemate);
    tint.paint_heat(heat, &game.world, game.history());
    assert_eq!(tint.hottest, 9);
    let brightness_of = |x, y| brightness(pixel_of(&tint, &game, x, y));
    assert!(brightness_of(0, 0) < brightness_of(1, 1));
    assert!(brightness_of(1, 1) < brightness_of(15, 2));

    tint.paint_resources(game.world.tiles().unwrap());
    assert_eq!(tint.pixels, resources);
}

#[test]
fn the_heat_map_of_deaths_counts_forwards_and_backwards() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 2 2 1 1 red\npnw #1 2 2 1 1 red");
    let before_any = game.world.clone();
    game.tell(10.0, "pdi #0");
    let after_one = game.world.clone();
    game.tell(20.0, "pdi #1");

    let mut tint = Tint::new(game.terrain.size);
    let moments = [
        (&after_one, 1),
        (&game.world, 2),
        (&before_any, 0),
        (&after_one, 1),
    ];
    for (world, deaths) in moments {
        tint.paint_heat(Heat::Deaths, world, game.history());
        assert_eq!(tint.hottest, deaths);
    }
}
