//! What the board shows.

use std::collections::HashSet;

use app::{Changes, Command, Selection};
use geometry::{Prop, Vec2};
use world::Position;

use crate::{TestViewer, demo_log};

#[test]
fn the_picture_depends_on_the_playhead_and_not_on_the_way_there() {
    let log = demo_log();
    let mut direct = TestViewer::with_log(&log);
    let mut roundabout = TestViewer::with_log(&log);
    for tick in (100..4000).step_by(173).map(f64::from) {
        direct.go_to_tick(tick + 0.5);
        roundabout.go_to_tick(tick + 900.0);
        roundabout.go_to_tick(tick + 0.5);

        let one = direct.app().instances();
        let other = roundabout.app().instances();
        for &prop in Prop::ALL {
            assert!(one.props[prop] == other.props[prop], "at tick {tick}");
        }
        let player_count = direct.game().playback.world().players().len();
        assert_eq!(one.figures.len(), player_count);
    }
    let changes = direct.update(1.0);
    assert_eq!(
        changes,
        Changes::empty(),
        "a paused viewer has nothing to do"
    );
}

#[test]
fn a_player_who_crosses_an_edge_leaves_on_one_side_and_enters_on_the_other() {
    let mut viewer = TestViewer::with_log("msz 9 9\npnw #1 8 4 2 1 A\nppo #1 0 4 2\n");
    let mut x_at = |tick| {
        viewer.go_to_tick(tick);
        viewer.app().instances().figures[0].feet.x
    };
    assert_eq!(x_at(6.0), 17.0);
    assert!(x_at(9.0) > 17.0);
    assert!(x_at(12.0) < 1.0);
    assert_eq!(x_at(14.0), 1.0);
}

#[test]
fn clicks_reach_each_player_of_a_crowded_tile() {
    let mut log = String::from("msz 40 40\n");
    for id in 0..9 {
        log += &format!("pnw #{id} 20 20 1 1 A\n");
    }
    let mut viewer = TestViewer::with_log(log);
    let feet = viewer.app().instances().figures[0].feet;
    let pixel = viewer.app().camera().project(feet) - Vec2::Y * 3.0;

    let mut picked = HashSet::new();
    for _ in 0..9 {
        viewer.send(Command::Pick(pixel));
        picked.insert(viewer.game().selected_player().unwrap().id);
    }
    assert_eq!(picked.len(), 9);

    let tile = Selection::Tile(Position::new(20, 20));
    viewer.send(Command::Select(Some(tile)));
    for id in 0..9 {
        viewer.expect_in_inspector(&[&format!("#{id}  A  level 1")]);
    }
}

/// Returns a log in which so many players of level 7 stand on one tile.
fn crowd_log(count: u32, is_in_ritual: bool) -> String {
    let mut log = String::from("msz 9 9\n");
    let mut ids = String::new();
    for id in 0..count {
        log += &format!("pnw #{id} 4 4 1 7 A\n");
        ids += &format!(" #{id}");
    }
    if is_in_ritual {
        log += &format!("pic 4 4 7{ids}\n");
    }
    log
}

#[test]
fn players_who_share_a_tile_stand_apart_and_share_their_badge() {
    for count in 2..=20 {
        for is_in_ritual in [false, true] {
            let viewer = TestViewer::with_log(crowd_log(count, is_in_ritual));
            let instances = viewer.app().instances();
            for (index, figure) in instances.figures.iter().enumerate() {
                for other in &instances.figures[..index] {
                    let distance = other.feet.distance(figure.feet);
                    let height = figure.height;
                    assert!(
                        distance >= height * 0.7,
                        "{count} players, {is_in_ritual}: {distance} apart, {height} tall"
                    );
                }
            }
            let badges = &instances.props[Prop::Badges];
            assert_eq!(badges.len(), 2, "one badge, and its tail");
        }
    }
}

#[test]
fn players_who_meet_head_on_pass_each_other() {
    let mut viewer = TestViewer::with_log(
        "msz 9 9\npnw #1 3 4 2 1 A\npnw #2 4 4 4 1 B\nppo #1 4 4 2\nppo #2 3 4 4\n",
    );
    for tenths in 70..=140 {
        let tick = f64::from(tenths) / 10.0;
        viewer.go_to_tick(tick);
        let [one, other] = &viewer.app().instances().figures[..] else {
            panic!("there are two players");
        };
        let distance = one.feet.distance(other.feet);
        assert!(distance > one.height * 0.6, "at tick {tick}");
    }
}
