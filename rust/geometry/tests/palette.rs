//! Teams can be told apart.

use glam::{Mat3, Vec3};

#[test]
fn teams_get_the_colour_they_are_named_after_and_all_differ() {
    let names: Vec<_> = ["first", "Les Bleus", "orange", "bored"]
        .map(String::from)
        .into_iter()
        .chain((0..40).map(|it| it.to_string()))
        .collect();
    let looks = geometry::team_looks(&names);
    assert_eq!(looks[1].color, geometry::team_looks(&["blue"])[0].color);
    assert_ne!(looks[3].color, geometry::team_looks(&["red"])[0].color);
    assert!(
        looks
            .iter()
            .enumerate()
            .all(|(index, look)| !looks[..index].contains(look))
    );
}

/// Linear RGB as seen with all three kinds of cone, and without each (Machado, Oliveira and Fernandes, 2009). By rows.
const EYES: [[f32; 9]; 4] = [
    [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
    [
        0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052,
    ],
    [
        0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969,
    ],
    [
        1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304,
    ],
];

#[test]
fn the_first_five_teams_differ_in_colour_to_colour_blind_eyes() {
    let looks = geometry::team_looks(&["1", "2", "3", "4", "5"]);
    for eye in EYES.map(|rows| Mat3::from_cols_array(&rows).transpose()) {
        let seen = looks.iter().map(|look| {
            (eye * look.color.truncate().powf(2.2))
                .max(Vec3::ZERO)
                .powf(1.0 / 2.2)
        });
        let seen: Vec<_> = seen.collect();
        for (index, color) in seen.iter().enumerate() {
            assert!(
                seen[..index]
                    .iter()
                    .all(|other| other.distance(*color) > 0.2),
                "team {index} in {seen:?}"
            );
        }
    }
}
