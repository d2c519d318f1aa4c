//! Events show for a while and then go, and a picture depends on nothing but its inputs.

use geometry::{BoardInstances, Instance, Prop, winners_tile};
use history::CELEBRATION_SECONDS;
use world::Position;

use crate::game::{Game, RATE, SETTLING_TICKS};

/// Lines for the tile (0, 0), which every map has. Between them, they start every effect.
const EVERY_EVENT: [&str; 13] = [
    "pnw #0 0 0 1 1 red\npnw #1 0 0 2 1 red\npnw #2 0 0 3 1 blue",
    "ppo #0 0 0 2",
    "pbc #0 hello",
    "pgt #0 0\npdr #1 1",
    "pfk #0",
    "enw #0 #0 0 0\nenw #1 #0 0 0",
    "ebo #0\nedi #1",
    "pex #2",
    "pic 0 0 1 #0 #1",
    "pie 0 0 0\npic 0 0 1 #0",
    "pie 0 0 1\nplv #0 2",
    "pdi #2",
    "seg red",
];

fn game_with_two_players() -> Game {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 5 5 1 1 red\npnw #1 5 5 1 1 blue");
    game.zoom_in_on(5, 5);
    game
}

fn all_instances(picture: &BoardInstances) -> Vec<Instance> {
    let lists = Prop::ALL.iter().map(|prop| &picture.props[*prop]);
    lists.flatten().copied().collect()
}

#[test]
fn each_event_has_its_effect_and_leaves_nothing_behind() {
    let cases = [
        ("pbc #0 hello", Prop::Rings),
        ("pgt #0 0", Prop::Sparks),
        ("pdr #0 1", Prop::Sparks),
        ("pex #0\nppo #1 5 4 1", Prop::Rings),
        ("plv #0 2", Prop::Sparks),
        ("pdi #0", Prop::Ghosts),
        ("pdi #0", Prop::Graves),
        ("enw #0 #0 5 5", Prop::Rings),
        ("enw #0 #0 5 5\nebo #0", Prop::Sparks),
        ("enw #0 #0 5 5\nedi #0", Prop::Eggs),
        ("pic 5 5 1 #0", Prop::Beams),
        ("pic 5 5 1 #0\npie 5 5 1\nplv #0 2", Prop::Beams),
        ("pic 5 5 1 #0\npie 5 5 0", Prop::Rings),
    ];
    for (lines, prop) in cases {
        let mut game = game_with_two_players();
        assert!(game.picture(100.0).props[prop].is_empty(), "before {lines}");
        game.tell(100.0, lines);
        assert!(!game.picture(110.0).props[prop].is_empty(), "at {lines}");
        let later = game.picture(100.0 + SETTLING_TICKS);
        assert!(later.props[prop].is_empty(), "after {lines}");
    }
}

#[test]
fn a_ritual_shows_the_stones_that_it_needs() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 5 5 1 2 red\npnw #1 5 5 1 2 red");
    game.tell(100.0, "pic 5 5 2 #0 #1");
    assert_eq!(game.picture(200.0).props[Prop::Sparks].len(), 3);
}

#[test]
fn a_ritual_shows_no_sibur_on_a_server_that_needs_none() {
    let mut game = Game::new(10, 10);
    game.tell(0.0, "pnw #0 5 5 1 2 red\npnw #1 5 5 1 2 red");
    game.tell(0.0, "bct 5 5 0 1 1 0 0 0 0\npic 5 5 2 #0 #1");
    game.tell(300.0, "plv #0 3\nplv #1 3\npie 5 5 1");
    game.tell(300.0, "bct 5 5 0 0 0 0 0 0 0");

    game.tell(2000.0, "pnw #2 5 5 1 2 red\npnw #3 5 5 1 2 red");
    game.tell(2100.0, "pic 5 5 2 #2 #3");

    assert_eq!(game.picture(2200.0).props[Prop::Sparks].len(), 2);
}

#[test]
fn a_thousand_broadcasts_at_once_make_only_a_few_ripples() {
    let mut game = Game::new(10, 10);
    for id in 0..1000 {
        game.tell(0.0, &format!("pnw #{id} {} 5 1 1 red", id % 10));
    }
    for id in 0..1000 {
        game.tell(100.0, &format!("pbc #{id} hello"));
    }
    let ripples = game.picture(110.0).props[Prop::Rings].len();
    assert!((1..30).contains(&ripples), "{ripples} ripples");
}

#[test]
fn reduced_motion_throws_no_sparks_and_lifts_nobody() {
    let mut game = game_with_two_players();
    game.reduced_motion = true;
    game.tell(100.0, "ppo #0 6 5 2\npgt #1 0\nplv #1 2");
    let picture = game.picture(103.0);
    assert!(picture.props[Prop::Sparks].is_empty());
    for (body, figure) in picture.props[Prop::Figures].iter().zip(&picture.figures) {
        assert_eq!(body.origin(), figure.feet);
    }
}

#[test]
fn confetti_falls_on_the_best_of_the_winners_and_has_landed_at_the_end() {
    let mut game = game_with_two_players();
    game.tell(0.0, "pnw #2 5 5 1 1 red\npnw #3 2 3 1 8 red");
    assert_eq!(winners_tile(&game.world), None);
    game.tell(100.0, "seg red");
    assert_eq!(winners_tile(&game.world), Some(Position::new(2, 3)));

    let picture = game.picture(100.0 + CELEBRATION_SECONDS * RATE);
    assert!(picture.props[Prop::Sparks].len() > 100);
    for piece in &picture.props[Prop::Sparks] {
        let origin = piece.origin();
        let ground = game.terrain.height_at([origin.x, origin.z].into());
        assert!((0.0..0.1).contains(&(origin.y - ground)));
    }
}

#[test]
fn a_picture_is_the_same_whatever_was_built_before_it() {
    let mut game = Game::new(10, 10);
    let mut reused = BoardInstances::default();
    let mut tick = 0.0;
    for lines in EVERY_EVENT {
        tick += 20.0;
        game.tell(tick, lines);
        for shown_tick in [tick + 15.0, tick + 3.0] {
            reused.build(&game.inputs(shown_tick), game.history(), &game.guides);
            let fresh = game.picture(shown_tick);
            assert_eq!(all_instances(&reused), all_instances(&fresh));
            assert_eq!(reused.figures, fresh.figures);
        }
    }
}

#[test]
fn every_number_is_finite_on_the_smallest_and_the_narrowest_maps() {
    for [width, height] in [[1, 1], [1024, 1], [1, 1024]] {
        let mut far = Game::new(width, height);
        let mut near = Game::new(width, height);
        near.zoom_in_on(0, 0);
        assert_finite_through_every_event(&mut far);
        assert_finite_through_every_event(&mut near);
    }
}

fn assert_finite_through_every_event(game: &mut Game) {
    let mut tick = 0.0;
    for lines in EVERY_EVENT {
        tick += 20.0;
        game.tell(tick, lines);
        game.guides.player = game.world.players().next().map(|player| player.life);
        for delay in [0.0, 3.5, 50.0, 119.9, 300.0] {
            let instances = all_instances(&game.picture(tick + delay));
            let numbers: &[f32] = bytemuck::cast_slice(&instances);
            assert!(!numbers.is_empty());
            assert!(numbers.iter().all(|number| number.is_finite()), "{lines}");
        }
    }
}
