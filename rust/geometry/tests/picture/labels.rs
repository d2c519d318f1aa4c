//! What is written on the board, and how crowds and piles are made countable.

use geometry::{BoardInstances, Bounds, Prop, Rect, Vec2, piles, text_of_label};

use crate::game::{Game, SCREEN, SETTLING_TICKS, center_of};

fn texts(picture: &BoardInstances) -> Vec<String> {
    picture.props[Prop::Labels]
        .iter()
        .map(text_of_label)
        .collect()
}

fn has(picture: &BoardInstances, text: &str) -> bool {
    texts(picture).iter().any(|written| written == text)
}

/// Makes a game with a crowd on tile (7, 3), of whom the first are in a ritual.
fn crowd(players: u32, in_ritual: u32) -> Game {
    let mut game = Game::new(20, 20);
    for id in 0..players {
        game.tell(0.0, &format!("pnw #{id} 7 3 1 1 red"));
    }
    if in_ritual > 0 {
        let ids: Vec<String> = (0..in_ritual).map(|id| format!("#{id}")).collect();
        game.tell(0.0, &format!("pic 7 3 1 {}", ids.join(" ")));
    }
    game
}

#[test]
fn no_two_of_a_crowd_touch_and_each_can_be_clicked() {
    for players in (2..=24).chain([40, 100]) {
        for in_ritual in [0, 1, 2, 4, 6, 10] {
            let mut game = crowd(players, in_ritual.min(players));
            game.zoom_in_on(7, 3);
            let picture = game.picture(100.0);
            assert_eq!(picture.figures.len(), players as usize);
            for (index, figure) in picture.figures.iter().enumerate() {
                for other in &picture.figures[..index] {
                    // A body is about three quarters as wide as it is tall.
                    let touching = (figure.height + other.height) / 2.0 * 0.76;
                    assert!(
                        figure.feet.distance(other.feet) > touching,
                        "{players} players, {in_ritual} in a ritual"
                    );
                }
                let middle = figure.feet.with_y(figure.feet.y + figure.height / 2.0);
                let picked = picture.pick(&game.camera, game.camera.project(middle), None);
                assert_eq!(picked, Some(figure));
            }
        }
    }
}

#[test]
fn a_tile_with_four_or_more_players_has_their_number() {
    assert!(texts(&crowd(3, 0).picture(100.0)).is_empty());
    assert_eq!(texts(&crowd(4, 0).picture(100.0)), ["P4"]);
    assert_eq!(texts(&crowd(139, 6).picture(100.0)), ["P139"]);
}

#[test]
fn a_crowd_hides_the_piles_of_its_tile_and_has_their_amounts_in_front() {
    let mut game = crowd(5, 0);
    game.tell(0.0, "bct 7 3 0 126 0 1 0 0 0\nbct 9 3 0 1 0 0 0 0 0");
    game.zoom_in_on(7, 3);
    let picture = game.picture(100.0);
    let mut lists = geometry::PileLists::default();
    piles(
        game.world.tiles().unwrap(),
        &game.terrain,
        &game.camera,
        &mut lists,
    );
    picture.remove_piles_under_crowds(&game.terrain, &mut lists);
    assert_eq!(lists.concat().len(), 1);
    assert!(
        has(&picture, "126") && has(&picture, "1"),
        "{:?}",
        texts(&picture)
    );
}

#[test]
fn ids_show_from_close_by_or_when_asked_for() {
    let mut game = Game::new(20, 20);
    game.tell(0.0, "pnw #905 7 3 1 1 red\npnw #123456789 8 4 1 1 red");
    assert!(!has(&game.picture(SETTLING_TICKS), "#905"));
    game.guides.shows_ids = true;
    assert!(has(&game.picture(SETTLING_TICKS), "#905"));
    game.guides.shows_ids = false;
    game.zoom_in_on(7, 3);
    // An id that is too long must not pass for another.
    assert_eq!(texts(&game.picture(SETTLING_TICKS)), ["#905", "#?"]);
}

#[test]
fn labels_cover_neither_each_other_nor_a_face() {
    let mut game = crowd(13, 6);
    for id in 20..80 {
        game.tell(
            0.0,
            &format!("pnw #{id} {} {} 1 2 blue", 4 + id % 7, id % 6),
        );
    }
    game.guides.shows_ids = true;
    for tile_pixels in [50.0, 90.0, 200.0] {
        game.camera.look_at(center_of(7, 3), tile_pixels);
        game.camera.arrive();
        let picture = game.picture(100.0);
        let scale = game.camera.scale();
        let mut areas: Vec<Rect> = Vec::new();
        // The count of the busiest tile comes first, and may cover anything.
        for label in &picture.props[Prop::Labels][1..] {
            let middle = game.camera.project(label.origin()) - Vec2::Y * lift_of(label) * scale;
            let half = label.scale().truncate() * scale / 2.0;
            let area = Rect {
                min: middle - half,
                max: middle + half,
            };
            if !game.camera.screen().contains(area.min) || !game.camera.screen().contains(area.max)
            {
                continue;
            }
            for earlier in &areas {
                let overlap = earlier.max.min(area.max) - earlier.min.max(area.min);
                assert!(overlap.min_element() <= 0.0);
            }
            for figure in &picture.figures {
                let face = figure.feet.with_y(figure.feet.y + figure.height * 0.66);
                assert!(!area.contains(game.camera.project(face)));
            }
            areas.push(area);
        }
        assert!(areas.len() > 5, "{} labels at {tile_pixels}", areas.len());
    }
}

/// Reads a label's lift, which is the third number of its transform's diagonal.
fn lift_of(label: &geometry::Instance) -> f32 {
    let numbers: &[f32] = bytemuck::cast_slice(std::slice::from_ref(label));
    numbers[10]
}

#[test]
fn rulers_number_both_axes_and_stay_in_view_from_close_by() {
    let mut game = Game::new(20, 12);
    game.guides.shows_rulers = true;
    let whole = texts(&game.picture(0.0));
    let count = |text: &str| whole.iter().filter(|written| *written == text).count();
    assert_eq!(
        [count("11"), count("19"), count("x"), count("y"), count("N")],
        [2, 1, 1, 1, 1]
    );

    game.zoom_in_on(10, 5);
    let close = game.picture(0.0);
    assert!(
        has(&close, "x10") && has(&close, "y5"),
        "{:?}",
        texts(&close)
    );
    for label in &close.props[Prop::Labels] {
        if text_of_label(label) == "x10" {
            assert!((label.origin().x - center_of(10, 5).x).abs() < 0.01);
            assert!(
                game.camera
                    .screen()
                    .contains(game.camera.project(label.origin()))
            );
        }
    }
}

#[test]
fn a_larger_pile_looks_larger_and_has_its_number() {
    let mut last_volume = 0.0;
    for count in [1, 2, 3, 5, 12, 126] {
        let mut game = Game::new(20, 20);
        game.tell(0.0, &format!("bct 7 3 0 {count} 0 0 0 0 0"));
        let mut lists = geometry::PileLists::default();
        piles(
            game.world.tiles().unwrap(),
            &game.terrain,
            &game.camera,
            &mut lists,
        );
        let volume: f32 = lists[1]
            .iter()
            .map(|piece| piece.scale().element_product())
            .sum();
        assert!(volume > last_volume * 1.15, "{count}");
        last_volume = volume;

        assert_eq!(has(&game.picture(0.0), &count.to_string()), count == 126);
        game.zoom_in_on(7, 3);
        assert_eq!(has(&game.picture(0.0), &count.to_string()), count > 1);
    }
}

#[test]
fn a_panel_that_opens_moves_nothing() {
    let mut game = Game::new(20, 20);
    let point = game.terrain.on_ground(center_of(17, 3));
    let before = game.camera.project(point);
    game.camera
        .set_free_area_in_place(Rect::from_size(SCREEN - Vec2::X * 360.0));
    assert!(!game.camera.is_moving());
    assert!(game.camera.project(point).distance(before) < 0.01);
}

#[test]
fn in_a_presentation_the_tiles_cover_most_of_the_free_area() {
    let mut game = Game::new(20, 20);
    let free = Vec2::new(1300.0, 900.0);
    game.camera.set_screen(SCREEN, Rect::from_size(free));
    game.camera.show(Bounds::filling(&game.terrain));
    let corners = Rect::from_size(game.terrain.extent()).corners();
    let [first, second, _, fourth] =
        corners.map(|corner| game.camera.project(game.terrain.on_ground(corner)));
    let area = (second - first).perp_dot(fourth - first).abs();
    assert!(area / free.element_product() > 0.6, "{area}");
}

#[test]
fn a_crowds_highest_level_has_a_badge_even_from_its_middle() {
    let mut game = crowd(13, 6);
    game.tell(0.0, "plv #12 7");
    let with_leader = game.picture(100.0);
    let leader = with_leader
        .figures
        .iter()
        .find(|figure| figure.id.0 == 12)
        .unwrap();
    let over_leader = |badge: &geometry::Instance| {
        badge.origin().x == leader.feet.x && badge.origin().z == leader.feet.z
    };
    assert!(with_leader.props[Prop::Badges].iter().any(over_leader));
}
