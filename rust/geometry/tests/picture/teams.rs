//! Teams can be told apart.

use geometry::{Color, KnownLook, team_looks, team_looks_after};
use glam::{Mat3, Vec3};

/// The power that turns sRGB into linear light, nearly enough.
const GAMMA: f32 = 2.2;

// How linear red, green and blue look to an eye that lacks one kind of cone, by rows.
// The figures are from Machado, Oliveira and Fernandes (2009).
const WITHOUT_RED_CONES: [[f32; 3]; 3] = [
    [0.152, 1.053, -0.205],
    [0.115, 0.786, 0.099],
    [-0.004, -0.048, 1.052],
];
const WITHOUT_GREEN_CONES: [[f32; 3]; 3] = [
    [0.367, 0.861, -0.228],
    [0.280, 0.673, 0.047],
    [-0.012, 0.043, 0.969],
];
const WITHOUT_BLUE_CONES: [[f32; 3]; 3] = [
    [1.256, -0.077, -0.179],
    [-0.078, 0.931, 0.148],
    [0.005, 0.691, 0.304],
];

fn color_of(name: &str) -> Color {
    team_looks(&[name])[0].color
}

fn as_seen_by(eye: Mat3, color: Color) -> Vec3 {
    let linear = eye * color.truncate().powf(GAMMA);
    linear.max(Vec3::ZERO).powf(1.0 / GAMMA)
}

#[test]
fn a_team_gets_the_colour_that_it_is_named_after() {
    let looks = team_looks(&["first", "Les Bleus", "orange", "bored"]);
    assert_eq!(looks[1].color, color_of("blue"));
    assert_eq!(looks[2].color, color_of("orange"));
    assert_ne!(looks[0].color, color_of("orange"));
    assert_ne!(looks[3].color, color_of("red"));
}

#[test]
fn fifty_teams_all_look_different() {
    let mut names = vec!["red".to_owned(), "rouge".to_owned()];
    names.extend((2..50).map(|number| number.to_string()));
    let looks = team_looks(&names);
    assert_eq!(looks.len(), 50);
    for (index, look) in looks.iter().enumerate() {
        assert!(!looks[..index].contains(look), "team {index}");
    }
}

#[test]
fn the_first_five_teams_differ_in_colour_to_colour_blind_eyes() {
    let looks = team_looks(&["1", "2", "3", "4", "5"]);
    let colour_blind_eyes = [WITHOUT_RED_CONES, WITHOUT_GREEN_CONES, WITHOUT_BLUE_CONES]
        .map(|rows| Mat3::from_cols_array_2d(&rows).transpose());
    for eye in colour_blind_eyes.into_iter().chain([Mat3::IDENTITY]) {
        for (index, look) in looks.iter().enumerate() {
            for other in &looks[..index] {
                let difference = as_seen_by(eye, look.color) - as_seen_by(eye, other.color);
                assert!(difference.length() > 0.2, "{look:?} is like {other:?}");
            }
        }
    }
}

#[test]
fn forty_teams_each_have_a_colour_of_their_own() {
    let names: Vec<_> = (0..40).map(|number| number.to_string()).collect();
    let looks = team_looks(&names);
    for (index, look) in looks.iter().enumerate() {
        for other in &looks[..index] {
            assert!(look.color.distance(other.color) > 0.17, "team {index}");
        }
    }
}

#[test]
fn a_known_team_gives_up_its_colour_only_to_a_team_that_is_named_after_it() {
    let look = team_looks(&["Otters"])[0];
    let known = [KnownLook {
        name: "Otters".to_owned(),
        look,
    }];
    assert_eq!(team_looks_after(&known, &["Moths", "Otters"])[1], look);

    let looks = team_looks_after(&known, &["Otters", "orange"]);
    assert_eq!(looks[1].color, look.color);
    assert_ne!(looks[0].color, look.color);
}
