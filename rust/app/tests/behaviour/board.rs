//! What the board shows.

use super::*;

#[test]
fn the_picture_depends_on_the_playhead_and_not_on_the_way_there() {
    let log = demo_log();
    let (mut direct, mut roundabout) = (Desk::with_log(&log), Desk::with_log(&log));
    for tick in (100..4000).step_by(173).map(f64::from) {
        roundabout.send(Command::Transport(Transport::Tick(tick + 900.0)));
        for desk in [&mut direct, &mut roundabout] {
            desk.send(Command::Transport(Transport::Tick(tick + 0.5)));
        }
        assert!(
            Prop::ALL
                .iter()
                .all(|prop| direct.app.cast().props[*prop] == roundabout.app.cast().props[*prop]),
            "at tick {tick}"
        );
        assert_eq!(
            direct.app.cast().figures.len(),
            direct.game().playback.world().players().len()
        );
    }
    assert_eq!(
        direct.app.update(1.0),
        Changes::empty(),
        "a paused viewer has nothing to do"
    );
}

#[test]
fn a_player_who_crosses_an_edge_leaves_on_one_side_and_enters_on_the_other() {
    let mut desk = Desk::with_log("msz 9 9\npnw #1 8 4 2 1 A\nppo #1 0 4 2\n");
    let mut x_at = |tick| {
        desk.send(Command::Transport(Transport::Tick(tick)));
        desk.app.cast().figures[0].feet.x
    };
    assert!(x_at(6.0) == 17.0 && x_at(9.0) > 17.0 && x_at(12.0) < 1.0 && x_at(14.0) == 1.0);
}

#[test]
fn clicks_reach_each_player_of_a_crowded_tile() {
    let players: String = (0..9)
        .map(|id| format!("pnw #{id} 20 20 1 1 A\n"))
        .collect();
    let mut desk = Desk::with_log(format!("msz 40 40\n{players}"));
    let pixel = desk.app.camera().project(desk.app.cast().figures[0].feet) - Vec2::Y * 3.0;
    let click = |_| {
        desk.send(Command::Pick(pixel));
        desk.game().selected_player().unwrap().id
    };
    assert_eq!(
        (0..9)
            .map(click)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        9
    );
    desk.send(Command::Select(Some(Selection::Tile(Position::new(
        20, 20,
    )))));
    assert!((0..9).all(|id| desk.inspector().contains(&format!("#{id}  A  level 1"))));
}

#[test]
fn players_who_share_a_tile_stand_apart_and_share_their_badge() {
    for (count, in_ritual) in (2..=20).flat_map(|count| [(count, false), (count, true)]) {
        let players: String = (0..count)
            .map(|id| format!("pnw #{id} 4 4 1 7 A\n"))
            .collect();
        let ids: String = (0..count).map(|id| format!(" #{id}")).collect();
        let desk = Desk::with_log(format!(
            "msz 9 9\n{players}{}",
            if in_ritual {
                format!("pic 4 4 7{ids}\n")
            } else {
                String::new()
            }
        ));
        let figures = &desk.app.cast().figures;
        for (index, figure) in figures.iter().enumerate() {
            let nearest = figures[..index]
                .iter()
                .map(|other| other.feet.distance(figure.feet))
                .fold(9.0, f32::min);
            assert!(
                nearest >= figure.height * 0.7,
                "{count} players, {in_ritual}: {nearest} apart, {} tall",
                figure.height
            );
        }
        assert_eq!(
            desk.app.cast().props[Prop::Badges].len(),
            2,
            "one badge, and its tail"
        );
    }
}

#[test]
fn players_who_meet_head_on_pass_each_other() {
    let mut desk =
        Desk::with_log("msz 9 9\npnw #1 3 4 2 1 A\npnw #2 4 4 4 1 B\nppo #1 4 4 2\nppo #2 3 4 4\n");
    for tick in (70..=140).map(|tenths| f64::from(tenths) / 10.0) {
        desk.send(Command::Transport(Transport::Tick(tick)));
        let [one, other] = desk.app.cast().figures[..] else {
            panic!()
        };
        assert!(
            one.feet.distance(other.feet) > one.height * 0.6,
            "at tick {tick}"
        );
    }
}
