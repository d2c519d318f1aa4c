//! What a bot is told, compared with the truth.

use protocol::bot::SeenTile;
use world::told::{self, DurationFault, LookFault, Viewpoint};
use world::{Heading, Level, MapSize, North, Position, Resource, Stock};

fn at_the_corner(north: North, heading: Heading) -> Viewpoint {
    Viewpoint {
        size: MapSize::new(10, 12).unwrap(),
        north,
        position: Position::new(0, 0),
        heading,
    }
}

fn tile(players: u32, food: u32) -> SeenTile {
    SeenTile {
        players,
        stock: Stock([food, 0, 0, 0, 0, 0, 0]),
        eggs: 0,
    }
}

#[test]
fn a_row_runs_from_the_players_left_wherever_north_is() {
    let usual = at_the_corner(North::MinusY, Heading::MinusY).tiles_in_view(Level::FIRST);
    let row = [9, 0, 1].map(|x| Position::new(x, 11));
    assert_eq!(usual[1..], row);

    let mirrored = at_the_corner(North::PlusY, Heading::PlusY).tiles_in_view(Level::FIRST);
    let row = [9, 0, 1].map(|x| Position::new(x, 1));
    assert_eq!(mirrored[1..], row);
}

#[test]
fn a_look_may_show_a_top_up_and_nothing_else() {
    let before = [tile(1, 1), tile(0, 0)];
    let after = [tile(1, 1), tile(0, 1)];
    let compare = |seen: &[SeenTile]| told::compare_look(seen, &before, Some(&after));
    assert_eq!(compare(&before), Ok(()));
    assert_eq!(compare(&after), Ok(()));
    assert_eq!(compare(&before[..1]), Err(LookFault::Size));
    assert_eq!(
        compare(&[tile(1, 0), tile(0, 0)]),
        Err(LookFault::Resources(0))
    );
    assert_eq!(
        compare(&[tile(1, 1), tile(0, 2)]),
        Err(LookFault::Resources(1))
    );
    assert_eq!(
        compare(&[tile(0, 1), tile(0, 0)]),
        Err(LookFault::Players(0))
    );
    assert_eq!(
        told::compare_look(&[tile(1, 5), tile(0, 2)], &before, None),
        Ok(())
    );
}

#[test]
fn only_hunger_may_change_an_inventory() {
    let held = Stock([5, 1, 0, 0, 0, 0, 0]);
    let compare = |told| told::compare_inventory(&Stock(told), &held);
    assert_eq!(compare([4, 1, 0, 0, 0, 0, 0]), Ok(()));
    assert_eq!(compare([6, 1, 0, 0, 0, 0, 0]), Err(Resource::Food));
    assert_eq!(compare([5, 0, 0, 0, 0, 0, 0]), Err(Resource::Linemate));
}

#[test]
fn a_direction_is_strict_only_on_the_axes_and_the_diagonals() {
    let listener = at_the_corner(North::MinusY, Heading::MinusY);
    let fair = |x, y| -> Vec<u8> {
        let source = Position::new(x, y);
        (0..=8)
            .filter(|&k| told::is_fair_direction(listener, source, k))
            .collect()
    };
    assert_eq!(fair(0, 0), [0]);
    assert_eq!(fair(0, 9), [1]);
    assert_eq!(fair(8, 10), [2]);
    assert_eq!(fair(1, 9), [1, 8]);
    assert_eq!(fair(5, 0), [3, 7]);
}

#[test]
fn an_eject_names_the_side_from_which_the_victim_came() {
    let victim = at_the_corner(North::MinusY, Heading::MinusY);
    let directions = Heading::ALL.map(|pushed| told::eject_direction(victim, pushed));
    assert_eq!(directions, [5, 3, 1, 7]);
}

#[test]
fn a_duration_is_wrong_only_if_its_whole_span_is() {
    assert_eq!(told::compare_duration(7, 6.0..=6.1), Ok(()));
    assert_eq!(told::compare_duration(7, 8.0..=30.0), Ok(()));
    assert_eq!(
        told::compare_duration(7, 0.0..=1.0),
        Err(DurationFault::TooQuick)
    );
    assert_eq!(
        told::compare_duration(7, 14.0..=14.1),
        Err(DurationFault::TooSlow)
    );
}
