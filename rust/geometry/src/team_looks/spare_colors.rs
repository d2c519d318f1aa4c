//! The colours for teams that are not named after one.

use std::sync::LazyLock;

use glam::Vec3;

use crate::Color;
use crate::palette::team;

/// How many teams get a colour of their own. After them only the shapes differ.
const COLOR_COUNT: usize = 40;

/// The first teams' colours. The earlier one comes, the more it differs from the others to each
/// kind of colour-blind eye. None is the green of the ground.
const PALETTE_COLORS: [Color; 13] = [
    team::ORANGE,
    team::BLUE,
    team::MAGENTA,
    team::CYAN,
    team::YELLOW,
    team::WHITE,
    team::INDIGO,
    team::RED,
    team::GREEN,
    team::PURPLE,
    team::BROWN,
    team::PINK,
    team::BLACK,
];

/// Further colours are mixed from these amounts of red, green and blue.
const AMOUNTS: [f32; 5] = [0.15, 0.35, 0.55, 0.75, 0.95];

/// The colours in the order in which they are given. Each one after the palette's is the mix that
/// lies furthest from all before it.
pub(super) static SPARE_COLORS: LazyLock<Vec<Color>> = LazyLock::new(|| {
    let mut colors = PALETTE_COLORS.to_vec();
    while colors.len() < COLOR_COUNT {
        colors.push(furthest_mix_from(&colors));
    }
    colors
});

fn furthest_mix_from(colors: &[Color]) -> Color {
    let mut furthest = team::UNKNOWN;
    let mut furthest_distance = 0.0;
    for mix in mixes() {
        // These two already mean a player of no known team, and one that is dimmed.
        let taken = colors.iter().chain(&[team::UNKNOWN, team::DIMMED]);
        let distances = taken.map(|color| color.distance(mix));
        let distance = distances.fold(f32::INFINITY, f32::min);
        if distance > furthest_distance {
            furthest = mix;
            furthest_distance = distance;
        }
    }
    furthest
}

fn mixes() -> Vec<Color> {
    let mut mixes = Vec::new();
    for red in AMOUNTS {
        for green in AMOUNTS {
            for blue in AMOUNTS {
                mixes.push(Vec3::new(red, green, blue).extend(1.0));
            }
        }
    }
    mixes
}
