//! Gives each team a colour and a badge shape.

use glam::Vec4;
use world::TeamId;

use crate::Color;
use crate::palette::{self, team};
use crate::props::shape;

/// The colours for teams that are not named after one, in the order in which they are given.
///
/// The earlier a colour comes, the more it differs from the others to each kind of colour-blind
/// eye. None is the green of the ground.
const DEFAULT_COLORS: [Color; 8] = [
    team::ORANGE,
    team::BLUE,
    team::MAGENTA,
    team::CYAN,
    team::YELLOW,
    team::WHITE,
    team::INDIGO,
    team::RED,
];

/// A colour, and the words in a team's name that ask for it.
struct NamedColor {
    color: Color,
    words: &'static [&'static str],
}

const NAMED_COLORS: &[NamedColor] = &[
    NamedColor::new(team::RED, &["red", "rouge", "rojo", "rot"]),
    NamedColor::new(team::BLUE, &["blue", "bleu", "bleue", "azul", "blau"]),
    NamedColor::new(team::GREEN, &["green", "vert", "verte", "verde", "grün"]),
    NamedColor::new(team::YELLOW, &["yellow", "jaune", "amarillo", "gelb"]),
    NamedColor::new(team::GOLD, &["gold", "or", "doré"]),
    NamedColor::new(team::ORANGE, &["orange", "naranja"]),
    NamedColor::new(team::PURPLE, &["purple", "violet", "violette", "mauve"]),
    NamedColor::new(team::PINK, &["pink", "rose", "rosa"]),
    NamedColor::new(team::MAGENTA, &["magenta", "fuchsia"]),
    NamedColor::new(team::CYAN, &["cyan", "turquoise", "teal"]),
    NamedColor::new(team::WHITE, &["white", "blanc", "blanche"]),
    NamedColor::new(team::BLACK, &["black", "noir", "noire"]),
    NamedColor::new(team::GREY, &["grey", "gray", "gris", "silver", "argent"]),
    NamedColor::new(team::BROWN, &["brown", "marron", "brun"]),
];

/// How much red, green, blue and opacity each add to the brightness that an eye perceives.
const BRIGHTNESS_WEIGHTS: Vec4 = Vec4::new(0.3, 0.59, 0.11, 0.0);
/// The brightness, from 0 to 1, that text needs on a dark card.
const LEAST_BRIGHTNESS_ON_DARK: f32 = 0.5;
/// On a colour brighter than this, dark ink is easier to read than light ink.
const DARK_INK_BRIGHTNESS: f32 = 0.56;

/// How a team is told apart: by colour, and by shape for those who cannot rely on colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamLook {
    /// The colour of its players, eggs and badges.
    pub color: Color,
    /// The shape of its badges, as a column of `assets/badges.svg`, counted from 0.
    pub shape: u8,
}

impl TeamLook {
    /// The look of a player whose team the server has not told.
    pub const UNKNOWN: Self = Self {
        color: team::UNKNOWN,
        shape: shape::CIRCLE,
    };

    /// Returns a team's entry in the list that [`team_looks`] made, or else [`Self::UNKNOWN`].
    #[inline]
    pub fn of(looks: &[Self], team: Option<TeamId>) -> Self {
        let look = team.and_then(|team| looks.get(usize::from(team.0)));
        look.copied().unwrap_or(Self::UNKNOWN)
    }

    /// Returns the colour, made as light as text on a dark card needs to be.
    pub fn on_dark(&self) -> Color {
        let brightness = self.brightness();
        if brightness >= LEAST_BRIGHTNESS_ON_DARK {
            return self.color;
        }
        let share_of_white = (LEAST_BRIGHTNESS_ON_DARK - brightness) / (1.0 - brightness);
        self.color.lerp(palette::WHITE, share_of_white)
    }

    /// Returns black or white, whichever is easier to read on the colour.
    pub fn ink(&self) -> Color {
        if self.brightness() > DARK_INK_BRIGHTNESS {
            team::DARK_INK
        } else {
            team::LIGHT_INK
        }
    }

    fn brightness(&self) -> f32 {
        self.color.dot(BRIGHTNESS_WEIGHTS)
    }
}

/// Returns a look for each team, in the order of the names.
///
/// A team that is named after a colour gets that colour, and the others take what is left. Colours
/// and shapes together are enough for over fifty teams to differ.
pub fn team_looks(names: &[impl AsRef<str>]) -> Vec<TeamLook> {
    let mut looks = Vec::new();
    for color in team_colors(names) {
        let look = next_look(color, &looks);
        looks.push(look);
    }
    looks
}

fn team_colors(names: &[impl AsRef<str>]) -> Vec<Color> {
    // Names are served first, so that an earlier team does not take a later one's colour.
    let mut by_name = Vec::new();
    for name in names {
        let color = color_named_in(name.as_ref(), &by_name);
        by_name.push(color);
    }

    // Once the unused colours have run out, all come round again and only the shapes differ.
    let unused = DEFAULT_COLORS
        .into_iter()
        .filter(|color| !by_name.contains(&Some(*color)));
    let mut spare = unused.chain(DEFAULT_COLORS.into_iter().cycle());

    let mut colors = Vec::new();
    for named in &by_name {
        match named {
            Some(color) => colors.push(*color),
            None => colors.extend(spare.next()),
        }
    }
    colors
}

/// Returns a colour that a team's name asks for, unless an earlier team has it.
fn color_named_in(name: &str, taken: &[Option<Color>]) -> Option<Color> {
    let name = name.to_lowercase();
    for named in NAMED_COLORS {
        if named.is_in(&name) && !taken.contains(&Some(named.color)) {
            return Some(named.color);
        }
    }
    None
}

/// Gives the shapes in turn, but skips one that an earlier team of the same colour has.
fn next_look(color: Color, earlier: &[TeamLook]) -> TeamLook {
    let after_skipping = |skipped: usize| TeamLook {
        color,
        shape: ((earlier.len() + skipped) % shape::COUNT) as u8,
    };
    let mut candidates = (0..shape::COUNT).map(after_skipping);
    let unused = candidates.find(|look| !earlier.contains(look));
    unused.unwrap_or(after_skipping(0))
}

impl NamedColor {
    const fn new(color: Color, words: &'static [&'static str]) -> Self {
        Self { color, words }
    }

    /// Only whole words and their plurals count: "the reds" are red, and "bored" is not.
    fn is_in(&self, lowercase_name: &str) -> bool {
        let mut words = lowercase_name.split(|character: char| !character.is_alphabetic());
        words.any(|word| {
            let singular = word.strip_suffix('s').unwrap_or(word);
            self.words.contains(&word) || self.words.contains(&singular)
        })
    }
}
