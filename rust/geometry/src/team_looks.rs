//! Gives each team a colour and a badge shape.

mod spare_colors;

use glam::Vec4;
use world::TeamId;

use crate::Color;
use crate::palette::{self, team};
use crate::props::shape;
use spare_colors::SPARE_COLORS;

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

/// The look that a team had in an earlier game.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownLook {
    /// The team's name.
    pub name: String,
    /// Its look.
    pub look: TeamLook,
}

/// Returns a look for each team, in the order of the names.
///
/// A team that is named after a colour gets that colour, and the others take what is left.
pub fn team_looks(names: &[impl AsRef<str>]) -> Vec<TeamLook> {
    team_looks_after(&[], names)
}

/// Returns a look for each team of a game that follows others.
///
/// A known team keeps its look, unless it meets a team that is named after its colour. A new team
/// gets a colour that no known team has, for as long as there are any.
pub fn team_looks_after(known: &[KnownLook], names: &[impl AsRef<str>]) -> Vec<TeamLook> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let mut looks = Vec::new();
    for (name, color) in names.iter().zip(team_colors(known, &names)) {
        let look = match known_look(known, name) {
            Some(look) if look.color == color && !looks.contains(&look) => look,
            _ => next_look(color, known, &looks),
        };
        looks.push(look);
    }
    looks
}

fn known_look(known: &[KnownLook], name: &str) -> Option<TeamLook> {
    Some(known.iter().find(|team| team.name == name)?.look)
}

fn team_colors(known: &[KnownLook], names: &[&str]) -> Vec<Color> {
    let mut colors = vec![None; names.len()];
    let earlier_color = |name: &str| known_look(known, name).map(|look| look.color);

    // Names are served first, so that an earlier team does not take a later one's colour.
    for (place, name) in names.iter().enumerate() {
        let named = color_named_in(name, &colors);
        if earlier_color(name).is_none_or(|earlier| named == Some(earlier)) {
            colors[place] = named;
        }
    }
    for (place, name) in names.iter().enumerate() {
        if colors[place].is_none() && !colors.contains(&earlier_color(name)) {
            colors[place] = earlier_color(name);
        }
    }
    for place in 0..names.len() {
        if colors[place].is_none() {
            colors[place] = Some(spare_color(known, &colors));
        }
    }
    colors.into_iter().flatten().collect()
}

/// Returns the first colour of those that this game has least of, and then the earlier games.
fn spare_color(known: &[KnownLook], taken: &[Option<Color>]) -> Color {
    let uses = |color: &Color| {
        let in_this_game = taken.iter().filter(|other| **other == Some(*color));
        let in_earlier_games = known.iter().filter(|team| team.look.color == *color);
        (in_this_game.count(), in_earlier_games.count())
    };
    let least_used = SPARE_COLORS.iter().copied().min_by_key(uses);
    least_used.unwrap_or(team::UNKNOWN)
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

/// Gives the shapes in turn, but skips one that another team of the same colour has.
fn next_look(color: Color, known: &[KnownLook], earlier: &[TeamLook]) -> TeamLook {
    let is_known = |look: &TeamLook| known.iter().any(|team| team.look == *look);
    let new_teams = earlier.iter().filter(|look| !is_known(look)).count();
    let after_skipping = |skipped: usize| TeamLook {
        color,
        shape: ((known.len() + new_teams + skipped) % shape::COUNT) as u8,
    };
    let mut candidates = (0..shape::COUNT).map(after_skipping);
    let unused = candidates.find(|look| !earlier.contains(look) && !is_known(look));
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
